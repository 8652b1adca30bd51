import { Duration, RemovalPolicy } from 'aws-cdk-lib';
import { BlockPublicAccess, Bucket, BucketEncryption, type BucketProps, type CfnBucket } from 'aws-cdk-lib/aws-s3';
import type { Construct } from 'constructs';
import { bucketName, type Deployment } from './deployment.js';

export function removalOf({ stage }: Deployment): RemovalPolicy {
  return stage === 'production' ? RemovalPolicy.RETAIN : RemovalPolicy.DESTROY;
}

export function bucketResource(bucket: Bucket): CfnBucket {
  return bucket.node.defaultChild as CfnBucket;
}

/** In a versioned bucket, expiry only hides an object. The days after it leave a replaced input for a late retry. */
export function expiring(days: number): Pick<BucketProps, 'lifecycleRules'> {
  const expiration = Duration.days(days);
  const afterwards = Duration.days(3);
  return {
    lifecycleRules: [
      { expiration, noncurrentVersionExpiration: afterwards, abortIncompleteMultipartUploadAfter: Duration.days(1) },
      { expiredObjectDeleteMarker: true },
    ],
  };
}

/** A versioned, encrypted bucket that is closed to the public and to plain HTTP, with its access logged. */
export function privateBucket(
  scope: Construct,
  purpose: Parameters<typeof bucketName>[1],
  deployment: Deployment,
  props: Pick<BucketProps, 'lifecycleRules' | 'objectLockEnabled' | 'objectLockDefaultRetention'>,
): Bucket {
  // Left behind by a first deployment that failed, an empty bucket would block the second with its name.
  const removalPolicy =
    deployment.stage === 'production' ? RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE : RemovalPolicy.DESTROY;
  const bucket = new Bucket(scope, purpose, {
    ...props,
    bucketName: bucketName(deployment, purpose),
    versioned: true,
    // Deleting an encryption key of our own would destroy what no one may delete.
    encryption: BucketEncryption.S3_MANAGED,
    blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
    enforceSSL: true,
    removalPolicy,
    autoDeleteObjects: deployment.stage === 'trial',
  });
  // A bucket that outlives its stack must keep its refusals.
  bucket.policy?.applyRemovalPolicy(removalPolicy);
  // Logs arrive hours late, and would keep a trial's log bucket from being emptied.
  if (purpose !== 'logs' && deployment.stage === 'production')
    bucketResource(bucket).loggingConfiguration = {
      destinationBucketName: bucketName(deployment, 'logs'),
      logFilePrefix: `${purpose}/`,
    };
  return bucket;
}

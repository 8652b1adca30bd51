import { CfnOutput, Duration, Stack, type StackProps } from 'aws-cdk-lib';
import { AnyPrincipal, Effect, ManagedPolicy, PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Key, KeySpec, KeyUsage } from 'aws-cdk-lib/aws-kms';
import { type Bucket, ObjectLockRetention } from 'aws-cdk-lib/aws-s3';
import type { Construct } from 'constructs';
import { EXTRACTS } from '../src/archive/keys.js';
import { bucketName, type Deployment, signingAlias } from './deployment.js';
import { expiring, privateBucket, removalOf } from './private-bucket.js';
import { ANY_KEY, accept, allow, bucketArn, reading, writing } from './rights.js';

const ACCESS_LOG_DAYS = 400;

function archiveBucket(stack: Stack, deployment: Deployment): Bucket {
  const { retention, stage } = deployment;
  const bucket = privateBucket(stack, 'archive', deployment, {
    objectLockEnabled: true,
    objectLockDefaultRetention: retention && ObjectLockRetention[retention.mode](Duration.days(retention.days)),
  });
  const deny = (sid: string, actions: string[], conditions?: Record<string, unknown>): void => {
    const everyone = { effect: Effect.DENY, principals: [new AnyPrincipal()], resources: [bucket.arnForObjects('*')] };
    bucket.addToResourcePolicy(new PolicyStatement({ sid, actions, conditions, ...everyone }));
  };
  // A lock does not stop a delete marker, which hides a bundle and frees its key for other bytes.
  deny('NoDeleteMarkers', ['s3:DeleteObject']);
  deny('OnlyCreate', ['s3:PutObject'], {
    Null: { 's3:if-none-match': 'true' },
    Bool: { 's3:ObjectCreationOperation': 'true' },
  });
  if (stage === 'production') deny('NoDeletion', ['s3:DeleteObjectVersion', 's3:BypassGovernanceRetention']);
  return bucket;
}

function logBucket(stack: Stack, deployment: Deployment): Bucket {
  const bucket = privateBucket(stack, 'logs', deployment, expiring(ACCESS_LOG_DAYS));
  const sources = (['archive', 'inbox', 'staging'] as const).map((name) => bucketArn(bucketName(deployment, name)));
  bucket.addToResourcePolicy(
    new PolicyStatement({
      principals: [new ServicePrincipal('logging.s3.amazonaws.com')],
      actions: ['s3:PutObject'],
      resources: [bucket.arnForObjects('*')],
      conditions: { ArnLike: { 'aws:SourceArn': sources }, StringEquals: { 'aws:SourceAccount': stack.account } },
    }),
  );
  accept(bucket, 'S1', 'This bucket receives the access logs, and logging it would log each log.');
  return bucket;
}

function custodianPolicy(stack: Stack, archive: string): ManagedPolicy {
  const locks = ['s3:GetObjectRetention', 's3:PutObjectRetention', 's3:GetObjectLegalHold', 's3:PutObjectLegalHold'];
  const policy = new ManagedPolicy(stack, 'custodian', {
    description: 'Read the archive, extend retention, and set or lift legal holds',
    statements: [...reading(archive), allow(locks, [bucketArn(archive, '*')])],
  });
  accept(policy, 'IAM5', ANY_KEY);
  return policy;
}

/** No function makes extracts. A person does, on the command line, and can write no bundle or checkpoint. */
function extractorPolicy(stack: Stack, archive: string, key: Key): ManagedPolicy {
  const policy = new ManagedPolicy(stack, 'extractor', {
    description: 'Read the archive, and sign and record extracts',
    statements: [
      ...reading(archive),
      writing(archive, [`${EXTRACTS}*`]),
      allow(['kms:GetPublicKey', 'kms:Sign'], [key.keyArn]),
    ],
  });
  accept(policy, 'IAM5', ANY_KEY);
  return policy;
}

/** What is kept: the archive and its signing key. It has no code, so a release does not change it. */
export class ArchiveStack extends Stack {
  readonly signingKey: Key;

  constructor(scope: Construct, deployment: Deployment, props: StackProps) {
    const production = deployment.stage === 'production';
    super(scope, `${deployment.name}-archive`, { ...props, terminationProtection: production });
    const archive = bucketName(deployment, 'archive');
    const bucket = archiveBucket(this, deployment);
    if (production) bucket.node.addDependency(logBucket(this, deployment));
    this.signingKey = new Key(this, 'signing', {
      description: `Signs the bundles and checkpoints of ${deployment.name}`,
      keySpec: KeySpec.ECC_NIST_P256,
      keyUsage: KeyUsage.SIGN_VERIFY,
      alias: signingAlias(deployment),
      removalPolicy: removalOf(deployment),
      pendingWindow: Duration.days(production ? 30 : 7),
    });
    new CfnOutput(this, 'Archive', { value: `s3://${archive}` });
    new CfnOutput(this, 'SigningKey', { value: this.signingKey.keyArn });
    new CfnOutput(this, 'CustodianPolicy', { value: custodianPolicy(this, archive).managedPolicyArn });
    new CfnOutput(this, 'ExtractorPolicy', { value: extractorPolicy(this, archive, this.signingKey).managedPolicyArn });
  }
}

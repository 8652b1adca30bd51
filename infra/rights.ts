import { Aws, Validations } from 'aws-cdk-lib';
import { PolicyStatement } from 'aws-cdk-lib/aws-iam';
import type { Construct } from 'constructs';

// Each right is spelled out: CDK's own grants add actions that nothing here calls, such as deleting.

export function allow(actions: string[], resources: string[]): PolicyStatement {
  return new PolicyStatement({ actions, resources });
}

export function bucketArn(bucket: string, keys?: string): string {
  return `arn:${Aws.PARTITION}:s3:::${bucket}${keys ? `/${keys}` : ''}`;
}

export function listing(bucket: string): PolicyStatement {
  return allow(['s3:ListBucketVersions'], [bucketArn(bucket)]);
}

export function reading(bucket: string, patterns = ['*']): PolicyStatement[] {
  const objects = patterns.map((keys) => bucketArn(bucket, keys));
  return [listing(bucket), allow(['s3:GetObject', 's3:GetObjectVersion'], objects)];
}

export function writing(bucket: string, patterns = ['*']): PolicyStatement {
  return allow(
    ['s3:PutObject'],
    patterns.map((keys) => bucketArn(bucket, keys)),
  );
}

/** A key in another account must be allowed on both sides. Only S3 may use it for the role. */
export function decryptingObjects(keys: string[]): PolicyStatement {
  const conditions = { StringEquals: { 'kms:ViaService': `s3.${Aws.REGION}.amazonaws.com` } };
  return new PolicyStatement({ actions: ['kms:Decrypt'], resources: keys, conditions });
}

/** Secrets Manager ends a secret's ARN with six characters of its own. */
export function readingSecret(name: string): PolicyStatement {
  const arn = `arn:${Aws.PARTITION}:secretsmanager:${Aws.REGION}:${Aws.ACCOUNT_ID}:secret:${name}-??????`;
  return allow(['secretsmanager:GetSecretValue'], [arn]);
}

/** Accepts a rule of cdk-nag for one construct, and records why in the template. */
export function accept(construct: Construct, rule: string, reason: string): void {
  Validations.of(construct).acknowledge({ id: `AwsSolutions-${rule}`, reason });
}

export const ANY_KEY = 'The wildcard stands for object keys in one named bucket, which are not known in advance.';

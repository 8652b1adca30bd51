import { CfnOutput, Duration } from 'aws-cdk-lib';
import type { Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import { bucketName, RECOMPUTE_SECONDS } from './deployment.js';
import { LARGEST_DISK_MB } from './packaging.js';
import { expiring, privateBucket } from './private-bucket.js';
import { allow, bucketArn, writing } from './rights.js';
import { type Service, serviceFunction } from './service-function.js';

/** The annex, which expires and has no lock, and the function that reads it. That one can read nothing else. */
export function recomputing(
  service: Service,
  days: number,
  functions: Record<'collect' | 'packager', LambdaFunction>,
): void {
  const { scope, deployment } = service;
  const annex = bucketName(deployment, 'annex');
  privateBucket(scope, 'annex', deployment, expiring(days));
  const lambda = serviceFunction(service, 'recompute', {
    description: 'Runs sealed SQL on the source data in the annex',
    memoryMb: deployment.memory_mb,
    diskMb: LARGEST_DISK_MB,
    timeout: Duration.seconds(RECOMPUTE_SECONDS + 60),
    environment: { COREP_EVIDENCE_ANNEX: `s3://${annex}` },
    rights: [
      allow(['s3:ListBucket'], [bucketArn(annex)]),
      allow(['s3:GetObject', 's3:GetObjectVersion'], [bucketArn(annex, '*')]),
    ],
  });
  functions.collect.addEnvironment('COREP_EVIDENCE_ANNEX', `s3://${annex}`).addToRolePolicy(writing(annex));
  functions.packager
    .addEnvironment('COREP_EVIDENCE_RECOMPUTE_FUNCTION', lambda.functionName)
    .addToRolePolicy(allow(['lambda:InvokeFunction'], [lambda.functionArn]));
  new CfnOutput(scope, 'Annex', { value: `s3://${annex}` });
}

import { Duration } from 'aws-cdk-lib';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Queue, QueueEncryption } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { SUPPLEMENT_ATTEMPTS } from '../src/cloud/collect-request.js';
import type { Alarms } from './alarms.js';
import { bucketName } from './deployment.js';
import { bucketResource, expiring, privateBucket } from './private-bucket.js';
import { bucketArn } from './rights.js';
import { LONGEST_RUN, type Service } from './service-function.js';

// The last attempt at a source must not also be the message's last delivery.
const SPARE_DELIVERIES = 3;

/** A bucket whose objects expire, and the queue that hears of each new one whose key ends in `suffix`. */
export function watchedBucket(
  { scope: parent, deployment }: Service,
  alarms: Alarms,
  { purpose, suffix, days }: { purpose: 'inbox' | 'staging'; suffix: string; days: number },
): Queue {
  const scope = new Construct(parent, purpose);
  const name = `${deployment.name}-${purpose}`;
  const closed = { encryption: QueueEncryption.SQS_MANAGED, enforceSSL: true };
  const failed = new Queue(scope, 'failed', {
    ...closed,
    queueName: `${name}-failed`,
    retentionPeriod: Duration.days(14),
  });
  const queue = new Queue(scope, 'queue', {
    ...closed,
    queueName: name,
    visibilityTimeout: LONGEST_RUN.plus(Duration.minutes(5)),
    deadLetterQueue: {
      queue: failed,
      maxReceiveCount: deployment.source_attempts + SUPPLEMENT_ATTEMPTS + SPARE_DELIVERIES,
    },
  });
  const { policyDependable } = queue.addToResourcePolicy(
    new PolicyStatement({
      principals: [new ServicePrincipal('s3.amazonaws.com')],
      actions: ['sqs:SendMessage'],
      resources: [queue.queueArn],
      conditions: {
        ArnLike: { 'aws:SourceArn': bucketArn(bucketName(deployment, purpose)) },
        StringEquals: { 'aws:SourceAccount': deployment.account },
      },
    }),
  );
  const resource = bucketResource(privateBucket(scope, purpose, deployment, expiring(days)));
  // CDK's own notifications would deploy a function that may reconfigure buckets.
  const filter = { s3Key: { rules: [{ name: 'suffix', value: suffix }] } };
  resource.notificationConfiguration = {
    queueConfigurations: [{ event: 's3:ObjectCreated:*', queue: queue.queueArn, filter }],
  };
  if (policyDependable) resource.node.addDependency(policyDependable);

  const waiting = failed.metricApproximateNumberOfMessagesVisible();
  alarms.whenAny(
    `${purpose}-failed`,
    waiting,
    `A request in ${purpose} failed every attempt. Find delivery_failed in the log, remove the cause, then redrive ${name}-failed.`,
  );
  return queue;
}

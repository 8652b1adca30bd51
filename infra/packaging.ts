import { type EventBus, Rule, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction as LambdaTarget } from 'aws-cdk-lib/aws-events-targets';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import type { Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import type { Queue } from 'aws-cdk-lib/aws-sqs';
import { CHECKPOINTS } from '../src/archive/keys.js';
import { OUTCOME_ENDINGS, REQUEST_NAME } from '../src/cloud/inbox.js';
import type { FunctionName } from './bundle-functions.js';
import { bucketName, type Deployment, signingAlias } from './deployment.js';
import { allow, decryptingObjects, listing, reading, readingSecret, writing } from './rights.js';
import { LONGEST_RUN, type Service, serviceFunction } from './service-function.js';

export const LARGEST_DISK_MB = 10_240;
const REJECTIONS = `*${REQUEST_NAME}.*${OUTCOME_ENDINGS.rejected}`;
export const OUTCOMES = [`*${REQUEST_NAME}.*${OUTCOME_ENDINGS.sealed}`, REJECTIONS];

export interface Sealing {
  key: IKey;
  bus: EventBus;
}

function sealingParts(deployment: Deployment, { key, bus }: Sealing) {
  return {
    environment: {
      COREP_EVIDENCE_SIGNING_KEY: `kms:${signingAlias(deployment)}`,
      COREP_EVIDENCE_EVENT_BUS: bus.eventBusName,
    },
    rights: [
      ...reading(bucketName(deployment, 'archive')),
      allow(['kms:GetPublicKey', 'kms:Sign'], [key.keyArn]),
      allow(['events:PutEvents'], [bus.eventBusArn]),
    ],
  };
}

function queuedFunction(
  service: Service,
  name: FunctionName,
  queue: Queue,
  own: Pick<Parameters<typeof serviceFunction>[2], 'description' | 'environment' | 'rights'>,
): LambdaFunction {
  const { deployment } = service;
  const consuming = [
    'sqs:ReceiveMessage',
    'sqs:DeleteMessage',
    'sqs:ChangeMessageVisibility',
    'sqs:GetQueueAttributes',
  ];
  const lambda = serviceFunction(service, name, {
    description: own.description,
    memoryMb: deployment.memory_mb,
    diskMb: LARGEST_DISK_MB,
    timeout: LONGEST_RUN,
    environment: {
      COREP_EVIDENCE_INBOX_BUCKET: bucketName(deployment, 'inbox'),
      COREP_EVIDENCE_STAGING_BUCKET: bucketName(deployment, 'staging'),
      COREP_EVIDENCE_QUEUE_URL: queue.queueUrl,
      COREP_EVIDENCE_RETRY_SECONDS: String(deployment.retry_seconds),
      ...own.environment,
    },
    rights: [...own.rights, allow(consuming, [queue.queueArn])],
  });
  // One request may need all 15 minutes. Few at once spare the bank's servers.
  lambda.addEventSourceMapping('queue', {
    eventSourceArn: queue.queueArn,
    batchSize: 1,
    maxConcurrency: 4,
    reportBatchItemFailures: true,
  });
  return lambda;
}

/** Reaches the bank's servers and unredacted uploads, so it can neither sign nor write to the archive. */
export function collectFunction(service: Service, queue: Queue): LambdaFunction {
  const { deployment } = service;
  const { allowed_buckets, allowed_keys = [], tokens_secret } = deployment;
  const inbox = bucketName(deployment, 'inbox');
  const staging = bucketName(deployment, 'staging');
  return queuedFunction(service, 'collect', queue, {
    description: "Collects and screens a request's evidence, and stages it",
    environment: {
      COREP_EVIDENCE_ALLOWED_BUCKETS: allowed_buckets.join(','),
      COREP_EVIDENCE_SOURCE_ATTEMPTS: String(deployment.source_attempts),
      COREP_EVIDENCE_TOKENS_SECRET_ID: tokens_secret,
    },
    rights: [
      ...[inbox, bucketName(deployment, 'archive'), ...allowed_buckets].flatMap((bucket) => reading(bucket)),
      ...(allowed_keys.length > 0 ? [decryptingObjects(allowed_keys)] : []),
      writing(inbox, [REJECTIONS]),
      listing(staging),
      writing(staging),
      ...(tokens_secret ? [readingSecret(tokens_secret)] : []),
    ],
  });
}

/** Signs and writes, so it can read neither an upload nor a token. */
export function packageFunction(service: Service, queue: Queue, sealing: Sealing): LambdaFunction {
  const { deployment } = service;
  const inbox = bucketName(deployment, 'inbox');
  const { environment, rights } = sealingParts(deployment, sealing);
  return queuedFunction(service, 'package', queue, {
    description: 'Builds, signs and archives staged evidence',
    environment,
    rights: [
      ...rights,
      writing(bucketName(deployment, 'archive')),
      ...reading(bucketName(deployment, 'staging')),
      ...reading(inbox, OUTCOMES),
      writing(inbox, OUTCOMES),
    ],
  });
}

export function checkpointFunction(service: Service, sealing: Sealing): LambdaFunction {
  const { deployment } = service;
  const { environment, rights } = sealingParts(deployment, sealing);
  const lambda = serviceFunction(service, 'checkpoint', {
    description: 'Writes the daily checkpoints, and looks for requests that never became a bundle',
    memoryMb: 1024,
    timeout: LONGEST_RUN,
    environment: { COREP_EVIDENCE_INBOX_BUCKET: bucketName(deployment, 'inbox'), ...environment },
    rights: [
      ...rights,
      writing(bucketName(deployment, 'archive'), [`${CHECKPOINTS}*`]),
      listing(bucketName(deployment, 'inbox')),
    ],
  });
  new Rule(service.scope, 'daily', {
    schedule: Schedule.cron({ hour: '2', minute: '0' }),
    targets: [new LambdaTarget(lambda)],
  });
  return lambda;
}

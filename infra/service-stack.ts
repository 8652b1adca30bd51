import { CfnOutput, Stack, type StackProps } from 'aws-cdk-lib';
import { EventBus } from 'aws-cdk-lib/aws-events';
import { Effect, ManagedPolicy, PolicyStatement } from 'aws-cdk-lib/aws-iam';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import type { Construct } from 'constructs';
import { REQUEST_NAME } from '../src/cloud/inbox.js';
import { STAGED_NAME } from '../src/cloud/staging.js';
import { Alarms } from './alarms.js';
import { bucketName, type Deployment } from './deployment.js';
import { checkpointFunction, collectFunction, OUTCOMES, packageFunction } from './packaging.js';
import { portal } from './portal.js';
import { recomputing } from './recomputing.js';
import { ANY_KEY, accept, allow, bucketArn, reading, writing } from './rights.js';
import type { Service } from './service-function.js';
import { watchedBucket } from './watched-bucket.js';

// Staged evidence is screened, and after the inbox has expired it is the only copy of a request that failed.
const STAGING_DAYS = 90;

function submitterPolicy(scope: Construct, inbox: string, collect: IFunction): ManagedPolicy {
  const outcomes = OUTCOMES.map((keys) => bucketArn(inbox, keys));
  const policy = new ManagedPolicy(scope, 'submitter', {
    description: 'Upload requests to the inbox, and read their receipts',
    statements: [
      writing(inbox),
      // A forged receipt would keep a request from being packaged, and from being missed.
      new PolicyStatement({ effect: Effect.DENY, actions: ['s3:PutObject'], resources: outcomes }),
      ...reading(inbox, OUTCOMES),
      allow(['lambda:InvokeFunction'], [collect.functionArn]),
    ],
  });
  accept(policy, 'IAM5', ANY_KEY);
  return policy;
}

function alarmOnCounts(alarms: Alarms, checkpoint: IFunction): void {
  const counts = [
    ['rejected', 'Rejections', 'A request was rejected. Read the reason beside it in the inbox, and upload it again.'],
    ['source-gap', 'SourceGaps', 'A source stayed down, so a bundle has a gap. Send a supplement when it is back.'],
    [
      'no-bundle',
      'RequestsWithoutBundle',
      'A request never became a bundle. Find request_without_bundle in the checkpoint log.',
    ],
    ['archive-damaged', 'CheckpointProblems', 'The checkpoint found a lost or damaged bundle. Run an audit.'],
  ] as const;
  for (const [name, metric, description] of counts) alarms.whenAny(name, alarms.counted(metric), description);
  alarms.whenAny('checkpoint-failed', checkpoint.metricErrors(), 'The checkpoint function failed. Read its log.');
  alarms.whenNoneFor(
    26,
    'checkpoint-missing',
    alarms.counted('CheckpointRuns'),
    "No checkpoint was written for over a day. Read the checkpoint function's log.",
  );
}

/** What runs, and the buckets whose content expires. A release changes only this stack. */
export class ServiceStack extends Stack {
  constructor(scope: Construct, deployment: Deployment, props: StackProps & { key: IKey } & Pick<Service, 'bundleOf'>) {
    super(scope, `${deployment.name}-service`, props);
    const service = { scope: this, deployment, bundleOf: props.bundleOf };
    const alarms = new Alarms(this, deployment);
    const sealing = { key: props.key, bus: new EventBus(this, 'events', { eventBusName: deployment.name }) };
    const requests = watchedBucket(service, alarms, {
      purpose: 'inbox',
      suffix: REQUEST_NAME,
      days: deployment.inbox_days,
    });
    const staged = watchedBucket(service, alarms, { purpose: 'staging', suffix: STAGED_NAME, days: STAGING_DAYS });
    const collect = collectFunction(service, requests);
    const packager = packageFunction(service, staged, sealing);
    if (deployment.annex_days) recomputing(service, deployment.annex_days, { collect, packager });
    alarmOnCounts(alarms, checkpointFunction(service, sealing));
    if (deployment.settings.access) portal(service, deployment.settings.access, alarms);

    const inbox = bucketName(deployment, 'inbox');
    new CfnOutput(this, 'Inbox', { value: `s3://${inbox}` });
    new CfnOutput(this, 'CollectFunction', { value: collect.functionName });
    new CfnOutput(this, 'SubmitterPolicy', { value: submitterPolicy(this, inbox, collect).managedPolicyArn });
    new CfnOutput(this, 'AlarmTopic', { value: alarms.topic.topicArn });
  }
}

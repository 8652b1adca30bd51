import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CloudFormation, waitUntilStackCreateComplete } from '@aws-sdk/client-cloudformation';
import { SQS } from '@aws-sdk/client-sqs';
import { NODE_VERSION } from '../../infra/bundle-functions.js';
import { ROOT, userEnv } from '../support/cli.js';
import { scratch } from '../support/scratch.js';
import { startLocalstack } from './servers/localstack.js';
import { startMinistack } from './servers/ministack.js';
import { run } from './servers/processes.js';

const WITHOUT_CODE = /^AWS::(S3|SQS|KMS)::/;
const QUIET = { CDK_DISABLE_CLI_TELEMETRY: 'true', CDK_DISABLE_VERSION_CHECK: 'true' };

/** Runs the CDK app on a deployment file, and gives the folder that it wrote. */
export async function synthesise(deployment: string): Promise<string> {
  const folder = scratch();
  await run(join(ROOT, 'node_modules/.bin/tsx'), ['infra/app.ts', deployment], {
    cwd: ROOT,
    env: userEnv({ CDK_OUTDIR: folder }),
  });
  return folder;
}

export function cdk(url: string, args: string[]): Promise<void> {
  const env = userEnv({ ...QUIET, AWS_ENDPOINT_URL: url, AWS_ENDPOINT_URL_S3: url });
  return run(join(ROOT, 'node_modules/.bin/cdk'), [...args, '--no-notices'], { cwd: scratch(), env });
}

export function templateOf(assembly: string, stack: string) {
  return JSON.parse(readFileSync(join(assembly, `${stack}.template.json`), 'utf8'));
}

async function createStorage(url: string, assembly: string, StackName: string): Promise<void> {
  const client = new CloudFormation({ endpoint: url });
  const all = Object.entries<{ Type: string }>(templateOf(assembly, StackName).Resources);
  const Resources = Object.fromEntries(all.filter(([, { Type }]) => WITHOUT_CODE.test(Type)));
  await client.createStack({ StackName, TemplateBody: JSON.stringify({ Resources }) });
  await waitUntilStackCreateComplete({ client, minDelay: 1, maxDelay: 1, maxWaitTime: 180 }, { StackName });
}

/** Carries the buckets' own notifications from LocalStack's queues to the queues of the same name on ministack. */
function relay(from: SQS, to: SQS, queues: string[]) {
  const state = { running: true, copies: 1, carried: [] as string[] };
  const carrying = queues.map(async (QueueName) => {
    const [source, target] = await Promise.all([from, to].map((sqs) => sqs.getQueueUrl({ QueueName })));
    while (state.running) {
      const { Messages = [] } = await from.receiveMessage({ QueueUrl: source.QueueUrl, MaxNumberOfMessages: 10 });
      for (const { Body = '', ReceiptHandle } of Messages) {
        state.carried.push(Body);
        for (let copy = 0; copy < state.copies; copy++)
          await to.sendMessage({ QueueUrl: target.QueueUrl, MessageBody: Body });
        await from.deleteMessage({ QueueUrl: source.QueueUrl, ReceiptHandle });
      }
      await sleep(300);
    }
  });
  async function stop(): Promise<void> {
    state.running = false;
    await Promise.all(carrying);
  }
  return { state, stop };
}

/**
 * Neither emulator can do it all. ministack takes `cdk deploy` and runs the functions from their queues, but its S3
 * drops Object Lock and cannot read part of a version. LocalStack runs no function without Docker. So the same
 * templates' buckets, queues and key are also created on LocalStack, and the functions use those.
 */
export async function deployOnEmulators(deployment: { name: string }, stops: (() => Promise<void>)[]) {
  const file = join(scratch(), 'deployment.json');
  writeFileSync(file, JSON.stringify(deployment));
  const localstack = await startLocalstack();
  stops.push(localstack.stop);
  const stored = Object.fromEntries(
    ['S3', 'KMS', 'SECRETS_MANAGER'].map((api) => [`AWS_ENDPOINT_URL_${api}`, localstack.url]),
  );
  const ministack = await startMinistack(NODE_VERSION, stored);
  stops.push(ministack.stop);

  const assembly = await synthesise(file);
  for (const stack of ['archive', 'service'])
    await createStorage(localstack.url, assembly, `${deployment.name}-${stack}`);
  await cdk(ministack.url, ['bootstrap', '--app', assembly]);
  await cdk(ministack.url, ['deploy', '--app', assembly, '--all', '--require-approval', 'never', '--method', 'direct']);

  const [from, to] = [localstack, ministack].map(({ url }) => new SQS({ endpoint: url, useQueueUrlAsEndpoint: false }));
  const { state, stop } = relay(from, to, [`${deployment.name}-inbox`, `${deployment.name}-staging`]);
  stops.push(stop);
  return { assembly, localstack, ministack, relay: state, env: { ...stored, AWS_ENDPOINT_URL: ministack.url } };
}

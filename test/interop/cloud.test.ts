import { execFileSync } from 'node:child_process';
import { createPublicKey } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { EventBridge } from '@aws-sdk/client-eventbridge';
import { KMS } from '@aws-sdk/client-kms';
import { Lambda } from '@aws-sdk/client-lambda';
import { S3 } from '@aws-sdk/client-s3';
import { SecretsManager } from '@aws-sdk/client-secrets-manager';
import { SQS } from '@aws-sdk/client-sqs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { parseS3Url } from '../../src/adapters/s3-client.js';
import { cli, ROOT } from '../support/cli.js';
import { AUDIENCE, type IdentityProvider, startProvider } from '../support/identity-provider.js';
import { scratch } from '../support/scratch.js';
import { deployOnEmulators, templateOf } from './cloud-deployment.js';

const RECORDINGS = join(ROOT, 'examples/bank/recordings');
const [INBOX, ARCHIVE] = ['inbox', 'archive'].map((purpose) => `corep-${purpose}-000000000000-eu-central-1`);
const OWN_FUNDS = 'DUMMYLEI123456789012.CON/corep_of/2026-03-31/';
const PORTAL = 'https://evidence.bank.example';
const PATIENTLY = { timeout: 180_000, interval: 500 };

const stops: (() => Promise<void>)[] = [];
const marquezCalls: (string | undefined)[] = [];
const trusted = join(scratch(), 'kms.pem');
let cloud: Awaited<ReturnType<typeof deployOnEmulators>>;
let [s3, sqs, lambda]: [S3, SQS, Lambda] = [] as never;
let heard: string | undefined;
let provider: IdentityProvider;

const command = (...args: string[]) => cli([...args, '--json'], { env: cloud.env });
const submit = (request: string, ...flags: string[]) =>
  command('submit', request, '--inbox', `s3://${INBOX}/bank`, '--timeout', '180', ...flags);
const requestFile = (request: object, files = {}) =>
  join(scratch({ ...files, 'r.json': JSON.stringify(request) }), 'r.json');
const keysIn = async (Bucket: string, Prefix: string) =>
  (await s3.listObjectVersions({ Bucket, Prefix })).Versions?.map(({ Key }) => Key) ?? [];

function filingOf(folder: string): string {
  return join(RECORDINGS, folder, readdirSync(join(RECORDINGS, folder)).find((name) => name.endsWith('.zip')) ?? '');
}

async function invoke(name: string, event: object) {
  const { Payload, FunctionError } = await lambda.invoke({
    FunctionName: `corep-${name}`,
    Payload: JSON.stringify(event),
  });
  const reply = JSON.parse(Buffer.from(Payload ?? []).toString());
  if (FunctionError) throw new Error(JSON.stringify(reply));
  return reply;
}

async function messagesLeft(): Promise<number> {
  let count = 0;
  for (const QueueName of ['corep-inbox', 'corep-staging', 'corep-inbox-failed', 'corep-staging-failed']) {
    const { QueueUrl } = await sqs.getQueueUrl({ QueueName });
    const { Attributes } = await sqs.getQueueAttributes({ QueueUrl, AttributeNames: ['All'] });
    count +=
      Number(Attributes?.ApproximateNumberOfMessages) + Number(Attributes?.ApproximateNumberOfMessagesNotVisible);
  }
  return count;
}

async function failingMarquez(): Promise<string> {
  const server = createServer((request, reply) => {
    marquezCalls.push(request.headers.authorization);
    reply.writeHead(503).end();
  }).listen(0, '127.0.0.1');
  stops.push(async () => void server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

async function listenToEvents(endpoint: string): Promise<string | undefined> {
  const [bus, rule] = [new EventBridge({ endpoint }), { EventBusName: 'corep' }];
  const { QueueUrl } = await sqs.createQueue({ QueueName: 'heard' });
  await bus.putRule({ ...rule, Name: 'all', EventPattern: JSON.stringify({ source: ['corep-evidence'] }) });
  await bus.putTargets({
    ...rule,
    Rule: 'all',
    Targets: [{ Id: '1', Arn: 'arn:aws:sqs:eu-central-1:000000000000:heard' }],
  });
  return QueueUrl;
}

beforeAll(async () => {
  provider = await startProvider([PORTAL]);
  stops.push(async () => provider.stop());
  const grants = [{ group: 'audit', entities: ['*'], expires: 'never' }];
  const access = { issuer: provider.issuer, audience: AUDIENCE, client_id: 'portal', public_url: PORTAL, grants };
  const deployment = {
    ...{ name: 'corep', stage: 'production', account: '000000000000', region: 'eu-central-1' },
    ...{ retention: { mode: 'compliance', days: 1 }, source_attempts: 3, retry_seconds: 1, tokens_secret: 'tokens' },
    annex_days: 30,
    settings: { marquez: { url: await failingMarquez(), retries: 0 }, access },
  };
  cloud = await deployOnEmulators(deployment, stops);
  const [stored, running] = [{ endpoint: cloud.localstack.url }, { endpoint: cloud.ministack.url }];
  s3 = new S3({ ...stored, forcePathStyle: true });
  [sqs, lambda] = [new SQS({ ...running, useQueueUrlAsEndpoint: false }), new Lambda(running)];
  const secrets = new SecretsManager(stored);
  await secrets.createSecret({ Name: 'tokens', SecretString: '{"MARQUEZ_API_KEY": "a-test-token"}' });
  // The stack made the session secret on ministack, and the functions look on LocalStack.
  const { Environment } = await lambda.getFunctionConfiguration({ FunctionName: 'corep-api' });
  const Name = Environment?.Variables?.COREP_EVIDENCE_SESSION_SECRET_ID;
  const { SecretString } = await new SecretsManager(running).getSecretValue({ SecretId: Name });
  await secrets.createSecret({ Name, SecretString });
  const { PublicKey = [] } = await new KMS(stored).getPublicKey({ KeyId: 'alias/corep-signing' });
  const key = createPublicKey({ key: Buffer.from(PublicKey), format: 'der', type: 'spki' });
  writeFileSync(trusted, key.export({ format: 'pem', type: 'spki' }));
  heard = await listenToEvents(running.endpoint);
});

afterAll(async () => {
  for (const stop of stops.reverse()) await stop();
});

describe('the deployed stacks', () => {
  const request = join(RECORDINGS, '2026q1/corep_of/request.json');
  let first: { bundle_id: string; location: string; request: string };

  it('run their functions on the Node version that they declare', () => {
    const resources = Object.values<{ Type: string; Properties }>(
      templateOf(cloud.assembly, 'corep-service').Resources,
    );
    const runtimes = resources.flatMap(({ Type, Properties }) =>
      Type === 'AWS::Lambda::Function' ? Properties.Runtime : [],
    );
    const major = execFileSync(cloud.ministack.node, ['-p', 'parseInt(process.versions.node)']).toString().trim();
    expect(new Set(runtimes)).toEqual(new Set([`nodejs${major}.x`]));
  });

  it("turn the example bank's submission into a bundle whose KMS signature openssl verifies", async () => {
    const { exit, json, stderr } = await submit(request, '--wait');
    expect(exit, stderr).toBe(0);
    expect(json).toMatchObject({ version: 1, kind: 'submission', created: true });
    expect(json.coverage.cells_traced).toBeGreaterThan(0);
    expect(json.coverage.facts_reproduced).toBe(json.facts);
    first = json;

    const { Body } = await s3.getObject({ Bucket: ARCHIVE, Key: parseS3Url(json.location).key });
    const folder = scratch({ 'bundle.zip': Buffer.from((await Body?.transformToByteArray()) ?? []) });
    const script = `unzip -q bundle.zip && cd */ && sha256sum --quiet -c tagmanifest-sha256.txt manifest-sha256.txt &&
      openssl dgst -sha256 -verify "$0" -signature seal/signature.der tagmanifest-sha256.txt`;
    expect(execFileSync('sh', ['-c', script, trusted], { cwd: folder }).toString()).toBe('Verified OK\n');
  });

  it('announce the bundle on the event bus', async () => {
    const { Messages = [] } = await sqs.receiveMessage({ QueueUrl: heard, WaitTimeSeconds: 10 });
    expect(JSON.parse(Messages[0]?.Body ?? '{}')).toMatchObject({
      'detail-type': 'Bundle sealed',
      detail: { bundle_id: first.bundle_id, location: first.location, request: first.request },
    });
  });

  it('give that request the digest, gaps and findings that the command line gives it', async () => {
    const packaged = await command(
      'package',
      request,
      '--archive',
      `s3://${ARCHIVE}`,
      '--signing-key',
      'kms:alias/corep-signing',
    );
    expect(packaged.json).toMatchObject({ bundle_id: first.bundle_id, created: false });
    const { exports_needed, ...checked } = (await command('check', request)).json;
    expect(first).toMatchObject(checked);
    expect(exports_needed).toEqual([]);
  });

  it('lock the bundle, and let its retention be extended and a legal hold be set', async () => {
    const key = { Bucket: ARCHIVE, Key: parseS3Url(first.location).key };
    const { VersionId, ObjectLockMode } = await s3.headObject(key);
    const object = { ...key, VersionId };
    const until = (RetainUntilDate: Date) =>
      s3.putObjectRetention({ ...object, Retention: { Mode: 'COMPLIANCE', RetainUntilDate } });
    expect(ObjectLockMode).toBe('COMPLIANCE');
    await expect(s3.deleteObject(object)).rejects.toMatchObject({ name: 'AccessDenied' });
    await until(new Date('2099-01-01'));
    await expect(until(new Date('2098-01-01'))).rejects.toMatchObject({ name: 'AccessDenied' });
    await s3.putObjectLegalHold({ ...object, LegalHold: { Status: 'ON' } });
    expect(await s3.headObject(object)).toMatchObject({
      ObjectLockLegalHoldStatus: 'ON',
      ObjectLockRetainUntilDate: new Date('2099-01-01'),
    });
  });

  it('make one version of an event that is delivered five times, under a key that is form-encoded', async () => {
    const folder = 'by hand/Q1 (final) + é/';
    const put = (name: string, Body: Buffer | string) => s3.putObject({ Bucket: INBOX, Key: folder + name, Body });
    cloud.relay.copies = 5;
    await put('filing.zip', readFileSync(filingOf('2026q1/corep_lr')));
    await put(
      'submission.json',
      JSON.stringify({ submission_id: 'leverage-1', filing: 'filing.zip', lineage: { events: [] } }),
    );
    await expect.poll(() => keysIn(INBOX, folder), PATIENTLY).toContainEqual(expect.stringMatching(/\.receipt\.json$/));
    await expect.poll(messagesLeft, PATIENTLY).toBe(0);
    cloud.relay.copies = 1;

    expect(cloud.relay.carried.join()).toMatch(/by(\+|%20)hand\/Q1.*%2B.*%C3%A9/);
    expect(await keysIn(ARCHIVE, 'DUMMYLEI123456789012.CON/corep_lr/')).toHaveLength(1);
    expect(await keysIn(INBOX, `${folder}submission.json.`)).toHaveLength(1);
  });

  it('make two versions of two resubmissions that are packaged at once', async () => {
    const filing = readFileSync(filingOf('2026q1-corrected/corep_of'));
    // A ZIP ends with the length of its comment, and a comment makes it another filing.
    const commented = (comment: string) =>
      Buffer.concat([filing.subarray(0, -2), Buffer.from([1, 0]), Buffer.from(comment)]);
    cloud.relay.copies = 0;
    const staged = await Promise.all(
      ['a', 'b'].map((id) => {
        const values = { submission_id: id, filing: 'filing.zip', lineage: { events: [] } };
        return submit(requestFile(values, { 'filing.zip': commented(id) }), '--function', 'corep-collect');
      }),
    );
    const receipts = await Promise.all([...staged, ...staged].map(({ json }) => invoke('package', json)));
    await expect
      .poll(() => cloud.relay.carried.filter((body) => body.includes('staged.json')), PATIENTLY)
      .toHaveLength(4);
    cloud.relay.copies = 1;

    const versions = receipts.map(({ bundle }) => `${bundle.kind} ${bundle.version}`);
    expect(versions.sort()).toEqual(['resubmission 2', 'resubmission 2', 'resubmission 3', 'resubmission 3']);
    expect(await keysIn(ARCHIVE, OWN_FUNDS)).toHaveLength(3);
  });

  it('start a supplement from the archived bundle', async () => {
    const { json } = await submit(join(RECORDINGS, '2026q1/corep_of/supplement.json'), '--wait');
    expect(json).toMatchObject({ version: 4, kind: 'supplement' });
  });

  it("ask a source that is down three times with the secret's token, and then seal the gap", async () => {
    const values = { submission_id: 'lcr-1', filing: filingOf('2026q1/corep_lcr_da'), lineage: { run_id: 'run-1' } };
    const { exit, json } = await submit(requestFile(values), '--strict');
    expect(exit).toBe(1);
    expect(json.gaps).toContainEqual(expect.objectContaining({ code: 'SOURCE_UNAVAILABLE', subject: 'Marquez' }));
    expect(marquezCalls).toEqual(Array(3).fill('Bearer a-test-token'));
  });

  it('reject a request that names the archive', async () => {
    const values = { submission_id: 'copy', filing: filingOf('2026q2/corep_lr'), attachments: [first.location] };
    const { exit, json } = await submit(requestFile(values), '--wait');
    expect([exit, json.error.code]).toEqual([2, 'REQUEST_INVALID']);
    expect(json.error.message).toContain(`may name only paths relative to itself and objects in s3://${INBOX}.`);
    await expect.poll(messagesLeft, PATIENTLY).toBe(0);
  });

  it("report a function's error as a failure of submit", async () => {
    const { exit, json } = await command(
      'submit',
      `s3://${INBOX}/nowhere/submission.json`,
      '--function',
      'corep-collect',
    );
    expect(exit).toBe(3);
    expect(json.error.message).toMatch(/^The function corep-collect failed \(\w+\): There is no s3:/);
  });

  it('answer a question through the api function, and only with a token', async () => {
    const get = (rawPath: string, query: Record<string, string>, headers: object) =>
      invoke('api', {
        ...{ version: '2.0', rawPath, rawQueryString: String(new URLSearchParams(query)), headers },
        requestContext: { domainName: new URL(PORTAL).host, http: { method: 'GET' } },
      });
    const bearer = { authorization: `Bearer ${await provider.token('audit')}` };
    const question = { bundle: first.bundle_id, cell: 'C 01.00 r0020 c0010' };
    const { statusCode, body } = await get('/api/v1/trace', question, bearer);
    expect(statusCode, atob(body)).toBe(200);
    expect(JSON.parse(atob(body)).trace.answer.xbrl_fact.cell).toBe(question.cell);
    expect((await get('/api/v1/trace', question, {})).statusCode).toBe(401);
    expect((await get('/verify', {}, bearer)).statusCode).toBe(200);
  });

  it('write a checkpoint, after which the whole archive passes an audit', async () => {
    const { checkpoints, problems } = await invoke('checkpoint', {});
    expect([checkpoints.length, problems]).toEqual([1, []]);
    const { exit, stdout } = await command('audit', '--archive', `s3://${ARCHIVE}`, '--trust', trusted);
    expect(exit, stdout).toBe(0);
  });
});

import { randomUUID } from 'node:crypto';
import { request as forward, type IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { CreateBucketCommand, PutBucketVersioningCommand, type S3Client } from '@aws-sdk/client-s3';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { bucketProbe } from '../../src/adapters/bucket-probe.js';
import { s3Connector } from '../../src/adapters/s3-client.js';
import { cli, ROOT } from '../support/cli.js';
import { diagnosed } from '../support/diagnosis.js';
import { lockedBucket } from '../support/locked-bucket.js';
import { onLoopback } from '../support/on-loopback.js';
import { opensslAuthority } from '../support/openssl-authority.js';
import { KEY } from '../support/sealing.js';
import { type Minio, startMinio } from './servers/minio.js';

let minio: Minio;
let client: S3Client;
let locked: string;

beforeAll(async () => {
  minio = await startMinio();
  ({ client, bucket: locked } = await lockedBucket(minio.env));
});
afterAll(() => minio?.stop());

async function newBucket({ lock = false, versioning = [] as ('Enabled' | 'Suspended')[] } = {}): Promise<string> {
  const Bucket = `evidence-${randomUUID()}`;
  await client.send(new CreateBucketCommand({ Bucket, ObjectLockEnabledForBucket: lock }));
  for (const Status of versioning)
    await client.send(new PutBucketVersioningCommand({ Bucket, VersioningConfiguration: { Status } }));
  return Bucket;
}

function examine(bucket: string, { endpoint = minio.url, secretAccessKey = 'testing-secret', readOnly = false } = {}) {
  const connect = s3Connector({ endpoint, credentials: { accessKeyId: 'testing', secretAccessKey } });
  return diagnosed({ readOnly }, { archive: () => bucketProbe(`s3://${bucket}/bank one/`, connect) });
}

/** A proxy before MinIO. With `signs` it is a gateway that signs each request anew; `denies` stands in for a policy. */
function proxy({ drops = '', signs = false, denies = (_: IncomingMessage): unknown => false }) {
  return onLoopback(async (request, response) => {
    const body = await buffer(request);
    if (denies(request)) return void response.writeHead(403).end('<Error><Code>AccessDenied</Code></Error>');
    const { [drops]: _dropped, expect: _expect, ...kept } = request.headers as Record<string, string>;
    const [url, method] = [new URL(request.url ?? '', minio.url), request.method ?? ''];
    const { pathname: path, protocol, hostname } = url;
    const unsigned = { method, protocol, hostname, path, query: Object.fromEntries(url.searchParams), headers: kept };
    const { headers } = signs ? await (await client.config.signer()).sign(unsigned) : unsigned;
    forward(url, { method, headers, agent: false }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers)),
    ).end(body);
  });
}

describe('doctor on MinIO', () => {
  it('passes a locked bucket, whose probes then disturb no other command', async () => {
    const archive = `s3://${(await lockedBucket(minio.env)).bucket}/bank`;
    const env = { ...minio.env, COREP_EVIDENCE_ARCHIVE: archive, COREP_EVIDENCE_SIGNING_KEY: KEY.path };
    const command = (...args: string[]) => cli([...args, '--json'], { env });
    for (const _ of ['first', 'again']) {
      const { exit, json } = await command('doctor', '--trust', KEY.publicPath);
      expect([exit, json.counts]).toEqual([0, { passed: 10, failed: 0, not_configured: 4, not_tested: 0 }]);
      expect(json.left_behind).toMatch(`${archive}/_probes/`);
    }
    expect((await command('list')).json.bundles).toEqual([]);
    const request = `${ROOT}/examples/bank/recordings/2026q1/corep_lr/request.json`;
    expect((await command('package', request)).json).toMatchObject({ version: 1, created: true });
    expect((await command('checkpoint')).exit).toBe(0);
    const audit = await command('audit', '--trust', KEY.publicPath);
    expect(audit.json).toMatchObject({ passed: true, bundles: 1, checkpoints: 1 });
    expect(audit.stdout).not.toContain('_probes');
  });

  const UNLOCKED = ['archive_lock', 'archive_retention', 'archive_probe_locked'];
  it.each([
    ['no versioning', {}, ['archive_versioning', ...UNLOCKED]],
    ['suspended versioning', { versioning: ['Enabled', 'Suspended'] }, ['archive_versioning', ...UNLOCKED]],
    ['versioning alone', { versioning: ['Enabled'] }, UNLOCKED],
    ['a lock without a default retention', { lock: true }, UNLOCKED.slice(1)],
  ])('fails exactly what a bucket with %s lacks', async (_, options, lacking) => {
    const { named } = await examine(await newBucket(options));
    expect([named('failed'), named('not_tested')]).toEqual([lacking, []]);
  });

  it('writes nothing when it may only read', async () => {
    const { named, left_behind } = await examine(locked, { readOnly: true, endpoint: await proxy({}) });
    expect(named('passed')).toEqual(['archive_list', 'archive_versioning', 'archive_lock', 'archive_retention']);
    expect(left_behind).toBeNull();
  });

  it.each([
    ['a missing bucket', () => examine('no-such-bucket'), "bucket's name"],
    ['a wrong secret', () => examine(locked, { secretAccessKey: 'wrong' }), 'credentials'],
  ])('gives the fix for %s, and tests nothing after it', async (_, examined, fix) => {
    const { of, counts } = await examined();
    expect(of.archive_list.remedy).toContain(fix);
    expect(counts).toMatchObject({ passed: 0, failed: 1, not_tested: 7 });
  });
});

describe('doctor through a proxy', () => {
  it('passes a gateway that changes nothing', async () => {
    expect((await examine(locked, { endpoint: await proxy({ signs: true }) })).counts.passed).toBe(8);
  });

  it('finds that a gateway drops If-None-Match, with or without versioning', async () => {
    const endpoint = await proxy({ drops: 'if-none-match', signs: true });
    expect((await examine(locked, { endpoint })).named('failed')).toEqual(['archive_conditional_write']);
    expect((await examine(await newBucket(), { endpoint })).of.archive_conditional_write.status).toBe('failed');
  });

  it('points at the proxy when dropping the header breaks the signature', async () => {
    const { of, left_behind } = await examine(locked, { endpoint: await proxy({ drops: 'if-none-match' }) });
    expect(of.archive_write).toMatchObject({ status: 'failed', remedy: expect.stringContaining('If-None-Match') });
    expect([of.archive_conditional_write.status, left_behind]).toEqual(['not_tested', null]);
  });

  it('finds that a gateway drops Range', async () => {
    const { named } = await examine(locked, { endpoint: await proxy({ drops: 'range', signs: true }) });
    expect(named('failed')).toEqual(['archive_read']);
  });

  it.each([
    ['s3:ListBucketVersions', /[?&]versions/, 'archive_list', 'failed'],
    ['s3:PutObject', /x-id=PutObject/, 'archive_write', 'failed'],
    ['s3:GetObjectVersion', /versionId=.*x-id=GetObject/, 'archive_read', 'failed'],
    ['s3:GetObject', /\?x-id=GetObject$/, 'archive_read', 'failed'],
    ['s3:GetBucketVersioning', /\?versioning/, 'archive_versioning', 'not_tested'],
    ['s3:GetBucketObjectLockConfiguration', /\?object-lock/, 'archive_retention', 'not_tested'],
    ['s3:GetObjectRetention', /\?retention/, 'archive_probe_locked', 'not_tested'],
  ])('names %s when it is denied', async (right, pattern, check, status) => {
    const { of } = await examine(locked, { endpoint: await proxy({ denies: ({ url = '' }) => pattern.test(url) }) });
    expect(of[check]).toMatchObject({ status, remedy: expect.stringContaining(right) });
  });
});

describe('doctor on a timestamp authority made with openssl', () => {
  const tsa = opensslAuthority();
  for (const root of ['root', 'stranger']) tsa.issue(root, { use: 'ca' });
  tsa.issue('stamps', { by: 'root', use: 'stamps' });
  const address = () =>
    onLoopback(async (request, response) => response.end(tsa.reply(await buffer(request), 'stamps')));

  it.each([
    [['root'], 'passed'],
    [['stranger'], 'failed'],
    [[], 'not_configured'],
  ])('with the roots %j gives %s for them', async (roots, status) => {
    const { of } = await diagnosed({ timestampUrl: await address(), timestampRoots: roots.map(tsa.pem) });
    expect([of.timestamp_authority.status, of.timestamp_roots.status]).toEqual(['passed', status]);
  });

  it('fails a clock that is a day off', async () => {
    const { of } = await diagnosed({ timestampUrl: await address() }, { now: () => new Date(Date.now() + 86_400_000) });
    expect(of.timestamp_authority).toMatchObject({ status: 'failed', message: expect.stringContaining('clock') });
  });
});

import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { DeleteObjectCommand, PutObjectCommand } from '@aws-sdk/client-s3';
import { afterAll, describe, expect, it } from 'vitest';
import { bundleFunction } from '../../infra/bundle-functions.js';
import { s3Connector } from '../../src/adapters/s3-client.js';
import { s3Store } from '../../src/adapters/s3-store.js';
import { AUDIENCE, startProvider } from '../support/identity-provider.js';
import { lockedBucket } from '../support/locked-bucket.js';
import { onLoopback } from '../support/on-loopback.js';
import { CELL, file, GRANTS, MARCH } from '../support/portal-archive.js';
import { scratch } from '../support/scratch.js';
import { startMinio } from './servers/minio.js';

const ORIGIN = 'https://evidence.bank.example';
const KEY = `${MARCH}/v000001.zip`;
const INVOKE = `const { handler } = await import('./dist/function/index.mjs');
const results = [];
for (const event of JSON.parse(process.argv[1])) results.push(await handler(event));
console.log(JSON.stringify(results));`;

const minio = await startMinio();
afterAll(() => minio.stop());
const provider = await startProvider([ORIGIN]);
afterAll(() => provider.stop());
const { bucket, client } = await lockedBucket(minio.env);
const { location } = await file(scratch(), {});
await s3Store(`s3://${bucket}`, s3Connector({ endpoint: minio.url })).create(KEY, location);
const access = { issuer: provider.issuer, audience: AUDIENCE, client_id: 'portal', grants: GRANTS };
const folder = bundleFunction('api', { settings: { access } }, join(scratch(), 'api'));

/** Runs the function as the stack bundles it, with a stand-in for Secrets Manager, on API Gateway's events. */
async function invoke(group: string, addresses: string[]) {
  const secrets = await onLoopback((_, response) => response.end(JSON.stringify({ SecretString: 's'.repeat(64) })));
  const headers = { authorization: `Bearer ${await provider.token(group)}` };
  const events = addresses.map((address) => {
    const { pathname, search } = new URL(address, ORIGIN);
    const requestContext = { domainName: 'id.execute-api.example', http: { method: 'GET' } };
    return { version: '2.0', rawPath: pathname, rawQueryString: search.slice(1), headers, requestContext };
  });
  const env = {
    ...minio.env,
    AWS_ENDPOINT_URL_SECRETS_MANAGER: secrets,
    COREP_EVIDENCE_DEPLOYMENT: 'test',
    COREP_EVIDENCE_ARCHIVE: `s3://${bucket}`,
    COREP_EVIDENCE_PUBLIC_URL: ORIGIN,
    COREP_EVIDENCE_SESSION_SECRET_ID: 'session',
  };
  const args = ['--input-type=module', '--eval', INVOKE, JSON.stringify(events)];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: folder, env, maxBuffer: 2 ** 26 });
  const log = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return { results: log.pop(), log };
}

describe('the api function', () => {
  it('answers pages, drafts and JSON from its own files, and logs who asked', async () => {
    const question = `?bundle=${MARCH}&cell=${CELL}`;
    const paths = ['/trace', '/reply', '/api/v1/trace'].map((path) => path + question);
    const { results, log } = await invoke('audit', [...paths, '/verify', '/api/v1/openapi.json', '/sign-in']);
    expect(results.map(({ statusCode }) => statusCode)).toEqual([200, 200, 200, 200, 200, 303]);
    expect(atob(results[1].body).slice(0, 2)).toBe('PK');
    expect(results[5].headers.location).toContain(encodeURIComponent(`${ORIGIN}/callback`));
    expect(log[0]).toMatchObject({ event: 'question', subject: 'audit-1', path: '/trace' });
    expect((await invoke('subsidiary', paths)).results.map(({ statusCode }) => statusCode)).toEqual([404, 404, 404]);
  });

  it('links to the sealed object version, even under a deleted and rewritten key, for a minute', async () => {
    const link = async () => {
      const { results } = await invoke('audit', [`/api/v1/download?bundle=${MARCH}`]);
      return new URL(JSON.parse(atob(results[0].body)).url);
    };
    const early = await link();
    await client.send(new DeleteObjectCommand({ Bucket: bucket, Key: KEY }));
    const forged = await client.send(new PutObjectCommand({ Bucket: bucket, Key: KEY, Body: 'other bytes' }));
    for (const url of [early, await link()])
      expect(Buffer.from(await (await fetch(url)).arrayBuffer()).equals(readFileSync(location))).toBe(true);
    expect(early.searchParams.get('X-Amz-Expires')).toBe('60');
    early.searchParams.set('versionId', forged.VersionId);
    expect((await fetch(early)).status).toBe(403);
  });
});

import { execFile } from 'node:child_process';
import { randomBytes, randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { type IncomingMessage, request, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { folderStore } from '../../src/adapters/folder-store.js';
import { s3Connector } from '../../src/adapters/s3-client.js';
import { s3Store } from '../../src/adapters/s3-store.js';
import { commitBundle } from '../../src/archive/commit.js';
import type { Store } from '../../src/base/storage-ports.js';
import { verifyBundle } from '../../src/bundle/verify-bundle.js';
import { lockedBucket } from '../support/locked-bucket.js';
import { onLoopback } from '../support/on-loopback.js';
import type { Job } from '../support/packager-process.js';
import { scratch } from '../support/scratch.js';
import { draftOf, KEY, portsOf } from '../support/sealing.js';
import { expectExactly } from '../support/store-faults.js';
import { startMinio } from './servers/minio.js';

const minio = await startMinio();
afterAll(() => minio.stop());
for (const [name, value] of Object.entries(minio.env)) vi.stubEnv(name, value);
const { bucket } = await lockedBucket(minio.env);
const newUrl = () => `s3://${bucket}/${randomUUID()}`;
const [a, b] = [draftOf('a'), draftOf('b', { filing: randomBytes(3_000_000) })];

function packager(store: Store, job: Partial<Job>, fileBlocks = 'unlimited'): Promise<Record<string, unknown>> {
  const whole = { archive: store.location, key: KEY.path, workspace: scratch(), draft: b, ...job };
  const command = [process.execPath, '--import', 'tsx', join(import.meta.dirname, '../support/packager-process.ts')];
  const args = ['-c', `ulimit -f ${fileBlocks} && exec "$@"`, 'sh', ...command, JSON.stringify(whole)];
  return new Promise((resolve, reject) =>
    execFile('sh', args, (error, output) => {
      if (error && error.signal !== 'SIGKILL') reject(error);
      else resolve(error ? { killed: true } : JSON.parse(output));
    }),
  );
}

describe.each([
  { name: 'a folder', newStore: () => folderStore(scratch()), steps: 23 },
  { name: 'MinIO', newStore: () => s3Store(newUrl()), steps: 16 },
])('packagers in processes of their own, on $name', ({ newStore, steps }) => {
  it(`leave one bundle after kill -9 at any of ${steps} steps and a retry`, async () => {
    for (let killAt = 1; killAt <= steps + 1; killAt++) {
      const ports = portsOf({ store: newStore() });
      await commitBundle(a, ports);
      expect(await packager(ports.store, { killAt })).toEqual(
        killAt > steps ? { created: true, steps } : { killed: true },
      );
      await commitBundle(b, ports);
      await expectExactly(ports.store, ['a', 'b']);
    }
  });

  it('get the versions 1 to 20 when 20 run at once', async () => {
    const [store, ids] = [newStore(), Array.from({ length: 20 }, (_, i) => `s${i}`)];
    const outcomes = await Promise.all(ids.map((id) => packager(store, { draft: draftOf(id) })));
    expect(outcomes).toMatchObject(ids.map(() => ({ created: true })));
    await expectExactly(store, ids);
  });

  it('store nothing when the workspace takes no more bytes', async () => {
    const [store, workspace] = [newStore(), scratch()];
    const refusal = { code: 'STORAGE_UNAVAILABLE', message: expect.stringContaining('EFBIG') };
    expect(await packager(store, { workspace }, '2000')).toEqual(refusal);
    expect([await store.list(''), readdirSync(workspace)]).toEqual([[], []]);
  });
});

it('leaves nothing in a folder whose disk is full', async () => {
  const store = folderStore(scratch());
  await commitBundle(a, portsOf({ store }));
  expect((await packager(store, { archiveFull: true })).message).toMatch(/could not be written.*no space left/);
  await expectExactly(store, ['a']);
});

type Fault = (incoming: IncomingMessage, outgoing: ServerResponse) => unknown;

function forward(incoming: IncomingMessage, onReply: (reply: IncomingMessage) => unknown) {
  const { method, headers, url: path } = incoming;
  return request(minio.url, { method, headers, path, agent: false }, onReply).on('error', () => incoming.destroy());
}

const relay = (outgoing: ServerResponse) => (reply: IncomingMessage) =>
  reply.pipe(outgoing.writeHead(reply.statusCode ?? 502, reply.headers));
const pass: Fault = (incoming, outgoing) => incoming.pipe(forward(incoming, relay(outgoing)));
const refuse = (outgoing: ServerResponse, status: number) =>
  outgoing.writeHead(status).end(`<Error><Code>Injected</Code><Message>HTTP ${status}</Message></Error>`);

/** A store behind a proxy that lets `fault` answer the first request that `chosen` picks. */
async function behindProxy(url: string, chosen: (incoming: IncomingMessage) => boolean, fault: Fault) {
  const proxy = { faults: 0 };
  const endpoint = await onLoopback((incoming, outgoing) =>
    proxy.faults === 0 && chosen(incoming) && ++proxy.faults ? fault(incoming, outgoing) : pass(incoming, outgoing),
  );
  return { proxy, store: s3Store(url, s3Connector({ endpoint })) };
}

describe('a write to MinIO through a faulty proxy', () => {
  const isWrite = (incoming: IncomingMessage) => incoming.method === 'PUT';

  it.each<[string, Fault]>([
    ...[409, 500, 503, 507].map((status): [string, Fault] => [
      `is refused with ${status}`,
      (incoming, outgoing) => buffer(incoming).then(() => refuse(outgoing, status)),
    ]),
    ...[412, 500].map((status): [string, Fault] => [
      `lands but is answered with ${status}`,
      (incoming, outgoing) => incoming.pipe(forward(incoming, (reply) => reply.resume() && refuse(outgoing, status))),
    ]),
    ['lands but loses its reply', (incoming, outgoing) => incoming.pipe(forward(incoming, () => outgoing.destroy()))],
    [
      'is cut off half way',
      async (incoming, outgoing) => {
        const half = (await buffer(incoming)).subarray(0, 1_500_000);
        const upload = forward(incoming, relay(outgoing));
        upload.write(half, () => upload.destroy() && outgoing.destroy());
      },
    ],
    [
      'has a byte changed on the way',
      async (incoming, outgoing) => {
        const body = await buffer(incoming);
        body[1000] ^= 1;
        forward(incoming, relay(outgoing)).end(body);
      },
    ],
  ])('gives one bundle when it %s', async (_, fault) => {
    const url = newUrl();
    const { proxy, store } = await behindProxy(url, isWrite, fault);
    await commitBundle(b, portsOf({ store }));
    expect(proxy.faults).toBe(1);
    await expectExactly(s3Store(url), ['b']);
  });

  it('is reported as unavailable, not as altered, when reading it back is cut off', async () => {
    const url = newUrl();
    const { entry } = await commitBundle(b, portsOf({ store: s3Store(url) }));
    const cutOff: Fault = (incoming, outgoing) =>
      forward(incoming, async (reply) => {
        const start = (await buffer(reply)).subarray(0, 100_000);
        outgoing.writeHead(206, reply.headers).write(start, () => outgoing.destroy());
      }).end();
    const { store } = await behindProxy(url, ({ headers }) => /=[1-9]\d*-\d{7}/.test(headers.range ?? ''), cutOff);
    await expect(verifyBundle(store.ranges(entry.object), KEY.trust)).rejects.toMatchObject({
      code: 'STORAGE_UNAVAILABLE',
    });
  });
});

// Each server here is a stand-in on loopback that shows one fault.
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { s3Buckets } from '../../../src/adapters/s3-buckets.js';
import { s3Connector } from '../../../src/adapters/s3-client.js';
import { s3Ranges } from '../../../src/adapters/s3-ranges.js';
import { s3Store } from '../../../src/adapters/s3-store.js';
import { commitBundle } from '../../../src/archive/commit.js';
import { onLoopback } from '../../support/on-loopback.js';
import { draftOf, portsOf } from '../../support/sealing.js';

const OBJECT = { bucket: 'archive', key: 'a.zip' };
const unavailable = (words: string) => ({ code: 'STORAGE_UNAVAILABLE', message: expect.stringContaining(words) });

async function connectTo(listener: Parameters<typeof onLoopback>[0], config = {}) {
  const credentials = { accessKeyId: 'test', secretAccessKey: 'test' };
  return s3Connector({ endpoint: await onLoopback(listener), region: 'eu-central-1', credentials, ...config });
}

describe("a proxy's page with status 200", () => {
  const answering = (headers) =>
    connectTo((_, response) => response.writeHead(200, headers).end('<html><body>Sign in</body></html>'));

  it('is no empty archive, no object and no finished write', async () => {
    const connect = await answering({ 'content-type': 'text/html; charset=utf-8' });
    const refusal = unavailable('a web page answered');
    await expect(s3Store('s3://archive', connect).list('')).rejects.toMatchObject(refusal);
    await expect(s3Buckets(connect).read(OBJECT)).rejects.toMatchObject(refusal);
    await expect(s3Buckets(connect).create(OBJECT, Buffer.from('{}'))).rejects.toMatchObject(refusal);
  });

  it('is no empty archive without a content type either', async () => {
    await expect(s3Store('s3://archive', await answering({})).list('')).rejects.toMatchObject(
      unavailable('no listing'),
    );
  });

  it('is told apart from a page that is stored in the bucket', async () => {
    const connect = await answering({ 'content-type': 'text/html', 'x-amz-request-id': '1' });
    expect(String(await s3Buckets(connect).read(OBJECT))).toContain('Sign in');
  });
});

it("ignores the whole object's checksum on a range, and checks it on a whole object", async () => {
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32BE(crc32('0123456789'));
  const connect = await connectTo(({ headers }, response) => {
    response.setHeader('x-amz-checksum-crc32', checksum.toString('base64'));
    if (headers.range) response.writeHead(206, { 'content-range': 'bytes 2-4/10' }).end('234');
    else response.end('0123456780');
  });
  expect(String(await buffer(s3Ranges('s3://archive/a.zip', connect).stream(2, 5)))).toBe('234');
  await expect(s3Buckets(connect).read(OBJECT)).rejects.toMatchObject(unavailable('Checksum mismatch'));
});

it('says that an upload stalled, and gives up after the second', async () => {
  let uploads = 0;
  const connect = await connectTo(
    ({ method }, response) => {
      if (method === 'PUT') uploads++;
      else response.end('<ListVersionsResult><IsTruncated>false</IsTruncated></ListVersionsResult>');
    },
    { requestHandler: { socketTimeout: 1000 } },
  );
  const ports = portsOf({ store: s3Store('s3://archive', connect) });
  await expect(commitBundle(draftOf('a'), ports)).rejects.toMatchObject(unavailable('the transfer stalled'));
  expect(uploads).toBe(2);
});

import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { S3 } from '@aws-sdk/client-s3';
import { describe, expect, it, onTestFinished } from 'vitest';
import { s3Buckets } from '../../src/adapters/s3-buckets.js';
import { s3Connector } from '../../src/adapters/s3-client.js';
import { scratch } from '../support/scratch.js';
import { startLocalstack } from './servers/localstack.js';

describe('the buckets adapter', () => {
  it('streams a large file, writes a key only once, and lists versions over several pages, newest first', async () => {
    const { url: endpoint, stop } = await startLocalstack();
    onTestFinished(stop);
    const [s3, connect] = [new S3({ endpoint, forcePathStyle: true }), s3Connector({ endpoint })];
    const inSmallPages = (next) => (args) => next({ ...args, input: { ...args.input, MaxKeys: 2 } });
    (await connect()).client.middlewareStack.add(inSmallPages, { step: 'initialize' });
    const buckets = s3Buckets(connect);
    const [object, large] = [{ bucket: 'adapter', key: 'a' }, randomBytes(33 * 2 ** 20)];
    await s3.createBucket({ Bucket: 'adapter' });
    await s3.putBucketVersioning({ Bucket: 'adapter', VersioningConfiguration: { Status: 'Enabled' } });
    await buckets.upload(object, join(scratch({ large }), 'large'));
    expect((await buckets.read(object)).equals(large)).toBe(true);
    expect(await buckets.create(object, Buffer.from('{}'))).toBeUndefined();

    for (let size = 1; size <= 4; size++) await s3.putObject({ Bucket: 'adapter', Key: 'b', Body: Buffer.alloc(size) });
    await s3.deleteObject({ Bucket: 'adapter', Key: 'b' });
    const sizes = [];
    for await (const { size, deleteMarker } of buckets.versions('adapter', 'b')) sizes.push(deleteMarker ? 5 : size);
    expect(sizes).toEqual([5, 4, 3, 2, 1]);
  });
});

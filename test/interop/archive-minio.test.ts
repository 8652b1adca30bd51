import { randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { CreateBucketCommand, DeleteObjectCommand, PutObjectCommand } from '@aws-sdk/client-s3';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { s3Connector } from '../../src/adapters/s3-client.js';
import { s3Ranges } from '../../src/adapters/s3-ranges.js';
import { s3Store } from '../../src/adapters/s3-store.js';
import { auditArchive } from '../../src/archive/audit.js';
import { commitBundle } from '../../src/archive/commit.js';
import { listRegister } from '../../src/archive/register.js';
import { openBundle } from '../../src/bundle/open-bundle.js';
import { lockedBucket } from '../support/locked-bucket.js';
import { codesOf, draftOf, FOLDER, KEY, portsOf } from '../support/sealing.js';
import { storeContract } from '../support/store-contract.js';
import { storeFaults } from '../support/store-faults.js';
import { startMinio } from './servers/minio.js';

const minio = await startMinio();
afterAll(() => minio.stop());
for (const [name, value] of Object.entries(minio.env)) vi.stubEnv(name, value);
const { bucket, client } = await lockedBucket(minio.env);

function newArchive() {
  const prefix = `archive +é/${randomUUID()}/`;
  const object = (key: string) => ({ Bucket: bucket, Key: prefix + key });
  return {
    url: `s3://${bucket}/${prefix}`,
    ports: portsOf({ store: s3Store(`s3://${bucket}/${prefix}`) }),
    put: (key: string, text: string) => client.send(new PutObjectCommand({ ...object(key), Body: Buffer.from(text) })),
    remove: (key: string, VersionId?: string) => client.send(new DeleteObjectCommand({ ...object(key), VersionId })),
  };
}

describe('the S3 store on MinIO', () => {
  storeContract(() => newArchive().ports.store);
  storeFaults(() => newArchive().ports.store);

  it("puts a bundle under the bucket's retention", async () => {
    const { ports, remove } = newArchive();
    const { object } = (await commitBundle(draftOf('a'), ports)).entry;
    await expect(remove(object.key, object.versionId ?? '')).rejects.toThrow(/WORM/);
  });

  it('still counts, finds and reads a version that was deleted and written over', async () => {
    const { ports, put, remove } = newArchive();
    const { entry } = await commitBundle(draftOf('a'), ports);
    await remove(entry.object.key);
    expect(await commitBundle(draftOf('a'), ports)).toMatchObject({ created: false, entry: { id: entry.id } });
    await put(entry.object.key, 'junk');
    expect((await commitBundle(draftOf('b'), ports)).entry.info).toMatchObject({ version: 2, previous: entry.id });
    const [first] = await listRegister(ports.store);
    expect(first.location).toBe(`${entry.location}?versionId=${entry.object.versionId}`);
    expect((await openBundle(s3Ranges(first.location))).id).toBe(entry.id);
    const audit = await auditArchive(ports.store, { trust: KEY.trust, now: ports.now });
    expect(codesOf(audit)).toEqual([`VERSION_HIDDEN ${entry.object.key}`, `VERSION_REPLACED ${entry.object.key}`]);
  });

  it('works at the root of a bucket without versioning', async () => {
    await client.send(new CreateBucketCommand({ Bucket: 'plain' }));
    const ports = portsOf({ store: s3Store('s3://plain') });
    await commitBundle(draftOf('a'), ports);
    expect((await commitBundle(draftOf('b'), ports)).entry.location).toBe(`s3://plain/${FOLDER}v000002.zip`);
  });

  it('takes the next number when a delete marker let its write land on a used key', async () => {
    const { ports, remove } = newArchive();
    let interfere = async () => {
      interfere = async () => {};
      await commitBundle(draftOf('rival'), ports);
      await remove(`${FOLDER}v000001.zip`);
    };
    const create = async (key: string, file: string) => interfere().then(() => ports.store.create(key, file));
    const { entry } = await commitBundle(draftOf('a'), { ...ports, store: { ...ports.store, create } });
    expect(entry.info.version).toBe(2);
  });

  it('lists past the first thousand, with the versions of a key oldest first', async () => {
    const { ports, put } = newArchive();
    for (let batch = 0; batch < 37; batch++)
      await Promise.all(Array.from({ length: 27 }, (_, i) => put(`a/${batch}-${i}`, 'x')));
    const ids = [];
    for (const body of ['1', '2', '3']) ids.push((await put('a/z', body)).VersionId);
    const histories = await ports.store.list('a/');
    expect(histories).toHaveLength(1000);
    expect(histories.at(-1)?.objects.map((object) => object.versionId)).toEqual(ids);
  });

  it('does not mix two objects in the ranges of one URL', async () => {
    const { url, put } = newArchive();
    await put('a.zip', 'first');
    const ranges = s3Ranges(`${url}a.zip`);
    await ranges.tail(2);
    await put('a.zip', 'other');
    await expect(buffer(ranges.stream(0, 2))).rejects.toThrow(/412/);
  });

  it('names an absent object, an empty one and an absent bucket', async () => {
    const { url, put } = newArchive();
    await put('empty.zip', '');
    await expect(openBundle(s3Ranges(`${url}gone.zip`))).rejects.toMatchObject({ code: 'BUNDLE_NOT_FOUND' });
    await expect(openBundle(s3Ranges(`${url}empty.zip`))).rejects.toMatchObject({ code: 'BUNDLE_UNREADABLE' });
    await expect(s3Store('s3://no-such-bucket').list('')).rejects.toThrow(/NoSuchBucket/);
  });

  it('uses path style for an endpoint from the environment', async () => {
    expect((await s3Connector()()).client.config.forcePathStyle).toBe(true);
  });
});

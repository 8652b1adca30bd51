import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { commitBundle, findSubmission } from '../../src/archive/commit.js';
import { downloadBundle } from '../../src/archive/download.js';
import { findEntry } from '../../src/archive/find-entry.js';
import { listRegister, openEntry } from '../../src/archive/register.js';
import { sha256 } from '../../src/base/hash.js';
import type { Store } from '../../src/base/storage-ports.js';
import { verifyBundle } from '../../src/bundle/verify-bundle.js';
import { scratch } from './scratch.js';
import { draftOf, KEY, portsOf, SERIES } from './sealing.js';

const fileOf = (content: string | Buffer) => join(scratch({ file: content }), 'file');

/** What every store must do. `newStore` gives an empty one. */
export function storeContract(newStore: () => Store): void {
  it('lists nothing when it is new, and later only the folder asked for', async () => {
    const store = newStore();
    expect(await store.list('')).toEqual([]);
    for (const key of ['b/2.zip', 'b/1.zip', 'bb/1.zip']) await store.create(key, fileOf(key));
    expect(await store.list('b/')).toMatchObject([
      { key: 'b/1.zip', objects: [{ key: 'b/1.zip', visible: true }], deleteMarkers: 0 },
      { key: 'b/2.zip' },
    ]);
    expect(await store.list('')).toHaveLength(3);
  });

  it.each([10, 3_000_000])('keeps the first of two writes of %i bytes to a key', async (size) => {
    const [store, first] = [newStore(), randomBytes(size)];
    expect(await store.create('a/1.zip', fileOf(first))).toBe('created');
    expect(await store.create('a/1.zip', fileOf(randomBytes(size)))).toBe('taken');
    const [{ objects }] = await store.list('a/');
    expect(objects).toHaveLength(1);
    expect(sha256(await buffer(store.ranges(objects[0]).stream(0, size)))).toBe(sha256(first));
  });

  it('serves a tail and a range', async () => {
    const store = newStore();
    await store.create('a/1.zip', fileOf('0123456789'));
    const ranges = store.ranges((await store.list('a/'))[0].objects[0]);
    expect(await ranges.tail(3)).toEqual({ size: 10, bytes: Buffer.from('789') });
    expect(await ranges.tail(99)).toEqual({ size: 10, bytes: Buffer.from('0123456789') });
    expect(String(await buffer(ranges.stream(2, 5)))).toBe('234');
  });

  it('stores nothing from a file that cannot be read', async () => {
    const store = newStore();
    await expect(store.create('a/1.zip', scratch())).rejects.toMatchObject({ code: 'STORAGE_UNAVAILABLE' });
    expect(await store.list('')).toEqual([]);
  });

  it('chains a submission, a resubmission and a late supplement, and leaves the resubmission current', async () => {
    const ports = portsOf({ store: newStore() });
    const first = await commitBundle(draftOf('a', { filing: 'A', submittedAtAssumed: true }), ports);
    const second = await commitBundle(draftOf('b', { submittedAt: '2026-06-01T00:00:00Z' }), ports);
    const late = { filing: 'A', supplements: first.entry, submittedAt: '2026-07-01T00:00:00Z' };
    await commitBundle(draftOf('c', late), ports);
    const entries = await listRegister(ports.store);
    expect(entries).toMatchObject([
      { current: false, info: { version: 1, kind: 'submission', previous: null } },
      { current: true, info: { version: 2, kind: 'resubmission', previous: first.entry.id } },
      { current: false, info: { version: 3, kind: 'supplement', previous: second.entry.id } },
    ]);
    expect(entries[2].info).toMatchObject({
      supplements: { version: 1, id: first.entry.id },
      submittedAt: '2026-05-11T09:30:00.000000Z',
      submittedAtAssumed: true,
    });
    const bundle = await openEntry(ports.store, entries[2]);
    expect(String(await bundle.read('START-HERE.html'))).toBe('<h1>Version 3, supplement</h1>');
    expect(readdirSync(ports.workspace)).toEqual([]);
  });

  it('gives one bundle for the same request twice, and refuses the id for other files', async () => {
    const ports = portsOf({ store: newStore() });
    const first = await commitBundle(draftOf('a'), ports);
    expect(first.created).toBe(true);
    expect(await commitBundle(draftOf('a'), ports)).toEqual({ entry: first.entry, created: false });
    expect(await findSubmission(ports.store, SERIES, 'a', sha256('a'))).toEqual(first.entry);
    expect(await findSubmission(ports.store, SERIES, 'b')).toBeUndefined();
    const reused = { code: 'SUBMISSION_ID_REUSED' };
    await expect(commitBundle(draftOf('a', { requestDigest: sha256('x') }), ports)).rejects.toMatchObject(reused);
    await expect(findSubmission(ports.store, SERIES, 'a', sha256('x'))).rejects.toMatchObject(reused);
    expect(await ports.store.list('')).toHaveLength(1);
  });

  it('keeps series apart whatever their names hold', async () => {
    const ports = portsOf({ store: newStore() });
    const entities = ['Bank', 'BANK', '../BANK', ' Crédit\n100% + 銀行 ', 'CON', '_checkpoints'];
    for (const entity of entities)
      await commitBundle(draftOf('a', { series: { ...SERIES, entity, module: 'a/B' } }), ports);
    for (const entity of entities) {
      const entry = await findEntry(ports.store, `${entity}/a/B/2026-03-31`);
      expect(entry.info).toMatchObject({ version: 1, series: { entity } });
    }
    expect(await listRegister(ports.store)).toHaveLength(entities.length);
  });

  it('downloads a bundle that verifies, again if asked, but never over another file', async () => {
    const ports = portsOf({ store: newStore() });
    const { entry } = await commitBundle(draftOf('a', { filing: randomBytes(400_000) }), ports);
    expect(await verifyBundle(ports.store.ranges(entry.object), KEY.trust)).toMatchObject({ problems: [] });
    const folder = scratch();
    const { path, verification } = await downloadBundle(ports.store.ranges(entry.object), folder, KEY.trust);
    expect(verification).toMatchObject({ intact: true, bundle_id: entry.id, signer: { status: 'trusted' } });
    await downloadBundle(ports.store.ranges(entry.object), path);
    writeFileSync(path, 'notes');
    await expect(downloadBundle(ports.store.ranges(entry.object), path)).rejects.toMatchObject({ code: 'USAGE' });
    expect(readFileSync(path, 'utf8')).toBe('notes');
    expect(readdirSync(folder)).toEqual(['DUMMYLEI123456789012.CON_corep_of_2026-03-31_v1.zip']);
  });
}

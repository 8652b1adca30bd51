import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { auditArchive } from '../../src/archive/audit.js';
import { commitBundle } from '../../src/archive/commit.js';
import { listRegister } from '../../src/archive/register.js';
import { EvidenceError } from '../../src/base/errors.js';
import type { Store } from '../../src/base/storage-ports.js';
import { draftOf, KEY, NOW, portsOf } from './sealing.js';
import { steppedPorts } from './stepped-ports.js';

/** One valid bundle for each submission, an unbroken chain, and nothing else in the archive. */
export async function expectExactly(store: Store, submissions: readonly string[]): Promise<void> {
  const entries = await listRegister(store);
  expect(entries.map(({ info }) => info.submissionId).sort()).toEqual(submissions.toSorted());
  expect((await auditArchive(store, { trust: KEY.trust, now: () => NOW })).problems).toEqual([]);
  const files = store.location.startsWith('s3://')
    ? await store.list('')
    : readdirSync(store.location, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files).toHaveLength(submissions.length);
}

const unavailable = () => new EvidenceError('STORAGE_UNAVAILABLE', 'The store did not answer.');

/** What a commit must survive on every store. */
export function storeFaults(newStore: () => Store): void {
  const [a, b] = [draftOf('a'), draftOf('b')];

  it('leaves one bundle after a failure at any step and a retry', async () => {
    let failAt = 0;
    for (let failed = true; failed; ) {
      const ports = portsOf({ store: newStore() });
      await commitBundle(a, ports);
      let left = ++failAt;
      const failing = steppedPorts(ports, () => {
        if (--left === 0) throw new Error('injected');
      });
      const outcome = await commitBundle(b, failing).catch((error) => error);
      failed = left <= 0;
      expect(outcome.message ?? 'no failure').toMatch(failed ? /injected/ : /no failure/);
      await commitBundle(b, ports);
      await expectExactly(ports.store, ['a', 'b']);
      expect(readdirSync(ports.workspace)).toEqual([]);
    }
    expect(failAt - 1).toBe(16);
  });

  it('returns the same version when the reply to the write was lost, though another followed it', async () => {
    const ports = portsOf({ store: newStore() });
    async function create(key: string, file: string): Promise<never> {
      await ports.store.create(key, file);
      await commitBundle(b, ports);
      throw unavailable();
    }
    const result = await commitBundle(a, { ...ports, store: { ...ports.store, create } });
    expect(result).toMatchObject({ created: true, entry: { info: { version: 1 } } });
    await expectExactly(ports.store, ['a', 'b']);
  });

  it('gives up after five failed writes, and a later retry succeeds', async () => {
    const ports = portsOf({ store: newStore() });
    let writes = 0;
    const create = () => Promise.reject(Object.assign(unavailable(), { write: ++writes }));
    await expect(commitBundle(a, { ...ports, store: { ...ports.store, create } })).rejects.toMatchObject({ write: 5 });
    await commitBundle(a, ports);
    await expectExactly(ports.store, ['a']);
  });

  it('numbers 20 packagers at once without a hole, and stores a repeated request once', async () => {
    const ports = portsOf({ store: newStore() });
    const ids = Array.from({ length: 10 }, (_, i) => `s${i}`);
    const results = await Promise.all([...ids, ...ids].map((id) => commitBundle(draftOf(id), ports)));
    expect(new Set(results.map(({ entry }) => entry.id)).size).toBe(10);
    await expectExactly(ports.store, ids);
  });

  it('lets one of two requests that race for an id win, and refuses the other', async () => {
    const ports = portsOf({ store: newStore() });
    const results = await Promise.allSettled(
      [a, { ...b, submissionId: 'a' }].map((draft) => commitBundle(draft, ports)),
    );
    expect(results.map((each) => (each.status === 'rejected' ? each.reason.code : 'stored')).sort()).toEqual([
      'SUBMISSION_ID_REUSED',
      'stored',
    ]);
    await expectExactly(ports.store, ['a']);
  });
}

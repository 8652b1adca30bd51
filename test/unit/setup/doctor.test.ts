import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { folderProbe } from '../../../src/adapters/folder-probe.js';
import { auditArchive } from '../../../src/archive/audit.js';
import { writeCheckpoints } from '../../../src/archive/checkpoint.js';
import { commitBundle } from '../../../src/archive/commit.js';
import { listRegister } from '../../../src/archive/register.js';
import { EvidenceError } from '../../../src/base/errors.js';
import type { Store } from '../../../src/base/storage-ports.js';
import type { Protection } from '../../../src/setup/archive-probe.js';
import { startMarquezStandIn } from '../../interop/servers/marquez-stand-in.js';
import { diagnosed } from '../../support/diagnosis.js';
import { onLoopback } from '../../support/on-loopback.js';
import { startOpenMetadata } from '../../support/openmetadata-stand-in.js';
import { scratch } from '../../support/scratch.js';
import { draftOf, KEY, NOW, newKey, portsOf } from '../../support/sealing.js';

const failure = (text: string) => ({
  status: 'failed',
  message: expect.stringContaining(text),
  remedy: expect.any(String),
});
const unavailable = () => Promise.reject(new EvidenceError('STORAGE_UNAVAILABLE', 'It is down.'));

it('passes nothing when nothing is configured', async () => {
  expect((await diagnosed({})).counts).toEqual({ passed: 0, failed: 0, not_configured: 14, not_tested: 0 });
});

it('reports every bad setting at once, each with a fix', async () => {
  const { named, checks } = await diagnosed({
    marquez: { url: 'marquez:5000' },
    openMetadata: { url: 'catalog' },
    signingKey: KEY.publicPath,
    trust: [KEY.path],
    timestampUrl: 'authority',
    timestampRoots: [KEY.publicPath],
    archive: 'gs://bucket',
  });
  expect([named('failed').length, named('not_tested').length]).toEqual([7, 7]);
  expect(checks.filter(({ remedy }) => !remedy)).toEqual([]);
});

describe('the servers, as stand-ins', () => {
  it('passes Marquez, and says that it holds no event', async () => {
    const { url, stop } = await startMarquezStandIn();
    onTestFinished(stop);
    expect((await diagnosed({ marquez: { url } })).of.marquez).toMatchObject({
      status: 'passed',
      message: expect.stringContaining('0 events'),
      remedy: expect.stringContaining('transport'),
    });
  });

  it("fails a web page in Marquez's place, without showing the password", async () => {
    const url = (await onLoopback((_, response) => response.end('<html>'))).replace('//', '//user:hunter2@');
    const { of, checks } = await diagnosed({ marquez: { url } });
    expect(of.marquez).toMatchObject(failure('other than JSON'));
    expect(JSON.stringify(checks)).not.toContain('hunter2');
  });

  it('passes OpenMetadata only with its token', async () => {
    const { url, token, close } = await startOpenMetadata();
    onTestFinished(close);
    const asked = async (bearer: string) =>
      (await diagnosed({ openMetadata: { url, headers: { authorization: `Bearer ${bearer}` } } })).of.openmetadata;
    expect(await asked(token)).toMatchObject({ status: 'passed', remedy: expect.stringContaining('catalog.services') });
    expect(await asked('stale')).toMatchObject(failure('refused the token'));
  });
});

describe('the key', () => {
  it('passes one that signs and is trusted', async () => {
    const { named } = await diagnosed({ signingKey: KEY.path, trust: [KEY.publicPath] });
    expect(named('passed')).toEqual(['signing_key', 'trust']);
  });

  it('fails a trust list that lacks it', async () => {
    const { of } = await diagnosed({ signingKey: KEY.path, trust: [newKey().fingerprint] });
    expect(of.trust).toMatchObject(failure('not among'));
  });

  it('fails one whose signatures do not verify', async () => {
    const { of } = await diagnosed(
      { trust: [KEY.publicPath] },
      { signer: { ...KEY.signer, sign: newKey().signer.sign } },
    );
    expect([of.signing_key.status, of.trust.status]).toEqual(['failed', 'not_tested']);
  });
});

describe('the archive', () => {
  function withStore(change: (store: Store) => Partial<Store>, protection?: Protection) {
    const { store, remedy } = folderProbe(scratch());
    const archive = () => ({ store: { ...store, ...change(store) }, remedy, protection });
    return diagnosed({}, { archive }).then((result) => ({ ...result, store }));
  }

  it.each(['', 'not/yet'])('leaves the folder "%s" as it was, and never calls it locked', async (below) => {
    const parent = scratch();
    const { named, left_behind } = await diagnosed({ archive: join(parent, below) });
    expect(named('passed')).toEqual(['archive_list', 'archive_write', 'archive_read', 'archive_conditional_write']);
    expect([readdirSync(parent), left_behind]).toEqual([[], null]);
  });

  it('fails a file in the place of the folder', async () => {
    const { of } = await diagnosed({ archive: join(scratch({ file: '' }), 'file') });
    expect(of.archive_list).toMatchObject(failure('is a file. Name the folder'));
  });

  it('fails a store that accepts a second write', async () => {
    const { named } = await withStore((store) => ({
      create: (...args) => store.create(...args).then(() => 'created'),
    }));
    expect(named('failed')).toEqual(['archive_conditional_write']);
  });

  it('does not take an outage for a refusal of the second write', async () => {
    const { named } = await withStore((store) => ({
      create: async (...args) => ((await store.create(...args)) === 'taken' ? unavailable() : 'created'),
    }));
    expect(named('failed')).toEqual(['archive_conditional_write']);
  });

  it('names a probe that landed although its write failed', async () => {
    const { of, left_behind } = await withStore((store) => ({
      create: (...args) => store.create(...args).then(unavailable),
    }));
    expect([of.archive_write.status, left_behind]).toEqual(['failed', expect.stringContaining('_probes/')]);
  });

  it('fails a default retention that the store does not apply', async () => {
    const { named, of } = await withStore(() => ({}), {
      isVersioned: unavailable,
      lock: async () => ({ enabled: true, retention: { mode: 'GOVERNANCE', count: 10, unit: 'year' } }),
      lockedUntil: async () => null,
    });
    expect([named('failed'), named('not_tested')]).toEqual([['archive_probe_locked'], ['archive_versioning']]);
    expect(of.archive_retention.message).toMatch(/10 years in GOVERNANCE mode.*can lift/);
  });

  it('leaves a probe that packaging, list, checkpoint and audit ignore, unlike other files beside it', async () => {
    const { store } = await withStore(() => ({}));
    await store.create('_probes/notes.zip', KEY.publicPath);
    await commitBundle(draftOf('first'), portsOf({ store }));
    expect(await listRegister(store)).toHaveLength(1);
    expect((await writeCheckpoints(portsOf({ store }))).problems).toEqual([]);
    const audit = await auditArchive(store, { trust: KEY.trust, now: () => NOW });
    expect(audit).toMatchObject({ passed: true, bundles: 1, checkpoints: 1 });
    expect(audit.not_checked).toContain('Files that are not named as versions: _probes/notes.zip.');
  });
});

import { copyFileSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { folderStore } from '../../../src/adapters/folder-store.js';
import { type AuditOptions, auditArchive } from '../../../src/archive/audit.js';
import { writeCheckpoints } from '../../../src/archive/checkpoint.js';
import { commitBundle } from '../../../src/archive/commit.js';
import { downloadBundle } from '../../../src/archive/download.js';
import { listRegister } from '../../../src/archive/register.js';
import { fileRanges } from '../../../src/bundle/file-ranges.js';
import { NO_TRUST } from '../../../src/bundle/verify-bundle.js';
import { schemaProblems } from '../../../src/format/schemas.js';
import { entriesOf, rawZip, unpacked } from '../../support/rezip.js';
import { scratch } from '../../support/scratch.js';
import { codesOf, draftOf, FOLDER, KEY, NOW, newKey, portsOf, SERIES, sealed } from '../../support/sealing.js';

const [V1, V2, V3] = [1, 2, 3].map((version) => `${FOLDER}v00000${version}.zip`);
const LEVERAGE = FOLDER.replace('corep_of', 'corep_lr');
const CHECKPOINT = `_checkpoints/${SERIES.entity}/v000001.zip`;
const NEXT_DAY = new Date(NOW.getTime() + 86_400_000);

const original = portsOf();
for (const id of ['a', 'b', 'c']) await commitBundle(draftOf(id), original);
await commitBundle(draftOf('a', { series: { ...SERIES, module: 'corep_lr' } }), original);
await commitBundle(draftOf('a', { series: { ...SERIES, entity: 'OTHER' } }), original);
const { written } = await writeCheckpoints({ ...original, now: () => NEXT_DAY });
const held = (await downloadBundle(original.store.ranges(written[0].link.object), scratch())).path;
const checkpoints = [fileRanges(held)];

function copyOfArchive() {
  const root = scratch();
  cpSync(original.store.location, root, { recursive: true });
  const ports = portsOf({ store: folderStore(root), now: () => NEXT_DAY });
  const remove = (...keys: string[]) => {
    for (const key of keys) rmSync(join(root, key), { recursive: true });
  };
  return {
    root,
    ports,
    remove,
    replace(key: string, content: Buffer | string) {
      remove(key);
      writeFileSync(join(root, key), content);
    },
    audit: (options: Partial<AuditOptions> = {}) =>
      auditArchive(ports.store, { trust: KEY.trust, now: ports.now, ...options }),
  };
}

describe('checkpoints', () => {
  it("list each series' highest version, one checkpoint for each entity, outside the register", async () => {
    const entries = await listRegister(original.store);
    expect(entries).toHaveLength(5);
    expect(written.map(({ checkpoint }) => checkpoint.entity)).toEqual([SERIES.entity, 'OTHER']);
    expect(written[0].checkpoint.series).toEqual([
      { module: 'corep_lr', reference_date: '2026-03-31', version: 1, bundle_id: entries[0].id },
      { module: 'corep_of', reference_date: '2026-03-31', version: 3, bundle_id: entries[3].id },
    ]);
  });

  it('form a chain even when nothing happened', async () => {
    const { ports, audit } = copyOfArchive();
    const second = (await writeCheckpoints(ports)).written[0].link;
    expect((await writeCheckpoints(ports)).written[0].link.info).toMatchObject({ version: 3, previous: second.id });
    expect(await audit({ checkpoints })).toMatchObject({ passed: true, checkpoints: 6 });
  });

  it('keep listing what was lost, and report it', async () => {
    const { ports, remove } = copyOfArchive();
    remove(V3, 'OTHER');
    const result = await writeCheckpoints(ports);
    expect(codesOf(result)).toEqual(['SERIES_MISSING OTHER/corep_of/2026-03-31/', `VERSION_MISSING ${V3}`]);
    expect(result.written.map((each) => each.checkpoint.series)).toEqual(written.map((each) => each.checkpoint.series));
  });

  it('report a version that is gone or replaced below the highest', async () => {
    const { ports, remove, replace } = copyOfArchive();
    replace(V1, readFileSync(await sealed(draftOf('other'))));
    expect(codesOf(await writeCheckpoints(ports))).toEqual([`VERSION_REPLACED ${V1}`]);
    remove(V2);
    expect(codesOf(await writeCheckpoints(ports))).toEqual([`VERSION_MISSING ${V2}`]);
  });

  it('do not succeed where there is nothing to list', async () => {
    expect(await writeCheckpoints(portsOf())).toMatchObject({ written: [], problems: [{ code: 'ARCHIVE_EMPTY' }] });
  });

  it('are still written for every entity when a bundle is damaged', async () => {
    const { ports, replace } = copyOfArchive();
    replace(V1, 'junk');
    const result = await writeCheckpoints(ports);
    expect([codesOf(result), result.written.length]).toEqual([[`VERSION_UNREADABLE ${V1}`], 2]);
  });
});

describe('an audit', () => {
  it('passes a sound archive that has grown since the checkpoint, and says what it could not see', async () => {
    const { ports, root, audit } = copyOfArchive();
    await commitBundle(draftOf('d'), ports);
    writeFileSync(join(root, 'notes.txt'), '');
    const result = await audit({ checkpoints });
    expect(result).toMatchObject({ passed: true, series: 3, bundles: 6, checkpoints: 2, filings_due: null });
    expect(result.not_checked.join(' ')).toMatch(/series of OTHER: no outside.*no calendar.*8 versions.*notes\.txt/);
    expect(schemaProblems('audit', result)).toEqual([]);
  });

  it.each([V1, V2])('finds %s removed, by the numbers alone', async (key) => {
    const { remove, audit } = copyOfArchive();
    remove(key, '_checkpoints');
    expect(await audit()).toMatchObject({ passed: false, problems: [{ code: 'VERSION_MISSING', subject: key }] });
  });

  it('finds a version replaced by one signed with the real key', async () => {
    const { replace, audit } = copyOfArchive();
    replace(V1, readFileSync(await sealed(draftOf('forged'))));
    expect(codesOf(await audit())).toEqual([`VERSION_REPLACED ${V1}`]);
  });

  it('names an altered file, an unreadable version, a misplaced one and an untrusted signer together', async () => {
    const { root, ports, replace, audit } = copyOfArchive();
    await commitBundle(draftOf('d'), { ...ports, signer: newKey().signer });
    replace(V1, rawZip(entriesOf({ ...(await unpacked(join(root, V1))), 'data/index.json': '' })));
    replace(V2, 'junk');
    copyFileSync(join(root, V3), join(root, LEVERAGE, 'v000002.zip'));
    expect(codesOf(await audit())).toEqual([
      `FILE_CHANGED ${V1}: data/index.json`,
      `SIGNER_UNTRUSTED ${FOLDER}v000004.zip: seal/signer.pem`,
      `VERSION_REPLACED ${LEVERAGE}v000002.zip`,
      `VERSION_UNREADABLE ${V2}`,
    ]);
  });

  it("finds a removed last version by the archive's own checkpoints", async () => {
    const { remove, audit } = copyOfArchive();
    remove(V3);
    expect(codesOf(await audit())).toEqual([`VERSION_MISSING ${V3}`]);
  });

  it('needs the held checkpoint once those are removed too', async () => {
    const { remove, audit } = copyOfArchive();
    remove(V3, LEVERAGE, '_checkpoints');
    expect((await audit()).passed).toBe(true);
    expect(codesOf(await audit({ checkpoints }))).toEqual([
      `SERIES_MISSING ${LEVERAGE}`,
      `SERIES_MISSING _checkpoints/${SERIES.entity}/`,
      `VERSION_MISSING ${V3}`,
    ]);
  });

  it('finds a last version and the checkpoint made again', async () => {
    const { ports, remove, audit } = copyOfArchive();
    remove(V3, '_checkpoints');
    await commitBundle(draftOf('forged'), ports);
    await writeCheckpoints(ports);
    expect(codesOf(await audit({ checkpoints }))).toEqual([`VERSION_REPLACED ${V3}`, `VERSION_REPLACED ${CHECKPOINT}`]);
  });

  it('finds a bundle that claims to be older than a checkpoint that did not see it', async () => {
    const { ports, audit } = copyOfArchive();
    await commitBundle(draftOf('d'), { ...ports, now: () => NOW });
    expect(codesOf(await audit())).toEqual([`VERSION_BACKDATED ${FOLDER}v000004.zip`]);
  });

  it('does not use an altered checkpoint, or a bundle given as one', async () => {
    const { root, audit } = copyOfArchive();
    const zip = rawZip(entriesOf({ ...(await unpacked(held)), 'data/checkpoint.json': '{}' }));
    const forged = join(scratch({ zip }), 'zip');
    expect(codesOf(await audit({ checkpoints: [fileRanges(forged)] }))).toEqual([`CHECKPOINT_INVALID ${forged}`]);
    await expect(audit({ checkpoints: [fileRanges(join(root, V1))] })).rejects.toThrow(/not a checkpoint/);
  });

  const calendar = (rows: string) => ({
    name: 'due.csv',
    bytes: Buffer.from(`Entity;Module;Reference date;Due date\n${rows}`),
  });

  it('finds a filing that was due and has no bundle, but not before its day has ended', async () => {
    const rows = [
      'other;COREP_OF;31.03.2026;11.05.2026',
      'OTHER;corep_lr;2026-03-31;2026-05-11',
      'OTHER;corep_le;2026-03-31;2026-05-12',
      'OTHER;corep_nsfr;2026-03-31;2026-05-12T09:00:00Z',
    ];
    const result = await copyOfArchive().audit({ calendar: calendar(rows.join('\n')) });
    expect(result.filings_due).toBe(3);
    expect(codesOf(result)).toEqual(['lr', 'nsfr'].map((name) => `FILING_NOT_ARCHIVED OTHER/corep_${name}/2026-03-31`));
  });

  it('does not pass for want of input', async () => {
    const { audit, remove } = copyOfArchive();
    await expect(audit({ trust: NO_TRUST })).rejects.toMatchObject({ code: 'USAGE' });
    await expect(audit({ calendar: calendar('') })).rejects.toThrow(/no rows/);
    await expect(audit({ calendar: calendar('A;b;2026-03-31;') })).rejects.toThrow(/line 2.*is empty/);
    remove('OTHER', SERIES.entity, '_checkpoints');
    expect((await audit()).problems).toMatchObject([{ code: 'ARCHIVE_EMPTY' }]);
  });
});

it('saves no download of an altered bundle', async () => {
  const { root, ports, replace } = copyOfArchive();
  replace(V1, rawZip(entriesOf({ ...(await unpacked(join(root, V1))), 'data/index.json': '' })));
  const [entry] = await listRegister(ports.store, SERIES);
  const target = folderStore(scratch());
  await expect(downloadBundle(ports.store.ranges(entry.object), target.location)).rejects.toThrow(
    /data\/index.json was changed/,
  );
  expect(await target.list('')).toEqual([]);
});

it("saves no download under another's key, and does not call it altered", async () => {
  const target = folderStore(scratch());
  const saving = downloadBundle(fileRanges(held), target.location, newKey().trust);
  await expect(saving).rejects.toMatchObject({ code: 'BUNDLE_UNTRUSTED' });
  expect(await target.list('')).toEqual([]);
});

import { copyFileSync, cpSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { folderStore } from '../../../src/adapters/folder-store.js';
import { auditArchive } from '../../../src/archive/audit.js';
import { writeCheckpoints } from '../../../src/archive/checkpoint.js';
import { listExtracts } from '../../../src/archive/extracts.js';
import { listRegister } from '../../../src/archive/register.js';
import { fileRanges } from '../../../src/bundle/file-ranges.js';
import { extractCells } from '../../../src/index.js';
import { fromLaterRelease } from '../../support/later-release.js';
import { CET1, caseWith, packaged } from '../../support/requests.js';
import { entriesOf, rawZip, unpacked } from '../../support/rezip.js';
import { scratch } from '../../support/scratch.js';
import { codesOf, FOLDER, KEY, portsOf } from '../../support/sealing.js';

const CHAIN = `_extracts/${FOLDER}`;
const [FIRST, LAST] = [`${CHAIN}v000001.zip`, `${CHAIN}v000002.zip`];
const HOUR_MS = 3_600_000;
const sound = scratch();
const { bundle_id } = await packaged(caseWith('own-funds'), { archive: sound, signingKey: KEY.path });

const extract = (archive: string, options = {}) =>
  extractCells(bundle_id, [CET1], { archive, signingKey: KEY.path, output: join(scratch(), 'e.zip'), ...options });
const checkpoint = (archive: string, ahead = 0) =>
  writeCheckpoints(portsOf({ store: folderStore(archive), now: () => new Date(Date.now() + ahead) }));
const audit = (archive: string, held: string[] = []) =>
  auditArchive(folderStore(archive), { trust: KEY.trust, checkpoints: held.map(fileRanges), now: () => new Date() });

const first = await extract(sound, { recipient: 'The supervisor' });
const second = await extract(sound);
const [{ link, checkpoint: taken }] = (await checkpoint(sound)).written;

function copy(...removed: string[]): string {
  const archive = scratch();
  cpSync(sound, archive, { recursive: true });
  for (const key of removed) rmSync(join(archive, key), { recursive: true });
  return archive;
}

describe('recorded extracts', () => {
  it('form a chain that a checkpoint lists, and are no versions of the filing', async () => {
    const { extracts, problems } = await listExtracts(folderStore(sound));
    expect(extracts.map(({ id, info }) => [id, info.previous])).toEqual([
      [first.extract_id, null],
      [second.extract_id, first.extract_id],
    ]);
    expect([problems, (await listRegister(folderStore(sound))).map(({ id }) => id)]).toEqual([[], [bundle_id]]);
    expect(taken).toMatchObject({ series: [{ bundle_id }], extracts: [{ number: 2, extract_id: second.extract_id }] });
    expect(await audit(sound, [link.location])).toMatchObject({ passed: true, series: 1, bundles: 1, extracts: 2 });
  });

  it('are recorded once if the command is repeated, and again on a later day', async () => {
    const archive = copy();
    expect(await extract(archive)).toMatchObject({ extract_id: second.extract_id, recorded: { created: false } });
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 25 * HOUR_MS });
    const later = await extract(archive).finally(() => vi.useRealTimers());
    expect(later.recorded).toMatchObject({ created: true, reference: expect.stringMatching(/@e3$/) });
  });

  it('each get their own number when they race', async () => {
    const archive = copy();
    const results = await Promise.all(['a', 'b', 'c'].map((recipient) => extract(archive, { recipient })));
    expect(results.map(({ recorded }) => recorded.reference.slice(-2)).sort()).toEqual(['e3', 'e4', 'e5']);
    expect((await audit(archive)).problems).toEqual([]);
  });

  it('are not recorded if that is asked, or if the output cannot be written', async () => {
    const archive = copy('_extracts');
    expect((await extract(archive, { record: false })).recorded).toBeNull();
    const output = join(scratch({ file: '' }), 'file/e.zip');
    await expect(extract(archive, { output })).rejects.toThrow('could not be written');
    await expect(extract(archive, { output: join(archive, 'e.zip') })).rejects.toThrow('inside the archive');
    expect(existsSync(join(archive, '_extracts'))).toBe(false);
  });
});

describe('the audit notices', () => {
  it.each([
    [FIRST, `VERSION_MISSING ${FIRST}`],
    [LAST, `VERSION_MISSING ${LAST}`],
    ['_extracts', `SERIES_MISSING ${CHAIN}`],
  ])('that %s was removed, and so does every later checkpoint', async (key, problem) => {
    const archive = copy(key);
    expect(codesOf(await audit(archive))).toEqual([problem]);
    expect([codesOf(await checkpoint(archive)), codesOf(await checkpoint(archive))]).toEqual([[problem], [problem]]);
    expect(codesOf(await audit(copy(key, '_checkpoints'), [link.location]))).toContain(problem);
  });

  it('an altered extract, which hides no other', async () => {
    const archive = copy(FIRST);
    writeFileSync(
      join(archive, FIRST),
      rawZip(entriesOf({ ...(await unpacked(first.path)), 'data/extract.json': '{}' })),
    );
    expect(codesOf(await audit(archive))).toEqual([`FILE_CHANGED ${FIRST}: data/extract.json`]);
    const { extracts, problems } = await listExtracts(folderStore(archive));
    expect([extracts.length, codesOf({ problems })]).toEqual([1, [`VERSION_UNREADABLE ${FIRST}`]]);
  });

  it('another extract in the place of one', async () => {
    const archive = copy(LAST);
    await extract(archive, { recipient: 'Someone else' });
    expect(codesOf(await audit(archive))).toEqual([`VERSION_REPLACED ${LAST}`]);
    const unchecked = copy(FIRST, LAST, '_checkpoints');
    copyFileSync((await extract(unchecked, { record: false })).path, join(unchecked, FIRST));
    expect(codesOf(await audit(unchecked))).toEqual([`VERSION_REPLACED ${FIRST}`]);
  });

  it('that the bundle of an extract was removed, without any checkpoint', async () => {
    expect(codesOf(await audit(copy(FOLDER, '_checkpoints')))).toEqual([`SERIES_MISSING ${FOLDER}`]);
  });

  it('a backdated extract, but not by a checkpoint that does not list extracts', async () => {
    const archive = copy('_extracts', '_checkpoints');
    const [{ link: later }] = (await checkpoint(archive, 24 * HOUR_MS)).written;
    await extract(archive);
    expect(codesOf(await audit(archive))).toEqual([`VERSION_BACKDATED ${FIRST}`]);
    const unlisting = (text: string) => JSON.stringify({ ...JSON.parse(text), extracts: undefined });
    const older = await fromLaterRelease(later.location, { edits: { 'data/checkpoint.json': unlisting } });
    rmSync(later.location);
    copyFileSync(older, later.location);
    const { problems, not_checked } = await audit(archive, [older]);
    expect([problems, not_checked.at(-1)]).toEqual([[], expect.stringContaining('Removed last extracts')]);
  });
});

import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { folderStore } from '../../../src/adapters/folder-store.js';
import { MEMBERS } from '../../../src/format/members.js';
import { parseQuery } from '../../../src/questions/trace/where.js';
import { draftReply } from '../../../src/views/letter/reply.js';
import { packageLines } from '../../../src/views/terminal/submission.js';
import { scratch } from '../../support/scratch.js';
import { filed, TOTAL } from './filings.js';

const [MAY_11, MAY_15, MAY_20] = ['11', '15', '20'].map((day) => `2026-05-${day}T09:30:00Z`);
type Filed = Awaited<ReturnType<typeof filed>>;
const warned = ({ warnings }: Filed) => warnings.map(({ code }) => code);
const reportOf = async ({ bundle }: Filed) => String(await bundle.read('START-HERE.html'));

describe('the same filing again, with less evidence', async () => {
  const same = { archive: scratch(), format: 'xml' } as const;
  const bare = { ...same, runs: [], mappings: [] };
  const first = await filed(same);
  const poorer = await filed({ ...bare, request: { submission_id: 'poorer', submitted_at: undefined } });
  const mended = await filed({ ...bare, request: { submission_id: 'mended', supplements: 'first' } });

  it('is said to displace the fuller bundle, with what it lacks and the remedy', () => {
    expect(poorer).toMatchObject({ kind: 'supplement', current: true, supplements_version: 1, submitted_at: MAY_11 });
    expect(warned(poorer)).toEqual(['EVIDENCE_NOT_CARRIED_OVER']);
    expect(packageLines(poorer).join('\n')).toMatch(
      /Only that version has: mapping, lineage\..*now the current one.*`supplements: first`/s,
    );
  });

  it('gives no warning for the first bundle, nor for the remedy', () => {
    expect([first.warnings, mended.warnings, mended.current]).toEqual([[], [], true]);
    expect(mended.coverage).toEqual(first.coverage);
  });

  it('has a report that claims no more evidence, and says whose time it shows', async () => {
    expect(await reportOf(poorer)).toMatch(/as recorded for version 1<.*None of its evidence was carried over/s);
    expect(await reportOf(mended)).toContain('Its evidence was carried over');
  });
});

describe('a second version of one filing', () => {
  it.each([
    [MAY_11, []],
    [undefined, []],
    [MAY_15, ['SUBMITTED_AT_NOT_USED']],
  ])('with supplements and the time %s warns of %j', async (submitted_at, expected) => {
    const same = { archive: scratch(), format: 'xml' } as const;
    await filed(same);
    const second = await filed({ ...same, request: { submission_id: 'second', supplements: 'first', submitted_at } });
    expect([second.submitted_at, warned(second)]).toEqual([MAY_11, expected]);
  });

  it('is sealed and reported as such although the first is damaged', async () => {
    const same = { archive: scratch(), format: 'xml' } as const;
    const { location } = await filed(same);
    const bytes = readFileSync(location);
    bytes[bytes.indexOf(MEMBERS.summary) + MEMBERS.summary.length + 100] ^= 1;
    chmodSync(location, 0o644);
    writeFileSync(location, bytes);
    const second = await filed({ ...same, request: { submission_id: 'second' } });
    expect(second).toMatchObject({ created: true, version: 2 });
    expect(second.warnings[0].message).toContain('That version is damaged');
  });
});

describe('filing A, B and A again', async () => {
  const archive = scratch();
  const send = (submission_id: string, value: string, submitted_at: string) =>
    filed({ archive, format: 'xml', runs: [], rows: [[TOTAL, value]], request: { submission_id, submitted_at } });
  await send('a', '1', MAY_11);
  await send('b', '2', MAY_15);
  const again = await send('a-again', '1', MAY_20);

  it('says that B stays current and that the time was passed over, on a retry too', async () => {
    expect(again).toMatchObject({ version: 3, kind: 'supplement', current: false, submitted_at: MAY_11 });
    expect(warned(again)).toEqual(['EVIDENCE_NOT_CARRIED_OVER', 'SUBMITTED_AT_NOT_USED', 'BUNDLE_NOT_CURRENT']);
    expect(again.warnings[2].message).toContain('version 2 (b), which holds another filing');
    expect(await send('a-again', '1', MAY_20)).toMatchObject({ created: false, warnings: again.warnings });
  });

  it('shows both times in the report and the letter, and does not call it superseded', async () => {
    expect(await reportOf(again)).toMatch(/2026-05-11 09:30:00 UTC.*own request gives 2026-05-20 09:30:00 UTC/);
    const letter = String(await draftReply(again.bundle, [parseQuery(TOTAL)], 'md', folderStore(archive)));
    expect(letter).toMatch(/\[Date of submission: .* gives 11 May 2026, and .* gives 20 May 2026\]/);
    expect(letter).toContain('This version is not current.');
    expect(letter).not.toContain('superseded');
  });

  it('warns of a resubmission that arrives after a later one', async () => {
    expect(warned(await send('late', '3', '2026-05-12T09:30:00Z'))).toEqual(['BUNDLE_NOT_CURRENT']);
  });
});

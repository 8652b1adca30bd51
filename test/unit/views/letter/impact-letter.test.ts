import { chmodSync, cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { folderStore } from '../../../../src/adapters/folder-store.js';
import { type ImpactQuery, searchImpact, searchWithin } from '../../../../src/questions/impact/impact.js';
import { impactLetter } from '../../../../src/views/letter/impact/impact-letter.js';
import { rangesText } from '../../../../src/views/letter/impact/listed-figures.js';
import { FILE, INGEST } from '../../../support/pipeline-events.js';
import { scratch } from '../../../support/scratch.js';
import { DATE, ENTITY } from '../../../support/synthetic-filing.js';
import { filed, MAPPINGS, martRun, ROWS, TOTAL } from '../../questions/filings.js';
import { partsOf } from './letter-parts.js';

const archive = scratch();
const TRACED = ROWS.slice(0, 2);
const on = (date: string, spec: object = {}) =>
  filed({ archive, format: 'xml', rows: TRACED, edit: (xml) => xml.replaceAll(DATE, date), ...spec });
const fromBonds = [
  JSON.parse(JSON.stringify(INGEST).replaceAll('loans', 'bonds')),
  martRun('true', 'db.raw.bonds'),
  FILE,
];

// One cell of this is unmapped.
const oldest = await on('2024-12-31', { rows: ROWS.slice(0, 3) });
await on('2025-03-31');
await on('2025-03-31', { request: { submission_id: 'more', supplements: 'first' } });
await on('2025-03-31', {
  rows: [[TOTAL, '7'], ROWS[1]],
  runs: fromBonds,
  request: { submission_id: 'corrected', submitted_at: '2026-05-12T09:00:00Z' },
});
const mapping = JSON.stringify({ origins: ['db.raw.loans'], mappings: MAPPINGS });
await on('2025-12-31', { runs: [martRun(), FILE], files: { 'mapping.json': mapping } });
const clear = await on('2026-03-31', { runs: fromBonds });

async function letter(query: Partial<ImpactQuery> = {}, folder = archive) {
  return partsOf(await impactLetter(await searchImpact(folderStore(folder), { table: 'loans.csv', ...query })));
}

const rowsOf = (text: string) =>
  text.match(/^\| \d .*/gm).map((row) => row.slice(2, -2).split(' | ').slice(2).join('; '));

describe('the letter on the filings that a feed touched', async () => {
  const { body, annex, cover, sent } = await letter();

  it('counts reports, and not their versions or supplements', () => {
    expect(body).toContain('our records of 4 reports');
    expect(body).toContain('Figures in 2 reports depend on this data.');
    expect(body).toContain('In 1 of these, that is shown only for a submission that we have since replaced.');
    expect(body).toContain('We cannot rule it out for 1 further report.');
    expect(annex).toContain(clear.bundle_id);
  });

  it('lists each submission with what is unknown, what was replaced and the look-back', () => {
    expect(rowsOf(body)).toEqual([
      '31 December 2024; 11 May 2026; 2; 1; Before',
      '31 March 2025; 11 May 2026<br>(since replaced); 2; 0; Within',
      '31 March 2025; 12 May 2026; 0; 0; Within',
      '31 December 2025; 11 May 2026; 0; all; Within',
    ]);
    expect(body).toContain('It includes 1 of the 2 reports');
    expect(body).toContain('For no. 4, our records begin at “loans”');
    expect(cover).toContain('Ask for db.raw.loans too.');
  });

  it('names the figures and how each uses the data, and gives no amount', () => {
    expect(body).toContain('C 01.00, row 0010, column 0010 | supplies amounts | 1, 2 |');
    expect(annex).toContain('C 01.00, row 0030, column 0010 | is not ruled out | 1 |');
    expect(sent).not.toMatch(/987,?654|EUR|bonds/);
  });

  it('states the limits that were asked for, and keeps the look-back of the whole archive', async () => {
    const narrow = await letter({ column: 'kind', to: '2024-12-31' });
    expect(narrow.body).toContain('We limited the search to reference dates up to 31 December 2024.');
    expect(narrow.body).toContain('which is 31 March 2026. It includes none of');
    expect(narrow.body).toContain('selects rows');
  });

  it('names a report whose bundle cannot be read, in the letter itself', async () => {
    const copy = scratch();
    cpSync(archive, copy, { recursive: true });
    const damaged = join(copy, ENTITY, 'corep_syn/2026-03-31/v000001.zip');
    chmodSync(damaged, 0o644);
    writeFileSync(damaged, 'gone');
    const parts = await letter({}, copy);
    expect(parts.body).toMatch(
      /We could not read our records of the following.*\n- Our report corep_syn as at 31 March 2026/s,
    );
    expect(parts.body).not.toContain('no dependence');
  });

  it('is not drafted for a name that no bundle knows', async () => {
    await expect(letter({ table: 'lons.csv' })).rejects.toThrow(/No letter was drafted.*loans\.csv/);
  });

  it('marks no look-back for one bundle', async () => {
    const parts = await partsOf(await impactLetter(await searchWithin(oldest.bundle, { table: 'loans.csv' })));
    expect(rowsOf(parts.body)).toEqual(['31 December 2024; 11 May 2026; 2; 1; Not assessed']);
    expect(parts.cover).toContain('No archive shows whether this was replaced');
  });

  it('rules out nothing in a bundle of format 1', async () => {
    const parts = await letter({ table: 'raw.capital_instruments' }, 'test/fixtures/format-1/archive');
    expect(parts.body).toContain('an earlier method that could miss a source');
    expect(parts.body).not.toContain('no dependence');
    expect(parts.annex).toContain('data/traces/dependencies.json');
  });

  it('writes numbers as ranges', () => {
    expect(rangesText([7, 1, 2, 3, 5, 8])).toBe('1–3, 5, 7, 8');
  });
});

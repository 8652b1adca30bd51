import { describe, expect, it } from 'vitest';
import { folderStore } from '../../../src/adapters/folder-store.js';
import { schemaProblems } from '../../../src/format/schemas.js';
import { datedFeedOf } from '../../../src/questions/impact/feeds.js';
import { impactOf, impactWithin } from '../../../src/questions/impact/impact.js';
import { affectedFirst, impactVerdict } from '../../../src/views/impact-wording.js';
import { FILE, INGEST } from '../../support/pipeline-events.js';
import { scratch } from '../../support/scratch.js';
import { DATE } from '../../support/synthetic-filing.js';
import { filed, MAPPINGS, martRun, ROWS, TOTAL } from './filings.js';

const archive = scratch();
const store = folderStore(archive);
const on = (date: string, spec: object) =>
  filed({ archive, format: 'xml', edit: (xml) => xml.replaceAll(DATE, date), ...spec });
const loadedOn = (date: string) => {
  const ingest = JSON.parse(JSON.stringify(INGEST).replaceAll('landing/', `landing/${date}/`));
  return on(date, { runs: [ingest, martRun(), FILE] });
};
const march = await loadedOn('2026-03-31');
await loadedOn('2026-06-30');
await on('2025-12-31', { runs: [] });
// Its lineage starts at the raw table, and every cell is traced.
const mapping = JSON.stringify({ origins: ['db.raw.loans'], mappings: MAPPINGS });
await on('2026-09-30', { rows: ROWS.slice(0, 2), runs: [martRun(), FILE], files: { 'mapping.json': mapping } });

describe('a feed in dated folders', () => {
  it.each(['loans.csv', 'landing/*/loans.csv', '2026-*/LOANS.csv'])('is asked about as one by %s', async (table) => {
    const impact = await impactOf(store, { table, column: 'amount' });
    expect(schemaProblems('impact', impact)).toEqual([]);
    expect(impact.dataset.feed).toEqual([expect.stringContaining('2026-03-31'), expect.stringContaining('2026-06-30')]);
    expect(affectedFirst(impact.bundles).map((one) => [one.reference_date, one.cells[0]?.cell])).toEqual([
      ['2026-06-30', TOTAL],
      ['2026-03-31', TOTAL],
      ['2025-12-31', undefined],
    ]);
  });

  it('is still asked about by one file, and within one bundle', async () => {
    const { dataset, bundles } = await impactOf(store, { table: 'landing/2026-03-31/loans.csv' });
    expect([dataset.feed, bundles.filter(({ cells }) => cells.length > 0).length]).toEqual([undefined, 1]);
    const { graph } = await impactWithin(march.bundle, { table: 'landing/*/loans.csv' });
    expect(graph.downstream.map(({ table }) => table)).toEqual(['db.raw.loans', 'db.mart.totals']);
  });

  it.each([
    [['in/2026q1/a.csv', 'in/2026q2/a.csv'], 'in/*/a.csv'],
    [['in/year=2025/month=12/a.csv', 'in/year=2026/month=3/a.csv'], 'in/*/a.csv'],
    [['20260331/a.csv', '20260630/a.csv'], '*/a.csv'],
    [['in/branch1/a.csv', 'in/branch2/a.csv'], undefined],
    [['retail/2026/a.csv', 'corporate/2026/a.csv'], undefined],
    [['in/2026-03_retail/a.csv', 'in/2026-03_corporate/a.csv'], undefined],
    [['db2025.raw.a', 'db2026.raw.a'], undefined],
  ])('is what %j are taken for: %s', (names, pattern) => expect(datedFeedOf(names)).toBe(pattern));
});

describe('a quarter whose lineage starts further down', () => {
  it('is named, with the table to ask for', async () => {
    const impact = await impactOf(store, { table: 'loans.csv' });
    expect(impact.gaps).toMatchObject([
      {
        code: 'LINEAGE_STARTS_LATER',
        subject: 'db.raw.loans',
        message: expect.stringMatching(/1 bundle .*2026-09-30@1\.$/),
      },
    ]);
    expect(impactVerdict(impact)).toContain('ask for db.raw.loans too');
  });

  it('is found under that table, with no such gap', async () => {
    const { bundles, gaps } = await impactOf(store, { table: 'db.raw.loans' });
    expect([bundles.at(-1).reference_date, bundles.at(-1).cells.length, gaps]).toEqual(['2026-09-30', 2, []]);
  });
});

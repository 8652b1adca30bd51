import { describe, expect, it } from 'vitest';
import { StoredAnswers } from '../../../src/format/stored-answers.js';
import { impactWithin } from '../../../src/questions/impact/impact.js';
import { lineageRows } from '../../../src/questions/trace/lineage-rows.js';
import { parseQuery } from '../../../src/questions/trace/where.js';
import { draftReply } from '../../../src/views/letter/reply.js';
import { responseLines } from '../../../src/views/terminal/response.js';
import { FILE, INGEST, run } from '../../support/pipeline-events.js';
import { EXPOSURE, filed, martRun, RUNS, TOTAL } from './filings.js';

describe('a table that is loaded from 365 daily files', async () => {
  const dayOf = (day: number) => new Date(Date.UTC(2025, 0, day + 1)).toISOString().slice(0, 10);
  const files = Array.from({ length: 365 }, (_, day) => `landing/loans_${dayOf(day)}.csv`);
  const loads = files.flatMap((file, day) => {
    const columns = { amount: [`${file} amount`], kind: [`${file} kind`] };
    const events = run({ ...INGEST, name: `load ${day}`, at: day - 365, reads: [file], columns, jobFacets: {} });
    return events.map((event) => ({ ...event, job: { ...event.job, name: 'load' } }));
  });
  const events = [...loads, ...run(martRun()), ...run(FILE)].map((event) => JSON.stringify(event));
  const { bundle, trace } = await filed({ runs: RUNS, files: { 'events.jsonl': events.join('\n') } });
  const response = await trace(TOTAL);
  const FEED = '365 files, landing/loans_2025-01-01.csv to landing/loans_2025-12-31.csv';

  it('has each file as a possible source', () => {
    const values = response.answer.sources.filter(({ role }) => role === 'value');
    expect(response.answer.lineage_status).toBe('traced');
    expect(values).toMatchObject(files.map((table) => ({ table, feed: 'landing/loans_*.csv', possible: true })));
  });

  it('is printed as one feed', () => {
    const lines = responseLines(response);
    expect(lines.join('\n')).toContain('may come from landing/loans_*.csv: amount  [source file]');
    expect(lines.join(' ').replace(/\s+/g, ' ')).toContain(FEED);
    expect(lines.filter((line) => line.includes('landing/')).length).toBeLessThan(12);
  });

  it('is one feed in the letter', async () => {
    const letter = String(await draftReply(bundle, [parseQuery(TOTAL)], 'md')).replaceAll('\\', '');
    expect(letter).toContain(`landing/loans_*.csv (${FEED})`);
    expect(letter).toContain('The amounts may come from the 365 files “loans_*.csv”');
    expect(letter.match(/landing\//g)?.length).toBeLessThan(12);
  });

  it('shows the cells that may come from any one of them', async () => {
    const [found] = (await impactWithin(bundle, { table: 'loans_2025-07-14.csv', column: 'amount' })).bundles;
    expect(found.cells).toEqual([]);
    expect(found.possible.map(({ cell }) => cell)).toEqual([TOTAL, EXPOSURE]);
  });

  it('marks the rows of the lineage export that lead to earlier loads', async () => {
    const possible = new Set();
    for await (const row of lineageRows(new StoredAnswers(bundle))) if (row.possible) possible.add(row.input_table);
    expect([...possible]).toEqual(['db.raw.loans']);
  });
});

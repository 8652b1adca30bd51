import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { add, multiply, subtract } from '../../src/base/decimal.js';
import { schemaProblems } from '../../src/format/schemas.js';
import { BANK, bankArchive } from '../support/bank-archive.js';
import { cli } from '../support/cli.js';
import { CET1 } from '../support/requests.js';
import { scratch } from '../support/scratch.js';

const { demo, archive } = bankArchive();
const MARCH = `${BANK}/corep_of/2026-03-31`;
const JUNE = `${BANK}/corep_of/2026-06-30`;
const RISK = 'C 02.00 r0010 c0010';
const CET1_ITEMS = ['ordinary_shares', 'share_premium', 'retained_earnings', 'other_reserves', 'goodwill']
  .map((kind) => `tier = 'CET1' AND kind = '${kind}'`)
  .join(' OR ');
const folder = scratch();
const run = (args: string[], annex = join(archive, '../annex')) =>
  cli([...args, '--archive', archive, '--annex', annex], { cwd: folder });

describe('rows', () => {
  it('are printed by the demo for CET1', () => {
    const [{ rows, left_out: leftOut, total }] = demo.rows.tables;
    expect([total, rows.length]).toEqual(['4250001234.56', 5]);
    expect(rows).toContainEqual({ key: { instrument_id: 'CI-005' }, contribution: '-180000000' });
    expect(leftOut[0]).toEqual({
      key: { instrument_id: 'CI-006' },
      step: 'corep.mart.corep_c0100',
      reason: CET1_ITEMS,
    });
  });

  it('are one JSON document, with both sides of a ratio', async () => {
    const { json } = await run(['rows', MARCH, 'C 03.00 r0010 c0010', '--json']);
    expect(schemaProblems('rows-result', json)).toEqual([]);
    expect(json.ratio.numerator.tables).toEqual(demo.rows.tables);
    expect([json.additive, json.ratio.denominator.value]).toEqual([false, '31175450000']);
  });

  it('are saved, of one table and as a sample', async () => {
    await run(['rows', MARCH, RISK, '--table', 'exposures', '--sample', '2', '--seed', '7', '-o', 'rows.csv']);
    expect(readFileSync(join(folder, 'rows.csv'), 'utf8').trim().split('\r\n')).toEqual([
      'table,status,key_exposure_id,contribution,step,does_not_meet',
      '"corep.raw.exposures","counted","EX-3043",57260458.425,,',
      '"corep.raw.exposures","counted","EX-3077",12759151.04,,',
      '"corep.raw.exposures","left out","EX-008",,"corep.staging.stg_exposures","amount > 0"',
      '"corep.raw.exposures","left out","EX-009",,"corep.staging.stg_exposures","amount > 0"',
    ]);
    expect((await run(['rows', MARCH, CET1, '-o', 'rows.xlsx', '--json'])).json.rows).toBe(8);
  });

  it.each([
    [['--sample', '5'], 'together'],
    [['--sample', 'five', '--seed', '1'], 'whole number'],
    [['--table', 'exposures'], 'Choose one of corep.raw.capital_instruments'],
  ])('refuse %j', async (flags, message) => {
    expect(await run(['rows', MARCH, CET1, ...flags])).toMatchObject({
      exit: 2,
      stderr: expect.stringContaining(message),
    });
  });

  it('name the file that an erased annex lacks', async () => {
    const { exit, stderr } = await run(['rows', MARCH, CET1], scratch());
    expect([exit, stderr]).toEqual([1, expect.stringContaining('The annex lacks capital_instruments.csv')]);
  });
});

describe('the bridge', () => {
  it('leads from the export to the filed value in the letter', async () => {
    const buffer = [`${BANK}/corep_lcr_da/2026-03-31`, 'C 76.00 r0010 c0010'];
    await cli(['reply', ...buffer, '--archive', archive, '-o', 'reply.md'], { cwd: folder });
    expect(readFileSync(join(folder, 'reply.md'), 'utf8')).toMatch(
      /369 \| 84,000,000,000 \|\n.*369 \| -70,760,000,000 \|\n\| Recomputed \| +\| 13,240,000,000 \|/,
    );
  });

  it('has only counts where its amounts would give away a row, and rows gives those from the annex', () => {
    expect(demo.trace.answer.recomputation.bridge).toMatchObject({
      rows: 8,
      total: null,
      left_out: [{ reason: CET1_ITEMS, rows: 3, total: null }],
      calculation: null,
    });
    expect(demo.rows.tables[0]).toMatchObject({
      column_total: '5800001234.56',
      left_out_counts: [{ rows: 3, total: '1190000000' }],
    });
  });
});

describe('diff --cell with the annex', () => {
  it('gives rows that add up to the movement, and the old SQL on the new data', async () => {
    const { json } = await run(['diff', MARCH, JUNE, '--cell', RISK, '--json']);
    expect(schemaProblems('diff', json)).toEqual([]);
    const [{ rows, rows_summary: summary }] = json.changes;
    const sumOf = (name: string) => rows.reduce((sum, row) => add(sum, row[name] ?? '0'), '0');
    expect([sumOf('difference'), summary.rest]).toEqual([subtract(summary.after, summary.before), '0']);
    const sizes = rows.map(({ difference }) => Math.abs(difference));
    expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
    // The factor of undrawn facilities fell from 0.5 to 0.4.
    const undrawn = rows.filter((row) => row.with_old_sql !== row.after);
    expect(undrawn.length).toBeGreaterThan(0);
    expect(undrawn.filter((row) => multiply(row.with_old_sql, '0.8') !== row.after)).toEqual([]);
    const bySql = undrawn.reduce((sum, row) => add(sum, subtract(row.after, row.with_old_sql)), '0');
    expect(subtract(summary.after, summary.with_old_sql)).toBe(bySql);
  });

  it('says why a ratio has no rows', async () => {
    const { stdout } = await run(['diff', MARCH, JUNE, '--cell', 'C 03.00 r0010 c0010']);
    expect(stdout).toContain('No source rows are given. The figure is not a sum of rows.');
  });
});

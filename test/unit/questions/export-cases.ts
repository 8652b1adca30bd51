import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { EvidenceError } from '../../../src/base/errors.js';
import { StoredAnswers } from '../../../src/format/stored-answers.js';
import { streamDiff } from '../../../src/questions/diff/diff.js';
import { impactWithin } from '../../../src/questions/impact/impact.js';
import { lineageRows } from '../../../src/questions/trace/lineage-rows.js';
import { filedFacts } from '../../../src/questions/trace/trace.js';
import { diffExport } from '../../../src/views/export/diff-export.js';
import { factsExport } from '../../../src/views/export/facts-export.js';
import { impactExport } from '../../../src/views/export/impact-export.js';
import { lineageExport } from '../../../src/views/export/lineage-export.js';
import { type Export, saveTable } from '../../../src/views/export/save-table.js';
import { scratch } from '../../support/scratch.js';
import { EXPOSURE, filed, HOSTILE, OTHER, TOTAL } from './filings.js';

const { bundle } = await filed(HOSTILE);

async function csvOf(table: Export): Promise<Record<string, string>[]> {
  const file = join(scratch(), 'new folder', 'table.CSV');
  const count = await saveTable(file, table);
  const rows = parse<Record<string, string>>(readFileSync(file), { bom: true, columns: true });
  expect(rows).toHaveLength(count);
  return rows;
}

describe('an export as CSV', () => {
  it('keeps every digit and zero, and lets no text start a formula', async () => {
    const rows = await csvOf(factsExport(filedFacts(bundle)));
    expect(rows.map(({ value, value_text }) => [value, value_text])).toEqual([
      ['-12345678901234567890.123', ''],
      ['-20', ''],
      ['3', ''],
      ['', '007'],
      ['', "'=1+1"],
      ['', 'a;\'=1+1\n\'@b, "é"'],
      ['', '-5'],
    ]);
    expect(rows[3].keys).toBe('{"qINC":"001"}');
  });

  it('lists an undetermined cell beside those that depend on a table', async () => {
    const rows = await csvOf(impactExport(await impactWithin(bundle, { table: 'raw.loans', column: 'amount' })));
    expect(rows.map(({ cell, depends, role }) => [cell, depends, role])).toEqual([
      [TOTAL, 'yes', 'value'],
      [OTHER, 'undetermined', ''],
      ['C 27.00 c0010', 'undetermined', ''],
    ]);
  });

  it('gives each input of each step, and a row for a cell that has none', async () => {
    const rows = await csvOf(lineageExport(lineageRows(new StoredAnswers(bundle))));
    const of = (name: string) =>
      rows.filter(({ cell }) => cell === name).map((row) => `${row.column} ${row.input_column} ${row.role}`);
    expect(of(TOTAL)).toEqual(['total amount value', 'total kind filter', 'amount amount value', 'kind kind value']);
    expect(rows.filter(({ cell }) => cell === OTHER)).toMatchObject([{ lineage_status: 'none', table: '' }]);
  });

  it('gives a difference in full', async () => {
    const rows = await csvOf(diffExport(await streamDiff((await filed()).bundle, bundle)));
    expect(rows[0]).toMatchObject({ cell: TOTAL, before: '1000', difference: '-12345678901234568890.123' });
    expect(rows.at(-1)).toMatchObject({ cell: EXPOSURE, change: 'removed', before: '700', after: '' });
  });
});

describe('an export that fails', () => {
  it.each([
    ['table.csv', 'BUNDLE_ALTERED'],
    ['table.xlsx', 'BUNDLE_ALTERED'],
    ['table.xls', 'USAGE'],
  ])('leaves no %s behind', async (name, code) => {
    async function* rows() {
      yield ['first'];
      throw new EvidenceError('BUNDLE_ALTERED', 'A part was changed.');
    }
    const folder = scratch();
    const table: Export = [{ name: 'Rows', columns: [{ header: 'text' }], rows: rows() }];
    await expect(saveTable(join(folder, name), table)).rejects.toMatchObject({ code });
    expect(readdirSync(folder)).toEqual([]);
  });
});

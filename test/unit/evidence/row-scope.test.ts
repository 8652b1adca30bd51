import { expect, it } from 'vitest';
import { readTable } from '../../../src/base/tables/read-table.js';
import { csvBytes } from '../../../src/base/tables/write-csv.js';
import { scopedRows } from '../../../src/evidence/row-scope.js';

const LEI = 'DUMMYLEI123456789012';
const SERIES = { entity: `${LEI}.CON`, module: 'corep_of', referenceDate: '2026-03-31' };

function verdictOn(header: string, values: string[]) {
  const bytes = csvBytes([['amount', header], ...values.map((value) => ['1', value])]);
  const table = readTable({ name: 't.csv', bytes }, { columns: { amount: [] }, required: ['amount'] });
  const { rows, findings } = scopedRows('t.csv', table, SERIES);
  if (rows.length < values.length) return 'set aside';
  return findings.length > 0 ? 'named' : 'counts';
}

it.each([
  ['Period', 'counts', ['2026-03-31', '31.03.2026', '3/31/26', '2026-03-31 00:00:00+02', '202603', '03/2026', '']],
  ['Period', 'counts', ['Q1 2026', '2026Q1', 'Mar-26', 'March 2026', '46112']],
  ['Reporting date', 'set aside', ['2025-12-31', '20251231', 'Q4 2025', '2025-03', '12/2025', 'Dec-25', '46022']],
  ['Period', 'named', ['last', '2026-04-02']],
  ['Entity', 'counts', [LEI, `${LEI}.CON`, `rs:${LEI}.CON`, 'Consolidated']],
  ['Entity', 'set aside', [`${LEI}.IND`, 'OTHERLEI123456789012', 'solo']],
  ['Entity', 'named', ['Example Bank']],
  ['LEI', 'set aside', ['OTHERLEI123456789012']],
  ['Status', 'counts', ['Approved', 'POSTED']],
  ['Status', 'set aside', ['Draft', 'rejected', 'Not approved']],
  ['Status', 'named', ['in review', '']],
  ['Approved?', 'set aside', ['no', 'FALSE']],
  ['is_deleted', 'set aside', ['1']],
  ['Unit', 'named', ['kEUR', 'thousands']],
  ['Comment', 'counts', ['Draft', '2025-12-31']],
])('a row with this %s: %s', (header, verdict, values) => {
  expect(values.map((value) => verdictOn(header, [value]))).toEqual(values.map(() => verdict));
});

it("keeps the rows of several LEIs that are not the filer's, since they may be counterparties", () => {
  expect(verdictOn('LEI', ['OTHERLEI123456789012', 'THIRDLEI123456789012'])).toBe('named');
  expect(verdictOn('LEI', ['OTHERLEI123456789012', LEI])).toBe('set aside');
});

import { expect, it } from 'vitest';
import { readTable } from '../../../src/base/tables/read-table.js';
import { csvBytes } from '../../../src/base/tables/write-csv.js';
import { scopedRows } from '../../../src/evidence/row-scope.js';

const LEI = 'DUMMYLEI123456789012';
const SERIES = { entity: `${LEI}.CON`, module: 'corep_of', referenceDate: '2026-03-31' };

function verdictsOn(header: string, values: string[]) {
  const bytes = csvBytes([['amount', header], ...values.map((value) => ['1', value])]);
  const table = readTable({ name: 't.csv', bytes }, { columns: { amount: [] }, required: ['amount'] });
  const { rows, doubtsOn } = scopedRows('t.csv', table, SERIES);
  return table.rows.map((row) => {
    if (!rows.includes(row)) return 'set aside';
    return doubtsOn(row).length > 0 ? 'named' : 'counts';
  });
}

it.each([
  ['Period', 'counts', ['2026-03-31', '31.03.2026', '3/31/26', '2026-03-31 00:00:00+02', '202603', '03/2026', '']],
  ['Period', 'counts', ['Q1 2026', '2026Q1', 'Mar-26', 'March 2026']],
  ['Reporting date', 'set aside', ['2025-12-31', '20251231', 'Q4 2025', '2025-03', '12/2025', 'Dec-25', '2025']],
  ['Period', 'named', ['last', '2026-04-02']],
  ['Entity', 'counts', [LEI, `${LEI}.CON`, `rs:${LEI}.CON`, 'Consolidated']],
  ['Entity', 'set aside', [`${LEI}.IND`, 'OTHERLEI123456789012', 'solo']],
  ['Entity', 'named', ['Example Bank']],
  ['LEI', 'set aside', ['OTHERLEI123456789012']],
  ['LEI', 'named', ['OTHERLEI123456789012', 'THIRDLEI123456789012']],
  ['Status', 'counts', ['Approved', 'POSTED']],
  ['Status', 'set aside', ['Draft', 'rejected', 'Not approved']],
  ['Status', 'named', ['in review', '']],
  ['Approved?', 'set aside', ['no', 'FALSE']],
  ['is_deleted', 'set aside', ['1']],
  ['Unit', 'named', ['kEUR', 'thousands']],
  ['Comment', 'counts', ['Draft', '2025-12-31']],
])('a row with this %s: %s', (header, verdict, values) => {
  expect(verdictsOn(header, values)).toEqual(values.map(() => verdict));
});

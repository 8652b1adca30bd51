import { remembered } from '../../base/collections.js';
import type { SourceFile } from '../../base/source-file.js';
import { readTable } from '../../base/tables/read-table.js';
import type { Series } from '../../format/bundle-info.js';
import type { Finding } from '../../format/notices.js';
import { CELL_SPELLINGS, type Target, targetOf } from '../fact-address.js';
import type { Addressed } from '../fact-index.js';
import { scopedRows } from '../row-scope.js';

export interface MartValue extends Addressed {
  table: string;
  column: string;
  value: string | null;
  /** The row holds text where the value is. */
  isText?: boolean;
  currencies: string[];
  member: string;
  line: number;
}

/** The one file that lists values of any mart, a value a row. */
export interface MartValueList {
  values: MartValue[];
  findings: Finding[];
}

export const MART_VALUES_LAYOUT = {
  columns: {
    table: ['source table', 'mart table', 'table name'],
    column: ['source column', 'mart column', 'column name'],
    value: ['mart value', 'amount'],
    cell: CELL_SPELLINGS,
  },
  required: ['table', 'column', 'value'],
} as const;

/** Without a `series`, every row is read. */
export function readMartValues(
  file: SourceFile,
  series?: Series,
  table = readTable(file, MART_VALUES_LAYOUT),
): MartValueList {
  const { rows, findings, currenciesOf } = scopedRows(file.name, table, series);
  const targets = new Map<string, Target>();
  const values = rows.map((row) => {
    const cell = row.text('cell');
    return {
      table: row.requiredText('table'),
      column: row.requiredText('column'),
      value: row.amount('value') ?? null,
      currencies: currenciesOf(row, 'value'),
      target: cell ? remembered(targets, cell, () => targetOf(row, cell)) : null,
      others: row.others,
      member: file.member,
      line: row.line,
    };
  });
  return { values, findings };
}

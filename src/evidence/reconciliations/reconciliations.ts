import { canonicalJson } from '../../base/json.js';
import type { SourceFile } from '../../base/source-file.js';
import { readTable } from '../../base/tables/read-table.js';
import type { TableRow } from '../../base/tables/table-row.js';
import type { Series } from '../../format/bundle-info.js';
import type { ReconciliationItem } from '../../format/generated/types.js';
import type { Finding } from '../../format/notices.js';
import { CELL_SPELLINGS, targetOf } from '../fact-address.js';
import { type FactRow, type FactRows, factRows } from '../fact-rows.js';
import { somebody } from '../identity.js';
import { scopedRows } from '../row-scope.js';

/** One line of the table. The lines about one fact and one `against` are the items of one reconciliation. */
export interface ReconciliationRow extends FactRow, ReconciliationItem {
  against: string;
  /** Null on a line that only adds an item. */
  amount: string | null;
  currencies: string[];
}

export interface ReconciliationRows extends FactRows<ReconciliationRow> {
  status: 'read';
  member: string;
  linesOfOtherPeriods: number[];
  findings: Finding[];
}

export type Reconciliations = ReconciliationRows | { status: 'not_supplied' | 'unreadable' };

export const RECONCILIATIONS_LAYOUT = {
  columns: {
    cell: CELL_SPELLINGS,
    against: ['reconciled against', 'reconciled to', 'reconciled with', 'compared with', 'compared to'],
    amount: ['other amount', 'ledger amount', 'balance', 'ledger balance'],
    explained: ['explained amount', 'explained difference', 'reconciling amount'],
    explanation: ['reason', 'justification'],
    reviewer: ['reviewed by', 'checker', 'checked by', 'approver', 'approved by'],
  },
  required: ['cell', 'against', 'amount'],
} as const;

/** A reconciliation that failed or is still open must not drop out as a draft does. */
export const RESULTS =
  /^(?:(?:un|not )?(?:reconciled|matched|explained|reviewed)|passed|failed|break|open|closed|pending|rejected)$/i;

export type ReconciliationColumn = keyof typeof RECONCILIATIONS_LAYOUT.columns;

/** The same for every spelling of what a figure is compared with. */
export const againstKey = ({ against }: ReconciliationRow): string => against.toLowerCase().replace(/\s+/g, ' ');

/** The same for two rows that say the same of a fact. */
export const contentOf = (row: ReconciliationRow): string =>
  canonicalJson([againstKey(row), row.amount, row.explained, row.explanation]);

function rowOf(row: TableRow<ReconciliationColumn>, currencies: string[]): ReconciliationRow {
  const target = targetOf(row, row.requiredText('cell'));
  const against = row.requiredText('against');
  const amount = row.amount('amount') ?? null;
  const explained = row.amount('explained') ?? null;
  if (amount === null && explained === null) throw row.problem('amount has no value. Fill it in, or remove the row');
  return {
    target,
    others: row.others,
    against,
    amount,
    currencies,
    explained,
    explanation: row.text('explanation') ?? null,
    reviewer: somebody(row.text('reviewer')),
    line: row.line,
  };
}

/** Without a `series`, every row is read. */
export function readReconciliations(file: SourceFile, series?: Series): ReconciliationRows {
  const scoped = scopedRows(file.name, readTable(file, RECONCILIATIONS_LAYOUT), series, RESULTS);
  const rows = scoped.rows.map((row) =>
    rowOf(row, [...scoped.currenciesOf(row, 'amount'), ...scoped.currenciesOf(row, 'explained')]),
  );
  const named = (row: ReconciliationRow) => `${row.target.id}\0${againstKey(row)}`;
  const withAmount = new Set(rows.filter(({ amount }) => amount !== null).map(named));
  const lacking = scoped.rows[rows.findIndex((row) => !withAmount.has(named(row)))];
  if (lacking) throw lacking.problem('amount has no value, here or in another row for this cell. Fill it in');
  return {
    ...factRows(rows),
    status: 'read',
    member: file.member,
    linesOfOtherPeriods: scoped.linesOfOtherPeriods,
    findings: scoped.findings,
  };
}

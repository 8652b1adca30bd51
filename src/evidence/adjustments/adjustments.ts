import type { SourceFile } from '../../base/source-file.js';
import { readTable } from '../../base/tables/read-table.js';
import type { TableRow } from '../../base/tables/table-row.js';
import type { Series } from '../../format/bundle-info.js';
import type { Fact, FactKind } from '../../format/fact.js';
import type { AdjustmentEntry, AdjustmentEvidence } from '../../format/generated/types.js';
import type { Finding } from '../../format/notices.js';
import { CELL_SPELLINGS, type Target, targetOf } from '../fact-address.js';
import type { Addressed } from '../fact-index.js';
import { type FactRows, factRows } from '../fact-rows.js';
import { somebody } from '../identity.js';
import { otherCurrency, scopedRows } from '../row-scope.js';
import { doubtfulTimes } from '../table-findings.js';
import { totalsOf } from './totals.js';

export interface Adjustment extends Addressed, Omit<AdjustmentEntry, 'cell' | 'keys' | 'match' | 'currency'> {
  target: Target;
  /** Set where the target is a total that the row flows into. */
  enteredFor?: Target;
  currencies: string[];
}

export interface AdjustmentRegister extends FactRows<Adjustment> {
  status: 'read';
  member: string;
  linesOfOtherPeriods: number[];
  findings: Finding[];
}

/** The `member` of a declaration is the request. */
export type Adjustments =
  AdjustmentRegister | { status: 'declared_none'; member: string } | { status: 'not_supplied' | 'unreadable' };

export const ADJUSTMENTS_LAYOUT = {
  columns: {
    cell: CELL_SPELLINGS,
    amount: ['adjustment', 'adjustment amount', 'delta'],
    reason: ['justification', 'explanation'],
    maker: ['made by', 'prepared by', 'preparer'],
    checker: ['checked by', 'approved by', 'approver', 'reviewed by', 'reviewer'],
    at: ['time', 'date', 'timestamp'],
    flows_into: ['totals'],
  },
  required: ['cell', 'amount'],
} as const;

type Row = TableRow<keyof typeof ADJUSTMENTS_LAYOUT.columns>;

/** The row's own adjustment, and one for each total that it flows into. */
function adjustmentsOf(row: Row, currencies: string[]): Adjustment[] {
  const target = targetOf(row, row.requiredText('cell'));
  const amount = row.amount('amount');
  if (amount === undefined) throw row.problem('amount has no value. Fill it in, or remove the row');
  const own = {
    target,
    others: row.others,
    amount,
    currencies,
    reason: row.text('reason') ?? null,
    maker: somebody(row.text('maker')),
    checker: somebody(row.text('checker')),
    at: row.informingInstant('at').value,
    line: row.line,
  };
  const totals = totalsOf(row, target, row.text('flows_into') ?? '');
  return [own, ...totals.map((total) => ({ ...own, target: total, enteredFor: target }))];
}

/** Without a `series`, every row is read. */
export function readAdjustments(file: SourceFile, series?: Series): AdjustmentRegister {
  const scoped = scopedRows(file.name, readTable(file, ADJUSTMENTS_LAYOUT), series);
  const rows = scoped.rows.flatMap((row) => adjustmentsOf(row, scoped.currenciesOf(row, 'amount')));
  return {
    ...factRows(rows),
    status: 'read',
    member: file.member,
    linesOfOtherPeriods: scoped.linesOfOtherPeriods,
    findings: [...scoped.findings, ...doubtfulTimes(file.name, scoped.rows, 'at')],
  };
}

/** What can be said of a fact of this kind that no row is about. */
export function unadjusted(adjustments: Adjustments, kind: FactKind): AdjustmentEvidence {
  if (adjustments.status !== 'read')
    return { status: adjustments.status, entries: [], member: 'member' in adjustments ? adjustments.member : null };
  const status = adjustments.undecidedFor(kind).length > 0 ? 'undetermined' : 'none_listed';
  return { status, entries: [], member: adjustments.member };
}

export function adjustmentsFor(adjustments: Adjustments, fact: Fact): AdjustmentEvidence {
  const none = unadjusted(adjustments, fact.kind);
  if (adjustments.status !== 'read') return none;
  const entries = adjustments
    .rowsAbout(fact)
    .map(({ row, keys, exact, otherCell }): AdjustmentEntry => {
      const { target, enteredFor, currencies, others: _, ...stated } = row;
      const own = enteredFor ? 'flows_in' : 'exact';
      const whole = otherCell ? 'other_cell' : own;
      const currency = otherCurrency(currencies, fact.kind.unit);
      const cell = (enteredFor ?? target).text;
      return { cell, keys, ...stated, ...(currency && { currency }), match: exact ? whole : 'partial' };
    })
    .sort((a, b) => a.line - b.line);
  return entries.length > 0 ? { ...none, status: 'listed', entries } : none;
}

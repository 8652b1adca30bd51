import { groupsOf } from '../../base/collections.js';
import type { SourceFile } from '../../base/source-file.js';
import { readTable } from '../../base/tables/read-table.js';
import type { TableRow } from '../../base/tables/table-row.js';
import type { Fact, FactKind } from '../../format/fact.js';
import type { AdjustmentEntry, AdjustmentEvidence } from '../../format/generated/types.js';
import { CELL_SPELLINGS, coversOf, type Target, targetOf } from '../fact-address.js';
import { type Addressed, factIndex, type Match } from '../fact-index.js';
import { isOfOtherPeriod, REFERENCE_DATE_SPELLINGS } from '../other-period.js';

export interface Adjustment extends Addressed, Omit<AdjustmentEntry, 'cell' | 'keys' | 'match'> {
  target: Target;
}

export interface AdjustmentMatch extends Match<Adjustment> {
  /** The row names another cell that shows the fact's datapoint. */
  otherCell?: boolean;
}

export interface AdjustmentRegister {
  status: 'read';
  member: string;
  rows: Adjustment[];
  linesOfOtherPeriods: number[];
  rowsAbout(fact: Fact): AdjustmentMatch[];
  /** The rows that name a kind's cell, datapoint or concept, whatever keys they give. */
  rowsNaming(kind: FactKind): Adjustment[];
  /** The rows that can be neither tied to a kind of fact nor ruled out, in groups by what they name. */
  undecidedFor(kind: FactKind): Adjustment[][];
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
    reference_date: REFERENCE_DATE_SPELLINGS,
    status: [],
  },
  required: ['cell', 'amount'],
} as const;
const NOBODY = /^(?:[-–—?]+|n\/?a|none|null|tbd|tbc|pending)$/i;
const NOT_BOOKED = /^(?:withdrawn|rejected|declined|cancell?ed|reversed|void(?:ed)?|deleted|superseded)$/i;

function adjustmentOf(row: TableRow<keyof typeof ADJUSTMENTS_LAYOUT.columns>): Adjustment {
  const target = targetOf(row, row.requiredText('cell'));
  const amount = row.amount('amount');
  if (amount === undefined) throw row.problem('amount has no value. Fill it in, or remove the row');
  const status = row.text('status') ?? '';
  if (NOT_BOOKED.test(status))
    throw row.problem(
      `the status is "${status}", but every row counts. Remove the rows that are not in the filed values`,
    );
  return {
    target,
    others: row.others,
    amount,
    reason: row.text('reason') ?? null,
    maker: somebody(row.text('maker')),
    checker: somebody(row.text('checker')),
    at: row.instant('at') ?? null,
    line: row.line,
  };
}

/** Without a `referenceDate`, the rows of every period are read. */
export function readAdjustments(file: SourceFile, referenceDate?: string): AdjustmentRegister {
  const rows: Adjustment[] = [];
  const linesOfOtherPeriods: number[] = [];
  for (const row of readTable(file, ADJUSTMENTS_LAYOUT).rows) {
    const adjustment = adjustmentOf(row);
    if (isOfOtherPeriod(row, referenceDate)) linesOfOtherPeriods.push(row.line);
    else rows.push(adjustment);
  }
  const rowsAbout = factIndex(rows);
  const byTarget = groupsOf(rows, ({ target }) => target.id);
  const rowsNaming = (kind: FactKind) => coversOf(kind).flatMap(({ id }) => byTarget.get(id) ?? []);
  return {
    status: 'read',
    member: file.member,
    rows,
    linesOfOtherPeriods,
    rowsAbout,
    rowsNaming,
    undecidedFor: () => [],
  };
}

function somebody(text: string | undefined): string | null {
  return text === undefined || NOBODY.test(text) ? null : text;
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
    .map(({ row: { target, others: _, ...stated }, keys, exact, otherCell }): AdjustmentEntry => {
      const whole = otherCell ? 'other_cell' : 'exact';
      return { cell: target.text, keys, ...stated, match: exact ? whole : 'partial' };
    })
    .sort((a, b) => a.line - b.line);
  return entries.length > 0 ? { ...none, status: 'listed', entries } : none;
}

import type { Fact } from '../model/fact.js';
import type { AdjustmentEntry, AdjustmentEvidence } from '../model/generated/types.js';
import { canonicalJson } from '../model/json.js';
import { finding, type Gap, gap, mergeRemarks, type Remarks } from '../model/notices.js';
import type { SourceFile } from '../model/source-file.js';
import { counted, listed } from '../model/wording.js';
import { readTable } from '../tabular/read-table.js';
import type { TableRow } from '../tabular/table-row.js';
import { CELL_SPELLINGS, type Target, targetOf } from './fact-address.js';
import { type Addressed, factIndex, type Match } from './fact-index.js';
import { identityKey } from './identity.js';
import { isOfOtherPeriod, REFERENCE_DATE_SPELLINGS } from './other-period.js';

interface Adjustment extends Addressed, Omit<AdjustmentEntry, 'cell' | 'keys' | 'match'> {
  target: Target;
}

export interface AdjustmentRegister {
  status: 'read';
  member: string;
  rows: Adjustment[];
  linesOfOtherPeriods: number[];
  rowsAbout(fact: Fact): Match<Adjustment>[];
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
  return { status: 'read', member: file.member, rows, linesOfOtherPeriods, rowsAbout: factIndex(rows) };
}

function somebody(text: string | undefined): string | null {
  return text === undefined || NOBODY.test(text) ? null : text;
}

export function adjustmentsFor(adjustments: Adjustments, fact: Fact): AdjustmentEvidence {
  if (adjustments.status !== 'read')
    return { status: adjustments.status, entries: [], member: 'member' in adjustments ? adjustments.member : null };
  const entries = adjustments
    .rowsAbout(fact)
    .map(({ row: { target, others: _, ...stated }, keys, exact }): AdjustmentEntry => {
      return { cell: target.text, keys, ...stated, match: exact ? 'exact' : 'partial' };
    })
    .sort((a, b) => a.line - b.line);
  return { status: entries.length > 0 ? 'listed' : 'none_listed', entries, member: adjustments.member };
}

/** `facts` are the filed facts; those for which `adjustmentsFor` lists nothing may be left out. */
export function adjustmentRemarks(adjustments: Adjustments, facts: Iterable<Fact>): Remarks {
  if (adjustments.status !== 'read') return { gaps: [], findings: [] };
  const matched = new Map(adjustments.rows.map((row) => [row, new Set<string>()]));
  for (const fact of facts) for (const { row } of adjustments.rowsAbout(fact)) matched.get(row)?.add(identityOf(fact));
  const onRows = [...matched].map(([row, { size }]) => remarksOn(row, size, adjustments.member));
  return mergeRemarks([...onRows, { gaps: otherPeriodGaps(adjustments) }]);
}

function otherPeriodGaps({ member, linesOfOtherPeriods: lines }: AdjustmentRegister): Gap[] {
  if (lines.length === 0) return [];
  const message = `No fact is adjusted by ${counted(lines.length, 'row')} with another reference date: line ${listed(lines.map(String))}.`;
  return [gap('ADJUSTMENT_OTHER_PERIOD', member, message, "Correct the date, or supply only this period's rows.")];
}

/** What is wrong with the rows of the register that concern one fact. */
export function remarksOnAdjustmentsOf(adjustments: Adjustments, fact: Fact): Remarks {
  if (adjustments.status !== 'read') return { gaps: [], findings: [] };
  return mergeRemarks(adjustments.rowsAbout(fact).map(({ row }) => remarksOn(row, 1, adjustments.member)));
}

// One datapoint shown in two tables is one fact.
function identityOf({ kind, keys }: Fact): string {
  return canonicalJson([kind.datapoint ?? kind.cell ?? kind.concept, keys]);
}

function remarksOn(row: Adjustment, facts: number, member: string): Remarks {
  const { gaps, findings }: Remarks = { gaps: [], findings: [] };
  const subject = row.target.text;
  const it = `The adjustment of ${row.amount} (${member}, line ${row.line})`;
  const fourEyes = 'Have a second person check the adjustment, and name both in the register.';
  if (!row.checker) findings.push(finding('ADJUSTMENT_NO_CHECKER', subject, `${it} names no checker.`, fourEyes));
  else if (row.maker && identityKey(row.maker) === identityKey(row.checker))
    findings.push(finding('ADJUSTMENT_SELF_CHECKED', subject, `${it} has the same maker and checker.`, fourEyes));
  const lacking = (['maker', 'reason'] as const).filter((column) => !row[column]).join(' and no ');
  if (lacking) gaps.push(gap('ADJUSTMENT_INCOMPLETE', subject, `${it} has no ${lacking}.`, 'Complete the row.'));
  const address = 'Give the whole cell as it was filed, and a column for each of its keys.';
  if (facts === 0) gaps.push(gap('ADJUSTMENT_UNMATCHED', subject, `${it} matches no filed fact.`, address));
  if (facts > 1)
    gaps.push(gap('ADJUSTMENT_AMBIGUOUS', subject, `${it} matches ${counted(facts, 'filed fact')}.`, address));
  return { gaps, findings };
}

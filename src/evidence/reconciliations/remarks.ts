import { counted, grouped, joined, listed } from '../../base/wording.js';
import type { ReconciliationEntry, ReconciliationItem } from '../../format/generated/types.js';
import { finding, type Gap, gap, type Remarks } from '../../format/notices.js';
import { WHOLE_ADDRESS } from '../fact-rows.js';
import type { Compared } from './compare.js';
import type { ReconciliationRow, ReconciliationRows } from './reconciliations.js';

type Reason = NonNullable<ReconciliationEntry['reason']>;

const NOT_COMPARED: Record<Reason, [cause: string, remedy: string]> = {
  partial_address: ['it may mean another filed fact', WHOLE_ADDRESS],
  several_amounts: [
    'other rows give another amount',
    'Give one amount for a cell and `against`. Add up the accounts, or name them apart.',
  ],
  no_amount: ['it gives no amount', 'Fill in the amount.'],
  fact_not_numeric: ['the filed value is not a number', 'Correct the cell, or remove the row.'],
  other_currency: ['it is not in the filed currency', 'Give the amounts in the filed currency.'],
  precision_unknown: ['the figures differ, and the filed accuracy is not known', 'Supply the taxonomy.'],
};

const linesOf = (lines: number[]): string => `line ${listed(lines.toSorted((a, b) => a - b).map(String))}`;

const placeOf = (items: Pick<ReconciliationItem, 'line'>[]): string => linesOf(items.map(({ line }) => line));

function unexplainedText(entry: ReconciliationEntry, filed: string | null): string {
  const shown = (value: string | null): string => grouped(value ?? '');
  return joined(
    [
      `${shown(filed)} was filed, and ${entry.against} shows ${shown(entry.amount)}.`,
      `The difference is ${shown(entry.difference)}, and the explained amount is ${shown(entry.explained)}.`,
      `That leaves ${shown(entry.unexplained)} unexplained; the filed accuracy allows ${shown(entry.tolerance)}.`,
      entry.hint,
    ],
    ' ',
  );
}

/** What is wrong with one reconciliation of the fact that `subject` names. */
export function remarksOnEntry({ entry, repeatedLines }: Compared, subject: string, filed: string | null): Remarks {
  const { gaps, findings }: Remarks = { gaps: [], findings: [] };
  const about = (items: ReconciliationItem[]) => `The reconciliation with ${entry.against} (${placeOf(items)})`;
  if (entry.outcome === 'unexplained') {
    const remedy = 'Correct the wrong figure, or enter the difference under `explained` with its explanation.';
    findings.push(finding('RECONCILIATION_UNEXPLAINED', subject, unexplainedText(entry, filed), remedy));
  }
  // A reviewer is often named once, on the first of several lines.
  if (!entry.reviewer) {
    const remedy = 'Have it reviewed, and name the reviewer in the table.';
    findings.push(finding('RECONCILIATION_NO_REVIEWER', subject, `${about(entry.items)} names no reviewer.`, remedy));
  }
  if (repeatedLines.length > 0) {
    const message = `${about(entry.items)} is repeated in ${linesOf(repeatedLines)}. It counts once.`;
    const remedy = 'Remove the repeated row. If it is another item, give it its own explanation.';
    findings.push(finding('RECONCILIATION_REPEATED', subject, message, remedy));
  }
  const wordless = entry.items.filter(({ explained, explanation }) => (explained ?? '0') !== '0' && !explanation);
  if (wordless.length > 0) {
    const message = `${about(wordless)} counts an amount as explained, and gives no explanation.`;
    gaps.push(gap('RECONCILIATION_INCOMPLETE', subject, message, 'Complete the row.'));
  }
  if (entry.reason) {
    const [cause, remedy] = NOT_COMPARED[entry.reason];
    gaps.push(gap('RECONCILIATION_NOT_COMPARED', subject, `${about(entry.items)} is not judged: ${cause}.`, remedy));
  }
  return { gaps, findings };
}

export function unmatchedGap({ target, against, line }: ReconciliationRow, member: string): Gap {
  const message = `The reconciliation with ${against} (${member}, line ${line}) matches no filed fact.`;
  return gap('RECONCILIATION_UNMATCHED', target.text, message, WHOLE_ADDRESS);
}

/** Tells a fact of rows that fit no fact, and may be meant for it. It gives no row's content. */
export function mayBeMeantGap(rows: ReconciliationRow[], member: string): Gap {
  const message = `No filed fact is known to fit ${placeOf(rows)} of the reconciliations. This one may be meant.`;
  return gap('RECONCILIATION_UNMATCHED', member, message, `${WHOLE_ADDRESS} Supply the taxonomy.`);
}

export function otherPeriodGaps({ member, linesOfOtherPeriods: lines }: ReconciliationRows): Gap[] {
  if (lines.length === 0) return [];
  const message = `No fact is reconciled by ${counted(lines.length, 'row')} with another reference date: ${linesOf(lines)}.`;
  return [gap('RECONCILIATION_OTHER_PERIOD', member, message, "Correct the date, or supply only this period's rows.")];
}

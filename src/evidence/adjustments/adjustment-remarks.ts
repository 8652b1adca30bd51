import { counted, listed } from '../../base/wording.js';
import type { Fact, FactKind } from '../../format/fact.js';
import { finding, type Gap, gap, mergeRemarks, type Remarks } from '../../format/notices.js';
import { factsFitted, WHOLE_ADDRESS } from '../fact-rows.js';
import { identityKey } from '../identity.js';
import type { Adjustment, AdjustmentRegister, Adjustments } from './adjustments.js';

/** `facts` are the filed facts; those for which `adjustmentsFor` lists nothing may be left out. */
export function adjustmentRemarks(adjustments: Adjustments, facts: Iterable<Fact>): Remarks {
  if (adjustments.status !== 'read') return { gaps: [], findings: [] };
  const onRows = [...factsFitted(adjustments, facts)].map(([row, count]) => remarksOn(row, count, adjustments.member));
  return mergeRemarks([...onRows, { gaps: otherPeriodGaps(adjustments), findings: adjustments.findings }]);
}

function otherPeriodGaps({ member, linesOfOtherPeriods: lines }: AdjustmentRegister): Gap[] {
  if (lines.length === 0) return [];
  const message = `No fact is adjusted by ${counted(lines.length, 'row')} with another reference date: line ${listed(lines.map(String))}.`;
  return [gap('ADJUSTMENT_OTHER_PERIOD', member, message, "Correct the date, or supply only this period's rows.")];
}

/** Why it is not known whether the facts of a kind were adjusted. */
export function undecidedGaps(adjustments: Adjustments, kind: FactKind): Gap[] {
  if (adjustments.status !== 'read') return [];
  return adjustments.undecidedFor(kind).map((rows) => {
    const by = rows[0]?.target.by;
    const lines = listed(rows.map(({ line }) => `line ${line}`));
    const message = `The register names a ${by} that no fact is known to have (${lines}), and some facts have no known ${by}. They may be the adjusted ones.`;
    const remedy = 'Supply the taxonomy, or name the facts in the register as `facts` lists them.';
    return gap('ADJUSTMENT_AMBIGUOUS', adjustments.member, message, remedy);
  });
}

/** Tells the facts of a cell about its rows that fit none of them: a key may be mistyped. It gives no row's content. */
export function unmatchedGaps(adjustments: Adjustments, adjusted: readonly Fact[]): (kind: FactKind) => Gap[] {
  if (adjustments.status !== 'read') return () => [];
  const matched = new Set(adjusted.flatMap((fact) => adjustments.rowsAbout(fact).map(({ row }) => row)));
  return (kind) => {
    const lines = adjustments.rowsNaming(kind).flatMap((row) => (matched.has(row) ? [] : row.line));
    if (lines.length === 0) return [];
    const places = listed(lines.sort((a, b) => a - b).map((line) => `line ${line}`));
    const message = `No filed fact fits ${places} of the register, where only the keys differ from this fact's. It may be the one meant.`;
    return [gap('ADJUSTMENT_UNMATCHED', adjustments.member, message, WHOLE_ADDRESS)];
  };
}

/** What is wrong with the rows of the register that concern one fact. */
export function remarksOnAdjustmentsOf(adjustments: Adjustments, fact: Fact): Remarks {
  if (adjustments.status !== 'read') return { gaps: [], findings: [] };
  return mergeRemarks(adjustments.rowsAbout(fact).map(({ row }) => remarksOn(row, 1, adjustments.member)));
}

function remarksOn(row: Adjustment, facts: number, member: string): Remarks {
  const { gaps, findings }: Remarks = { gaps: [], findings: [] };
  const subject = (row.enteredFor ?? row.target).text;
  const it = `The adjustment of ${row.amount} (${member}, line ${row.line})`;
  const fourEyes = 'Have a second person check the adjustment, and name both in the register.';
  if (!row.checker) findings.push(finding('ADJUSTMENT_NO_CHECKER', subject, `${it} names no checker.`, fourEyes));
  else if (row.maker && identityKey(row.maker) === identityKey(row.checker))
    findings.push(finding('ADJUSTMENT_SELF_CHECKED', subject, `${it} has the same maker and checker.`, fourEyes));
  const lacking = (['maker', 'reason'] as const).filter((column) => !row[column]).join(' and no ');
  if (lacking) gaps.push(gap('ADJUSTMENT_INCOMPLETE', subject, `${it} has no ${lacking}.`, 'Complete the row.'));
  const { text: target } = row.target;
  if (facts === 0) gaps.push(gap('ADJUSTMENT_UNMATCHED', target, `${it} matches no filed fact.`, WHOLE_ADDRESS));
  if (facts > 1)
    gaps.push(gap('ADJUSTMENT_AMBIGUOUS', target, `${it} matches ${counted(facts, 'filed fact')}.`, WHOLE_ADDRESS));
  return { gaps, findings };
}

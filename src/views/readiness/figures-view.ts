import { counted, grouped, joined, keysText, present } from '../../base/wording.js';
import { nameOf } from '../../format/address.js';
import type { StoredFact } from '../../format/answer-reader.js';
import {
  type Adjusted,
  type FigureReview,
  type Mismatch,
  recomputedDifference,
  recomputedFigure,
  type Tally,
} from '../../questions/readiness/figure-review.js';
import { amountText, movementText } from '../amounts.js';
import { clockTime, shortened } from '../display.js';
import type { Owners } from '../remarks/owners.js';
import { factAddress } from '../report/pages/address.js';
import { adjustmentMatchText, adjustmentsState } from '../sections/figure.js';
import { reconciliationRemark } from '../sections/reconciliations.js';

const MOST_OBSTACLE = 400;

const figureOf = (fact: StoredFact) => ({
  name: joined([nameOf(fact.kind), keysText(fact.keys)], ' · '),
  label: fact.kind.label,
  link: factAddress(fact),
});

/** The other amount, the difference that nothing explains, and what else is known of it. */
function otherSide(mismatch: Mismatch): { amount: string | null; difference: string | null; remark: string } {
  const { fact } = mismatch;
  const { mart_source: mart, recomputation } = fact.detail ?? fact.kind.detail;
  if (mismatch.against === 'reconciliation') {
    const { entry } = mismatch;
    const explained = entry.explained !== '0' && `A further ${movementText(entry.explained)} is explained.`;
    const remark = joined([`Against ${entry.against}.`, explained, reconciliationRemark(entry)], ' ');
    return { amount: entry.amount, difference: entry.unexplained, remark };
  }
  if (mismatch.against === 'mart')
    return { amount: mart?.expected ?? null, difference: mart?.difference ?? null, remark: mart?.hint ?? '' };
  const amount = recomputedFigure(fact);
  return { amount, difference: recomputedDifference(fact), remark: amount ? '' : (recomputation?.reason ?? '') };
}

function mismatchRow(mismatch: Mismatch, owners: Owners) {
  const { fact } = mismatch;
  const { amount, difference, remark } = otherSide(mismatch);
  return {
    ...figureOf(fact),
    filed: amountText(fact.value, fact.kind),
    other: amount === null ? 'no value' : amountText(amount, fact.kind),
    difference: difference === null ? '' : movementText(difference),
    owner: owners.of(nameOf(fact.kind)),
    remark,
  };
}

/** The findings that the tables of mismatches stand for. */
export const COMPARISONS = [
  { key: 'mart', code: 'MART_MISMATCH', name: 'With the marts', other: 'Mart gives', unit: 'figure' },
  {
    key: 'recomputation',
    code: 'RECOMPUTATION_DIFFERS',
    name: 'With the source data, recomputed',
    other: 'Source data gives',
    unit: 'figure',
  },
  {
    key: 'reconciliation',
    code: 'RECONCILIATION_UNEXPLAINED',
    name: 'With the ledger and other reports',
    other: 'Other record',
    unit: 'reconciliation',
  },
] as const;

function tallyText({ agree, differ, notCompared }: Tally, unit: string): string {
  const all = agree + differ.count + notCompared;
  if (all === 0) return `No ${unit} is listed.`;
  if (all === notCompared) return `Not compared: ${counted(all, unit)}.`;
  const agreeing = unit === 'figure' ? 'within the filed accuracy' : 'agreeing or explained';
  const parts = [`${grouped(differ.count)} differing`, `${grouped(agree)} ${agreeing}`];
  return `${counted(all, unit)}: ${joined([...parts, notCompared > 0 && `${grouped(notCompared)} not compared`])}.`;
}

export const moreText = (count: number, listed: number, unit: string): string | false =>
  count > listed && `The largest are listed. Not listed: ${counted(count - listed, `more ${unit}`)}.`;

export function mismatchesView(figures: FigureReview, owners: Owners) {
  return COMPARISONS.map(({ key, code, name, other, unit }) => {
    const { differ, obstacle } = figures[key];
    const rows = differ.list().map((mismatch) => mismatchRow(mismatch, owners));
    const more = moreText(differ.count, rows.length, unit);
    const why = obstacle && `Why the first was not compared: ${shortened(obstacle, MOST_OBSTACLE)}`;
    return { name, code, other, tally: tallyText(figures[key], unit), obstacle: why, rows, more };
  });
}

function adjustmentRow({ fact, entry }: Adjusted) {
  const unit = entry.currency ?? (fact.kind.unit === 'pure' ? null : fact.kind.unit);
  return {
    ...figureOf(fact),
    amount: joined([movementText(entry.amount), unit], ' '),
    reason: entry.reason ?? 'No reason is given.',
    remark: joined([entry.at && clockTime(entry.at), adjustmentMatchText(entry)], '; '),
    maker: entry.maker ?? 'not named',
    checker: entry.checker ?? 'not named',
  };
}

export function adjustmentsView(figures: FigureReview) {
  const largest = figures.adjustments();
  const rows = largest.list().map(adjustmentRow);
  // Beside a list, it goes without saying that the register has no row for most figures.
  const states = [...figures.registerStates].filter(
    (status) => rows.length === 0 || (status !== 'listed' && status !== 'none_listed'),
  );
  return {
    count: largest.count,
    isKnown: [...figures.registerStates].every((status) => ['listed', 'none_listed', 'declared_none'].includes(status)),
    rows,
    notes: present(
      ...states.map((status) => `${adjustmentsState({ status })}.`),
      moreText(largest.count, rows.length, 'adjustment'),
    ),
  };
}

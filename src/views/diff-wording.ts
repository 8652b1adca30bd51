import { joined, keysText } from '../base/wording.js';
import type { DiffChange, DiffCounts, DiffFact, DiffIndicator } from '../format/generated/types.js';
import { columnName } from '../format/lineage-wording.js';
import { amountText } from './amounts.js';
import { adjustmentsState, adjustmentText } from './sections/figure.js';

export const CHANGE_NAMES: Record<keyof DiffCounts, string> = {
  changed: 'changed',
  added: 'added',
  removed: 'removed',
  same_value: 'same value, other basis',
  unmatched: 'not matched',
  unchanged: 'same value, not listed',
};

/** The value on one side of a change, or why that side has none. */
export function sideText(change: DiffChange, side: 'before' | 'after', space = ' '): string {
  const fact = change[`${side}_fact`];
  if (!fact) return change.change === 'unmatched' ? 'not known' : 'not filed';
  return amountText(change[side], fact, space);
}

export function indicatorText({ before, after }: DiffIndicator): string {
  const text = (filed: boolean | null): string => {
    if (filed === null) return 'not stated';
    return filed ? 'filed' : 'not filed';
  };
  return `${text(before)} → ${text(after)}`;
}

/** What a reader must know beside the two values. */
export function changeRemarks({
  change,
  redefined,
  also_changed,
  before_fact: before,
  after_fact: after,
}: DiffChange): string[] {
  const both = (describe: (fact: DiffFact) => string | null): string =>
    `${before ? describe(before) : 'no fact'} → ${after ? describe(after) : 'no fact'}`;
  const mapping = ({ mart }: DiffFact) =>
    mart ? joined([`${columnName(mart)} × ${mart.scale}`, keysText(mart.where ?? {})], ' where ') : 'not mapped';
  const adjusted = ({ adjustments }: DiffFact) =>
    adjustments.entries.map(adjustmentText).join('; ') || adjustmentsState(adjustments);
  const accuracyDiffers = Boolean(before?.decimals && after?.decimals) && before?.decimals !== after?.decimals;
  return [
    redefined && 'The cell was redefined, so the values are not comparable.',
    change === 'unmatched' && 'The other bundle may hold it too, but lacks the taxonomy to say.',
    accuracyDiffers && `Decimals: ${both(({ decimals }) => decimals)}`,
    also_changed.includes('mapping') && `Mapping: ${both(mapping)}`,
    also_changed.includes('adjustment') && `Adjustments: ${both(adjusted)}`,
  ].filter((remark) => remark !== false);
}

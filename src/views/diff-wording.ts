import type { DiffChange, DiffCounts, DiffFact, DiffIndicator } from '../format/generated/types.js';
import { columnName } from '../format/lineage-wording.js';
import { adjustmentText } from './evidence-wording.js';
import { ADJUSTMENTS } from './statuses.js';

export const CHANGE_KINDS: Record<keyof DiffCounts, string> = {
  changed: 'changed',
  added: 'added',
  removed: 'removed',
  same_value: 'same value, other basis',
  unmatched: 'not matched',
  unchanged: 'same value, not listed',
};

/** What stands for the value of a side that lacks the fact. */
export const absenceText = ({ change }: DiffChange): string => (change === 'unmatched' ? 'not known' : 'not filed');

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
  const mapping = ({ mart }: DiffFact) => (mart ? `${columnName(mart)} × ${mart.scale}` : 'not mapped');
  const adjusted = ({ adjustments }: DiffFact) =>
    adjustments.entries.map(adjustmentText).join('; ') || ADJUSTMENTS[adjustments.status];
  const accuracyDiffers = Boolean(before?.decimals && after?.decimals) && before?.decimals !== after?.decimals;
  return [
    redefined && 'The cell was redefined, so the values are not comparable.',
    change === 'unmatched' && 'The other bundle may hold it too, but lacks the taxonomy to say.',
    accuracyDiffers && `Decimals: ${both(({ decimals }) => decimals)}`,
    also_changed.includes('mapping') && `Mapping: ${both(mapping)}`,
    also_changed.includes('adjustment') && `Adjustments: ${both(adjusted)}`,
  ].filter((remark) => remark !== false);
}

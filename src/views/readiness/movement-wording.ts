import { multiply } from '../../base/decimal.js';
import { counted, grouped, joined, keysText, listed, present } from '../../base/wording.js';
import type { DiffChange, MovementComparison, MovementReason } from '../../format/generated/types.js';
import { moduleText } from '../../format/module-names.js';
import type { Movements } from '../../questions/readiness/movements.js';
import { movementText } from '../amounts.js';
import { changeRemarks, indicatorText, sideText } from '../diff-wording.js';
import { shortened } from '../display.js';

const MOST_TEXT = 200;
const MOST_INDICATORS = 20;
const USUAL_SLIPS = [100, 1000, 1_000_000, 1_000_000_000];

const TITLES: Record<MovementReason, string> = {
  scale: 'Possibly in the wrong scale',
  sign: 'Changed sign',
  vanished: 'No longer filed, or now zero',
  new: 'New, or zero before',
  doubled_or_halved: 'At least doubled or halved',
  amount: 'Amounts',
  ratio: 'Ratios and counts',
  not_comparable: 'Not comparable as numbers',
};

/** `about ×1,000`. A factor near a usual slip of scale is rounded to it. */
function factorText(before: number, after: number): string {
  const factor = Math.max(before / after, after / before);
  const slip = USUAL_SLIPS.find((usual) => factor >= usual / 1.5 && factor <= usual * 1.5);
  const times = grouped(slip ?? Number(factor.toPrecision(2)));
  return after > before ? `about ×${times}` : `about ÷${times}`;
}

const isPercentage = (change: DiffChange, side: 'before' | 'after'): boolean => sideText(change, side).endsWith('%)');

/** The movement as a share of the earlier value or, for a ratio, in percentage points. */
function proportionText(change: DiffChange, reason: MovementReason): string {
  const { before, after, difference } = change;
  if (difference === null || reason === 'new' || reason === 'vanished' || reason === 'sign') return '';
  if (reason === 'scale') return factorText(Math.abs(Number(before)), Math.abs(Number(after)));
  if (isPercentage(change, 'before') || isPercentage(change, 'after'))
    return `${movementText(multiply(difference, '100'))} points`;
  const percent = (100 * Number(difference)) / Math.abs(Number(before));
  return Math.abs(percent) < 0.05 ? 'under 0.1%' : `${movementText(percent.toFixed(1))}%`;
}

function movementRow(change: DiffChange, reason: MovementReason) {
  return {
    change,
    name: joined([change.cell, keysText(change.keys)], ' · '),
    label: change.label,
    before: shortened(sideText(change, 'before'), MOST_TEXT),
    after: shortened(sideText(change, 'after'), MOST_TEXT),
    difference: change.difference ? movementText(change.difference) : '',
    proportion: proportionText(change, reason),
    remark: joined([change.logic === 'changed' && 'Logic on its path changed.', ...changeRemarks(change)], ' '),
  };
}

export type MovementRow = ReturnType<typeof movementRow>;

/** The listed movements under the reasons for which they are listed. */
export function movementGroups({ movements, comparison }: Movements) {
  const isOrdinary = (reason: MovementReason): boolean => reason === 'amount' || reason === 'ratio';
  const hasUnusual = comparison.groups.some(({ reason }) => !isOrdinary(reason) && reason !== 'not_comparable');
  return comparison.groups.map(({ reason, count, positions }) => ({
    reason,
    title: hasUnusual && isOrdinary(reason) ? `Other ${TITLES[reason].toLowerCase()}` : TITLES[reason],
    count,
    rows: positions.flatMap((at) => movements[at] ?? []).map((change) => movementRow(change, reason)),
  }));
}

export const movedCount = ({ groups }: MovementComparison): number => groups.reduce((sum, { count }) => sum + count, 0);

/** What the filing is compared with, and how much moved. */
export function comparisonSentences(comparison: MovementComparison): string[] {
  const { before, counts, filing_indicators: indicators } = comparison;
  const all = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const templates = indicators.map((one) => `${one.template} (${indicatorText(one)})`);
  return present(
    `Compared with ${before.entity}, ${moduleText(before.module)} at ${before.reference_date}, version ${before.version} (bundle ${before.bundle_id.slice(0, 16)}).`,
    comparison.same_filing && 'That bundle holds the same filing, byte for byte.',
    `${grouped(movedCount(comparison))} of ${counted(all, 'figure')} moved.`,
    templates.length > 0 && `Filing indicators changed: ${listed(templates, MOST_INDICATORS)}.`,
  );
}

import { toDecimal } from '../../base/decimal.js';
import type { DiffChange, DiffFact, MovementReason } from '../../format/generated/types.js';
import { sizeOf, type Weight } from './largest.js';

/** A figure that grew or shrank by this factor may be in the wrong scale. The smallest usual slip is 100. */
const SCALE_FACTOR = 50;

/** The amount on one side. It is 0 where nothing or nil was filed, and undefined for a text. */
function amountOf(value: string | null, fact: DiffFact | null): number | undefined {
  if (value === null) return 0;
  const isText = fact?.unit === null && fact.concept !== null;
  const decimal = isText ? undefined : toDecimal(value);
  return decimal === undefined ? undefined : Number(decimal);
}

/** The least difference that the filed accuracy tells from none. */
function accuracyOf({ after_fact: fact }: DiffChange): number {
  return 0.5 * 10 ** -Number(fact?.decimals ?? 'INF') || 0;
}

/** Ratios and counts share the unit `pure`, but a count would always be the larger. */
function unitOf({ before, after, before_fact, after_fact }: DiffChange): string | null {
  const unit = after_fact?.unit ?? before_fact?.unit ?? null;
  const isWhole = [before, after].every((value) => Number.isInteger(Number(value)));
  return unit === 'pure' && isWhole ? 'count' : unit;
}

function reasonForNumbers(change: DiffChange, before: number, after: number): MovementReason {
  if (before === 0) return 'new';
  if (after === 0) return 'vanished';
  const ordinary = (change.after_fact?.unit ?? change.before_fact?.unit) === 'pure' ? 'ratio' : 'amount';
  if (Math.abs(after - before) <= accuracyOf(change)) return ordinary;
  const factor = Math.max(Math.abs(after / before), Math.abs(before / after));
  if (factor >= SCALE_FACTOR) return 'scale';
  if (Math.sign(before) !== Math.sign(after)) return 'sign';
  return factor >= 2 ? 'doubled_or_halved' : ordinary;
}

/** Why a change deserves a look, and how large it is. It is null where the value did not move. */
export function judgeMovement(change: DiffChange): (Weight & { reason: MovementReason }) | null {
  const isBothNil = change.change === 'changed' && change.before === null && change.after === null;
  if (change.change === 'same_value' || change.difference === '0' || isBothNil) return null;
  const before = amountOf(change.before, change.before_fact);
  const after = amountOf(change.after, change.after_fact);
  const unit = unitOf(change);
  const size = Math.max(Math.abs(before ?? 0), Math.abs(after ?? 0));
  const isMatched = change.change !== 'unmatched';
  if (change.change === 'added' || (isMatched && change.before === null && change.after !== null))
    return { reason: 'new', unit, size };
  if (change.change === 'removed' || (isMatched && change.after === null && change.before !== null))
    return { reason: 'vanished', unit, size };
  if (change.difference === null || before === undefined || after === undefined)
    return { reason: 'not_comparable', unit, size };
  return { reason: reasonForNumbers(change, before, after), unit, size: sizeOf(change.difference) };
}

import Big from 'big.js';
import { toDecimal } from '../base/decimal.js';

interface Filed {
  value: string | null;
  unit: string | null;
  decimals: string | null;
}

/** How many places a fact vouches for. One that does not say is taken at its word. */
export function accuracyOf({ decimals }: Filed): number {
  return /^[+-]?\d{1,2}$/.test(decimals ?? '') ? Number(decimals) : Number.POSITIVE_INFINITY;
}

/** XBRL's rule for facts filed more than once: their intervals overlap, and equal accuracy means equal value. */
export function areConsistent(facts: readonly Filed[]): boolean {
  if (facts.every(({ value }) => value === facts[0]?.value)) return true;
  const byAccuracy = new Map<number, string>();
  for (const fact of facts) {
    // A text such as `007` is not the number 7, and only a unit says that a fact is a number.
    const number = fact.unit === null ? undefined : toDecimal(fact.value ?? '');
    if (number === undefined || (byAccuracy.get(accuracyOf(fact)) ?? number) !== number) return false;
    byAccuracy.set(accuracyOf(fact), number);
  }
  const intervals = [...byAccuracy].map(([places, value]) => {
    const half = new Big(Number.isFinite(places) ? `0.5e${-places}` : 0);
    return { low: new Big(value).minus(half), high: new Big(value).plus(half) };
  });
  return intervals.every(({ low }) => intervals.every(({ high }) => low.lte(high)));
}

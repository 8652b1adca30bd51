import { multiply, toDecimal } from '../base/decimal.js';
import { grouped, joined } from '../base/wording.js';

/** What is known of the fact that an amount belongs to. */
export interface Measure {
  unit: string | null;
  concept?: string | null;
}

/**
 * Counts and ratios both have the unit `pure`. The EBA's older concepts name their type: `pi` is a percentage, `ii` an
 * integer and `ri` a decimal. Without such a name, a whole number is not taken for a ratio.
 */
function percentageOf(value: string, concept: Measure['concept']): string | null {
  const number = toDecimal(value);
  if (number === undefined) return null;
  const type = /(?:^|:)([pir])i\d+$/.exec(concept ?? '')?.[1];
  const isRatio = type ? type === 'p' : number.includes('.');
  return isRatio ? `(${grouped(multiply(number, '100'))}%)` : null;
}

/** An amount with every filed digit, and what follows it: its unit or, for a ratio, its percentage. */
export function amountParts(value: string | null, { unit, concept }: Measure): { value: string; unit: string | null } {
  if (value === null) return { value: 'nil', unit: null };
  // Only a fact with a unit is a number. Another, such as a counterparty's code, may merely look like one.
  if (unit === null) return { value, unit };
  return { value: grouped(value), unit: unit === 'pure' ? percentageOf(value, concept) : unit };
}

/** `4,250,000 EUR`, `0.1363 (13.63%)` or `nil`. */
export function amountText(value: string | null, measure: Measure, space = ' '): string {
  const parts = amountParts(value, measure);
  return joined([parts.value, parts.unit], space);
}

/** An amount within a sentence, where the currency comes first: `EUR 4,250,000`. */
export function amountInProse(value: string | null, measure: Measure): string {
  const parts = amountParts(value, measure);
  return joined(measure.unit === 'pure' ? [parts.value, parts.unit] : [parts.unit, parts.value], '\u00a0');
}

/** A difference with its sign: `+8,170,000`. */
export const movementText = (difference: string): string =>
  (/^(-|0$)/.test(difference) ? '' : '+') + grouped(difference);

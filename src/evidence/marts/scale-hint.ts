import Big from 'big.js';

// A mart kept in millions is often rounded, so the ratio is rarely exact.
const NEARNESS = '0.05';
const UNITS = 'amounts are filed in whole units, and decimals states accuracy, not scale';
const FACTORS = [
  { factor: '100', written: '100', reason: 'percentages are filed as fractions, so 14.2% is 0.142' },
  { factor: '1000', written: '1,000', reason: UNITS },
  { factor: '1000000', written: '1,000,000', reason: UNITS },
];

function isAbout(larger: string, smaller: string, factor: string): boolean {
  const scaled = new Big(smaller).times(factor);
  return !scaled.eq(0) && scaled.minus(larger).abs().lte(scaled.abs().times(NEARNESS));
}

/** The usual slip of unit by which one value is larger than the other, if there is one. */
export function factorBetween(larger: string, smaller: string): (typeof FACTORS)[number] | undefined {
  return FACTORS.find(({ factor }) => isAbout(larger, smaller, factor));
}

/** Names the usual slip of unit that would turn one value into the other. */
export function scaleHint(filed: string, mart: string): string | null {
  const small = factorBetween(mart, filed);
  const slip = small ?? factorBetween(filed, mart);
  if (!slip) return null;
  return `The filed value is about ${slip.written} times too ${small ? 'small' : 'large'} for the mart value: ${slip.reason}.`;
}

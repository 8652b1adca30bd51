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

/** Names the usual slip of unit that would turn one value into the other. */
export function scaleHint(filed: string, mart: string): string | null {
  for (const { factor, written, reason } of FACTORS) {
    const hint = (side: string) =>
      `The filed value is about ${written} times too ${side} for the mart value: ${reason}.`;
    if (isAbout(mart, filed, factor)) return hint('small');
    if (isAbout(filed, mart, factor)) return hint('large');
  }
  return null;
}

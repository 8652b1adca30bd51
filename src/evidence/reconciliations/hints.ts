import { add, subtract } from '../../base/decimal.js';
import { factorBetween } from '../marts/scale-hint.js';

interface Figures {
  filed: string;
  amount: string;
  explained: string;
}

const UNITS = 'Amounts are given in whole units, and ratios as fractions.';

/**
 * Names the usual slip of sign or unit that would leave this difference. It never changes the outcome.
 * The slip may be the filing's, so no hint says which of the two figures is wrong.
 */
export function slipHint({ filed, amount, explained }: Figures, isSmall: (value: string) => boolean): string | null {
  if (isSmall(add(subtract(filed, amount), explained)))
    return 'The explained amount has the opposite sign. It must have the sign of the filed value less the amount.';
  if (isSmall(subtract(add(filed, amount), explained)))
    return 'The amount and the filed value have opposite signs. Check the filed sign. If it is right, give the amount with it, even for a credit balance.';
  const times = (larger: string, smaller: string) => factorBetween(larger, smaller)?.written;
  for (const other of [amount, add(amount, explained)]) {
    const [above, below] = [times(filed, other), times(other, filed)];
    const relation = above ? `${above} times larger` : below && `${below} times smaller`;
    if (relation)
      return `The filed value is about ${relation} than the amount. Either may be in the wrong unit. ${UNITS}`;
  }
  const factor = times(subtract(filed, amount), explained);
  return factor ? `The explained amount is about ${factor} times too small. ${UNITS}` : null;
}

import { add, subtract } from '../../base/decimal.js';
import { factorBetween } from '../marts/scale-hint.js';

interface Figures {
  filed: string;
  amount: string;
  explained: string;
}

/** Names the usual slip of sign or unit that would leave this difference. It never changes the outcome. */
export function slipHint({ filed, amount, explained }: Figures, isSmall: (value: string) => boolean): string | null {
  if (isSmall(add(subtract(filed, amount), explained)))
    return 'The explained amount has the opposite sign. It must have the sign of the filed value less the amount.';
  if (isSmall(subtract(add(filed, amount), explained)))
    return 'The amount has the opposite sign, as a credit balance may. Give it with the sign that is filed.';
  const times = (larger: string, smaller: string) => factorBetween(larger, smaller)?.written;
  const units = 'Give amounts in whole units, and ratios as fractions.';
  const difference = subtract(filed, amount);
  if (times(filed, amount)) return `The amount is about ${times(filed, amount)} times too small. ${units}`;
  if (times(amount, filed)) return `The amount is about ${times(amount, filed)} times too large. ${units}`;
  const factor = times(difference, explained);
  return factor ? `The explained amount is about ${factor} times too small. ${units}` : null;
}

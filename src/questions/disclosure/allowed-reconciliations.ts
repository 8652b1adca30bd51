import type { ReconciliationEntry } from '../../format/generated/types.js';
import { only } from './only.js';
import type { Screen } from './screen.js';

/**
 * A row that may mean another fact is left out. An item can be an unrelated cell's value, and could be worked out
 * from the other amounts. Then only the explained total is shown, and nothing if that is the value.
 */
export function allowedReconciliations(entries: readonly ReconciliationEntry[], screen: Screen): ReconciliationEntry[] {
  return entries.flatMap((entry) => {
    const isAnyValue = (amounts: (string | null)[]): boolean =>
      amounts.filter((amount) => screen.isExactValue(amount)).length > 0;
    const hidesItems = isAnyValue(entry.items.map(({ explained }) => explained));
    const isHidden = isAnyValue([entry.amount, entry.difference, entry.explained, entry.unexplained]);
    if (isHidden || entry.reason === 'partial_address') return [];
    return {
      ...only(entry, ['amount', 'currency', 'difference', 'explained', 'unexplained', 'reviewer', 'outcome']),
      ...only(entry, ['reason', 'tolerance', 'cell', 'keys', 'member']),
      against: screen.prose(entry.against),
      explanation: screen.prose(entry.explanation),
      hint: screen.prose(entry.hint),
      items: entry.items.map((item) => ({
        ...only(item, ['reviewer', 'line']),
        explained: hidesItems ? null : item.explained,
        explanation: screen.prose(item.explanation),
      })),
    };
  });
}

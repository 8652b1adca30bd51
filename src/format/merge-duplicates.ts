import { accuracyOf, areConsistent } from './duplicates.js';
import type { FoundFact } from './respond.js';
import type { StoredFact } from './stored-answers.js';

/** One fact of several filed in the same place, if they agree. Inconsistent duplicates are never chosen between. */
export function merged(facts: readonly StoredFact[]): FoundFact | undefined {
  const filed = facts.map((fact) => ({ fact, ...fact.kind, value: fact.value }));
  if (new Set(filed.map(({ unit }) => unit)).size > 1 || !areConsistent(filed)) return undefined;
  const [fact, ...duplicates] = filed.sort((a, b) => accuracyOf(b) - accuracyOf(a) || 0).map((one) => one.fact);
  return fact && { fact, duplicates };
}

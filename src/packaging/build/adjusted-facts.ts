import { distinct } from '../../base/collections.js';
import type { Adjustments } from '../../evidence/adjustments/adjustments.js';
import type { Fact } from '../../format/fact.js';
import type { FactSpool } from './fact-spool.js';
import type { MappedKind } from './mapped-kinds.js';

/** The filed facts that the register has a row about. Only the cells that it names are read. */
export function adjustedFacts(adjustments: Adjustments, kinds: readonly MappedKind[], spool: FactSpool): Fact[] {
  if (adjustments.status !== 'read') return [];
  const named = kinds.filter(({ kind }) => adjustments.rowsNaming(kind).length > 0);
  const adjusted: Fact[] = [];
  for (const address of distinct(named.map(({ address }) => address))) {
    for (const group of spool.groups(address)) {
      for (const row of group) {
        const kind = kinds[row.kind]?.kind;
        const fact = kind && { kind, keys: JSON.parse(row.keys), value: JSON.parse(row.value) };
        if (fact && adjustments.rowsAbout(fact).length > 0) adjusted.push(fact);
      }
    }
  }
  return adjusted;
}

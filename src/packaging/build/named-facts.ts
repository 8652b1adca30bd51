import { distinct } from '../../base/collections.js';
import type { FactRows } from '../../evidence/fact-rows.js';
import type { Fact } from '../../format/fact.js';
import type { FactSpool } from './fact-spool.js';
import type { MappedKind } from './mapped-kinds.js';

/** The filed facts that a hand-made table has a row about. Only the cells that it names are read. */
export function namedFacts<Row>(table: FactRows<Row>, kinds: readonly MappedKind[], spool: FactSpool): Fact[] {
  const named = kinds.filter(({ kind }) => table.rowsNaming(kind).length > 0);
  const facts: Fact[] = [];
  for (const address of distinct(named.map(({ address }) => address))) {
    for (const group of spool.groups(address)) {
      for (const row of group) {
        const kind = kinds[row.kind]?.kind;
        const fact = kind && { kind, keys: JSON.parse(row.keys), value: JSON.parse(row.value) };
        if (fact && table.rowsAbout(fact).length > 0) facts.push(fact);
      }
    }
  }
  return facts;
}

import { addTo, remembered } from '../../base/collections.js';
import { listed } from '../../base/wording.js';
import { factName } from '../../evidence/fact-address.js';
import { areConsistent } from '../../format/duplicates.js';
import { type Finding, finding } from '../../format/notices.js';
import type { FactSpool, SpooledFact } from './fact-spool.js';
import type { MappedKind } from './mapped-kinds.js';

export type Inconsistency = (group: SpooledFact[]) => Finding | undefined;

function inconsistency(group: SpooledFact[], kinds: readonly MappedKind[]): Finding | undefined {
  const facts = group.flatMap(({ kind, value, line, keys }) => {
    const mapped = kinds[kind];
    return mapped ? { ...mapped.kind, mapped, value: JSON.parse(value) as string | null, line, keys } : [];
  });
  const [first] = facts;
  const units = new Set(facts.map(({ unit }) => unit));
  if (!first || [...units].every((unit) => areConsistent(facts.filter((fact) => fact.unit === unit)))) return undefined;
  const places = facts.map(
    ({ value, mapped, line }) => `${value?.slice(0, 40) ?? 'nil'} (${mapped.file}, line ${line})`,
  );
  return finding(
    'DUPLICATES_INCONSISTENT',
    factName({ kind: first.mapped.kind, keys: JSON.parse(first.keys), value: first.value }),
    `The same fact is filed with different values: ${listed(places)}.`,
    'Correct the filing and resubmit.',
  );
}

/** Finds facts that are filed twice with different values, in one cell or in two that share a datapoint. */
export function inconsistencies(kinds: readonly MappedKind[], spool: FactSpool): Inconsistency {
  const addresses = new Map<string, Set<string>>();
  for (const { kind, address, cells } of kinds)
    if (kind.datapoint && cells.length === 1)
      remembered(addresses, kind.datapoint, () => new Set<string>()).add(address);
  const across = new Map<string, Finding>();
  for (const [datapoint, own] of addresses) {
    if (own.size < 2) continue;
    const byKeys = new Map<string, SpooledFact[]>();
    for (const address of [...own].sort())
      for (const fact of [...spool.groups(address)].flat()) addTo(byKeys, fact.keys, fact);
    for (const [keys, group] of byKeys) {
      const found = group.length > 1 && inconsistency(group, kinds);
      if (found) across.set(`${datapoint} ${keys}`, found);
    }
  }
  return (group) => {
    const shared =
      across.size > 0 && group[0] && across.get(`${kinds[group[0].kind]?.kind.datapoint} ${group[0].keys}`);
    return shared || (group.length > 1 ? inconsistency(group, kinds) : undefined);
  };
}

import { addTo, distinct, distinctValues } from '../../base/collections.js';
import { EvidenceError } from '../../base/errors.js';
import { canonicalJson, compareText } from '../../base/json.js';
import { localName } from '../../base/names.js';
import { grouped } from '../../base/wording.js';
import { merged } from '../../format/merge-duplicates.js';
import type { StoredFact } from '../../format/stored-answers.js';

/** The same fact in two bundles. `unmatched` where it may be on the absent side too, under a name not known. */
export interface FactPair {
  before?: StoredFact;
  after?: StoredFact;
  unmatched?: boolean;
}

/** A fact and its duplicates. */
type Group = [StoredFact, ...StoredFact[]];

type KeyedGroup = { group: Group; keys: string };

const MOST_WAITING = 2_000_000;

async function* withDuplicates(facts: AsyncIterable<StoredFact>): AsyncGenerator<KeyedGroup, undefined> {
  let open: KeyedGroup | undefined;
  for await (const fact of facts) {
    const keys = JSON.stringify(fact.keys);
    if (open?.keys === keys && open.group[0].kind.address === fact.kind.address) {
      open.group.push(fact);
      continue;
    }
    if (open) yield open;
    open = { group: [fact], keys };
  }
  if (open) yield open;
}

/** Duplicates that agree count as one. Those that disagree are never chosen between: only equal ones are paired. */
function paired(before: readonly StoredFact[], after: readonly StoredFact[]): FactPair[] {
  const one = (facts: readonly StoredFact[]) => (facts.length > 1 ? merged(facts)?.fact : facts[0]);
  const first = one(before);
  const second = one(after);
  if ((first || before.length === 0) && (second || after.length === 0)) return [{ before: first, after: second }];
  const units = new Set([...before, ...after].map(({ kind }) => kind.unit));
  // A side without a taxonomy may know no units, and then they tell nothing apart.
  const byUnit = units.size > 1 && !units.has(null);
  const parts = byUnit ? [...units] : distinct([...before, ...after].map(({ value }) => value));
  return parts.flatMap((part) => {
    const own = (facts: readonly StoredFact[]) =>
      facts.filter(({ kind, value }) => (byUnit ? kind.unit : value) === part);
    return byUnit ? paired(own(before), own(after)) : [{ before: own(before)[0], after: own(after)[0] }];
  });
}

const isPlaced = ([{ kind }]: Group): boolean => kind.cell_basis === 'taxonomy';

/** Without a taxonomy, nothing says which columns of an open CSV table are its keys. */
export const isKeyedByLine = ({ kind }: StoredFact): boolean =>
  kind.concept === null && !!kind.datapoint?.includes('/');

/** What a fact can be known by without its cell: CSV states its datapoint, and XML its concept and dimensions. */
function identities([fact]: Group): [form: string, identity: string][] {
  const { datapoint, concept, dimensions } = fact.kind;
  const members = Object.entries({ ...dimensions, ...fact.keys }).map(([name, member]) => [
    name,
    /^[\w.-]+:\w+$/.test(member) ? localName(member) : member,
  ]);
  const known: [string, string][] = [];
  if (datapoint) known.push([isKeyedByLine(fact) ? 'line' : 'datapoint', datapoint + JSON.stringify(fact.keys)]);
  if (concept) known.push(['concept', localName(concept) + canonicalJson(Object.fromEntries(members))]);
  return known;
}

/** Matches what is left over where a bundle lacks cells. One fact without a cell can be the fact of several cells. */
function* pairedWithoutCells(before: Group[], after: Group[]): Iterable<FactPair> {
  const index = new Map<string, Group[]>();
  for (const group of after) for (const [, identity] of identities(group)) addTo(index, identity, group);
  const matched = new Set<Group>();
  for (const group of before) {
    for (const other of new Set(identities(group).flatMap(([, identity]) => index.get(identity) ?? []))) {
      if (isPlaced(group) && isPlaced(other)) continue;
      matched.add(group).add(other);
      yield* paired(group, other);
    }
  }
  const formsOf = (group: Group) => [...(isPlaced(group) ? ['cell'] : []), ...identities(group).map(([form]) => form)];
  const left = (groups: Group[]) => groups.filter((group) => !matched.has(group));
  for (const [own, others] of [
    [before, after],
    [after, before],
  ] as const) {
    const rivals = distinctValues(left(others).map(formsOf));
    for (const group of left(own)) {
      const forms = formsOf(group);
      const unmatched = rivals.some((rival) => !rival.some((form) => forms.includes(form)));
      for (const pair of own === before ? paired(group, []) : paired([], group)) yield { ...pair, unmatched };
    }
  }
}

/** Negative if the first comes earlier. A side that has ended comes last. */
function orderOf(a: KeyedGroup | undefined, b: KeyedGroup | undefined): number {
  if (!a || !b) return a ? -1 : 1;
  return compareText(a.group[0].kind.address, b.group[0].kind.address) || compareText(a.keys, b.keys);
}

/**
 * Walks two sorted fact stores side by side, holding a part of each. Only where `cellsLacking` do the facts without
 * a partner wait in memory for a second match.
 */
export async function* factPairs(
  before: AsyncIterable<StoredFact>,
  after: AsyncIterable<StoredFact>,
  cellsLacking: boolean,
): AsyncIterable<FactPair> {
  const left = withDuplicates(before);
  const right = withDuplicates(after);
  const waiting = { before: [] as Group[], after: [] as Group[] };
  let a = (await left.next()).value;
  let b = (await right.next()).value;
  while (a || b) {
    const order = orderOf(a, b);
    const first = order <= 0 ? a?.group : undefined;
    const second = order >= 0 ? b?.group : undefined;
    if (order === 0 || !cellsLacking) for (const pair of paired(first ?? [], second ?? [])) yield pair;
    else if (first) waiting.before.push(first);
    else if (second) waiting.after.push(second);
    if (waiting.before.length + waiting.after.length > MOST_WAITING) {
      const message = `Over ${grouped(MOST_WAITING)} facts cannot be matched by cell. Supplement the bundle that lacks cells with its taxonomy, and compare again.`;
      throw new EvidenceError('LIMIT_EXCEEDED', message);
    }
    if (first) a = (await left.next()).value;
    if (second) b = (await right.next()).value;
  }
  yield* pairedWithoutCells(waiting.before, waiting.after);
}

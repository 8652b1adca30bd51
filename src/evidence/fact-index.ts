import { addTo, distinct, groupsOf, remembered } from '../base/collections.js';
import { localName } from '../base/names.js';
import { headerKey } from '../base/tables/headers.js';
import type { Fact } from '../format/fact.js';
import type { Keys } from '../format/generated/types.js';
import { type Cover, coversOf, type Target } from './fact-address.js';

/** A row that is about some facts. Which of its `others` are keys, and which are notes, only a fact can tell. */
export interface Addressed {
  target: Target | null;
  others: Record<string, string>;
}

export interface Match<Row> {
  row: Row;
  /** The row's columns that served as keys, under the fact's names for them. */
  keys: Keys;
  /** False where the row leaves out part of the fact's address, so that it may be about another fact. */
  exact: boolean;
}

/** The rows that give the same keys, by the values that they give. */
interface KeyGroup<Row> {
  names: string[];
  rows: Map<string, Row[]>;
}

const ANY_CELL: Cover = { id: '', reach: 'cell' };
// Such a column is never a note: a row that fills it is not about a fact that lacks the key.
const DIMENSION_HEADER = /^q[A-Z]{3,4}$|^eba_dim[\w.]*:/;

export const isDimensionHeader = (header: string): boolean => DIMENSION_HEADER.test(header);

/** Finds the rows about a fact, at a cost that does not grow with the number of rows. */
export function factIndex<Row extends Addressed>(rows: readonly Row[]): (fact: Fact) => Match<Row>[] {
  const byTarget = groupsOf(rows, (row) => row.target?.id ?? ANY_CELL.id);
  const covers = new Map<string, Cover[]>();
  const groups = new Map<string, KeyGroup<Row>[]>();

  const matchesUnder = ({ id, reach }: Cover, fact: Fact): Match<Row>[] => {
    const { dimensions } = fact.kind;
    const ownNames = Object.keys(fact.keys);
    const names = distinct([...Object.keys(dimensions), ...ownNames]);
    const needed = reach === 'concept' ? names : ownNames;
    const filed = (name: string): string => (ownNames.includes(name) ? fact.keys : dimensions)[name] ?? '';
    const found = remembered(groups, `${id}\0${names.join('\0')}`, () => groupByKeys(byTarget.get(id) ?? [], names));
    const matches: Match<Row>[] = [];
    for (const group of found) {
      const exact = reach !== 'wide' && needed.every((name) => group.names.includes(name));
      const keys = Object.fromEntries(group.names.map((name) => [name, filed(name)]));
      for (const row of group.rows.get(valuesKey(group.names.map(filed))) ?? []) matches.push({ row, keys, exact });
    }
    return matches;
  };

  if (rows.length === 0) return () => [];
  if (rows.every(({ target }) => !target)) return (fact) => matchesUnder(ANY_CELL, fact);
  return (fact) => {
    const { cell, datapoint, concept } = fact.kind;
    const used = remembered(covers, `${cell}\0${datapoint}\0${concept}`, () =>
      [ANY_CELL, ...coversOf(fact.kind)].filter(({ id }) => byTarget.has(id)),
    );
    return used.flatMap((cover) => matchesUnder(cover, fact));
  };
}

const LOOSE_NAMES = new Map<string, string>();

/** A header or a key's name, however it is spelt. The same few recur in every row. */
function looseName(name: string): string {
  return remembered(LOOSE_NAMES, name, () => headerKey(localName(name)));
}

function groupByKeys<Row extends Addressed>(rows: readonly Row[], factKeys: readonly string[]): KeyGroup<Row>[] {
  const groups = new Map<string, KeyGroup<Row>>();
  const keyNames = new Map<string, string | undefined>();
  const keyOf = (header: string) =>
    remembered(keyNames, header, () => {
      const local = localName(header);
      return factKeys.find((name) => name === local) ?? factKeys.find((name) => looseName(name) === looseName(header));
    });
  for (const row of rows) {
    const headers = Object.keys(row.others);
    if (headers.some((header) => !keyOf(header) && DIMENSION_HEADER.test(header))) continue;
    const keyed = headers.filter(keyOf);
    const names = keyed.map((header) => keyOf(header) ?? '');
    const group = remembered(groups, names.join('\0'), () => ({ names, rows: new Map<string, Row[]>() }));
    addTo(group.rows, valuesKey(keyed.map((header) => row.others[header] ?? '')), row);
  }
  return [...groups.values()];
}

// People write `USD` for the member `eba_CU:USD`. Any other value is an identifier and is compared as it is.
function valuesKey(values: string[]): string {
  return values.map((value) => value.replace(/^eba_\w+:/, '')).join('\0');
}

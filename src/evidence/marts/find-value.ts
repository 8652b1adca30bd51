import { addTo, distinct, groupsOf, remembered } from '../../base/collections.js';
import { matchName, mayBeSameTable } from '../../base/names.js';
import type { Fact } from '../../format/fact.js';
import { factIndex, type Match } from '../fact-index.js';
import { rowConditionsOf } from '../mapping/apply-entry.js';
import type { AppliedEntry } from '../mapping/mapping.js';
import { keysIn, textsOf } from '../mapping/placeholders.js';
import { otherCurrency } from '../row-scope.js';
import type { ExportedMart } from './mart-export.js';
import type { MartValue } from './mart-values.js';

export interface MartQuery {
  table: string;
  column: string;
  fact: Fact;
  entry?: AppliedEntry;
  /** The mapping gives this column many cells, so a row that does not say which may be about another one. */
  byPattern?: boolean;
}

export type MartLookup =
  | { status: 'absent' }
  | { status: 'column_missing'; member: string; column: string }
  | { status: 'found'; row: MartValue; exact: boolean }
  | { status: 'ambiguous'; rows: MartValue[]; tables: string[] };

const ABSENT: MartLookup = { status: 'absent' };

// A table that is missing from the lineage has only the mapping's name, which may be the shorter of the two.
function tablesMeant(typed: string, tables: readonly string[]): string[] {
  const names = distinct(tables);
  const longer = matchName(typed, names, String);
  return longer.length > 0 ? longer : names.filter((name) => matchName(name, [typed], String).length > 0);
}

/** Without a cell or datapoint, fixed dimensions pass for keys, and only the mapping says which fact is meant. */
function hasOwnKeys({ kind }: Fact): boolean {
  return kind.cell !== null || kind.datapoint !== null;
}

/** A counterparty's key is the same in every column of its row, so only a fixed dimension can stand for the cell. */
function namesCell({ row, keys }: Match<MartValue>, fact: Fact): boolean {
  const isFixed = (name: string) => !hasOwnKeys(fact) || Object.hasOwn(fact.kind.dimensions, name);
  return row.target !== null || Object.keys(keys).some(isFixed);
}

/** Rows in the filed currency win, and then rows that give the fact's whole address. */
function choose(
  found: Match<MartValue>[],
  { fact, byPattern }: MartQuery,
  meant: (typed: string) => string[],
): MartLookup {
  const inFiledUnit = found.filter(({ row }) => !otherCurrency(row.currencies, fact.kind.unit));
  const matches = inFiledUnit.length > 0 ? inFiledUnit : found;
  const exact = matches.filter((match) => (match.exact || !hasOwnKeys(fact)) && (!byPattern || namesCell(match, fact)));
  const best = (exact.length > 0 ? exact : matches).map(({ row }) => row);
  const [row] = best;
  if (!row) return ABSENT;
  const tables = best.map(({ table }) => meant(table)).find((names) => names.length > 1);
  if (tables || best.some(({ value }) => value !== row.value))
    return { status: 'ambiguous', rows: best, tables: tables ?? [] };
  return { status: 'found', row, exact: exact.length > 0 };
}

/** The rows of one table by column. A name is looked for only among those with the same last part. */
function columnIndex(rows: readonly MartValue[]): (column: string) => MartValue[] {
  const lastPart = (name: string) =>
    name
      .trim()
      .toLowerCase()
      .replace(/^.*[./]/, '');
  const byColumn = groupsOf(rows, ({ column }) => column);
  const alike = new Map<string, string[]>();
  for (const name of byColumn.keys()) addTo(alike, lastPart(name), name);
  return (column) =>
    matchName(column, alike.get(lastPart(column)) ?? [], String).flatMap((name) => byColumn.get(name) ?? []);
}

/** The mapping's `where`, placeholders and `dimensions` account for some of a fact's keys, and the row for the rest. */
function withMappedKeys(match: Match<MartValue>, entry: AppliedEntry, fact: Fact): Match<MartValue> {
  if (match.exact) return match;
  const named = [...Object.keys({ ...match.keys, ...entry.dimensions }), ...textsOf(entry.written).flatMap(keysIn)];
  return { ...match, exact: Object.keys(fact.keys).every((name) => named.includes(name)) };
}

/**
 * Finds a fact's value at a cost that does not grow with the number of values. A mart's export wins over the list.
 * `martTables` are all the tables that will be asked about, so that a name which fits two of them is noticed.
 */
export function martValueFinder(
  { values, exports = [] }: { values: readonly MartValue[]; exports?: readonly ExportedMart[] },
  martTables: readonly string[] = [],
): (query: MartQuery) => MartLookup {
  const listed = [...groupsOf(values, ({ table }) => table)].map(([typed, rows]) => ({
    typed,
    rowsOf: columnIndex(rows),
  }));
  const known = new Set(martTables);
  const meanings = new Map<string, string[]>();

  function tableFinder(table: string, mappedName: string): (query: MartQuery) => MartLookup {
    const meant = (typed: string) =>
      known.has(table)
        ? remembered(meanings, typed, () => tablesMeant(typed, martTables))
        : tablesMeant(typed, [table, ...martTables]);
    // Under an alias, the lineage's name for the table is not the mapping's.
    const fits = (typed: string) =>
      meant(typed).includes(table) || (meant(typed).length === 0 && mayBeSameTable(typed, mappedName));
    const own = exports.filter((mart) => fits(mart.table));
    if (own.length > 0) return (query) => findInExports(own, query, meant);
    const tables = listed.filter(({ typed }) => fits(typed));
    const indexes = new Map<string, (fact: Fact) => Match<MartValue>[]>();
    return (query) => {
      const { column, fact } = query;
      const rowsAbout = remembered(indexes, column, () => factIndex(tables.flatMap(({ rowsOf }) => rowsOf(column))));
      return choose(rowsAbout(fact), query, meant);
    };
  }

  const finders = new Map<string, (query: MartQuery) => MartLookup>();
  return (query) => {
    const { table, entry } = query;
    const mappedName = entry?.table ?? table;
    return remembered(finders, `${table}\0${mappedName}`, () => tableFinder(table, mappedName))(query);
  };
}

function findInExports(exports: ExportedMart[], query: MartQuery, meant: (typed: string) => string[]): MartLookup {
  const { entry, fact } = query;
  const conditions = entry ? rowConditionsOf(entry, fact) : [];
  let matches: Match<MartValue>[] = [];
  for (const mart of exports) {
    const found = mart.valuesOf(entry?.column ?? query.column, conditions, fact);
    if ('lacks' in found) return { status: 'column_missing', member: mart.member, column: found.lacks };
    matches = matches.concat(entry ? found.map((match) => withMappedKeys(match, entry, fact)) : found);
  }
  return choose(matches, query, meant);
}

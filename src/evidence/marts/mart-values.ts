import { addTo, distinct, remembered } from '../../base/collections.js';
import { matchName } from '../../base/names.js';
import type { SourceFile } from '../../base/source-file.js';
import { readTable } from '../../base/tables/read-table.js';
import type { Fact } from '../../format/fact.js';
import { CELL_SPELLINGS, targetOf } from '../fact-address.js';
import { type Addressed, factIndex, type Match } from '../fact-index.js';
import { isOfOtherPeriod, REFERENCE_DATE_SPELLINGS } from '../other-period.js';

export interface MartValue extends Addressed {
  table: string;
  column: string;
  value: string | null;
  member: string;
  line: number;
}

export interface MartQuery {
  table: string;
  column: string;
  fact: Fact;
  /** The mapping gives this column many cells, so a row that does not say which may be about another one. */
  byPattern?: boolean;
}

export type MartLookup =
  | { status: 'absent' }
  | { status: 'found'; row: MartValue; exact: boolean }
  | { status: 'ambiguous'; rows: MartValue[]; tables: string[] };

export const MART_VALUES_LAYOUT = {
  columns: {
    table: ['source table', 'mart table', 'table name'],
    column: ['source column', 'mart column', 'column name'],
    value: ['mart value', 'amount'],
    cell: CELL_SPELLINGS,
    reference_date: REFERENCE_DATE_SPELLINGS,
  },
  required: ['table', 'column', 'value'],
} as const;
const ABSENT: MartLookup = { status: 'absent' };

/** Without a `referenceDate`, the rows of every period are read. */
export function readMartValues(file: SourceFile, referenceDate?: string): MartValue[] {
  const rows = readTable(file, MART_VALUES_LAYOUT).rows.filter((row) => !isOfOtherPeriod(row, referenceDate));
  return rows.map((row) => {
    const cell = row.text('cell');
    return {
      table: row.requiredText('table'),
      column: row.requiredText('column'),
      value: row.amount('value') ?? null,
      target: cell ? targetOf(row, cell) : null,
      others: row.others,
      member: file.member,
      line: row.line,
    };
  });
}

/** `martTables` are all the tables that will be asked about, so that a name which fits two of them is noticed. */
export function martValueFinder(
  values: readonly MartValue[],
  martTables: readonly string[] = [],
): (query: MartQuery) => MartLookup {
  if (values.length === 0) return () => ABSENT;
  const byTable = new Map<string, Map<string, MartValue[]>>();
  for (const row of values) {
    const columns = remembered(byTable, row.table, () => new Map<string, MartValue[]>());
    addTo(columns, row.column, row);
  }
  const finders = new Map<string, (query: MartQuery) => MartLookup>();

  const finderFor = (table: string, column: string) => {
    const meanings = new Map([...byTable.keys()].map((typed) => [typed, tablesMeant(typed, [table, ...martTables])]));
    const rows = [...byTable]
      .filter(([typed]) => meanings.get(typed)?.includes(table))
      .flatMap(([, columns]) => matchName(column, columns, ([name]) => name).flatMap(([, listed]) => listed));
    return rows.length > 0 ? columnFinder(rows, meanings) : () => ABSENT;
  };
  return (query) =>
    remembered(finders, `${query.table}\0${query.column}`, () => finderFor(query.table, query.column))(query);
}

// A table that is missing from the lineage has only the mapping's name, which may be the shorter of the two.
function tablesMeant(typed: string, tables: readonly string[]): string[] {
  const names = distinct(tables);
  const longer = matchName(typed, names, String);
  return longer.length > 0 ? longer : names.filter((name) => matchName(name, [typed], String).length > 0);
}

function columnFinder(rows: MartValue[], meanings: Map<string, string[]>): (query: MartQuery) => MartLookup {
  const rowsAbout = factIndex(rows);
  return ({ fact, byPattern }) => {
    const keysKnown = hasOwnKeys(fact);
    const matches = rowsAbout(fact);
    const exact = matches.filter((match) => (match.exact || !keysKnown) && (!byPattern || namesCell(match, fact)));
    const best = (exact.length > 0 ? exact : matches).map(({ row }) => row);
    const [row] = best;
    if (!row) return ABSENT;
    const tables = best.map(({ table }) => meanings.get(table) ?? []).find((names) => names.length > 1);
    if (tables || best.some(({ value }) => value !== row.value))
      return { status: 'ambiguous', rows: best, tables: tables ?? [] };
    return { status: 'found', row, exact: exact.length > 0 };
  };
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

import { distinct, remembered } from '../../base/collections.js';
import { EvidenceError } from '../../base/errors.js';
import { compareText } from '../../base/json.js';
import { matchName } from '../../base/names.js';
import { listed } from '../../base/wording.js';
import type { Impact, ImpactDataset } from '../../format/generated/types.js';
import { gap } from '../../format/notices.js';
import { folded, nearest } from '../nearest.js';

type Dataset = Pick<ImpactDataset, 'namespace' | 'table'>;
type Known = Dataset & { columns: Set<string> };
type SettledName = Pick<Impact, 'dataset' | 'candidates' | 'gaps'>;

/** What tells apart two tables of one name: `postgres://warehouse:5432/corep.raw.loans`. */
export function fullName({ namespace, table }: Dataset): string {
  return namespace === null ? table : `${namespace.replace(/\/$/, '')}/${table.replace(/^\//, '')}`;
}

/** Whether a typed name fits a table in any of the ways that names match. */
export function mayMean(typed: string, dataset: Dataset): boolean {
  return matchName(typed, [dataset.table, fullName(dataset)], String).length > 0;
}

function nearTables(typed: string, tables: readonly string[]): string[] {
  // A name that is too long holds a database that the lineage leaves out, or a column.
  const within = tables.filter((table) => `.${folded(typed)}.`.includes(`.${folded(table)}.`));
  const endingsOf = (table: string) => [
    table,
    ...[...table.matchAll(/[./]/g)].map(({ index }) => table.slice(index + 1)),
  ];
  return distinct([...within, ...nearest(typed, tables, endingsOf)]);
}

function unknown(subject: string, candidates: string[], hint: string): SettledName {
  const message = `${subject} is on no recorded path of the bundles searched. It may be misspelled, named otherwise in the lineage, or unused, so this does not show that no cell depends on it.`;
  const remedy = candidates.length > 0 ? `${hint}: ${listed(candidates, 20)}.` : 'Check the name with `lineage`.';
  return { dataset: null, candidates, gaps: [gap('NAME_NOT_ON_A_PATH', subject, message, remedy)] };
}

function ambiguous(typed: string, what: string, candidates: string[]): EvidenceError {
  const message = `"${typed}" fits several ${what}. Ask for each by its full name.`;
  return new EvidenceError('QUERY_AMBIGUOUS', message, { candidates: candidates.toSorted(compareText) });
}

/** The tables and columns that the bundles searched know. */
export class DatasetNames {
  private readonly known = new Map<string, Known>();

  add({ namespace, table }: Dataset, columns: readonly string[]): void {
    const known = remembered(this.known, fullName({ namespace, table }), () => ({
      namespace,
      table,
      columns: new Set<string>(),
    }));
    for (const column of columns) known.columns.add(column);
  }

  /** The names by which mappings mean a table where the lineage lacks it. One that fits another too does not count. */
  mappedAs(dataset: Dataset): string[] {
    if (dataset.namespace === null) return [dataset.table];
    const all = [...this.known.values()];
    const real = all.filter(({ namespace }) => namespace !== null);
    const meansIt = (name: string): boolean => {
      const [only, second] = matchName(name, real, ({ table }) => table);
      return only !== undefined && !second && fullName(only) === fullName(dataset);
    };
    return all.filter(({ namespace, table }) => namespace === null && meansIt(table)).map(({ table }) => table);
  }

  /** The one table, and column, that typed names mean. Throws QUERY_AMBIGUOUS where they fit several. */
  settle(typedTable: string, typedColumn: string | null): SettledName {
    const all = [...this.known.values()].sort((a, b) => compareText(fullName(a), fullName(b)));
    const real = all.filter(({ namespace }) => namespace !== null);
    const shortest = (one: Known): string =>
      all.some((other) => other !== one && other.table === one.table) ? fullName(one) : one.table;
    const tables = [
      matchName(typedTable, real, ({ table }) => table),
      matchName(typedTable, real, fullName),
      matchName(typedTable, all, ({ table }) => table),
    ].find((matches) => matches.length > 0);
    const [table] = tables ?? [];
    if (!tables || !table) {
      const names = distinct(all.map((one) => one.table));
      return unknown(typedTable, nearTables(typedTable, names), 'Near it');
    }
    if (tables.length > 1) throw ambiguous(typedTable, 'tables', tables.map(shortest));
    const others = real.filter((one) => one !== table && mayMean(typedTable, one)).map(shortest);
    if (typedColumn === null) return settled(table, null, others);

    const own = [...table.columns].sort(compareText);
    const declared = this.mappedAs(table).flatMap((name) => [...(this.known.get(name)?.columns ?? [])]);
    const inLineage = matchName(typedColumn, own, String);
    const columns = inLineage.length > 0 ? inLineage : matchName(typedColumn, new Set(declared), String);
    const [column] = columns;
    if (column === undefined) {
      const hint = `The columns of ${table.table} on a path are`;
      return unknown(`${table.table}.${typedColumn}`, distinct([...own, ...declared]), hint);
    }
    if (columns.length > 1) throw ambiguous(typedColumn, `columns of ${table.table}`, columns);
    const spellings = own.filter((name) => name !== column && matchName(typedColumn, [name], String).length > 0);
    return settled(table, column, [...others, ...spellings]);
  }
}

/** A closer match wins, yet the looser ones may be the same feed before it was renamed. */
function settled({ namespace, table }: Dataset, column: string | null, candidates: string[]): SettledName {
  const message = `The name also fits ${listed(candidates, 20)}, less closely. What depends on those is not listed.`;
  const gaps = [gap('OTHER_NAMES_FIT', table, message, 'If they are the same data, ask for each as well.')];
  return { dataset: { namespace, table, column }, candidates, gaps: candidates.length > 0 ? gaps : [] };
}

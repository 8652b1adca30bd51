import { distinct, remembered } from '../../base/collections.js';
import { EvidenceError } from '../../base/errors.js';
import { compareText } from '../../base/json.js';
import { matchName } from '../../base/names.js';
import { listed } from '../../base/wording.js';
import type { Impact, ImpactDataset } from '../../format/generated/types.js';
import { gap } from '../../format/notices.js';
import { folded, nearest } from '../nearest.js';
import { datedFeedOf, fitsFeed, isPattern } from './feeds.js';

type Dataset = Pick<ImpactDataset, 'namespace' | 'table'>;
type Known = Dataset & { columns: Set<string> };

interface SettledName extends Pick<Impact, 'dataset' | 'candidates' | 'gaps'> {
  /** The dataset itself, or each file of a feed. */
  meant: ImpactDataset[];
}

/** What tells apart two tables of one name: `postgres://warehouse:5432/corep.raw.loans`. */
export function fullName({ namespace, table }: Dataset): string {
  return namespace === null ? table : `${namespace.replace(/\/$/, '')}/${table.replace(/^\//, '')}`;
}

/** Whether a typed name fits a table in any of the ways that names match. */
export function mayMean(typed: string, dataset: Dataset): boolean {
  const names = [dataset.table, fullName(dataset)];
  return isPattern(typed) ? names.some((name) => fitsFeed(typed, name)) : matchName(typed, names, String).length > 0;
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
  return { dataset: null, meant: [], candidates, gaps: [gap('NAME_NOT_ON_A_PATH', subject, message, remedy)] };
}

function ambiguous(typed: string, what: string, candidates: string[], advice = ''): EvidenceError {
  const message = `"${typed}" fits several ${what}. Ask for each by its full name.${advice}`;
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

  /** The one table or feed, and column, that typed names mean. Throws QUERY_AMBIGUOUS where they fit several. */
  settle(typedTable: string, typedColumn: string | null): SettledName {
    const all = [...this.known.values()].sort((a, b) => compareText(fullName(a), fullName(b)));
    const real = all.filter(({ namespace }) => namespace !== null);
    const shortest = (one: Known): string =>
      all.some((other) => other !== one && other.table === one.table) ? fullName(one) : one.table;
    const tables = tablesMeant(typedTable, all);
    const [first] = tables;
    if (!first) return unknown(typedTable, nearTables(typedTable, distinct(all.map((one) => one.table))), 'Near it');
    const name = tables.length === 1 ? first : feedOf(typedTable, tables);
    if (!name) throw ambiguous(typedTable, 'tables', tables.map(shortest), AS_ONE);
    const others = real.filter((one) => !tables.includes(one) && mayMean(typedTable, one)).map(shortest);
    if (typedColumn === null) return settled(name, tables.map(datasetOf(null)), others);

    const matches = tables.map((table) => ({ table, ...this.columnsMeant(table, typedColumn) }));
    const meant = matches.flatMap(({ table, columns }) => {
      if (columns.length > 1) throw ambiguous(typedColumn, `columns of ${table.table}`, columns);
      return columns.map((column) => datasetOf(column)(table));
    });
    if (meant.length > 0) return settled(name, meant, distinct([...others, ...matches.flatMap((one) => one.looser)]));
    const hint = `The columns of ${name.table} on a path are`;
    return unknown(`${name.table}.${typedColumn}`, distinct(matches.flatMap((one) => one.all)), hint);
  }

  private columnsMeant(table: Known, typed: string): Record<'columns' | 'looser' | 'all', string[]> {
    const own = [...table.columns].sort(compareText);
    const declared = this.mappedAs(table).flatMap((name) => [...(this.known.get(name)?.columns ?? [])]);
    const inLineage = matchName(typed, own, String);
    const columns = inLineage.length > 0 ? inLineage : matchName(typed, new Set(declared), String);
    const looser = own.filter((name) => !columns.includes(name) && matchName(typed, [name], String).length > 0);
    return { columns, looser, all: [...own, ...declared] };
  }
}

const AS_ONE = ' To take them as one feed, write * for the part that differs.';

const datasetOf =
  (column: string | null) =>
  ({ namespace, table }: Dataset): ImpactDataset => ({ namespace, table, column });

function tablesMeant(typed: string, all: readonly Known[]): Known[] {
  if (isPattern(typed)) return all.filter((one) => mayMean(typed, one));
  const real = all.filter(({ namespace }) => namespace !== null);
  const ways = [
    matchName(typed, real, ({ table }) => table),
    matchName(typed, real, fullName),
    matchName(typed, all, ({ table }) => table),
  ];
  return ways.find((matches) => matches.length > 0) ?? [];
}

/** The common name of several tables that are one feed: a pattern says so, or they differ only in dated folders. */
function feedOf(typed: string, tables: readonly Dataset[]): Dataset | undefined {
  const [namespace = null, ...more] = distinct(tables.flatMap((one) => one.namespace ?? []));
  if (isPattern(typed)) return { namespace: more.length > 0 ? '*' : namespace, table: typed };
  const table = more.length === 0 && datedFeedOf(tables.map((one) => one.table));
  return table ? { namespace, table } : undefined;
}

/** A closer match wins, yet the looser ones may be the same feed before it was renamed. */
function settled({ namespace, table }: Dataset, meant: ImpactDataset[], candidates: string[]): SettledName {
  const message = `The name also fits ${listed(candidates, 20)}, less closely. What depends on those is not listed.`;
  const gaps = [gap('OTHER_NAMES_FIT', table, message, 'If they are the same data, ask for each as well.')];
  const feed = meant.some((one) => one.table !== table || one.namespace !== namespace) && { feed: meant.map(fullName) };
  const dataset = { namespace, table, column: meant[0]?.column ?? null, ...feed };
  return { dataset, meant, candidates, gaps: candidates.length > 0 ? gaps : [] };
}

import { distinct, remembered } from '../../base/collections.js';
import { matchName } from '../../base/names.js';
import { nameOf } from '../../format/address.js';
import type {
  DirectoryCell,
  ImpactBundle,
  ImpactCell,
  ImpactDataset,
  Role,
  TableDependency,
} from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { strongerRole } from '../../format/roles.js';
import type { StoredAnswers } from '../../format/stored-answers.js';
import { type DatasetNames, fullName, mayMean } from './dataset-names.js';

/** What is kept of one bundle until every bundle has been seen, and so the name can be settled. */
export interface Dependents {
  /** The cells whose path holds a table that the name may mean. */
  cells: { cell: string; label: string | null; tables: TableDependency[] }[];
  undetermined: string[];
  /** The full name of every table on a path. */
  tables: Set<string>;
}

/** Reads a bundle's two indexes and nothing else. Every table on a path is added to `names`. */
export async function readDependents(answers: StoredAnswers, typed: string, names: DatasetNames): Promise<Dependents> {
  const { traces } = await answers.document(MEMBERS.dependencies, 'dependencies');
  const { cells } = await answers.document(MEMBERS.cells, 'cell-directory');
  const fitting = new Map<number, TableDependency[]>();
  // Traces share most of their tables, so each is looked at once.
  const verdicts = new Map<TableDependency, boolean>();
  function mayBeMeant(one: TableDependency): boolean {
    const columns = one.columns.map(({ name }) => name);
    names.add(one, columns);
    return one.namespace === null || mayMean(typed, one);
  }
  for (const { id, table, column, tables } of traces) {
    // Where the lineage lacks the mart, the mapping still says that the cell comes from it.
    const path: TableDependency[] =
      tables.length === 0 && table !== null && column !== null
        ? [{ namespace: null, table, columns: [{ name: column, role: 'value' }], columns_known: true, role: 'value' }]
        : tables;
    const meant = path.filter((one) => remembered(verdicts, one, () => mayBeMeant(one)));
    fitting.set(id, meant);
  }
  const tablesOf = ({ trace }: DirectoryCell): TableDependency[] => {
    const tables = fitting.get(trace);
    if (!tables) throw answers.unreadable(`${MEMBERS.dependencies} lacks the trace ${trace}`);
    return tables;
  };
  return {
    tables: new Set([...verdicts.keys()].map(fullName)),
    cells: cells
      .map((cell) => ({ cell: nameOf(cell), label: cell.label, tables: tablesOf(cell) }))
      .filter(({ tables }) => tables.length > 0),
    undetermined: distinct(cells.filter(({ lineage_status }) => lineage_status !== 'traced').map(nameOf)),
  };
}

interface Usage {
  role: Role;
  possible?: boolean;
}

/** A table or column that was asked about, and the names by which mappings mean its table. */
export interface Meant {
  dataset: ImpactDataset;
  mappedAs: readonly string[];
}

function usagesIn(table: TableDependency, { dataset, mappedAs }: Meant): Usage[] {
  const isMapped = table.namespace === null;
  if (isMapped ? !mappedAs.includes(table.table) : fullName(table) !== fullName(dataset)) return [];
  const { column } = dataset;
  if (column === null) return [table];
  // A mapping's names were typed by a person, so they match as typed names do.
  const fits = (name: string): boolean => (isMapped ? matchName(name, [column], String).length > 0 : name === column);
  return table.columns.filter(({ name }) => fits(name));
}

/** Each cell that depends on the dataset or may, once, with the strongest role that the dataset has in it. */
export function cellsDependingOn(
  meant: readonly Meant[],
  { cells, undetermined }: Dependents,
): Pick<ImpactBundle, 'cells' | 'possible' | 'undetermined'> {
  const certain = new Map<string, ImpactCell>();
  const doubtful = new Map<string, ImpactCell>();
  const usages = new Map<TableDependency, Usage[]>();
  const usagesOf = (table: TableDependency) =>
    remembered(usages, table, () => meant.flatMap((one) => usagesIn(table, one)));
  for (const { cell, label, tables } of cells) {
    for (const { role, possible } of tables.flatMap(usagesOf)) {
      const found = possible ? doubtful : certain;
      found.set(cell, { cell, label, role: strongerRole(found.get(cell)?.role, role) });
    }
  }
  const possible = [...doubtful.values()].filter(({ cell }) => !certain.has(cell));
  return {
    cells: [...certain.values()],
    possible,
    undetermined: distinct([...undetermined, ...possible.map(({ cell }) => cell)]),
  };
}

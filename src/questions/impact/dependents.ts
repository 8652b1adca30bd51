import { distinct } from '../../base/collections.js';
import { matchName } from '../../base/names.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';
import type {
  ImpactBundle,
  ImpactCell,
  ImpactDataset,
  ImpactIndex,
  IndexedCell,
  IndexedTable,
} from '../../format/generated/types.js';
import { holdsTrace, ImpactIndexer, type Use } from '../../format/impact-index.js';
import { MEMBERS } from '../../format/members.js';
import { strongerRole } from '../../format/roles.js';
import { StoredAnswers } from '../../format/stored-answers.js';
import { type DatasetNames, fullName, mayMean } from './dataset-names.js';

type UsedTable = Omit<IndexedTable, 'uses'> & { uses: Use[] };

/** What is kept of one bundle until every bundle has been seen, and so the name can be settled. */
export interface Dependents {
  /** The tables that the name may mean. */
  fitting: UsedTable[];
  /** The cells whose path holds one of those. */
  cells: IndexedCell[];
  undetermined: string[];
  /** The full name of every table on a path. */
  tables: Set<string>;
}

/** Format 1 stores no impact index, so it is made from the two indexes that every bundle has. */
async function impactIndexOf(bundle: OpenBundle, answers: StoredAnswers): Promise<ImpactIndex> {
  if (bundle.members.includes(MEMBERS.impact)) return answers.document(MEMBERS.impact, 'impact-index');
  const { traces } = await answers.document(MEMBERS.dependencies, 'dependencies');
  const { cells } = await answers.document(MEMBERS.cells, 'cell-directory');
  const ids = new Set(traces.map(({ id }) => id));
  const stray = cells.find(({ trace }) => !ids.has(trace));
  if (stray) throw answers.unreadable(`${MEMBERS.dependencies} lacks the trace ${stray.trace}`);
  const indexer = new ImpactIndexer();
  for (const trace of traces.toSorted((a, b) => a.id - b.id)) indexer.add(trace);
  return indexer.index(cells);
}

/** Reads a bundle's index and nothing else. Every table on a path is added to `names`. */
export async function readDependents(bundle: OpenBundle, typed: string, names: DatasetNames): Promise<Dependents> {
  const answers = new StoredAnswers(bundle);
  const { cells, tables, trace_sets } = await impactIndexOf(bundle, answers);
  for (const table of tables) {
    const columns = table.uses.map(([column]) => column).filter((column) => column !== null);
    names.add(table, columns);
  }
  function withTraces(table: IndexedTable): UsedTable {
    const uses = table.uses.map(([column, role, possible, position]) => {
      const traces = trace_sets[position];
      if (!traces) throw answers.unreadable(`${MEMBERS.impact} lacks the set of traces ${position}`);
      return { column, role, possible, traces };
    });
    return { ...table, uses };
  }
  const fitting = tables.filter((table) => table.namespace === null || mayMean(typed, table)).map(withTraces);
  const whole = fitting.flatMap(({ uses }) => uses.filter(({ column }) => column === null));
  return {
    fitting,
    cells: cells.filter(([, , trace]) => whole.some(({ traces }) => holdsTrace(traces, trace))),
    undetermined: distinct(cells.filter(([, , , status]) => status !== 'traced').map(([name]) => name)),
    tables: new Set(tables.map(fullName)),
  };
}

/** A table or column that was asked about, and the names by which mappings mean its table. */
export interface Meant {
  dataset: ImpactDataset;
  mappedAs: readonly string[];
}

function usesIn(table: UsedTable, { dataset, mappedAs }: Meant): Use[] {
  const isMapped = table.namespace === null;
  if (isMapped ? !mappedAs.includes(table.table) : fullName(table) !== fullName(dataset)) return [];
  const asked = dataset.column;
  // A mapping's names were typed by a person, so they match as typed names do.
  const fits = (column: string | null): boolean =>
    isMapped && column !== null && asked !== null ? matchName(column, [asked], String).length > 0 : column === asked;
  return table.uses.filter(({ column }) => fits(column));
}

/** Each cell that depends on the dataset or may, once, with the strongest role that the dataset has in it. */
export function cellsDependingOn(
  meant: readonly Meant[],
  { fitting, cells, undetermined }: Dependents,
): Pick<ImpactBundle, 'cells' | 'possible' | 'undetermined'> {
  const certain = new Map<string, ImpactCell>();
  const doubtful = new Map<string, ImpactCell>();
  const uses = fitting.flatMap((table) => meant.flatMap((one) => usesIn(table, one)));
  for (const [cell, label, trace] of cells) {
    for (const { role, possible, traces } of uses) {
      if (!holdsTrace(traces, trace)) continue;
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

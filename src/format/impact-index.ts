import { firstWhere, remembered } from '../base/collections.js';
import { nameOf } from './address.js';
import type {
  DirectoryCell,
  ImpactIndex,
  IndexedUse,
  Role,
  TableDependency,
  TraceDependencies,
} from './generated/types.js';

/** Trace ids in rising order, as the first and the last of each range. */
type TraceSet = number[];

/** The traces in which a table or column has one role. */
export interface Use {
  /** Null for the table as a whole. */
  column: string | null;
  role: Role;
  possible: boolean;
  traces: TraceSet;
}

type UsedTable = Pick<TableDependency, 'namespace' | 'table'> & { uses: Map<string, Use> };

export function holdsTrace(set: TraceSet, id: number): boolean {
  const next = firstWhere(set.length, (at) => (set[at] ?? id) >= id);
  // Odd positions end a range.
  return next % 2 === 1 || set[next] === id;
}

function addTrace(set: TraceSet, id: number): void {
  if (set.at(-1) === id - 1) set[set.length - 1] = id;
  else if (set.at(-1) !== id) set.push(id, id);
}

/** Where the lineage lacks the mart, the mapping still says that the cell comes from it. */
function pathOf({ table, column, tables }: TraceDependencies): TableDependency[] {
  if (tables.length > 0 || table === null || column === null) return tables;
  return [{ namespace: null, table, columns: [{ name: column, role: 'value' }], columns_known: true, role: 'value' }];
}

/** Turns what each trace depends on into the traces that depend on each table and column. */
export class ImpactIndexer {
  private readonly tables = new Map<string, UsedTable>();
  // Traces share most of their tables, so each is looked up once.
  private readonly usesByTable = new WeakMap<TableDependency, Use[]>();

  /** Traces must come in the order of their ids. */
  add(trace: TraceDependencies): void {
    for (const table of pathOf(trace))
      for (const { traces } of remembered(this.usesByTable, table, () => this.usesOf(table)))
        addTrace(traces, trace.id);
  }

  index(cells: readonly DirectoryCell[]): ImpactIndex {
    const sets: TraceSet[] = [];
    const positions = new Map<string, number>();
    const stored = ({ column, role, possible, traces }: Use): IndexedUse => {
      const position = remembered(positions, traces.join(), () => sets.push(traces) - 1);
      return [column, role, possible, position];
    };
    return {
      cells: cells.map((cell) => [nameOf(cell), cell.label, cell.trace, cell.lineage_status]),
      tables: [...this.tables.values()].map((table) => ({ ...table, uses: [...table.uses.values()].map(stored) })),
      trace_sets: sets,
    };
  }

  private usesOf(dependency: TableDependency): Use[] {
    const { namespace, table, columns } = dependency;
    const fresh = (): UsedTable => ({ namespace, table, uses: new Map() });
    const { uses } = remembered(this.tables, `${namespace}\0${table}`, fresh);
    return [{ ...dependency, name: null }, ...columns].map(({ name: column, role, possible = false }) =>
      remembered(uses, JSON.stringify([column, role, possible]), () => ({ column, role, possible, traces: [] })),
    );
  }
}

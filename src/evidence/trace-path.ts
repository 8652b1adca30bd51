import type { Role } from '../format/generated/types.js';

/** A dataset as its OpenLineage events name it. */
export interface DatasetName {
  namespace: string;
  table: string;
}

export function datasetKey(dataset: DatasetName): string {
  return `${dataset.namespace}\0${dataset.table}`;
}

/** One version of a dataset that fed the filing. Times are instants as `toInstant` gives them. */
export interface PinnedTable extends DatasetName {
  /** A file or object rather than a database table. */
  isFile: boolean;
  /** Its run defined it as a view. */
  isView: boolean;
  /** The run that wrote this version; null for an origin, or where the run is lost. */
  producer: { runId: string; startedAt: string; endedAt: string; rowCount: number | null } | null;
  /** When the first run on the way to the filing began to read it. */
  readAt: string;
  /** When the next run that wrote the dataset began, if one is recorded. */
  replacedAt: string | null;
  /** What its producer read. */
  upstream: DatasetName[];
}

/** Everything that fed the filing. */
export interface LineageScope {
  /** The run that wrote the filing, if it is known. */
  filingRun: { runId: string; startedAt: string; endedAt: string } | null;
  tables: PinnedTable[];
}

export interface PathTable extends PinnedTable {
  /** The columns that the mart column depends on, each with its role in the mart column. */
  columns: { name: string; role: Role; possible?: true }[];
  /** False where a table-level hop reaches the table: any of its columns may be on the path. */
  columnsKnown: boolean;
  /** The strongest role of anything in the table, its rows as such included. */
  role: Role;
  /** The evidence cannot tell whether any of its rows reach the fact. */
  possible?: true;
}

/** What one mart column depends on: the mart first, then upstream. Empty where the mart is not in the lineage. */
export interface TracePath {
  /** The mart table's name as the events give it, else as the mapping does. */
  martTable: string;
  martColumn: string;
  tables: PathTable[];
  /** False where the trace stops short of its origins, so that more tables may lie on the path. */
  complete: boolean;
  /** The path of another column of the mart, which is the same but for that column. */
  sibling?: TracePath;
}

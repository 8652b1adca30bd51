import type { Cell } from '../../format/cell.js';
import type { DeclaredAlias, DeclaredHop, Keys, ReportTie } from '../../format/generated/types.js';
import type { RowCondition } from './row-conditions.js';

export interface MappingEntry {
  /** What the entry names, for messages. */
  subject: string;
  cell: Cell | null;
  /** Whether the cell has a `*`, or is only a table. A pattern without a cell fits every fact. */
  isPattern: boolean;
  datapoint: string | null;
  concept: string | null;
  /** By the dimension's local name. */
  dimensions: Keys;
  /** The table, the column and the values of `where` may hold placeholders such as `{row}`. */
  table: string;
  column: string;
  /** By column of a long mart: its value in the fact's row. */
  where: Keys;
  scale: string;
  label: string | null;
  term: string | null;
  unit: string | null;
  decimals: string | null;
}

/** An entry with the placeholders of its table and column filled in for some facts. */
export interface AppliedEntry extends MappingEntry {
  written: MappingEntry;
  /** The part of `where` that is the same for all those facts. */
  conditions: RowCondition[];
  /** The columns of `where` whose value differs between them, such as a counterparty's code. */
  openColumns: string[];
}

export interface Mapping {
  entries: MappingEntry[];
  origins: string[];
  hops: DeclaredHop[];
  aliases: DeclaredAlias[];
  ties: ReportTie[];
  layers: string[] | undefined;
}

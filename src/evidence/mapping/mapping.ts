import type { Cell } from '../../format/cell.js';
import type { DeclaredHop, Keys, ReportTie } from '../../format/generated/types.js';

export interface MappingEntry {
  /** What the entry names, for messages. */
  subject: string;
  cell: Cell | null;
  /** Whether the cell has a `*`, or is only a table. */
  isPattern: boolean;
  datapoint: string | null;
  concept: string | null;
  /** By the dimension's local name. */
  dimensions: Keys;
  table: string;
  column: string;
  scale: string;
  label: string | null;
  term: string | null;
  unit: string | null;
  decimals: string | null;
}

export interface Mapping {
  entries: MappingEntry[];
  origins: string[];
  hops: DeclaredHop[];
  ties: ReportTie[];
  layers: string[] | undefined;
}

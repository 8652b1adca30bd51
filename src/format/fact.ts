import type { Keys } from './generated/types.js';

/** What a fact is, apart from its keys and value. The facts of one open column share one. */
export interface FactKind {
  /** `C 01.00 r0020 c0010`; null without a taxonomy, or where the taxonomy has no such cell. */
  cell: string | null;
  /** `dp33411` */
  datapoint: string | null;
  /** `eba_met:qABJ` */
  concept: string | null;
  /** The fixed dimensions, by local name. Without a cell nothing says which are fixed, so all are keys. */
  dimensions: Keys;
  /** `EUR`, `pure`; null for text, or where only the taxonomy could say. */
  unit: string | null;
  /** Accuracy, never scale: an integer or `INF`. */
  decimals: string | null;
}

export interface Fact {
  kind: FactKind;
  keys: Keys;
  /** As filed; null for a nil fact. */
  value: string | null;
}

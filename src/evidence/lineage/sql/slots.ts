import type { Step } from './steps.js';

export interface Field {
  /** Null for an expression without an alias, whose name is the database's choice. */
  name: string | null;
  step: Step;
  /** The name comes from a schema, which may spell it in another case than the database. */
  fromSchema?: boolean;
  /** The expression as written, from which databases make up a missing name. */
  text?: string;
}

/** Any number of columns whose names are not known. Nothing after it has a known position. */
export interface Rest {
  /** The tables whose schemas would name them. */
  of: readonly string[];
  /** Names, in lower case, that are certainly not among them. */
  hides: readonly string[];
  find(name: string): Step;
  /** All of them at once, as DISTINCT compares them. */
  all: Step;
}

export type Slot = Field | Rest;

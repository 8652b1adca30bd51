import type { CellDirectory, TraceReference } from '../../format/generated/types.js';
import type { FiledKind } from './filed-tables.js';

/** A payload whose answers are written, with what the build knows of them and would be slow to read again. */
export interface Built {
  payload: { files: readonly { path: string }[]; pathOf(member: string): string };
  directory: CellDirectory;
  kinds: readonly FiledKind[];
  traces: readonly TraceReference[];
  /** The addresses of the cells that the mapping names one by one. */
  named: readonly string[];
  /** The parts in which a fact has a finding of its own. */
  partsWithFindings: ReadonlySet<string>;
}

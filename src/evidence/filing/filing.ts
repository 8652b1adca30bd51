import { EvidenceError } from '../../base/errors.js';
import type { Series } from '../../format/bundle-info.js';
import type { FactKind } from '../../format/fact.js';
import type { Keys, TaxonomyExtract } from '../../format/generated/types.js';
import { type Finding, finding, type Remarks } from '../../format/notices.js';

export type FilingFormat = 'xbrl-csv' | 'xbrl-xml';

/** One way for a fact to appear. The reader hands out the same object for all facts that share it. */
export interface Placement {
  kind: FactKind;
  /** Every cell that the same filed fact falls in. */
  cells: string[];
  /** The file inside the filing, or the filing's own name. */
  file: string;
}

export interface FactSink {
  /** Called once per cell that a fact falls in. The names in `keys` are sorted. */
  add(placement: Placement, keys: Keys, value: string | null, line: number): void;
  /** Forget all facts so far, because the reader starts again. */
  restart(): void;
}

export interface FilingContent extends Remarks {
  /** Every entity and reference date that the filing reports on. One of each, in a proper filing. */
  entities: string[];
  dates: string[];
  /** Whether each template is declared as filed, by its indicator such as `C_01.00`. */
  indicators: Map<string, boolean>;
  /** As filed, duplicates too. */
  facts: number;
}

export interface Filing {
  name: string;
  format: FilingFormat;
  entryPoint: string | null;
  /** The CSV files that hold facts, in lower case; null for XML, where any table may be in use. */
  tableFiles: string[] | null;
  /** `stated` is what the request says of the series. Facts about another entity or date get it as a key. */
  read(taxonomy: TaxonomyExtract | null, stated: Partial<Series>, sink: FactSink): Promise<FilingContent>;
  close(): void;
}

/** Anything but a plain yes is a no, so that a garbled filing indicator never declares a template. */
export function isTrue(text: string): boolean {
  return /^(true|1)$/i.test(text.trim());
}

const REMEDY = 'Supply the file exactly as it was sent to the supervisor.';

export function unreadable(place: string, problem: string, cause?: unknown): EvidenceError {
  return new EvidenceError('FILING_UNREADABLE', `${place}: ${problem.replace(/\.$/, '')}. ${REMEDY}`, { cause });
}

export function templateNotDeclared(template: string, message: string): Finding {
  const remedy = 'Correct the filing indicators; a supervisor may reject the file or ignore those facts.';
  return finding('TEMPLATE_NOT_DECLARED', template, message, remedy);
}

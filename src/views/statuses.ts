import { capitalised, unknownText } from '../base/wording.js';
import type { BundleKind } from '../format/bundle-info.js';
import type { ApprovalEntry, Check, EvidenceState, LineageStatus, MartSource } from '../format/generated/types.js';

/** Only evidence that was read and is favourable is `good`. What is absent is `none` or `warn`. */
export type Tone = 'good' | 'warn' | 'bad' | 'none';

export interface Status {
  text: string;
  tone: Tone;
}

export const status = (tone: Tone, text: string): Status => ({ text, tone });

/** The status that a table has for a stored code. A code that the table lacks is never good. */
export function statusFor(table: Readonly<Record<string, Status>>, code: string): Status {
  return (Object.hasOwn(table, code) && table[code]) || status('warn', capitalised(unknownText(code)));
}

const LINEAGE: Record<LineageStatus, Status> = {
  traced: status('good', 'Traced'),
  partial: status('warn', 'Partly traced'),
  none: status('warn', 'No lineage'),
};
export const lineageStatus = (code: LineageStatus): Status => statusFor(LINEAGE, code);
export const NOT_MAPPED = status('warn', 'Not mapped');

export const VERDICTS = {
  passed: status('good', 'Passed'),
  failed: status('bad', 'Failed'),
  errored: status('bad', 'Errored'),
  warned: status('warn', 'Warned'),
  inconclusive: status('warn', 'Inconclusive'),
  skipped: status('none', 'Skipped'),
  not_executed: status('none', 'Not executed'),
  not_supplied: status('none', 'Not supplied'),
};

export const COVERS: Record<ApprovalEntry['covers'], Status> = {
  this_filing: status('good', 'This filing'),
  other_bytes: status('bad', 'Another file'),
  not_stated: status('none', 'No file named'),
};

// To be supplied is not to have passed, so no state is green.
const EVIDENCE_STATES: Record<EvidenceState['state'], Status> = {
  supplied: status('none', 'Supplied'),
  partly_supplied: status('warn', 'Partly supplied'),
  unavailable: status('warn', 'Unavailable'),
  not_supplied: status('none', 'Not supplied'),
};

export function evidenceState({ state, required }: EvidenceState): Status {
  const found = statusFor(EVIDENCE_STATES, state);
  return required && state === 'not_supplied' ? status('warn', found.text) : found;
}

export const RECONCILIATION: Record<MartSource['reconciliation'], Status> = {
  exact: status('good', 'Exact'),
  within_precision: status('good', 'Within precision'),
  mismatch: status('bad', 'Mismatch'),
  not_comparable: status('none', 'Not compared'),
};

export function reconciliationOf(mart: MartSource | null): Status {
  return statusFor(RECONCILIATION, mart?.reconciliation ?? 'not_comparable');
}

export function checkStatus(check: Check): Status {
  return check.examined_nothing ? status('none', 'Examined nothing') : statusFor(VERDICTS, check.outcome);
}

/** A supplement is never called superseded: it keeps an earlier time, yet its file may have been sent again since. */
export function standingOf(current: boolean, kind: BundleKind): string {
  if (current) return 'current';
  return kind === 'supplement' ? 'not current' : 'superseded';
}

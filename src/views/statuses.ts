import type { BundleKind } from '../format/bundle-info.js';
import type { ApprovalEntry, Check, LineageStatus, MartSource } from '../format/generated/types.js';

/** Only evidence that was read and is favourable is `good`. What is absent is `none` or `warn`. */
export type Tone = 'good' | 'warn' | 'bad' | 'none';

export interface Status {
  text: string;
  tone: Tone;
}

export const status = (tone: Tone, text: string): Status => ({ text, tone });

export const LINEAGE: Record<LineageStatus, Status> = {
  traced: status('good', 'Traced'),
  partial: status('warn', 'Partly traced'),
  none: status('warn', 'No lineage'),
};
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

export const ADJUSTMENTS = {
  listed: 'Listed in the register',
  none_listed: 'None listed in the register',
  undetermined: 'Not known: the register has rows that could not be tied to a fact',
  declared_none: 'Declared none',
  not_supplied: 'Not supplied: neither listed nor declared none',
  unreadable: 'The register could not be read',
};

const RECONCILIATION: Record<MartSource['reconciliation'], Status> = {
  exact: status('good', 'Exact'),
  within_precision: status('good', 'Within precision'),
  mismatch: status('bad', 'Mismatch'),
  not_comparable: status('none', 'Not compared'),
};

export function reconciliationOf(mart: MartSource | null): Status {
  return RECONCILIATION[mart?.reconciliation ?? 'not_comparable'];
}

export function outcomeOfCheck(check: Check): Status {
  return check.examined_nothing ? status('none', 'Examined nothing') : VERDICTS[check.outcome];
}

/** A supplement is never called superseded: it keeps an earlier time, yet its file may have been sent again since. */
export function standingOf(current: boolean, kind: BundleKind): string {
  if (current) return 'current';
  return kind === 'supplement' ? 'not current' : 'superseded';
}

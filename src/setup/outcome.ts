import { EvidenceError } from '../model/errors.js';

export type CheckName =
  | 'marquez'
  | 'openmetadata'
  | 'signing_key'
  | 'trust'
  | 'timestamp_authority'
  | 'timestamp_roots'
  | 'archive_list'
  | 'archive_write'
  | 'archive_read'
  | 'archive_conditional_write'
  | 'archive_versioning'
  | 'archive_lock'
  | 'archive_retention'
  | 'archive_probe_locked';

export interface Outcome {
  status: 'passed' | 'failed' | 'not_configured' | 'not_tested';
  message: string;
  /** Null only where a check passed and there is nothing to do. */
  remedy: string | null;
}

export type Outcomes<Name extends CheckName> = Record<Name, Outcome>;

const outcome =
  (status: Outcome['status']) =>
  (message: string, remedy: string): Outcome => ({ status, message, remedy });

export const failed = outcome('failed');
export const notConfigured = outcome('not_configured');
export const notTested = outcome('not_tested');

export function passed(message: string, remedy: string | null = null): Outcome {
  return { status: 'passed', message, remedy };
}

/** One broken part must not hide the state of the others, so a known failure becomes an outcome. */
export async function unlessFailing<T>(test: () => Promise<T>, instead: (error: EvidenceError) => T): Promise<T> {
  try {
    return await test();
  } catch (error) {
    if (error instanceof EvidenceError) return instead(error);
    throw error;
  }
}

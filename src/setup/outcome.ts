import { EvidenceError } from '../base/errors.js';
import type { DoctorCheck, DoctorCheckName } from '../format/generated/types.js';

export type Outcome = Omit<DoctorCheck, 'check'>;
export type Outcomes<Name extends DoctorCheckName> = Record<Name, Outcome>;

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

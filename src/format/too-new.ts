import { EvidenceError } from '../base/errors.js';

export const UPGRADE = 'Install a newer corep-evidence.';

/** The error for something that a later release wrote and this one cannot use. It is no sign of damage. */
export function tooNew(reason: string): EvidenceError {
  return new EvidenceError('FORMAT_TOO_NEW', `${reason} ${UPGRADE}`);
}

export function isTooNew(error: unknown): error is EvidenceError {
  return error instanceof EvidenceError && error.code === 'FORMAT_TOO_NEW';
}

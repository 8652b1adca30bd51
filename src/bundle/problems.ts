import { EvidenceError } from '../base/errors.js';
import { type Finding, problem } from '../format/notices.js';

/** Something wrong with a seal or an archive. It has the form of a finding. */
export type Problem = Finding;

export const FETCH_AGAIN = 'Do not rely on this copy. Fetch the bundle from the archive again.';

export const fileChanged = (path: string, reason = 'Its SHA-256 is not the one that was sealed.'): Problem =>
  problem('FILE_CHANGED', path, `${path} was changed. ${reason}`, FETCH_AGAIN);

export const fileMissing = (path: string): Problem =>
  problem('FILE_MISSING', path, `${path} is missing from the bundle.`, FETCH_AGAIN);

export const fileAdded = (path: string): Problem =>
  problem('FILE_ADDED', path, `${path} was added: no manifest lists it.`, FETCH_AGAIN);

export const fileDoubled = (path: string, count: number): Problem =>
  problem('FILE_DOUBLED', path, `${path} is in the ZIP ${count} times, so tools may show different ones.`, FETCH_AGAIN);

export const entryUnsafe = (path: string, reason: string): Problem =>
  problem('ENTRY_UNSAFE', path, `The ZIP entry ${path} ${reason}.`, `Do not unpack it. ${FETCH_AGAIN}`);

export const zipDamaged = (location: string, message: string): Problem =>
  problem('ZIP_DAMAGED', location, message, FETCH_AGAIN);

export const signatureInvalid = (path: string): Problem =>
  problem('SIGNATURE_INVALID', path, 'The signature does not fit the tag manifest and the key.', FETCH_AGAIN);

/** The result of `work`, or undefined once the damage that it met is noted against `path`. */
export async function notingDamage<T>(
  path: string,
  problems: Problem[],
  work: () => T | Promise<T>,
): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!isAlteration(error)) throw error;
    problems.push(fileChanged(path, error.message));
    return undefined;
  }
}

export function isAlteration(error: unknown): error is EvidenceError {
  return error instanceof EvidenceError && error.code === 'BUNDLE_ALTERED';
}

/** The first problem of each code and subject. */
export function distinctProblems(problems: readonly Problem[]): Problem[] {
  const firsts = new Map<string, Problem>();
  for (const problem of problems) {
    const key = `${problem.code} ${problem.subject}`;
    if (!firsts.has(key)) firsts.set(key, problem);
  }
  return [...firsts.values()];
}

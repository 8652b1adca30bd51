// One version that cannot be read takes its series out of an answer, and no other series.
import pMap from 'p-map';
import { EvidenceError } from '../base/errors.js';
import type { StoredObject } from '../base/storage-ports.js';
import { listed } from '../base/wording.js';
import type { Problem } from '../bundle/problems.js';
import { isTooNew, tooNew } from '../format/too-new.js';
import { RESTORE, versionTooNew, versionUnreadable } from './archive-problems.js';
import { isDamage, PARALLEL_READS } from './chain.js';
import { partsOf } from './keys.js';

/** The problem of a version that is damaged or too new. Any other failure, such as an outage, is thrown on. */
export function problemOfUnread(key: string, error: unknown): Problem {
  if (isTooNew(error)) return versionTooNew(key, error.message);
  if (isDamage(error)) return versionUnreadable(key, error.message);
  throw error;
}

/** Reads each version that can be read. The subject of each problem is the key of one that cannot. */
export async function readEach<T>(
  objects: readonly StoredObject[],
  read: (object: StoredObject) => Promise<T>,
): Promise<{ results: T[]; problems: Problem[] }> {
  const outcomes = await pMap(
    objects,
    (object) =>
      read(object).then(
        (result) => ({ results: [result], problems: [] }),
        (error: unknown) => ({ results: [], problems: [problemOfUnread(object.key, error)] }),
      ),
    PARALLEL_READS,
  );
  return {
    results: outcomes.flatMap<T>(({ results }) => results),
    problems: outcomes.flatMap<Problem>(({ problems }) => problems),
  };
}

/** Whether every version of a key's series was read. If not, nothing says which of them is current. */
export function isInSoundSeries(key: string, problems: readonly Problem[]): boolean {
  return !problems.some(({ subject }) => partsOf(subject).folder === partsOf(key).folder);
}

/** The failure of an answer that leaves out the series of these problems. Undefined where there is none. */
export function failureOf(problems: readonly Problem[]): EvidenceError | undefined {
  if (problems.length === 0) return undefined;
  const keys = listed(problems.map(({ subject }) => subject));
  if (problems.every(({ code }) => code === 'VERSION_TOO_NEW'))
    return tooNew(`A later release wrote ${keys}. Nothing is said about the series of such a bundle.`);
  const message = `The archive is damaged: ${keys} cannot be read. Nothing is said about the series of such a bundle.`;
  return new EvidenceError('ARCHIVE_DAMAGED', `${message} ${RESTORE}`);
}

/** The `error` key of such an answer. A program that looks only for that key must not take the answer for whole. */
export function errorKeyOf(failure: EvidenceError | undefined) {
  return failure && { error: { code: failure.code, message: failure.message, candidates: [] } };
}

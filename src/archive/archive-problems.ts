import type { Problem } from '../bundle/problems.js';
import { problem } from '../format/notices.js';
import { UPGRADE } from '../format/too-new.js';
import { EXTRACTS } from './keys.js';

/** A locked bucket keeps the first write to a key for good, so nothing can be put right in place there. */
export const RESTORE =
  'Find out who changed it. In a folder, put the original back. In a locked bucket, copy the originals to a new archive: see "Mending an archive" in docs/archive.md.';

export const versionMissing = (key: string, reason: string): Problem =>
  problem('VERSION_MISSING', key, `${key} is missing: ${reason}.`, RESTORE);

export function seriesMissing(folder: string, reason: string): Problem {
  const what = folder.startsWith(EXTRACTS) ? `Every extract in ${folder}` : `The whole series ${folder}`;
  return problem('SERIES_MISSING', folder, `${what} is missing: ${reason}.`, RESTORE);
}

export const versionReplaced = (key: string, reason: string): Problem =>
  problem('VERSION_REPLACED', key, `${key} was replaced: ${reason}.`, RESTORE);

export const versionHidden = (key: string): Problem =>
  problem(
    'VERSION_HIDDEN',
    key,
    `${key} has a delete marker, which hides it from ordinary listings.`,
    'Find out who deleted it, deny s3:DeleteObject on the bucket, and remove the marker.',
  );

export const versionUnreadable = (key: string, message: string): Problem =>
  problem('VERSION_UNREADABLE', key, message, RESTORE);

export const versionTooNew = (key: string, message: string): Problem =>
  problem('VERSION_TOO_NEW', key, message, `${UPGRADE} If no later release writes here, find out who stored it.`);

export const versionBackdated = (key: string, sealedAt: string, reason: string): Problem =>
  problem(
    'VERSION_BACKDATED',
    key,
    `${key} says it was sealed at ${sealedAt}, but ${reason}.`,
    "Do not rely on its dates. Check the packager's clock and who used the signing key.",
  );

export const archiveEmpty = (location: string): Problem =>
  problem('ARCHIVE_EMPTY', location, `${location} holds no bundle.`, "Check the archive's address.");

import { existsSync, statSync } from 'node:fs';
import { folderStore } from '../adapters/folder-store.js';
import { s3Ranges } from '../adapters/s3-ranges.js';
import { s3Store } from '../adapters/s3-store.js';
import { findExtract, namesExtract } from '../archive/extracts.js';
import { findEntry } from '../archive/find-entry.js';
import { EvidenceError } from '../base/errors.js';
import type { ByteRanges, Store, StoredObject } from '../base/storage-ports.js';
import { fileRanges } from '../bundle/file-ranges.js';
import type { Settings } from './settings.js';

/** The archive that the settings name, if any. */
export function archiveOf({ archive }: Settings): Store | undefined {
  if (!archive) return undefined;
  if (archive.startsWith('s3://')) return s3Store(archive);
  if (archive.includes('://'))
    throw new EvidenceError('SETTING_INVALID', 'The archive must be a folder or s3://BUCKET/PREFIX.');
  if (existsSync(archive) && !statSync(archive).isDirectory())
    throw new EvidenceError(
      'SETTING_INVALID',
      `The archive ${archive} is a file. Name the folder that holds the bundles.`,
    );
  return folderStore(archive);
}

export function requireArchive(settings: Settings): Store {
  const store = archiveOf(settings);
  if (store) return store;
  throw new EvidenceError('USAGE', 'No archive is set. Give --archive FOLDER or --archive s3://BUCKET/PREFIX.');
}

/** An archive to read. A mistyped folder must not pass for an archive with nothing in it. */
export function existingArchive(settings: Settings): Store {
  const store = requireArchive(settings);
  if (store.location.startsWith('s3://') || existsSync(store.location)) return store;
  throw new EvidenceError('USAGE', `There is no archive at ${store.location}. Check --archive.`);
}

/** A bundle, or else an extract, that is named by its id or its place. */
async function findStored(archive: Store, reference: string): Promise<StoredObject> {
  try {
    if (!namesExtract(reference)) return (await findEntry(archive, reference)).object;
    throw new EvidenceError('BUNDLE_NOT_FOUND', `${archive.location} has no extract ${reference}. Run list.`);
  } catch (error) {
    const isNoBundle = error instanceof EvidenceError && error.code === 'BUNDLE_NOT_FOUND';
    const extract = isNoBundle && (await findExtract(archive, reference));
    if (!extract) throw error;
    return extract.object;
  }
}

/** The bytes of BUNDLE: a ZIP, an s3:// URL or, in an archive, an id or `ENTITY/MODULE/DATE[@VERSION]`. */
export async function locateBundle(reference: string, archive: Store | undefined): Promise<ByteRanges> {
  if (reference.startsWith('s3://')) return s3Ranges(reference);
  if (/^https?:\/\//i.test(reference))
    throw new EvidenceError(
      'USAGE',
      'A bundle cannot be read from a web address. Download the ZIP, and name its path.',
    );
  if (existsSync(reference) || /\.zip$/i.test(reference)) return fileRanges(reference);
  if (archive) return archive.ranges(await findStored(archive, reference));
  throw new EvidenceError(
    'BUNDLE_NOT_FOUND',
    `There is no file ${reference}. To name a bundle by its id or series, give --archive.`,
  );
}

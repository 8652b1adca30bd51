import pMap from 'p-map';
import { type ErrorCode, EvidenceError } from '../base/errors.js';
import type { KeyHistory, Store, StoredObject } from '../base/storage-ports.js';
import { type OpenBundle, openBag } from '../bundle/open-bundle.js';
import type { BagInfo } from '../format/bundle-info.js';
import { isNamedLikeVersion, keyOf, parseKey } from './keys.js';

/** A sealed bag in its place in the archive. */
export interface Link<Info extends BagInfo = BagInfo> {
  id: string;
  info: Info;
  location: string;
  object: StoredObject;
}

/** The options of `pMap` for reading from a store. */
export const PARALLEL_READS = { concurrency: 8 };
const DAMAGE: readonly ErrorCode[] = [
  'BUNDLE_ALTERED',
  'BUNDLE_UNREADABLE',
  'BUNDLE_NOT_FOUND',
  'LIMIT_EXCEEDED',
  'ARCHIVE_DAMAGED',
];

/** Whether an error lies in a stored bag itself, so that trying again cannot help. */
export function isDamage(error: unknown): error is EvidenceError {
  return error instanceof EvidenceError && DAMAGE.includes(error.code);
}

/** The first write to a key is the version. Deleting it or writing over it does not change that. */
export function originals(histories: readonly KeyHistory[]): StoredObject[] {
  return histories.flatMap(({ key, objects }) => (parseKey(key) ? objects.slice(0, 1) : []));
}

/** Every version in an archive. A folder above or below one is refused, since it would pass for an empty archive. */
export async function listVersions(store: Store): Promise<StoredObject[]> {
  const histories = await store.list('');
  const versions = originals(histories);
  const stray = versions.length === 0 && histories.find(({ key }) => isNamedLikeVersion(key));
  if (!stray) return versions;
  const message = `${store.location} is not the top of an archive: it holds ${stray.key}.`;
  throw new EvidenceError(
    'USAGE',
    `${message} Name the folder in which bundles lie as ENTITY/MODULE/DATE/v000001.zip.`,
  );
}

/** Opens a stored bag from its tail. One that is damaged or under another's key is ARCHIVE_DAMAGED. */
export async function openStored(store: Store, object: StoredObject): Promise<OpenBundle<BagInfo>> {
  const damaged = (reason: string, cause?: unknown) =>
    new EvidenceError('ARCHIVE_DAMAGED', `The archive is damaged: ${reason} Run audit for the remedy.`, {
      cause,
    });
  const bag = await openBag(store.ranges(object)).catch((error: unknown) => {
    throw isDamage(error) ? damaged(error.message, error) : error;
  });
  if (keyOf(bag.info) !== object.key) throw damaged(`${bag.location} holds what was sealed as ${keyOf(bag.info)}.`);
  if (bag.info.kind === 'extract' && !bag.info.recorded) throw damaged(`${bag.location} was sealed for no archive.`);
  return bag;
}

export function linkOf({ id, info, location }: OpenBundle<BagInfo>, object: StoredObject): Link {
  return { id, info, location, object };
}

export function readLinks(store: Store, objects: readonly StoredObject[]): Promise<Link[]> {
  return pMap(objects, async (object) => linkOf(await openStored(store, object), object), PARALLEL_READS);
}

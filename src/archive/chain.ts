import { openBag } from '../bundle/open-bundle.js';
import type { BagInfo } from '../model/bundle-info.js';
import { type ErrorCode, EvidenceError } from '../model/errors.js';
import type { KeyHistory, Store, StoredObject } from '../model/storage-ports.js';
import { keyOf, parseKey } from './keys.js';

/** A sealed bag in its place in the archive. */
export interface Link<Info extends BagInfo = BagInfo> {
  id: string;
  info: Info;
  location: string;
  object: StoredObject;
}

const PARALLEL_READS = 8;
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

async function readLink(store: Store, object: StoredObject): Promise<Link> {
  const damaged = (reason: string, cause?: unknown) =>
    new EvidenceError('ARCHIVE_DAMAGED', `The archive is damaged: ${reason} Run audit, and restore the file.`, {
      cause,
    });
  const { id, info, location } = await openBag(store.ranges(object)).catch((error: unknown) => {
    throw isDamage(error) ? damaged(error.message, error) : error;
  });
  if (keyOf(info) !== object.key) throw damaged(`${location} holds what was sealed as ${keyOf(info)}.`);
  return { id, info, location, object };
}

/** Reads the tail of each object, a few at a time. */
export async function readLinks(store: Store, objects: readonly StoredObject[]): Promise<Link[]> {
  const links: Link[] = [];
  for (let start = 0; start < objects.length; start += PARALLEL_READS) {
    const batch = objects.slice(start, start + PARALLEL_READS);
    links.push(...(await Promise.all(batch.map((object) => readLink(store, object)))));
  }
  return links;
}

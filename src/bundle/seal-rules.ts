import { allBytes } from '../base/chunks.js';
import type { BagInfo } from '../format/bundle-info.js';
import type { Bag } from './bag.js';
import { assertFormatKnown, assertKindKnown, parseBagInfo } from './bag-info.js';
import type { Runtime } from './bag-ports.js';
import { BAG_INFO, DECLARATION, MANIFEST, SIGNATURE, SIGNER_KEY, TAG_MANIFEST } from './layout.js';
import { requireWithin } from './limits.js';
import { type Digests, parseManifest } from './manifest.js';
import { publicKeyPem, splitPem } from './pem.js';
import { fileChanged, fileMissing, notingDamage, type Problem, signatureInvalid } from './problems.js';

/** What the small files of a bag say. A part is undefined only if `problems` says why. */
export interface Seal {
  id?: string;
  info?: BagInfo;
  tags?: Digests;
  payload?: Digests;
  signature?: Uint8Array;
  /** Of the key inside the bag. */
  fingerprint?: string;
  /** Whether that key signed the tag manifest; undefined where one of the three is unreadable. */
  signed?: boolean;
  problems: Problem[];
}

// A byte order mark is a change like any other, so it must not be dropped.
const textOf = (bytes: Uint8Array) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);

/** A tag or seal file, or undefined once its absence or damage is noted. */
export async function readSmallFile(bag: Bag, path: string, problems: Problem[]): Promise<Uint8Array | undefined> {
  const entry = bag.files.get(path)?.[0];
  if (!entry) {
    problems.push(fileMissing(path));
    return undefined;
  }
  requireWithin(path === MANIFEST || path === TAG_MANIFEST ? 'tagBytes' : 'sealBytes', entry.size, entry.path);
  return notingDamage(path, problems, () => allBytes(entry.chunks()));
}

async function readKey(bag: Bag, problems: Problem[]): Promise<Uint8Array | undefined> {
  const bytes = await readSmallFile(bag, SIGNER_KEY, problems);
  if (!bytes) return undefined;
  const key = splitPem(textOf(bytes)).blocks[0]?.der;
  if (!key || publicKeyPem(key) !== textOf(bytes))
    problems.push(fileChanged(SIGNER_KEY, 'It is not one public key as the packager writes it.'));
  return key;
}

/** Follows the signature down to the manifests and bag-info.txt. It reads no payload. */
export async function readSeal(bag: Bag, runtime: Runtime): Promise<Seal> {
  const problems: Problem[] = [];
  const parsed = async <T>(path: string, bytes: Uint8Array | undefined, parse: (path: string, text: string) => T) =>
    bytes && notingDamage(path, problems, () => parse(path, textOf(bytes)));

  const tagManifest = await readSmallFile(bag, TAG_MANIFEST, problems);
  const tags = await parsed(TAG_MANIFEST, tagManifest, parseManifest);
  const readTagFile = async (path: string) => {
    const bytes = await readSmallFile(bag, path, problems);
    const sealed = tags?.get(path);
    const changed = bytes && sealed ? sealed !== (await runtime.sha256([bytes])) : undefined;
    if (changed) problems.push(fileChanged(path));
    return { bytes, changed };
  };

  const bagInfo = await readTagFile(BAG_INFO);
  // A format number that was itself tampered with is damage, not a reason to upgrade.
  if (bagInfo.bytes && !bagInfo.changed) assertFormatKnown(textOf(bagInfo.bytes), bag.location);
  const info = await parsed(BAG_INFO, bagInfo.bytes, (_, text) => parseBagInfo(text));
  const payload = await parsed(MANIFEST, (await readTagFile(MANIFEST)).bytes, parseManifest);
  for (const path of [DECLARATION, BAG_INFO, MANIFEST])
    if (tags && !tags.has(path)) problems.push(fileChanged(TAG_MANIFEST, `It does not list ${path}.`));

  const key = await readKey(bag, problems);
  const fingerprint = key && (await runtime.sha256([key]));
  if (fingerprint && info && !bagInfo.changed && fingerprint !== info.keyFingerprint)
    problems.push(fileChanged(SIGNER_KEY, `It is not the key that ${BAG_INFO} names.`));
  const signature = await readSmallFile(bag, SIGNATURE, problems);
  const signed = key && signature && tagManifest && (await runtime.verifies(key, signature, tagManifest));
  if (signed === false) problems.push(signatureInvalid(SIGNATURE));
  // The seal of a known format can be checked, so an unknown kind is believed only if it was signed.
  if (signed && bagInfo.bytes && bagInfo.changed === false) assertKindKnown(textOf(bagInfo.bytes), bag.location);

  const id = tagManifest && (await runtime.sha256([tagManifest]));
  return { id, info, tags, payload, signature, fingerprint, signed, problems };
}

import type { Verification } from '../model/generated/types.js';
import type { ByteRanges } from '../model/storage-ports.js';
import { locateBag } from './bag.js';
import type { Trust, ZipEntry } from './bag-ports.js';
import { nodeCrypto } from './node-crypto.js';
import { isAlteration, zipDamaged } from './problems.js';
import { unverifiable, verifyBag } from './verify-rules.js';
import { readZip } from './zip-directory.js';

export const NO_TRUST: Trust = { fingerprints: [], timestampRoots: [] };

/** Reads every byte of a bundle or checkpoint. Damage is a result; only what is no bundle at all is an error. */
export async function verifyBundle(ranges: ByteRanges, trust: Trust): Promise<Verification> {
  let entries: ZipEntry[];
  try {
    entries = await readZip(ranges);
  } catch (error) {
    if (!isAlteration(error)) throw error;
    return unverifiable(zipDamaged(ranges.location, error.message));
  }
  return verifyBag(locateBag(ranges.location, entries), trust, nodeCrypto);
}

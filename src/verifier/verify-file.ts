import { locateBag } from '../bundle/bag.js';
import type { Trust, ZipEntry } from '../bundle/bag-ports.js';
import { isAlteration, zipDamaged } from '../bundle/problems.js';
import { unverifiable, verifyBag } from '../bundle/verify-rules.js';
import type { Verification } from '../model/generated/types.js';
import { webCrypto } from './web-crypto.js';
import { zipEntries } from './zip-entries.js';

function watched(entries: ZipEntry[], progress: (share: number) => void): ZipEntry[] {
  const total = entries.reduce((sum, { size }) => sum + size, 1);
  let read = 0;
  return entries.map((entry) => ({
    ...entry,
    async *chunks() {
      for await (const chunk of entry.chunks()) {
        read += chunk.length;
        progress(read / total);
        yield chunk;
      }
    },
  }));
}

/** `verifyBundle` for a file that a browser was given. To abandon the work, throw from `progress`. */
export async function verifyFile(file: File, trust: Trust, progress: (share: number) => void): Promise<Verification> {
  let entries: ZipEntry[];
  try {
    entries = await zipEntries(file);
  } catch (error) {
    if (!isAlteration(error)) throw error;
    return unverifiable(zipDamaged(file.name, error.message));
  }
  return verifyBag(locateBag(file.name, watched(entries, progress)), trust, webCrypto);
}

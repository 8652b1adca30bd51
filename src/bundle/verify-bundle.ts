import type { ByteRanges } from '../base/storage-ports.js';
import type { Verification } from '../format/generated/types.js';
import type { Trust } from './bag-ports.js';
import { nodeRuntime } from './node-runtime.js';
import { verifyZip } from './verify-rules.js';

export const NO_TRUST: Trust = { fingerprints: [], timestampRoots: [] };

/** Reads every byte of a bundle, checkpoint or extract. Damage is a result. A file that is no bag, or is too new, is an error. */
export function verifyBundle(ranges: ByteRanges, trust: Trust): Promise<Verification> {
  return verifyZip(ranges, trust, nodeRuntime);
}

import { stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { type ErrorCode, EvidenceError, systemCodeOf } from '../base/errors.js';
import { sha256OfFile } from '../base/hash.js';
import { saveChecked } from '../base/save-file.js';
import type { ByteRanges } from '../base/storage-ports.js';
import { listed } from '../base/wording.js';
import type { Trust } from '../bundle/bag-ports.js';
import { fileRanges } from '../bundle/file-ranges.js';
import { openBag } from '../bundle/open-bundle.js';
import { NO_TRUST, verifyBundle } from '../bundle/verify-bundle.js';
import type { Verification } from '../format/generated/types.js';
import { bagName } from './keys.js';

export interface Download {
  path: string;
  bytes: number;
  verification: Verification;
}

async function statIfAny(path: string) {
  return stat(path).catch((error: unknown) => {
    if (systemCodeOf(error) === 'ENOENT') return undefined;
    throw new EvidenceError('USAGE', `${path} cannot be written (${systemCodeOf(error)}).`, { cause: error });
  });
}

/**
 * Copies a bundle, checkpoint or extract, byte for byte, to a file or into a folder (one that exists or ends in a slash).
 * The file appears only if it verifies, and never replaces a different one.
 */
export async function downloadBundle(ranges: ByteRanges, target: string, trust: Trust = NO_TRUST): Promise<Download> {
  const bag = await openBag(ranges);
  const intoFolder = /[\\/]$/.test(target) || (await statIfAny(target))?.isDirectory();
  const path = resolve(intoFolder ? join(target, `${bagName(bag.info)}.zip`) : target);
  const { size } = await ranges.tail(1);
  const verification = await saveChecked(path, ranges.stream(0, size), async (copy) => {
    const result = await verifyBundle({ ...fileRanges(copy), location: bag.location }, trust);
    const refusal = (code: ErrorCode, reason: string) =>
      new EvidenceError(code, `${bag.location} does not verify and was not saved. ${reason}`);
    const faults = listed(result.problems.map((problem) => problem.message));
    if (!result.intact) throw refusal('BUNDLE_ALTERED', faults);
    if (result.bundle_id !== bag.id) throw refusal('BUNDLE_ALTERED', 'It was replaced while it was being read.');
    if (result.problems.length > 0) throw refusal('BUNDLE_UNTRUSTED', faults);
    const existing = await statIfAny(path);
    if (existing && !(existing.isFile() && (await sha256OfFile(path)) === (await sha256OfFile(copy))))
      throw new EvidenceError('USAGE', `${path} exists with other content. Remove it or choose another name.`);
    return result;
  });
  return { path, bytes: size, verification };
}

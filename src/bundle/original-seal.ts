import { shortInstant } from '../base/time.js';
import { type ExtractInfo, isBundle, seriesName } from '../format/bundle-info.js';
import type { OriginalVerdict, TimestampVerdict } from '../format/generated/types.js';
import { problem } from '../format/notices.js';
import type { Bag } from './bag.js';
import type { Runtime, Trust } from './bag-ports.js';
import { MANIFEST, ORIGINAL, TAG_MANIFEST } from './layout.js';
import type { Problem } from './problems.js';
import { readSeal, type Seal } from './seal-rules.js';
import { checkTimestamp } from './timestamp-verdict.js';

const originalInvalid = (path: string, reason: string): Problem =>
  problem(
    'ORIGINAL_SEAL_INVALID',
    ORIGINAL + path,
    `The seal that this extract carries does not show where it comes from. ${reason}`,
    'Do not rely on this extract. Ask the bank for another.',
  );

function carriedBag({ location, files }: Bag): Bag {
  const carried = [...files].filter(([path]) => path.startsWith(ORIGINAL));
  const entries = carried.map(([path, copies]) => [path.slice(ORIGINAL.length), copies] as const);
  return { location: `The original of ${location}`, files: new Map(entries), problems: [], ignored: [] };
}

function isNamedBy(extract: ExtractInfo, { id, info }: Seal): boolean {
  if (!info || !isBundle(info) || id !== extract.original.id) return false;
  return info.version === extract.original.version && seriesName(info.series) === seriesName(extract.series);
}

/**
 * Checks the seal that an extract carries. Keys and authorities change over the years, and the extract's own signer
 * vouches for the original. So one that is not among those given is unconfirmed, and is no problem.
 */
export async function checkOriginal(
  bag: Bag,
  extract: ExtractInfo,
  trust: Trust,
  runtime: Runtime,
): Promise<{ verdict: OriginalVerdict; problems: Problem[] }> {
  const carried = carriedBag(bag);
  const seal = await readSeal(carried, runtime);
  const found = [...seal.problems];
  const stamp = await checkTimestamp(carried, seal, trust, found);
  const isUnknownAuthority = ({ code }: Problem): boolean => code === 'TIMESTAMP_UNTRUSTED';
  const timestamp: TimestampVerdict = found.some(isUnknownAuthority) ? { ...stamp, status: 'unconfirmed' } : stamp;
  // The list of the payload is left out where the name of a file would give away another cell.
  const isLeftOut = ({ code, subject }: Problem): boolean => code === 'FILE_MISSING' && subject === MANIFEST;
  const problems = found
    .filter((one) => !isUnknownAuthority(one) && !isLeftOut(one))
    .map(({ subject, message }) => originalInvalid(subject, message));
  if (problems.length === 0 && !isNamedBy(extract, seal))
    problems.push(originalInvalid(TAG_MANIFEST, 'It is not of the bundle that the extract names.'));

  const fingerprint = seal.fingerprint ?? null;
  const isTrusted = fingerprint !== null && trust.fingerprints.includes(fingerprint);
  const verdict: OriginalVerdict = {
    bundle_id: extract.original.id,
    version: extract.original.version,
    sealed_at: seal.info && problems.length === 0 ? shortInstant(seal.info.sealedAt) : null,
    signer: { status: problems.length > 0 ? 'untrusted' : isTrusted ? 'trusted' : 'unconfirmed', fingerprint },
    timestamp,
  };
  return { verdict, problems };
}

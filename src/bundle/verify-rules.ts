// Nothing here or in its imports may need Node: the verifier page runs the same rules in a browser.

import type { ByteRanges } from '../base/storage-ports.js';
import { shortInstant } from '../base/time.js';
import type { BagInfo } from '../format/bundle-info.js';
import type { BagClaims, SignerVerdict, Verification } from '../format/generated/types.js';
import { problem } from '../format/notices.js';
import { type Bag, locateBag } from './bag.js';
import type { Runtime, Trust, ZipEntry } from './bag-ports.js';
import { SIGNER_KEY, UNLISTED } from './layout.js';
import { checkOriginal } from './original-seal.js';
import {
  distinctProblems,
  fileAdded,
  fileChanged,
  fileMissing,
  isAlteration,
  notingDamage,
  type Problem,
  zipDamaged,
} from './problems.js';
import { readSeal, type Seal } from './seal-rules.js';
import { checkTimestamp, NO_TIME } from './timestamp-verdict.js';
import { readZip } from './zip-entries.js';

/** Problems with whom to believe. They leave the files intact. */
const MATTERS_OF_TRUST = ['SIGNER_UNTRUSTED', 'TIMESTAMP_UNTRUSTED'];

async function checkFiles(bag: Bag, seal: Seal, runtime: Runtime, problems: Problem[]): Promise<void> {
  for (const [path, digest] of [...(seal.tags ?? []), ...(seal.payload ?? [])]) {
    const copies = bag.files.get(path) ?? [];
    if (copies.length === 0) problems.push(fileMissing(path));
    for (const copy of copies) {
      const actual = await notingDamage(path, problems, () => runtime.sha256(copy.chunks()));
      if (actual && actual !== digest) problems.push(fileChanged(path));
    }
  }
  // Reading an entry also shows whether another is hidden behind it.
  for (const entry of bag.ignored) await notingDamage(entry.path, problems, () => runtime.sha256(entry.chunks()));
  for (const path of bag.files.keys()) {
    const manifest = path.startsWith('data/') ? seal.payload : seal.tags;
    if (manifest && !manifest.has(path) && !UNLISTED.includes(path)) problems.push(fileAdded(path));
  }
}

function checkSigner(seal: Seal, trust: Trust, problems: Problem[]): SignerVerdict {
  const fingerprint = seal.fingerprint ?? null;
  if (seal.signed === false) return { status: 'untrusted', fingerprint };
  if (!seal.signed || !fingerprint || trust.fingerprints.length === 0) return { status: 'unconfirmed', fingerprint };
  if (trust.fingerprints.includes(fingerprint)) return { status: 'trusted', fingerprint };
  const message = `It was signed by the key ${fingerprint}, which is not among the trusted keys.`;
  const remedy = 'Ask the bank for all its public keys, retired ones too. If this is none of them, do not rely on it.';
  problems.push(problem('SIGNER_UNTRUSTED', SIGNER_KEY, message, remedy));
  return { status: 'untrusted', fingerprint };
}

function claimsOf(info: BagInfo): BagClaims {
  const series = info.kind === 'checkpoint' ? { entity: info.entity, module: null, referenceDate: null } : info.series;
  return {
    kind: info.kind,
    entity: series.entity,
    module: series.module,
    reference_date: series.referenceDate,
    version: info.version,
    previous_bundle_id: info.previous,
    sealed_at: shortInstant(info.sealedAt),
  };
}

async function checkExtract(bag: Bag, { info }: Seal, trust: Trust, runtime: Runtime, problems: Problem[]) {
  if (info?.kind !== 'extract') return undefined;
  const original = await checkOriginal(bag, info, trust, runtime);
  problems.push(...original.problems);
  return { recorded: info.recorded, original: original.verdict, against: null };
}

async function verifyBag(bag: Bag, trust: Trust, runtime: Runtime): Promise<Verification> {
  const seal = await readSeal(bag, runtime);
  const problems = [...bag.problems, ...seal.problems];
  await checkFiles(bag, seal, runtime, problems);
  const signer = checkSigner(seal, trust, problems);
  const timestamp = await checkTimestamp(bag, seal, trust, problems);
  const extract = await checkExtract(bag, seal, trust, runtime, problems);
  return {
    intact: problems.every((problem) => MATTERS_OF_TRUST.includes(problem.code)),
    signer,
    timestamp,
    problems: distinctProblems(problems),
    bundle_id: seal.id ?? null,
    claims: seal.info ? claimsOf(seal.info) : null,
    files: (seal.tags?.size ?? 0) + (seal.payload?.size ?? 0),
    ignored: bag.ignored.map(({ path }) => path).filter((path) => !path.endsWith('/')),
    ...(extract && { extract }),
  };
}

/** The result for a ZIP so damaged that no file in it can be checked. */
function unverifiable(problem: Problem): Verification {
  return {
    intact: false,
    signer: { status: 'unconfirmed', fingerprint: null },
    timestamp: { status: 'unconfirmed', ...NO_TIME },
    problems: [problem],
    bundle_id: null,
    claims: null,
    files: 0,
    ignored: [],
  };
}

/** Checks every rule and lists all the damage at once. */
export async function verifyZip(ranges: ByteRanges, trust: Trust, runtime: Runtime): Promise<Verification> {
  let entries: ZipEntry[];
  try {
    entries = await readZip(ranges, runtime);
  } catch (error) {
    if (!isAlteration(error)) throw error;
    return unverifiable(zipDamaged(ranges.location, error.message));
  }
  return verifyBag(locateBag(ranges.location, entries), trust, runtime);
}

/** The one-word answer: exit status 0, 1 and 4 of `verify`. */
export function outcomeOf(verification: Verification): 'trusted' | 'failed' | 'unconfirmed' {
  if (verification.problems.length > 0) return 'failed';
  return verification.signer.status === 'trusted' ? 'trusted' : 'unconfirmed';
}

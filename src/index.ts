import { EvidenceError } from './base/errors.js';
import { openBundle } from './bundle/open-bundle.js';
import { readTrust } from './bundle/trust.js';
import { verifyBundle as verifyRanges } from './bundle/verify-bundle.js';
import type { AuditorResponse, CheckResult, Keys, PackageResult, Verification } from './format/generated/types.js';
import { conform } from './format/schemas.js';
import { traceCell as traceOpen } from './questions/trace/trace.js';
import { archiveOf, locateBundle } from './wiring/archives.js';
import type { Settings } from './wiring/settings.js';

export { type ErrorCode, EvidenceError } from './base/errors.js';
export type { AuditorResponse, CheckResult, Notice, PackageResult, Verification } from './format/generated/types.js';

export interface PackageOptions
  extends Pick<Settings, 'annex' | 'timestampUrl' | 'requiredEvidence' | 'marquez' | 'openMetadata' | 'catalog'> {
  /** A folder or `s3://bucket/prefix`. */
  archive: string;
  /** A P-256 private key in a PEM file, or `kms:ID`. */
  signingKey: string;
}

export interface CheckOptions extends Omit<PackageOptions, 'archive' | 'signingKey' | 'timestampUrl'> {
  /** Needed for a supplement, and to name `against` by its id or series. Nothing is written to it. */
  archive?: string;
  /** An earlier bundle. The result then has `movements` and `comparison`. */
  against?: string;
  /** Where to write the readiness page, as one HTML file. */
  report?: string;
}

export interface VerifyOptions {
  /** Needed only to name a bundle by its id or series. */
  archive?: string;
  /** Files of public keys, or fingerprints. Without any, the signer is `unconfirmed`. */
  trust?: readonly string[];
  /** Files of the timestamp authority's root certificates. */
  timestampRoots?: readonly string[];
}

export interface TraceOptions {
  /** With it, a bundle can be named by its id or series, and the answer says whether a later version exists. */
  archive?: string;
  /** The keys of an open row or sheet: `{ qINC: 'CP0001' }`. */
  where?: Keys;
}

function conformOptions({ requiredEvidence: required_evidence, catalog }: CheckOptions): void {
  conform('settings', { required_evidence, catalog }, 'The options', 'SETTING_INVALID');
}

/** Collects, builds, seals and stores the request at a path or an s3:// URL. Gaps and findings do not reject it. */
export async function packageFiling(request: string, options: PackageOptions): Promise<PackageResult> {
  // Types do not bind a caller in JavaScript, and a bundle cannot be withdrawn.
  if (!options?.archive || !options.signingKey)
    throw new EvidenceError('USAGE', 'packageFiling needs the options `archive` and `signingKey`.');
  conformOptions(options);
  return (await import('./wiring/submissions.js')).packageRequest(request, options);
}

/** Says what packaging would find, and seals and stores nothing. */
export async function checkFiling(request: string, options: CheckOptions = {}): Promise<CheckResult> {
  conformOptions(options);
  return (await import('./wiring/checking.js')).checkRequest(request, options, options);
}

/** Reads every byte of a bundle. Damage and an untrusted signer are results, so look at `intact` and `signer`. */
export async function verifyBundle(bundle: string, options: VerifyOptions = {}): Promise<Verification> {
  const trust = await readTrust({ keys: options.trust, timestampRoots: options.timestampRoots });
  return verifyRanges(await locateBundle(bundle, archiveOf({ archive: options.archive })), trust);
}

/** Answers for a cell, datapoint, concept or label. Rejects with CELL_NOT_FILED or QUERY_AMBIGUOUS and candidates. */
export async function traceCell(bundle: string, cell: string, options: TraceOptions = {}): Promise<AuditorResponse> {
  const archive = archiveOf({ archive: options.archive });
  const opened = await openBundle(await locateBundle(bundle, archive));
  return traceOpen(opened, { text: cell, where: options.where ?? {} }, archive);
}

import { EvidenceError } from './base/errors.js';
import { keyPairs } from './base/wording.js';
import { openBundle } from './bundle/open-bundle.js';
import type {
  AuditorResponse,
  CheckResult,
  ExtractResult,
  Keys,
  PackageResult,
  Verification,
} from './format/generated/types.js';
import { conform } from './format/schemas.js';
import { traceCell as traceOpen } from './questions/trace/trace.js';
import { parseQuery } from './questions/trace/where.js';
import { REPLY_FORMATS, type ReplyFormat, writeLetter } from './views/letter/letter.js';
import { archiveOf, existingArchive, locateBundle } from './wiring/archives.js';
import type { Settings } from './wiring/settings.js';
import { verifyNamed } from './wiring/verifying.js';

export { type ErrorCode, EvidenceError } from './base/errors.js';
export type {
  AuditorResponse,
  CheckResult,
  ExtractResult,
  Notice,
  PackageResult,
  Verification,
} from './format/generated/types.js';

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
  /** For an extract: its original, which must say the same. Look at `extract.against.agrees`. */
  against?: string;
}

export interface ExtractOptions extends Omit<VerifyOptions, 'against' | 'archive'>, Pick<Settings, 'timestampUrl'> {
  /** Where to save the ZIP. */
  output: string;
  /** A P-256 private key in a PEM file, or `kms:ID`. */
  signingKey: string;
  /** The archive that holds the bundle. The extract is recorded there, unless `record` is false. */
  archive?: string;
  record?: boolean;
  /** Files to seal with it as they are, such as the signed letter. */
  attach?: readonly string[];
  /** Whom it is for. */
  recipient?: string;
}

export interface TraceOptions {
  /** With it, a bundle can be named by its id or series, and the answer says whether a later version exists. */
  archive?: string;
  /** The keys of an open row or sheet: `{ qINC: 'CP0001' }`. */
  where?: Keys;
}

export interface DraftOptions {
  /** The default is `docx`. */
  format?: 'docx' | 'html' | 'md';
  /** False leaves out the internal cover page with the points to settle. */
  cover?: boolean;
}

export interface ReplyOptions extends TraceOptions, DraftOptions {
  /** Another bundle of the same entity. The letter then says why the figures changed between the two. */
  compare?: string;
}

export interface ImpactLetterOptions extends DraftOptions {
  /** A folder or `s3://bucket/prefix`. */
  archive: string;
  column?: string;
  entity?: string;
  module?: string;
  /** Reference dates, both included. */
  from?: string;
  to?: string;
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
  return verifyNamed(bundle, options, options.against);
}

/** Seals what a bundle says of some figures only. A figure in an open row or sheet is named with its keys. */
export async function extractCells(
  bundle: string,
  cells: readonly (string | { cell: string; where?: Keys })[],
  options: ExtractOptions,
): Promise<ExtractResult> {
  if (!Array.isArray(cells) || !options?.output || !options.signingKey)
    throw new EvidenceError('USAGE', 'extractCells needs a list of cells, and the options `output` and `signingKey`.');
  const queries = cells.map((one) =>
    typeof one === 'string' ? { text: one, where: {} } : { text: one.cell, where: one.where ?? {} },
  );
  return (await import('./wiring/extracts.js')).makeExtract({ ...options, bundle, queries }, options);
}

/** Answers for a cell, datapoint, concept or label. Rejects with CELL_NOT_FILED or QUERY_AMBIGUOUS and candidates. */
export async function traceCell(bundle: string, cell: string, options: TraceOptions = {}): Promise<AuditorResponse> {
  const archive = archiveOf({ archive: options.archive });
  const opened = await openBundle(await locateBundle(bundle, archive));
  return traceOpen(opened, { text: cell, where: options.where ?? {} }, archive);
}

function draftFormat({ format = 'docx' }: DraftOptions): ReplyFormat {
  if (REPLY_FORMATS.includes(format)) return format;
  throw new EvidenceError('USAGE', `The format of a letter is one of ${REPLY_FORMATS.join(', ')}.`);
}

/** The file of a letter about some figures, each named as for `traceCell`, for a person to finish. */
export async function draftReply(
  bundle: string,
  cells: readonly string[],
  options: ReplyOptions = {},
): Promise<Uint8Array> {
  const format = draftFormat(options);
  const archive = archiveOf({ archive: options.archive });
  const open = async (reference: string) => openBundle(await locateBundle(reference, archive));
  const queries = cells.map((cell) => parseQuery(cell, keyPairs(options.where ?? {})));
  const compare = options.compare === undefined ? undefined : await open(options.compare);
  const { draftLetter } = await import('./views/letter/draft.js');
  return draftLetter(await open(bundle), queries, format, { archive, compare, cover: options.cover });
}

/** The file of a letter on the filings that draw on a table or source file. It names any series that cannot be read. */
export async function draftImpactLetter(table: string, options: ImpactLetterOptions): Promise<Uint8Array> {
  if (!options?.archive) throw new EvidenceError('USAGE', 'draftImpactLetter needs the option `archive`.');
  const format = draftFormat(options);
  const { searchImpact } = await import('./questions/impact/impact.js');
  const { impactLetter } = await import('./views/letter/impact/impact-letter.js');
  const search = await searchImpact(existingArchive({ archive: options.archive }), { ...options, table });
  return writeLetter(await impactLetter(search), format, options);
}

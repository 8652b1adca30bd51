import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { ExtractDraft } from '../../archive/commit-extract.js';
import { EvidenceError } from '../../base/errors.js';
import { sha256OfFile } from '../../base/hash.js';
import { limitTable } from '../../base/limit-table.js';
import { requireWithin } from '../../base/limits.js';
import type { ByteRanges, Store } from '../../base/storage-ports.js';
import { listed } from '../../base/wording.js';
import type { Trust } from '../../bundle/bag-ports.js';
import { BAG_INFO, DECLARATION, MANIFEST, ORIGINAL } from '../../bundle/layout.js';
import { type OpenBundle, openBundle } from '../../bundle/open-bundle.js';
import { verifyBundle } from '../../bundle/verify-bundle.js';
import type { InputRef } from '../../evidence/input-ports.js';
import { seriesName } from '../../format/bundle-info.js';
import type { ExtractAttachment, ExtractContents, Notice, ResponseQuery } from '../../format/generated/types.js';
import { EXTRACT_MEMBERS } from '../../format/members.js';
import { warning } from '../../format/notices.js';
import { describeBundle } from '../../questions/trace/trace.js';
import { extractPage, extractReadme } from '../../views/extract/extract-page.js';
import { Payload } from '../build/payload.js';
import { freeMemberIn, inLatinLetters } from '../collect/member-names.js';
import { extractCell, extractedBundle } from './contents.js';
import { refuseCoverPage } from './cover-page.js';
import { cutFigures } from './figures.js';

export interface ExtractOrder {
  original: ByteRanges;
  queries: readonly ResponseQuery[];
  attachments: readonly InputRef[];
  recipient: string | null;
  /** Whose bundles may be cut. With no key in it, any intact bundle may. */
  trust: Trust;
  /** The fingerprint of the key that will seal the extract. */
  ownKey: string;
  archive: Store | undefined;
  /** Whether it is for that archive. */
  recorded: boolean;
}

const LIMITS = limitTable({
  figures: { most: 200, words: '200 figures' },
  attachments: { most: 100, words: '100 attachments' },
  recipient: { most: 500, words: '500 characters' },
});

function assertOrder({ queries, attachments, recipient }: ExtractOrder): void {
  if (queries.length === 0) throw new EvidenceError('USAGE', 'Name at least one cell to extract.');
  LIMITS.within('figures', queries.length, 'The extract');
  LIMITS.within('attachments', attachments.length, 'The extract');
  LIMITS.within('recipient', recipient?.length ?? 0, 'The recipient');
  for (const { name, size } of attachments) requireWithin('attachmentBytes', size, name);
}

/** The extract's seal vouches for the original, so every byte of that is checked first. */
async function verifiedOriginal({ original, trust, ownKey }: ExtractOrder, warnings: Notice[]): Promise<OpenBundle> {
  const fingerprints = trust.fingerprints.length > 0 ? [...trust.fingerprints, ownKey] : [];
  const { intact, problems, bundle_id: id, signer } = await verifyBundle(original, { ...trust, fingerprints });
  if (problems.length > 0) {
    const faults = listed(problems.map(({ message }) => message));
    const message = `${original.location} does not verify, so nothing was extracted. ${faults}`;
    throw new EvidenceError(intact ? 'BUNDLE_UNTRUSTED' : 'BUNDLE_ALTERED', message);
  }
  const bundle = await openBundle(original);
  if (bundle.id !== id) throw new EvidenceError('BUNDLE_ALTERED', `${original.location} changed while it was read.`);
  if (signer.status !== 'trusted' && signer.fingerprint !== ownKey) {
    const message = `The bundle was sealed with another key, ${signer.fingerprint}. Nothing confirms that it is the bank's.`;
    warnings.push(warning('ORIGINAL_SIGNER_UNCONFIRMED', bundle.id, message, "Give the bank's keys with --trust."));
  }
  return bundle;
}

async function standingOf(bundle: OpenBundle, { archive, recorded }: ExtractOrder, warnings: Notice[]) {
  const { current, later_versions } = await describeBundle(bundle, archive);
  const name = `${seriesName(bundle.info.series)}@${bundle.info.version}`;
  if (current === null && recorded) {
    const message = `${archive?.location} does not hold the bundle ${bundle.id}, so it cannot record an extract of it.`;
    throw new EvidenceError('BUNDLE_NOT_FOUND', `${message} Name the archive that does, or give --no-record.`);
  }
  if (current === false) {
    const remedy = 'Check that it is the version that was asked about. The extract says so too.';
    warnings.push(warning('ORIGINAL_SUPERSEDED', name, `${name} is not the current version of its filing.`, remedy));
  }
  return current === null ? null : { current, later_versions: later_versions ?? [] };
}

/** The original's report is a tag file too, but it holds every cell. */
async function carrySeal(bundle: OpenBundle, telling: readonly string[], payload: Payload, warnings: Notice[]) {
  const files = await bundle.sealFiles();
  for (const path of [DECLARATION, BAG_INFO]) files.set(path, await bundle.read(path));
  if (telling.length === 0) files.set(MANIFEST, await bundle.read(MANIFEST));
  else {
    const message = `The list of the bundle's files is left out, since a name in it tells of another cell: ${listed(telling)}.`;
    const remedy = "None is needed. The cited files' hashes can then be checked only with verify --against.";
    warnings.push(warning('ORIGINAL_LIST_WITHHELD', MANIFEST, message, remedy));
  }
  for (const [path, bytes] of files) await payload.write(ORIGINAL + path, 'extract', bytes);
}

/** Each file is copied first, so that what is hashed is what is sealed. */
async function attach(files: readonly InputRef[], payload: Payload): Promise<ExtractAttachment[]> {
  const attached: ExtractAttachment[] = [];
  for (const { name, copyTo } of files) {
    const member = freeMemberIn('data/attachments', attached, await inLatinLetters(name));
    const path = payload.pathOf(member);
    await mkdir(dirname(path), { recursive: true });
    await copyTo(path);
    await refuseCoverPage(path, name);
    payload.include(member);
    attached.push({ name, member, sha256: await sha256OfFile(path) });
  }
  return attached;
}

/** Makes all of an extract but its seal, in a folder. */
export async function draftExtract(
  order: ExtractOrder,
  folder: string,
): Promise<{ draft: ExtractDraft; warnings: Notice[] }> {
  assertOrder(order);
  const warnings: Notice[] = [];
  const bundle = await verifiedOriginal(order, warnings);
  const standing = await standingOf(bundle, order, warnings);
  const { answers, telling } = await cutFigures(bundle, order.queries);

  const payload = new Payload(folder);
  const attachments = await attach(order.attachments, payload);
  await carrySeal(bundle, telling, payload, warnings);
  await payload.indented(EXTRACT_MEMBERS.answers, 'extract-answers', answers);
  await payload.write(EXTRACT_MEMBERS.readme, 'extract', extractReadme());
  payload.includeSchemas([]);
  const contents: ExtractContents = {
    bundle: extractedBundle(bundle),
    standing,
    recipient: order.recipient,
    cells: answers.figures.map(extractCell),
    attachments,
    answers_sha256: await sha256OfFile(payload.pathOf(EXTRACT_MEMBERS.answers)),
  };
  // Last, so that a list of extracts finds it in the ZIP's tail.
  await payload.indented(EXTRACT_MEMBERS.contents, 'extract', contents);

  const hasManifest = telling.length === 0;
  const draft: ExtractDraft = {
    series: bundle.info.series,
    original: { version: bundle.info.version, id: bundle.id },
    recorded: order.recorded,
    contents,
    payload: payload.files,
    report: (info) => extractPage({ info, contents, answers, hasManifest }),
  };
  return { draft, warnings };
}

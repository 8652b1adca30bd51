import { EvidenceError } from '../base/errors.js';
import { compareText } from '../base/json.js';
import type { Store, StoredObject } from '../base/storage-ports.js';
import { shortInstant } from '../base/time.js';
import { listed } from '../base/wording.js';
import type { OpenBundle } from '../bundle/open-bundle.js';
import type { Problem } from '../bundle/problems.js';
import { type BagInfo, type ExtractInfo, seriesName } from '../format/bundle-info.js';
import type { ExtractContents, ExtractRow } from '../format/generated/types.js';
import { EXTRACT_MEMBERS } from '../format/members.js';
import { parseStored } from '../format/schemas.js';
import { type Link, openStored, originals } from './chain.js';
import { failureOf, readEach } from './damage.js';
import { brokenLink, type Holdings, hold, holes } from './holdings.js';
import { EXTRACTS, folderOf, parseKey } from './keys.js';
import { fitsNames, mayFit, type RegisterFilter } from './register.js';

/** An extract in its place in the archive. */
export interface ExtractEntry extends Link<ExtractInfo> {
  contents: ExtractContents;
}

export interface OpenExtract extends OpenBundle<ExtractInfo> {
  contents: ExtractContents;
}

const ID = /^[0-9a-f]{4,64}$/i;
const NUMBERED = /\/(\d{4}-\d\d-\d\d)@e\d+$/;

export async function asExtract({ info, ...bag }: OpenBundle<BagInfo>): Promise<OpenExtract> {
  if (info.kind !== 'extract') throw new EvidenceError('BUNDLE_UNREADABLE', `${bag.location} is not an extract.`);
  const member = EXTRACT_MEMBERS.contents;
  const contents = parseStored('extract', await bag.read(member), `${member} in ${bag.location}`, 'BUNDLE_UNREADABLE');
  return { ...bag, info, contents };
}

export async function extractEntry(bag: OpenBundle<BagInfo>, object: StoredObject): Promise<ExtractEntry> {
  const { id, info, location, contents } = await asExtract(bag);
  return { id, info, location, contents, object };
}

/** What shows without a checkpoint: an extract that is missing or replaced before a later one. */
function chainProblems(objects: readonly StoredObject[], entries: readonly ExtractEntry[]): Problem[] {
  const holdings: Holdings = new Map();
  for (const slot of objects.map(({ key }) => parseKey(key))) if (slot) hold(holdings, slot.folder, slot.version, null);
  for (const { id, info } of entries) hold(holdings, folderOf(info), info.version, id);
  const broken = entries.flatMap(({ info }) => brokenLink(holdings, folderOf(info), info.version, info.previous));
  return [...holes(holdings), ...broken];
}

/** The recorded extracts, oldest first. One that cannot be read is a problem, and hides no other. */
export async function listExtracts(
  store: Store,
  filter: RegisterFilter = {},
  folder = EXTRACTS,
): Promise<{ extracts: ExtractEntry[]; problems: Problem[] }> {
  const objects = originals(await store.list(folder)).filter(({ key }) => mayFit(key, filter));
  const { results, problems } = await readEach(objects, async (object) =>
    extractEntry(await openStored(store, object), object),
  );
  return {
    extracts: results
      .filter(({ info }) => fitsNames(info.series, filter))
      .sort((a, b) => compareText(a.info.sealedAt, b.info.sealedAt) || compareText(a.object.key, b.object.key)),
    problems: [...problems, ...chainProblems(objects, results)],
  };
}

/** The failure of an answer that lacks the extracts of these problems. Undefined where there is none. */
export function extractFailure(problems: readonly Problem[]): EvidenceError | undefined {
  const failure = failureOf(problems);
  const keys = listed(problems.map(({ subject }) => subject));
  return failure && new EvidenceError(failure.code, `The record of extracts is not whole, at ${keys}. Run audit.`);
}

/** `ENTITY/MODULE/DATE@eNUMBER`. */
export const extractReference = (info: ExtractInfo): string => `${seriesName(info.series)}@e${info.version}`;

export const namesExtract = (reference: string): boolean => NUMBERED.test(reference);

/** The extract with a reference, an id or a unique start of one. Undefined where there is none. */
export async function findExtract(store: Store, reference: string): Promise<ExtractEntry | undefined> {
  const [, referenceDate] = NUMBERED.exec(reference) ?? [];
  if (!referenceDate && !ID.test(reference)) return undefined;
  const typed = reference.toLowerCase();
  const { extracts, problems } = await listExtracts(store, { referenceDate });
  const exact = extracts.filter(({ info }) => extractReference(info) === reference);
  const near = extracts.filter(
    ({ id, info }) => id.startsWith(typed) || extractReference(info).toLowerCase() === typed,
  );
  const [match, ...others] = exact.length > 0 ? exact : near;
  // It may be the very extract that cannot be read.
  if (!match && referenceDate && problems.length > 0) throw extractFailure(problems);
  if (others.length === 0) return match;
  const candidates = near.map(({ info }) => extractReference(info));
  const message = `${reference} fits several extracts: ${listed(candidates)}. Name one of them.`;
  throw new EvidenceError('QUERY_AMBIGUOUS', message, { candidates });
}

export function extractRow({ id, location, info, contents }: ExtractEntry): ExtractRow {
  return {
    extract_id: id,
    location,
    reference: extractReference(info),
    number: info.version,
    previous_extract_id: info.previous,
    sealed_at: shortInstant(info.sealedAt),
    entity: info.series.entity,
    module: info.series.module,
    reference_date: info.series.referenceDate,
    bundle_id: info.original.id,
    bundle_version: info.original.version,
    recipient: contents.recipient,
    cells: contents.cells,
    attachments: contents.attachments,
  };
}

import { posix } from 'node:path';
import pMap from 'p-map';
import { PARALLEL_READS } from '../../archive/chain.js';
import { findSubmission } from '../../archive/commit.js';
import { listSeries, openEntry, type RegisterEntry } from '../../archive/register.js';
import { type ErrorCode, EvidenceError } from '../../base/errors.js';
import { mayBeSameTable } from '../../base/names.js';
import type { Store } from '../../base/storage-ports.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';
import { filesOf, filingOf } from '../../evidence/evidence-set.js';
import type { Filing } from '../../evidence/filing/filing.js';
import { identify } from '../../evidence/filing/identify.js';
import { FILE_SOURCES } from '../../evidence/sources.js';
import { seriesName } from '../../format/bundle-info.js';
import type {
  CollectedFile,
  Collection,
  CollectionGap,
  SourceRole,
  Statements,
  SubmissionRequest,
} from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { parseConforming } from '../../format/schemas.js';
import type { Gathering } from './gathering.js';
import { isSource, isStated, leftBehind } from './left-behind.js';
import { statementsOf } from './statements.js';
import { exportContent } from './take-tables.js';

const SERVERS = ['Marquez', 'OpenMetadata'];
const NEED_EVENTS = ['EVENTS_PRUNED', 'SERVER_READ_IN_PART'];

async function collectionOf(bundle: OpenBundle): Promise<Collection> {
  return parseConforming('collection', await bundle.read(MEMBERS.collection), bundle.location, 'BUNDLE_UNREADABLE');
}

/** How the same filing's versions after the named one were collected, less this submission's own on a retry. */
async function laterCollections(archive: Store, { info: named }: RegisterEntry, ownId: string): Promise<Collection[]> {
  const later = (await listSeries(archive, named.series)).filter(
    ({ info }) =>
      info.version > named.version && info.filingSha256 === named.filingSha256 && info.submissionId !== ownId,
  );
  return pMap(later, async (entry) => collectionOf(await openEntry(archive, entry)), PARALLEL_READS);
}

/** Starts a supplement from the sources of the bundle that it names. Returns how those were collected. */
export async function takeEarlierEvidence(
  request: SubmissionRequest & { supplements: string },
  filing: Filing,
  archive: Store | undefined,
  gathering: Gathering,
): Promise<Collection> {
  const refuse = (problem: string, code: ErrorCode = 'REQUEST_INVALID'): EvidenceError =>
    new EvidenceError(code, `The request supplements ${request.supplements}, ${problem}.`);
  if (!archive) throw refuse('which needs the archive. Give --archive');
  const stated = { entity: request.entity, module: request.module, referenceDate: request.reference_date };
  // The archive is laid out by series, and only the filing's facts say which one this is.
  const content = await filing.read(null, stated, { add: () => undefined, restart: () => undefined });
  const series = identify(filing, content, stated);
  const entry = await findSubmission(archive, series, request.supplements);
  if (!entry)
    throw refuse(`but ${seriesName(series)} has no such submission. Run list to see the ids`, 'BUNDLE_NOT_FOUND');
  if (entry.info.filingSha256 !== filingOf(gathering).original_sha256)
    throw refuse('which holds another filing. For a resubmission, leave out "supplements"');
  const bundle = await openEntry(archive, entry);
  const earlier = await collectionOf(bundle);
  const kept = earlier.files.filter(isSource);
  for (const member of new Set(kept.map((file) => file.member))) {
    if (posix.normalize(member) !== member || !member.startsWith('data/sources/'))
      throw new EvidenceError('BUNDLE_UNREADABLE', `${bundle.location} lists ${member} among its sources.`);
    await bundle.copy(member, await gathering.pathFor(member));
  }
  gathering.files.push(...kept);
  // A filing's name ties it to its run and its validation, so a copy under another name keeps the first.
  for (const file of gathering.files) if (file.role === 'filing') file.name = filingOf(earlier).name;
  const { submittedAt, submittedAtAssumed } = entry.info;
  const later = await laterCollections(archive, entry, request.submission_id);
  return {
    ...earlier,
    gaps: [...earlier.gaps, ...leftBehind(earlier, later)],
    statements: { ...earlier.statements, submitted_at: submittedAt, submitted_at_assumed: submittedAtAssumed },
  };
}

/**
 * Drops the earlier file of each kind that takes one, once its replacement has been read, and returns those kinds.
 * A mart's export replaces only the earlier export of its table.
 */
export function dropReplaced(request: SubmissionRequest, earlier: Collection, gathering: Gathering): SourceRole[] {
  const stated = statementsOf(request, earlier.collected_at);
  // A file that is named again unchanged is stored only once, and is as much this request's as a new one.
  const isNamed = (file: CollectedFile): boolean => {
    const hash = file.original_sha256 ?? '';
    const content = file.table === undefined ? hash : exportContent(file.table, hash);
    return !earlier.files.includes(file) || (gathering.contents.get(file.role) ?? []).includes(content);
  };
  const exported = gathering.files.filter(isNamed);
  const isExportedAgain = ({ role, table }: CollectedFile): boolean =>
    table !== undefined &&
    exported.some((other) => other.role === role && other.table && mayBeSameTable(table, other.table));
  const isReplaced = ([role, source]: (typeof FILE_SOURCES)[number]): boolean => {
    if (source.isStated?.(stated)) return true;
    if (source.exports?.(request).length) return false;
    const takesOne = source.files === 'one' || source.replaces?.(request) === true;
    return role !== 'filing' && takesOne && filesOf(gathering, role).some(isNamed);
  };
  const replaced = FILE_SOURCES.filter(isReplaced).map(([role]) => role);
  gathering.files = gathering.files.filter(
    (file) => isNamed(file) || !(isExportedAgain(file) || replaced.some((role) => role === file.role)),
  );
  return replaced;
}

/** The earlier gaps that the supplement's own evidence has neither closed nor raised again. */
export function gapsStillOpen(
  earlier: Collection,
  replaced: SourceRole[],
  stated: Statements,
  gathering: Gathering,
): CollectionGap[] {
  const base = (name: string): string => posix.basename(name.replaceAll('\\', '/'));
  const added = gathering.files.filter((file) => !earlier.files.includes(file));
  return earlier.gaps.filter(({ role, gap: { code, subject } }) => {
    if (role === 'request') return !isStated(subject, stated);
    const raisedAgain = gathering.gaps.some((again) => again.role === role && again.gap.subject === subject);
    if (raisedAgain || replaced.includes(role)) return false;
    const own = added.filter((file) => file.role === role);
    // Any taxonomy stands in for another, and any file for a server. A missing file or folder must come under its name.
    if (role === 'taxonomy' || SERVERS.includes(subject) || NEED_EVENTS.includes(code)) return own.length === 0;
    const found = gathering.found.some((entry) => entry.role === role && base(entry.reference) === base(subject));
    return (
      !found &&
      !own.some(({ name, table }) => base(name) === base(subject) || (table && mayBeSameTable(table, subject)))
    );
  });
}

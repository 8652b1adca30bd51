import { join, posix } from 'node:path';
import { findSubmission } from '../archive/commit.js';
import { openEntry } from '../archive/register.js';
import type { Filing } from '../filing/filing.js';
import { identify } from '../filing/identify.js';
import { seriesName } from '../model/bundle-info.js';
import { EvidenceError } from '../model/errors.js';
import { filingOf } from '../model/evidence-set.js';
import type { Collection, CollectionGap, SourceRole, SubmissionRequest } from '../model/generated/types.js';
import { MEMBERS } from '../model/members.js';
import { conform } from '../model/schemas.js';
import type { Store } from '../model/storage-ports.js';
import type { Gathering } from './gathering.js';

const SINGLE_FILES = ['mapping', 'mart_values', 'run_log', 'adjustments', 'receipt'] as const;

function replacedRoles(request: SubmissionRequest): SourceRole[] {
  const named = SINGLE_FILES.filter((role) => request[role] !== undefined);
  return ['filing', 'request', ...named, ...(typeof request.glossary === 'string' ? (['glossary'] as const) : [])];
}

/** Starts a supplement from the sources of the bundle that it names. Returns how those were collected. */
export async function takeEarlierEvidence(
  request: SubmissionRequest & { supplements: string },
  filing: Filing,
  archive: Store | undefined,
  gathering: Gathering,
): Promise<Collection> {
  const refuse = (problem: string): EvidenceError =>
    new EvidenceError('REQUEST_INVALID', `The request supplements ${request.supplements}, ${problem}.`);
  if (!archive) throw refuse('which needs the archive. Give --archive');
  const stated = { entity: request.entity, module: request.module, referenceDate: request.reference_date };
  const content = await filing.read(null, stated, { add: () => undefined, restart: () => undefined });
  const series = identify(filing, content, stated);
  const entry = await findSubmission(archive, series, request.supplements);
  if (!entry) throw refuse(`but ${seriesName(series)} has no such submission. Run list to see the ids`);
  if (entry.info.filingSha256 !== filingOf(gathering).original_sha256)
    throw refuse('which holds another filing. For a resubmission, leave out "supplements"');
  const bundle = await openEntry(archive, entry);
  const earlier = conform(
    'collection',
    JSON.parse((await bundle.read(MEMBERS.collection)).toString()),
    bundle.location,
    'BUNDLE_UNREADABLE',
  );
  const replaced = replacedRoles(request);
  const kept = earlier.files.filter(({ role }) => !replaced.includes(role));
  for (const member of new Set(kept.map((file) => file.member))) {
    if (posix.normalize(member) !== member || !member.startsWith('data/sources/'))
      throw new EvidenceError('BUNDLE_UNREADABLE', `${bundle.location} lists ${member} among its sources.`);
    await gathering.pathFor(member);
    await bundle.copy(member, join(gathering.folder, member));
  }
  gathering.files.push(...kept);
  // A filing's name ties it to its run and its validation, so a copy under another name keeps the first.
  for (const file of gathering.files) if (file.role === 'filing') file.name = filingOf(earlier).name;
  const { submittedAt, submittedAtAssumed } = entry.info;
  return {
    ...earlier,
    statements: { ...earlier.statements, submitted_at: submittedAt, submitted_at_assumed: submittedAtAssumed },
    gaps: earlier.gaps.filter(({ role }) => !replaced.includes(role)),
  };
}

/** The earlier gaps that the supplement's own evidence has neither closed nor raised again. */
export function gapsStillOpen(earlier: Collection, gathering: Gathering): CollectionGap[] {
  const base = (name: string): string => posix.basename(name.replaceAll('\\', '/'));
  const added = gathering.files.filter((file) => !earlier.files.includes(file));
  return earlier.gaps.filter(({ role, gap: { code, subject } }) => {
    if (gathering.gaps.some((again) => again.role === role && again.gap.subject === subject)) return false;
    // A server, a taxonomy, a folder or a glob stands for no one file.
    const aboutOneFile = code !== 'SOURCE_UNAVAILABLE' && role !== 'taxonomy' && /^[^*?]+\.\w+$/.test(base(subject));
    return !added.some((file) => file.role === role && (!aboutOneFile || base(file.name) === base(subject)));
  });
}

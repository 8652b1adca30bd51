import { distinct } from '../base/collections.js';
import { EvidenceError } from '../base/errors.js';
import type { InputFile } from '../base/source-file.js';
import type { ByteRanges, Store } from '../base/storage-ports.js';
import { readKeptTable } from '../base/tables/kept-table.js';
import { instantOf, shortInstant } from '../base/time.js';
import { counted, listed } from '../base/wording.js';
import type { Trust } from '../bundle/bag-ports.js';
import { openBag } from '../bundle/open-bundle.js';
import { distinctProblems, type Problem } from '../bundle/problems.js';
import { verifyBundle } from '../bundle/verify-bundle.js';
import type { ArchiveAudit } from '../format/generated/types.js';
import { problem } from '../format/notices.js';
import { archiveEmpty } from './archive-problems.js';
import { againstCalendar, againstExtracts, againstHeld, againstStored, type Held } from './audit-rules.js';
import { readCalendar } from './calendar.js';
import { readCheckpoint } from './checkpoint-rules.js';
import { CHECKPOINTS, EXTRACTS } from './keys.js';
import { type Survey, surveyArchive } from './survey.js';

export interface AuditOptions {
  trust: Trust;
  /** Checkpoints that were kept outside the archive. */
  checkpoints?: readonly ByteRanges[];
  calendar?: InputFile;
  now: () => Date;
  progress?: (done: number, total: number) => void;
}

async function readHeld(files: readonly ByteRanges[], trust: Trust): Promise<{ held: Held[]; problems: Problem[] }> {
  const held: Held[] = [];
  const problems: Problem[] = [];
  for (const ranges of files) {
    const faults = (await verifyBundle(ranges, trust)).problems.map((problem) => problem.message);
    if (faults.length > 0) {
      const message = `The checkpoint ${ranges.location} does not verify, so it was not used. ${listed(faults)}`;
      problems.push(problem('CHECKPOINT_INVALID', ranges.location, message, 'Use another copy, or trust its key.'));
      continue;
    }
    const bag = await openBag(ranges);
    const checkpoint = await readCheckpoint(bag);
    const { entity, taken_at } = checkpoint;
    held.push({ checkpoint, summary: { entity, version: bag.info.version, checkpoint_id: bag.id, taken_at } });
  }
  return { held, problems };
}

function blindSpots(survey: Survey, held: readonly Held[], options: AuditOptions): string[] {
  const covered = new Set(held.map(({ summary }) => summary.entity));
  const entities = distinct(survey.sound.map(({ claims }) => claims.entity)).filter((name) => !covered.has(name));
  const untimed = survey.verifications.filter(({ timestamp }) => timestamp.status !== 'valid').length;
  const hasExtracts = (entity: string): boolean =>
    survey.sound.some(({ claims }) => claims.kind === 'extract' && claims.entity === entity);
  const listing = new Set(held.filter(({ checkpoint }) => checkpoint.extracts).map(({ summary }) => summary.entity));
  const unlisted = [...covered].filter((entity) => hasExtracts(entity) && !listing.has(entity));
  return [
    entities.length > 0 && `Removed last versions or series of ${listed(entities)}: no outside checkpoint was given.`,
    ...held.map(({ summary }) => `Versions of ${summary.entity} both added and removed after ${summary.taken_at}.`),
    !options.calendar && 'Filings that were never packaged: no calendar was given.',
    untimed > 0 && `The dates of ${counted(untimed, 'version')} without a timestamp from a trusted authority.`,
    survey.foreign.length > 0 && `Files that are not named as versions: ${listed(survey.foreign)}.`,
    unlisted.length > 0 &&
      `Removed last extracts of ${listed(unlisted)}: the outside checkpoint is from a release that lists none.`,
  ].filter((line) => line !== false);
}

function countsOf({ holdings, verifications }: Survey) {
  const counts = { series: 0, bundles: 0, checkpoints: 0, extracts: 0 };
  for (const [folder, versions] of holdings) {
    const kind = folder.startsWith(CHECKPOINTS) ? 'checkpoints' : folder.startsWith(EXTRACTS) ? 'extracts' : 'bundles';
    counts[kind] += versions.size;
    if (kind === 'bundles') counts.series++;
  }
  const timestamps = { valid: 0, invalid: 0, unconfirmed: 0, absent: 0 };
  for (const { timestamp, extract } of verifications) if (!extract) timestamps[timestamp.status]++;
  return { ...counts, timestamps };
}

/** Verifies every bundle and chain, and compares them with what others know must be there. */
export async function auditArchive(store: Store, options: AuditOptions): Promise<ArchiveAudit> {
  const { trust, calendar } = options;
  if (trust.fingerprints.length === 0)
    throw new EvidenceError('USAGE', "An audit needs the bank's public keys. Give them with --trust.");
  const now = instantOf(options.now());
  const owed = calendar && (await readKeptTable(calendar, readCalendar)).value;
  const due = owed?.filter(({ deadline }) => deadline <= now);
  const outside = await readHeld(options.checkpoints ?? [], trust);
  // Checkpoints are listed first, so that none can know of a bundle that arrives during the audit.
  const checkpoints = await store.list(CHECKPOINTS);
  const others = (await store.list('')).filter(({ key }) => !key.startsWith(CHECKPOINTS));
  const survey = await surveyArchive(store, [...others, ...checkpoints], trust, options.progress);

  const problems = distinctProblems([
    ...outside.problems,
    ...(survey.holdings.size === 0 ? [archiveEmpty(store.location)] : []),
    ...survey.problems,
    ...outside.held.flatMap((held) => againstHeld(survey, held)),
    ...(await againstStored(survey, store)),
    ...againstExtracts(survey),
    ...againstCalendar(survey, due ?? []),
  ]);
  return {
    archive: store.location,
    audited_at: shortInstant(now),
    passed: problems.length === 0,
    ...countsOf(survey),
    held_checkpoints: outside.held.map(({ summary }) => summary),
    filings_due: due?.length ?? null,
    problems,
    not_checked: blindSpots(survey, outside.held, options),
  };
}

import { bySubmission, openEntry, type RegisterEntry, seriesHolding } from '../../archive/register.js';
import { EvidenceError } from '../../base/errors.js';
import { compareText } from '../../base/json.js';
import type { Store } from '../../base/storage-ports.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';
import { MEMBERS } from '../../format/members.js';
import { StoredAnswers } from '../../format/stored-answers.js';
import type { Both } from './table-change.js';

/** One of two filings that are compared. */
export interface ComparedFiling {
  bundle: OpenBundle;
  /** Its series, oldest first. Empty unless an archive holds this very bundle. */
  series: RegisterEntry[];
  /** Whether it replaced another filing. Null for a supplement without its archive. */
  isResubmission: boolean | null;
  /** The current filing of its series, if that is another. */
  replacedBy: RegisterEntry | null;
  /** The last version with the same filing, if that is a later one. */
  supplementedBy: RegisterEntry | null;
}

/** The bank's own words on a whole filing, and the bundle that holds them. */
export interface StatedReason {
  bundle: OpenBundle;
  text: string | null;
}

/** Older releases of the taxonomy put no scope after the entity. */
const isSameEntity = (a: string, b: string): boolean => a === b || a.startsWith(`${b}.`) || b.startsWith(`${a}.`);

function inOrder(first: OpenBundle, second: OpenBundle): Both<OpenBundle> {
  const [a, b] = [first.info, second.info];
  if (!isSameEntity(a.series.entity, b.series.entity)) {
    const message = `${a.series.entity} and ${b.series.entity} are two entities, so no figure changed between them.`;
    throw new EvidenceError('USAGE', `${message} Compare two filings of one entity.`);
  }
  if (a.filingSha256 === b.filingSha256) {
    const message = 'Both bundles hold the same filing, so no figure changed between them.';
    throw new EvidenceError('USAGE', `${message} Compare it with a resubmission or another reference date.`);
  }
  const order =
    compareText(a.series.referenceDate, b.series.referenceDate) ||
    compareText(a.submittedAt, b.submittedAt) ||
    a.version - b.version;
  return order <= 0 ? [first, second] : [second, first];
}

export async function filingOf(bundle: OpenBundle, archive: Store | undefined): Promise<ComparedFiling> {
  const { info } = bundle;
  const series = await seriesHolding(bundle, archive);
  const own = series.filter((entry) => entry.info.filingSha256 === info.filingSha256);
  const kind = own[0]?.kind ?? info.kind;
  return {
    bundle,
    series,
    isResubmission: kind === 'supplement' ? null : kind === 'resubmission',
    replacedBy: series.find((entry) => entry.current && !own.includes(entry)) ?? null,
    supplementedBy: own.findLast((entry) => entry.info.version > info.version) ?? null,
  };
}

/** Two filings of one entity, the earlier first, in whichever order they were named. */
export async function comparedFilings(bundles: Both<OpenBundle>, archive?: Store): Promise<Both<ComparedFiling>> {
  const [earlier, later] = inOrder(...bundles);
  return [await filingOf(earlier, archive), await filingOf(later, archive)];
}

export const isOfOneDate = ([earlier, later]: Both<ComparedFiling>): boolean =>
  earlier.bundle.info.series.referenceDate === later.bundle.info.series.referenceDate;

/** The first bundle of each filing after the earlier one, up to the later. A supplement may state a reason of its own. */
function laterFilings(filings: Both<ComparedFiling>): RegisterEntry[] {
  const [earlier, later] = filings;
  const firsts = later.series.filter(({ kind }) => kind !== 'supplement').sort(bySubmission);
  const placeOf = ({ bundle }: ComparedFiling): number =>
    firsts.findIndex(({ info }) => info.filingSha256 === bundle.info.filingSha256);
  const [from, to] = [placeOf(earlier), placeOf(later)];
  return firsts.slice(from < 0 ? to : from + 1, to + 1);
}

/**
 * The reasons recorded with the filings that led from the earlier to the later. The reason for a resubmission says
 * nothing of a movement between two dates, so it does not count there.
 */
export async function statedReasons(filings: Both<ComparedFiling>, archive?: Store): Promise<StatedReason[]> {
  const [, later] = filings;
  if (!isOfOneDate(filings) && later.isResubmission !== false) return [];
  const bundles = later.series.length === 0 && later.bundle.info.kind !== 'supplement' ? [later.bundle] : [];
  if (archive) for (const entry of laterFilings(filings)) bundles.push(await openEntry(archive, entry));
  const reasons: StatedReason[] = [];
  for (const bundle of bundles) {
    const { reason } = await new StoredAnswers(bundle).document(MEMBERS.summary, 'summary');
    reasons.push({ bundle, text: reason?.trim() || null });
  }
  return reasons;
}

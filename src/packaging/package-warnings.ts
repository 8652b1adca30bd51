import { isDamage } from '../archive/chain.js';
import { openEntry, type RegisterEntry, referenceOf } from '../archive/register.js';
import type { Store } from '../base/storage-ports.js';
import { shortInstant, toInstant } from '../base/time.js';
import { joined, words } from '../base/wording.js';
import type { BundleSummary, Notice } from '../format/generated/types.js';
import { MEMBERS } from '../format/members.js';
import { warning } from '../format/notices.js';
import { StoredAnswers } from '../format/stored-answers.js';

/** A bundle that was just packaged, and every version of its series, oldest first. */
export interface Placed {
  entry: RegisterEntry;
  summary: BundleSummary;
  /** As the request gives them. The statements of a supplement hold the earlier time instead. */
  request: { supplements: string | null; submittedAt?: string };
  series: readonly RegisterEntry[];
}

const nameOf = ({ info }: RegisterEntry): string => `version ${info.version} (${info.submissionId})`;

const suppliedIn = ({ evidence }: BundleSummary): string[] =>
  evidence.filter(({ state }) => state === 'supplied' || state === 'partly_supplied').map(({ kind }) => words(kind));

export async function summaryOf(store: Store, entry: RegisterEntry): Promise<BundleSummary> {
  return new StoredAnswers(await openEntry(store, entry)).document(MEMBERS.summary, 'summary');
}

/** Null if the version is damaged. That must not fail a submission which is stored already. */
async function suppliedEarlier(store: Store, entry: RegisterEntry): Promise<string[] | null> {
  try {
    return suppliedIn(await summaryOf(store, entry));
  } catch (error) {
    if (isDamage(error)) return null;
    throw error;
  }
}

async function evidenceLeftBehind({ entry, summary, request, series }: Placed, store: Store): Promise<Notice[]> {
  const { filingSha256, version } = entry.info;
  const earlier = series.findLast(({ info }) => info.filingSha256 === filingSha256 && info.version < version);
  if (!earlier || earlier.info.submissionId === request.supplements) return [];
  const own = suppliedIn(summary);
  const lacking = (await suppliedEarlier(store, earlier))?.filter((kind) => !own.includes(kind));
  // To name an older version is the way to leave a poorer one behind.
  if (request.supplements && lacking?.length === 0) return [];
  const message = [
    `The same filing is archived as ${nameOf(earlier)}, so this bundle is a supplement.`,
    "It takes over none of that version's evidence, since the request does not name it under `supplements`.",
    lacking === undefined && 'That version is damaged, so what it holds is not known. Run audit.',
    lacking !== undefined && lacking.length > 0 && `Only that version has: ${joined(lacking)}.`,
    entry.current && 'This bundle is now the current one, and questions are answered from it.',
  ];
  const remedy = `To join the two, package again with a new submission_id and \`supplements: ${earlier.info.submissionId}\`.`;
  return [warning('EVIDENCE_NOT_CARRIED_OVER', referenceOf(earlier), joined(message, ' '), remedy)];
}

function timePassedOver({ entry: { info }, request }: Placed): Notice[] {
  const stated = toInstant(request.submittedAt ?? '');
  if (!info.supplements || !stated || stated === info.submittedAt) return [];
  const kept = `${shortInstant(info.submittedAt)}${info.submittedAtAssumed ? ' (assumed)' : ''}`;
  const message = `The request gives ${shortInstant(stated)}, but the filing has the same bytes as version ${info.supplements.version}, so the register keeps that version's time, ${kept}.`;
  const remedy = request.supplements
    ? 'Leave submitted_at out of a supplement. A sealed time cannot be corrected.'
    : 'Only a file with other bytes counts as a resubmission. To go back to earlier figures, write the file anew, send it, and package that.';
  return [warning('SUBMITTED_AT_NOT_USED', 'submitted_at', message, remedy)];
}

function notCurrent({ entry, series }: Placed): Notice[] {
  const current = series.find((one) => one.current);
  if (!current || current.id === entry.id) return [];
  const filing = current.info.filingSha256 === entry.info.filingSha256 ? 'the same' : 'another';
  const message = `The current bundle is ${nameOf(current)}, which holds ${filing} filing and has the latest submitted_at, ${shortInstant(current.info.submittedAt)}. Questions that name no version are answered from it.`;
  const remedy = `To be answered from this bundle, name it as ${referenceOf(entry)}.`;
  return [warning('BUNDLE_NOT_CURRENT', referenceOf(entry), message, remedy)];
}

/** What may surprise about a bundle's place in its series. No gap can say it: the payload does not know its version. */
export async function packageWarnings(placed: Placed, store: Store): Promise<Notice[]> {
  return [...(await evidenceLeftBehind(placed, store)), ...timePassedOver(placed), ...notCurrent(placed)];
}

import { EvidenceError } from '../base/errors.js';
import type { Store } from '../base/storage-ports.js';
import { isDate, toInstant } from '../base/time.js';
import type { PayloadFile } from '../bundle/write-bag.js';
import { type BundleInfo, type BundleStatus, type SealInfo, type Series, seriesName } from '../format/bundle-info.js';
import { append, type CommitPorts } from './append.js';
import { seriesFolder } from './keys.js';
import { listSeries, type RegisterEntry } from './register.js';

export interface BundleDraft {
  series: Series;
  submissionId: string;
  /** A SHA-256. */
  requestDigest: string;
  /** One payload file must have it. */
  filingSha256: string;
  submittedAt: string;
  submittedAtAssumed: boolean;
  /** The earlier version that the request names. */
  supplements?: RegisterEntry;
  status: BundleStatus;
  /** In the order of the ZIP. What every question reads belongs last. */
  payload: readonly PayloadFile[];
  /** START-HERE.html. It is called again after each lost race. */
  report?: (info: BundleInfo) => string | Promise<string>;
}

async function recoveredSeries(store: Store, series: Series, known?: RegisterEntry[]): Promise<RegisterEntry[]> {
  if (!isDate(series.referenceDate))
    throw new EvidenceError('REQUEST_INVALID', `The reference date ${series.referenceDate} is not YYYY-MM-DD.`);
  await store.recover?.(seriesFolder(series));
  return listSeries(store, series, known);
}

function submissionIn(entries: readonly RegisterEntry[], id: string, digest?: string): RegisterEntry | undefined {
  const entry = entries.find(({ info }) => info.submissionId === id);
  if (!entry || digest === undefined || entry.info.requestDigest === digest) return entry;
  const archivedAs = `version ${entry.info.version} of ${seriesName(entry.info.series)}`;
  throw new EvidenceError('SUBMISSION_ID_REUSED', `${id} is archived as ${archivedAs} with other files. Use a new id.`);
}

/** The bundle of a submission, if any. Given a request digest, it throws SUBMISSION_ID_REUSED where that differs. */
export async function findSubmission(
  store: Store,
  series: Series,
  submissionId: string,
  requestDigest?: string,
): Promise<RegisterEntry | undefined> {
  return submissionIn(await recoveredSeries(store, series), submissionId, requestDigest);
}

function supplemented(draft: BundleDraft, entries: readonly RegisterEntry[]): RegisterEntry | undefined {
  const sameFiling = entries.filter(({ info }) => info.filingSha256 === draft.filingSha256);
  if (!draft.supplements) return sameFiling.at(-1);
  const named = sameFiling.find(({ id }) => id === draft.supplements?.id);
  if (named) return named;
  const message = `${draft.submissionId} cannot supplement ${draft.supplements.info.submissionId}, which holds another filing.`;
  throw new EvidenceError('REQUEST_INVALID', `${message} For a resubmission, leave out "supplements".`);
}

function infoOf(draft: BundleDraft, entries: readonly RegisterEntry[], seal: SealInfo): BundleInfo {
  const { series, submissionId, requestDigest, filingSha256, status } = draft;
  const earlier = supplemented(draft, entries);
  const time = earlier?.info ?? draft;
  const submittedAt = toInstant(time.submittedAt);
  if (!submittedAt) throw new EvidenceError('REQUEST_INVALID', `submitted_at ${time.submittedAt} is not a time.`);
  const newFiling = entries.some(({ info }) => info.submittedAt <= submittedAt) ? 'resubmission' : 'submission';
  return {
    ...seal,
    kind: earlier ? 'supplement' : newFiling,
    series,
    submissionId,
    requestDigest,
    filingSha256,
    submittedAt,
    submittedAtAssumed: time.submittedAtAssumed,
    supplements: earlier ? { version: earlier.info.version, id: earlier.id } : null,
    status,
  };
}

/** Seals a draft as the next version of its series, unless its submission is there already. */
export async function commitBundle(
  draft: BundleDraft,
  ports: CommitPorts,
): Promise<{ entry: RegisterEntry; created: boolean }> {
  let known: RegisterEntry[] = [];
  const { link, created } = await append<RegisterEntry>(
    {
      async list() {
        known = await recoveredSeries(ports.store, draft.series, known);
        return known;
      },
      existing: (entries) => submissionIn(entries, draft.submissionId, draft.requestDigest),
      async content(entries, seal) {
        const info = infoOf(draft, entries, seal);
        return { info, payload: draft.payload, report: await draft.report?.(info), mustHold: draft.filingSha256 };
      },
    },
    ports,
  );
  return { entry: link, created };
}

import { posix } from 'node:path';
import { parseS3Url } from '../adapters/s3-client.js';
import type { ObjectAddress, ObjectVersion } from '../base/cloud-ports.js';
import { EvidenceError } from '../base/errors.js';
import { requireWithin } from '../base/limits.js';
import type { Store } from '../base/storage-ports.js';
import type { Collection, RequestOutcome } from '../format/generated/types.js';
import { collectEvidence } from '../packaging/collect/collect.js';
import { parseRequest } from '../packaging/collect/read-request.js';
import { annexOf } from '../wiring/recomputing.js';
import { collectionServers } from '../wiring/servers.js';
import type { Settings } from '../wiring/settings.js';
import { withWorkspace } from '../wiring/workspace.js';
import type { Receiver } from './deliveries.js';
import { findOutcome, findVersion, isRequest, urlOf } from './inbox.js';
import { inboxInputs } from './inbox-inputs.js';
import { type Intake, reject, requireRequest } from './intake.js';
import { stagedAddress, stageEvidence } from './staging.js';

/** A supplement waits this many deliveries longer than a source does, since what it supplements may wait for one. */
export const SUPPLEMENT_ATTEMPTS = 2;

export interface Collector extends Intake {
  /** The buckets that a request may name besides the inbox. */
  allowedBuckets: readonly string[];
  /** How often a source that is down is asked before its absence is sealed. */
  sourceAttempts: number;
  /** Read only, for supplements. */
  archive: Store;
  /** Asked for each collection, so that a rotated token is used at once. */
  settings: () => Promise<Settings>;
  now: () => Date;
}

type CollectResult = RequestOutcome | { outcome: 'staged'; request: string; staged: string };

/** The function can read the archive, so only this list keeps a request from copying one bundle into another. */
function bucketsAllowed({ inbox, staging, archive, allowedBuckets }: Collector): string[] {
  const own = [staging, archive.location.startsWith('s3://') ? parseS3Url(archive.location).bucket : undefined];
  return [inbox, ...allowedBuckets].filter((bucket) => !own.includes(bucket));
}

function requireSources({ gaps }: Collection, request: ObjectAddress, attempt: number, collector: Collector): void {
  const down = gaps.map(({ gap }) => gap).filter(({ code }) => code === 'SOURCE_UNAVAILABLE');
  if (down.length === 0) return;
  if (attempt < collector.sourceAttempts)
    throw new EvidenceError('SOURCE_UNAVAILABLE', down.map(({ message }) => message).join(' '));
  const sources = down.map(({ subject }) => subject);
  collector.log('source_gap', { request: urlOf(request), sources }, { SourceGaps: down.length });
}

async function collect(request: ObjectVersion, staged: ObjectAddress, attempt: number, collector: Collector) {
  const { buckets, archive, now } = collector;
  const name = posix.basename(request.key);
  requireWithin('requestBytes', request.size, name);
  const parsed = parseRequest(name, await buckets.read(request));
  const inputs = inboxInputs(request, bucketsAllowed(collector), buckets);
  const settings = await collector.settings();
  const ports = { inputs, archive, now, annex: annexOf(settings), ...(await collectionServers(settings)) };
  await withWorkspace(async (folder) => {
    const evidence = await collectEvidence(parsed, settings, { ...ports, folder });
    requireSources(evidence.collection, request, attempt, collector);
    await stageEvidence(evidence, request, staged, buckets);
  });
}

function cameTooEarly(error: unknown): boolean {
  return error instanceof EvidenceError && error.code === 'BUNDLE_NOT_FOUND';
}

async function collectOnce(address: ObjectAddress, attempt: number, collector: Collector): Promise<CollectResult> {
  const { buckets, staging, sourceAttempts } = collector;
  const request = await requireRequest(address, collector);
  const outcome = await findOutcome(request, buckets);
  if (outcome) return outcome;
  const staged = stagedAddress(staging, request);
  const result = { outcome: 'staged', request: urlOf(request), staged: urlOf(staged) } as const;
  if (await findVersion(staged, buckets)) return result;
  try {
    await collect(request, staged, attempt, collector);
  } catch (error) {
    if (cameTooEarly(error) && attempt < sourceAttempts + SUPPLEMENT_ATTEMPTS) throw error;
    return reject(request, error, collector);
  }
  collector.log('request_staged', { request: result.request, staged: result.staged });
  return result;
}

/** Collects each version of a request once, however often it is announced. A direct invocation is a last attempt. */
export function collectRequests(collector: Collector): Receiver {
  return {
    queued: async (object, attempt) => isRequest(object.key) && collectOnce(object, attempt, collector),
    direct: (request) => collectOnce(request, Number.POSITIVE_INFINITY, collector),
  };
}

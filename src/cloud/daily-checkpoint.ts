import type { CommitPorts } from '../archive/append.js';
import { writeCheckpoints } from '../archive/checkpoint.js';
import type { Buckets, ObjectVersion, Publish } from '../base/cloud-ports.js';
import { addTo } from '../base/collections.js';
import { withWorkspace } from '../wiring/workspace.js';
import { isOutcome, isRequest, outcomeKey, urlOf } from './inbox.js';
import type { Log } from './log.js';

// Longer than the usual retries take, so that a request that is under way raises no alarm.
const PATIENCE_MS = 3 * 3_600_000;

export interface Checkpointer {
  inbox: string;
  buckets: Buckets;
  sealing: Omit<CommitPorts, 'workspace'>;
  publish: Publish;
  log: Log;
}

/** Deleting a request withdraws it. A rejected one is also settled by a later upload to its key that was sealed. */
export async function requestsWithoutBundle(inbox: string, now: Date, buckets: Buckets) {
  const histories = new Map<string, ObjectVersion[]>();
  const outcomes = new Set<string>();
  for await (const version of buckets.versions(inbox, '')) {
    if (isRequest(version.key)) addTo(histories, version.key, version);
    else if (isOutcome(version.key)) outcomes.add(version.key);
  }
  const open: { request: string; rejected: boolean }[] = [];
  for (const newestFirst of histories.values()) {
    let corrected = false;
    for (const version of newestFirst) {
      if (version.deleteMarker) break;
      const rejected = outcomes.has(outcomeKey(version, 'rejected'));
      if (outcomes.has(outcomeKey(version, 'sealed'))) corrected = true;
      else if (!(rejected && corrected) && now.getTime() - version.modified > PATIENCE_MS)
        open.push({ request: urlOf(version), rejected });
    }
  }
  return open;
}

async function sweepInbox({ inbox, buckets, sealing, log }: Checkpointer) {
  const requests = await requestsWithoutBundle(inbox, sealing.now(), buckets);
  for (const request of requests) log('request_without_bundle', request);
  log('inbox_swept', {}, { RequestsWithoutBundle: requests.length });
  return requests;
}

async function checkpointArchive({ sealing, publish, log }: Checkpointer) {
  const result = await withWorkspace((workspace) => writeCheckpoints({ ...sealing, workspace }));
  // The stack supplies the archive's address, so an empty archive is a new one and not a mistyped one.
  const problems = result.problems.filter(({ code }) => code !== 'ARCHIVE_EMPTY');
  const checkpoints = result.written.map(({ link: { id, info, location }, checkpoint: { entity, taken_at } }) => ({
    checkpoint_id: id,
    entity,
    version: info.version,
    taken_at,
    location,
  }));
  log('checkpoints_written', { checkpoints, problems }, { CheckpointRuns: 1, CheckpointProblems: problems.length });
  for (const checkpoint of checkpoints) await publish('Checkpoint written', checkpoint);
  return { checkpoints, problems };
}

/** Checkpoints the archive and looks for requests that never became a bundle. Neither's failure stops the other. */
export async function dailyCheckpoint(checkpointer: Checkpointer) {
  const work = [checkpointArchive(checkpointer), sweepInbox(checkpointer)] as const;
  await Promise.allSettled(work);
  const [archive, requests] = await Promise.all(work);
  return { ...archive, requests_without_bundle: requests };
}

import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { EvidenceError } from '../base/errors.js';
import { compareText, jsonBytes } from '../base/json.js';
import { saveFile } from '../base/save-file.js';
import type { Store } from '../base/storage-ports.js';
import { shortInstant } from '../base/time.js';
import { openBag } from '../bundle/open-bundle.js';
import { distinctProblems, type Problem } from '../bundle/problems.js';
import type { Checkpoint, CheckpointHead } from '../format/generated/types.js';
import { problem } from '../format/notices.js';
import { conform } from '../format/schemas.js';
import { isTooNew, UPGRADE } from '../format/too-new.js';
import { append, type CommitPorts } from './append.js';
import { archiveEmpty } from './archive-problems.js';
import { isDamage, type Link, listVersions, originals, readLinks } from './chain.js';
import { CHECKPOINT_MEMBER, headFolder, headLoss, readCheckpoint } from './checkpoint-rules.js';
import { brokenLink, type Holdings, hold, holes } from './holdings.js';
import { CHECKPOINTS, seriesFolder } from './keys.js';

export interface WrittenCheckpoint {
  /** Give it to `downloadBundle` for the copy that someone outside keeps. */
  link: Link;
  checkpoint: Checkpoint;
}

/** Each series' highest version. A head that was lost stays listed, or the next checkpoint would cover up the loss. */
function headsOf(links: readonly Link[], last: Checkpoint | undefined): { heads: CheckpointHead[]; losses: Problem[] } {
  const holdings: Holdings = new Map();
  const heads = new Map<string, CheckpointHead>();
  const brokenLinks: Problem[] = [];
  for (const { id, info } of links.toSorted((a, b) => a.info.version - b.info.version)) {
    if (info.kind === 'checkpoint') continue;
    const { series, version, previous } = info;
    const folder = seriesFolder(series);
    hold(holdings, folder, version, id);
    heads.set(folder, { module: series.module, reference_date: series.referenceDate, version, bundle_id: id });
    brokenLinks.push(...brokenLink(holdings, folder, version, previous));
  }
  const lostHeads = last?.series.flatMap((head) => {
    const loss = headLoss(holdings, last, head);
    // Keys that a later release added to the head are not sealed again.
    const { module, reference_date, version, bundle_id } = head;
    if (loss.length > 0) heads.set(headFolder(last.entity, head), { module, reference_date, version, bundle_id });
    return loss;
  });
  return {
    heads: [...heads].sort(([a], [b]) => compareText(a, b)).map(([, head]) => head),
    losses: distinctProblems([...(lostHeads ?? []), ...holes(holdings), ...brokenLinks]),
  };
}

async function nextCheckpoint(store: Store, folder: string, previous: Link | undefined, takenAt: string) {
  const last = previous && (await readCheckpoint(await openBag(store.ranges(previous.object))));
  const bundles = await readLinks(store, originals(await store.list(folder)));
  const info = bundles[0]?.info;
  const entity = info && info.kind !== 'checkpoint' ? info.series.entity : last?.entity;
  if (entity === undefined) throw new EvidenceError('ARCHIVE_DAMAGED', `${folder} was emptied while it was read.`);
  const { heads, losses } = headsOf(bundles, last);
  const checkpoint = conform(
    'checkpoint',
    { entity, taken_at: shortInstant(takenAt), series: heads },
    'The checkpoint',
  );
  return { checkpoint, losses };
}

async function checkpointEntity(
  folder: string,
  ports: CommitPorts,
): Promise<WrittenCheckpoint & { losses: Problem[] }> {
  const { store } = ports;
  const file = join(ports.workspace, `${randomUUID()}.json`);
  let firstNeeded: number | undefined;
  let losses: Problem[] = [];
  try {
    const { link } = await append(
      {
        async list() {
          await store.recover?.(CHECKPOINTS + folder);
          const objects = originals(await store.list(CHECKPOINTS + folder));
          // Ten years make a long chain, and only its end matters here.
          firstNeeded ??= Math.max(objects.length - 1, 0);
          return readLinks(store, objects.slice(firstNeeded));
        },
        existing: (chain, sealed) => chain.find(({ id }) => sealed.has(id)),
        async content(chain, seal) {
          const next = await nextCheckpoint(store, folder, chain.at(-1), seal.sealedAt);
          losses = next.losses;
          await saveFile(file, [jsonBytes(next.checkpoint)]);
          const info = { ...seal, kind: 'checkpoint', entity: next.checkpoint.entity } as const;
          return { info, payload: [{ path: CHECKPOINT_MEMBER, file }] };
        },
      },
      ports,
    );
    return { link, losses, checkpoint: await readCheckpoint(await openBag(store.ranges(link.object))) };
  } finally {
    await rm(file, { force: true });
  }
}

function entityFolderOf(key: string): string {
  const below = key.startsWith(CHECKPOINTS) ? key.slice(CHECKPOINTS.length) : key;
  return below.slice(0, below.indexOf('/') + 1);
}

/** Adds a checkpoint to the chain of every entity. A damaged or too new bag stops only its own entity's. */
export async function writeCheckpoints(
  ports: CommitPorts,
): Promise<{ written: WrittenCheckpoint[]; problems: Problem[] }> {
  const folders = new Set((await listVersions(ports.store)).map(({ key }) => entityFolderOf(key)));
  const written: WrittenCheckpoint[] = [];
  // A daily job that is pointed at the wrong place must not succeed day after day.
  const problems = folders.size === 0 ? [archiveEmpty(ports.store.location)] : [];
  for (const folder of [...folders].sort(compareText)) {
    try {
      const { losses, ...result } = await checkpointEntity(folder, ports);
      written.push(result);
      problems.push(...losses);
    } catch (error) {
      const remedy = isTooNew(error) ? UPGRADE : 'Run audit, and restore the file.';
      if (!isDamage(error) && !isTooNew(error)) throw error;
      problems.push(problem('CHECKPOINT_NOT_WRITTEN', folder, error.message, remedy));
    }
  }
  return { written, problems };
}

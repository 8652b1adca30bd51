import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { EvidenceError } from '../base/errors.js';
import { compareText, jsonBytes } from '../base/json.js';
import { saveFile } from '../base/save-file.js';
import type { Store } from '../base/storage-ports.js';
import { shortInstant } from '../base/time.js';
import { openBag } from '../bundle/open-bundle.js';
import type { Problem } from '../bundle/problems.js';
import type { Checkpoint } from '../format/generated/types.js';
import { problem } from '../format/notices.js';
import { conform } from '../format/schemas.js';
import { isTooNew, UPGRADE } from '../format/too-new.js';
import { append, type CommitPorts } from './append.js';
import { archiveEmpty, RESTORE } from './archive-problems.js';
import { isDamage, type Link, linkOf, listVersions, openStored, originals, readLinks } from './chain.js';
import { headsOf } from './checkpoint-heads.js';
import { CHECKPOINT_MEMBER, readCheckpoint } from './checkpoint-rules.js';
import { failureOf, readEach } from './damage.js';
import { CHECKPOINTS, EXTRACTS, partsOf } from './keys.js';

export interface WrittenCheckpoint {
  /** Give it to `downloadBundle` for the copy that someone outside keeps. */
  link: Link;
  checkpoint: Checkpoint;
}

async function nextCheckpoint(store: Store, folder: string, previous: Link | undefined, takenAt: string) {
  const last = previous && (await readCheckpoint(await openBag(store.ranges(previous.object))));
  const objects = originals([...(await store.list(folder)), ...(await store.list(EXTRACTS + folder))]);
  const { results: bundles, problems } = await readEach(objects, async (object) =>
    linkOf(await openStored(store, object), object),
  );
  const info = bundles[0]?.info;
  const entity = info && info.kind !== 'checkpoint' ? info.series.entity : last?.entity;
  if (entity === undefined)
    throw failureOf(problems) ?? new EvidenceError('ARCHIVE_DAMAGED', `${folder} was emptied while it was read.`);
  const unread = problems.map(({ subject }) => subject);
  const { heads, losses } = headsOf(bundles, unread, last);
  const checkpoint = conform(
    'checkpoint',
    { entity, taken_at: shortInstant(takenAt), ...heads, ...(unread.length > 0 && { unread }) },
    'The checkpoint',
  );
  return { checkpoint, losses: [...problems, ...losses] };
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
  return `${partsOf(below).entity}/`;
}

/** Adds a checkpoint to the chain of every entity. An entity whose last checkpoint cannot be read gets none. */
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
      const remedy = isTooNew(error) ? UPGRADE : RESTORE;
      if (!isDamage(error) && !isTooNew(error)) throw error;
      problems.push(problem('CHECKPOINT_NOT_WRITTEN', folder, error.message, remedy));
    }
  }
  return { written, problems };
}

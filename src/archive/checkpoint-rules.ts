import type { OpenBundle } from '../bundle/open-bundle.js';
import type { Problem } from '../bundle/problems.js';
import type { BagInfo } from '../model/bundle-info.js';
import { EvidenceError } from '../model/errors.js';
import type { Checkpoint, CheckpointHead } from '../model/generated/types.js';
import { conform } from '../model/schemas.js';
import { seriesMissing, versionMissing, versionReplaced } from './archive-problems.js';
import { seriesFolder, versionKey } from './keys.js';

export const CHECKPOINT_MEMBER = 'data/checkpoint.json';

/** The id of each version by folder; null where the version is there but has no readable id. */
export type Holdings = Map<string, Map<number, string | null>>;

export function hold(holdings: Holdings, folder: string, version: number, id: string | null): void {
  holdings.set(folder, (holdings.get(folder) ?? new Map()).set(version, id));
}

export function headFolder(entity: string, head: CheckpointHead): string {
  return seriesFolder({ entity, module: head.module, referenceDate: head.reference_date });
}

export async function readCheckpoint(bag: OpenBundle<BagInfo>): Promise<Checkpoint> {
  if (bag.info.kind !== 'checkpoint')
    throw new EvidenceError('BUNDLE_UNREADABLE', `${bag.location} is a bundle, not a checkpoint.`);
  const text = String(await bag.read(CHECKPOINT_MEMBER));
  let document: unknown;
  try {
    document = JSON.parse(text);
  } catch (cause) {
    throw new EvidenceError('BUNDLE_UNREADABLE', `${CHECKPOINT_MEMBER} in ${bag.location} is not JSON.`, { cause });
  }
  return conform('checkpoint', document, `${CHECKPOINT_MEMBER} in ${bag.location}`, 'BUNDLE_UNREADABLE');
}

/** The problem, if the archive no longer holds a version that `witness` saw. */
export function lossOf(holdings: Holdings, folder: string, version: number, id: string, witness: string): Problem[] {
  const versions = holdings.get(folder);
  const key = versionKey(folder, version);
  if (!versions) return [seriesMissing(folder, `${witness} saw version ${version}`)];
  if (!versions.has(version)) return [versionMissing(key, `${witness} saw it`)];
  const actual = versions.get(version);
  return actual && actual !== id ? [versionReplaced(key, `${witness} saw the id ${id}`)] : [];
}

export function headLoss(holdings: Holdings, checkpoint: Checkpoint, head: CheckpointHead): Problem[] {
  const folder = headFolder(checkpoint.entity, head);
  return lossOf(holdings, folder, head.version, head.bundle_id, `the checkpoint of ${checkpoint.taken_at}`);
}

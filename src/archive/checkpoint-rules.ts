import { EvidenceError } from '../base/errors.js';
import type { OpenBundle } from '../bundle/open-bundle.js';
import type { Problem } from '../bundle/problems.js';
import type { BagInfo } from '../format/bundle-info.js';
import type { Checkpoint, CheckpointHead } from '../format/generated/types.js';
import { parseStored } from '../format/schemas.js';
import { type Holdings, lossOf } from './holdings.js';
import { seriesFolder } from './keys.js';

export const CHECKPOINT_MEMBER = 'data/checkpoint.json';

export function headFolder(entity: string, head: CheckpointHead): string {
  return seriesFolder({ entity, module: head.module, referenceDate: head.reference_date });
}

export async function readCheckpoint(bag: OpenBundle<BagInfo>): Promise<Checkpoint> {
  if (bag.info.kind !== 'checkpoint')
    throw new EvidenceError('BUNDLE_UNREADABLE', `${bag.location} is a bundle, not a checkpoint.`);
  const subject = `${CHECKPOINT_MEMBER} in ${bag.location}`;
  return parseStored('checkpoint', await bag.read(CHECKPOINT_MEMBER), subject, 'BUNDLE_UNREADABLE');
}

export function headLoss(holdings: Holdings, checkpoint: Checkpoint, head: CheckpointHead): Problem[] {
  const folder = headFolder(checkpoint.entity, head);
  return lossOf(holdings, folder, head.version, head.bundle_id, `the checkpoint of ${checkpoint.taken_at}`);
}

import { EvidenceError } from '../base/errors.js';
import type { OpenBundle } from '../bundle/open-bundle.js';
import type { Problem } from '../bundle/problems.js';
import type { BagInfo, Series } from '../format/bundle-info.js';
import type { Checkpoint } from '../format/generated/types.js';
import { parseStored } from '../format/schemas.js';
import { type Holdings, lossOf } from './holdings.js';
import { extractFolder, seriesFolder } from './keys.js';

export const CHECKPOINT_MEMBER = 'data/checkpoint.json';

/** The end of one chain: a series, or the extracts of one. */
export interface Head {
  folder: string;
  series: Series;
  version: number;
  id: string;
}

export function headsIn({ entity, series: ofSeries, extracts = [] }: Checkpoint): Head[] {
  const head = (folderOf: typeof seriesFolder, place: { module: string; reference_date: string }) => {
    const series = { entity, module: place.module, referenceDate: place.reference_date };
    return { folder: folderOf(series), series };
  };
  return [
    ...ofSeries.map((one) => ({ ...head(seriesFolder, one), version: one.version, id: one.bundle_id })),
    ...extracts.map((one) => ({ ...head(extractFolder, one), version: one.number, id: one.extract_id })),
  ];
}

export async function readCheckpoint(bag: OpenBundle<BagInfo>): Promise<Checkpoint> {
  if (bag.info.kind !== 'checkpoint') {
    const kind = bag.info.kind === 'extract' ? 'an extract' : 'a bundle';
    throw new EvidenceError('BUNDLE_UNREADABLE', `${bag.location} is ${kind}, not a checkpoint.`);
  }
  const subject = `${CHECKPOINT_MEMBER} in ${bag.location}`;
  return parseStored('checkpoint', await bag.read(CHECKPOINT_MEMBER), subject, 'BUNDLE_UNREADABLE');
}

export function headLoss(holdings: Holdings, checkpoint: Checkpoint, { folder, version, id }: Head): Problem[] {
  return lossOf(holdings, folder, version, id, `the checkpoint of ${checkpoint.taken_at}`);
}

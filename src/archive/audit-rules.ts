import type { Store } from '../base/storage-ports.js';
import { openBag } from '../bundle/open-bundle.js';
import { distinctProblems, type Problem } from '../bundle/problems.js';
import type { Checkpoint, HeldCheckpoint } from '../format/generated/types.js';
import { problem } from '../format/notices.js';
import { versionBackdated, versionUnreadable } from './archive-problems.js';
import type { DueFiling } from './calendar.js';
import { isDamage } from './chain.js';
import { headLoss, headsIn, readCheckpoint } from './checkpoint-rules.js';
import { lossOf } from './holdings.js';
import { checkpointFolder, EXTRACTS, isBundleKey } from './keys.js';
import { SEALING_MS, type Survey } from './survey.js';

/** A verified checkpoint from outside the archive. */
export interface Held {
  summary: HeldCheckpoint;
  checkpoint: Checkpoint;
}

/** What a checkpoint saw must be there, and what claims to be older than it must have been seen. */
function againstCheckpoint({ holdings, sound }: Survey, checkpoint: Checkpoint): Problem[] {
  const heads = headsIn(checkpoint);
  const seen = new Map(heads.map(({ folder, version }) => [folder, version]));
  const lastUnseen = Date.parse(checkpoint.taken_at) - SEALING_MS;
  const backdated = sound
    .filter(({ claims }) => claims.kind !== 'checkpoint' && claims.entity === checkpoint.entity)
    .filter(({ claims }) => claims.kind !== 'extract' || checkpoint.extracts !== undefined)
    .filter(
      ({ folder, claims }) => claims.version > (seen.get(folder) ?? 0) && Date.parse(claims.sealed_at) < lastUnseen,
    )
    .filter(({ object }) => !checkpoint.unread?.includes(object.key))
    .map(({ object, claims }) =>
      versionBackdated(object.key, claims.sealed_at, `the checkpoint of ${checkpoint.taken_at} did not see it`),
    );
  return [...heads.flatMap((head) => headLoss(holdings, checkpoint, head)), ...backdated];
}

export function againstHeld(survey: Survey, { checkpoint, summary }: Held): Problem[] {
  const folder = checkpointFolder(summary.entity);
  const ofItself = lossOf(
    survey.holdings,
    folder,
    summary.version,
    summary.checkpoint_id,
    'the holder of the checkpoint',
  );
  return [...againstCheckpoint(survey, checkpoint), ...ofItself];
}

export async function againstStored(survey: Survey, store: Store): Promise<Problem[]> {
  let problems: Problem[] = [];
  for (const { object } of survey.sound.filter(({ claims }) => claims.kind === 'checkpoint')) {
    try {
      const checkpoint = await readCheckpoint(await openBag(store.ranges(object)));
      problems = distinctProblems([...problems, ...againstCheckpoint(survey, checkpoint)]);
    } catch (error) {
      if (!isDamage(error)) throw error;
      problems.push(versionUnreadable(object.key, error.message));
    }
  }
  return problems;
}

/** A recorded extract was cut from a bundle that the archive held. */
export function againstExtracts({ holdings, sound }: Survey): Problem[] {
  return sound.flatMap(({ folder, object, original }) =>
    original
      ? lossOf(
          holdings,
          folder.slice(EXTRACTS.length),
          original.version,
          original.bundle_id,
          `the extract ${object.key}`,
        )
      : [],
  );
}

export function againstCalendar({ sound }: Survey, filings: readonly DueFiling[]): Problem[] {
  const bundles = sound.filter(({ folder }) => isBundleKey(folder));
  const filed = new Set(bundles.map(({ claims: c }) => `${c.entity}/${c.module}/${c.reference_date}`.toLowerCase()));
  const remedy = 'Package the filing. If it is archived, spell its entity and module as list prints them.';
  return filings
    .filter(({ name }) => !filed.has(name.toLowerCase()))
    .map(({ name, due }) =>
      problem('FILING_NOT_ARCHIVED', name, `${name} was due ${due} and has no sound bundle.`, remedy),
    );
}

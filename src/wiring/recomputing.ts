import { join } from 'node:path';
import { folderAnnex, s3Annex } from '../adapters/annex.js';
import { duckdbEngine } from '../adapters/duckdb.js';
import { EvidenceError } from '../base/errors.js';
import type { Annex } from '../base/recompute-ports.js';
import { UNSEALED } from '../evidence/evidence-set.js';
import type { RecomputePorts } from '../recompute/database.js';
import { type Recomputer, recompute } from '../recompute/recompute.js';
import type { Settings } from './settings.js';
import { withWorkspace } from './workspace.js';

/** The annex that the settings name, if any. */
export function annexOf({ annex }: Settings): Annex | undefined {
  if (!annex) return undefined;
  if (annex.startsWith('s3://')) return s3Annex(annex);
  if (annex.includes('://'))
    throw new EvidenceError('SETTING_INVALID', 'The annex must be a folder or s3://BUCKET/PREFIX.');
  return folderAnnex(annex);
}

/** Recomputes on this machine, from the files that were just collected and, for a supplement, from the annex. */
export function localRecomputer(settings: Settings): Recomputer {
  return (plan, folder) => {
    const annexes = [folderAnnex(join(folder, UNSEALED)), annexOf(settings) ?? []].flat();
    return recompute(
      plan,
      { engine: duckdbEngine(settings.engineLimits), annexes, workspace: folder },
      { bridges: true },
    );
  };
}

/** Runs a question that needs the annex and the engine. */
export function withRecomputePorts<T>(settings: Settings, use: (ports: RecomputePorts) => Promise<T>): Promise<T> {
  const annex = annexOf(settings);
  if (!annex) throw new EvidenceError('USAGE', 'No annex is set. Give --annex FOLDER or --annex s3://BUCKET/PREFIX.');
  return withWorkspace((workspace) =>
    use({ engine: duckdbEngine(settings.engineLimits), annexes: [annex], workspace }),
  );
}

import { EvidenceError } from '../base/errors.js';
import { EngineFailure } from '../base/recompute-ports.js';
import type { ExportProfile, RecomputationPlan, SourceExport } from '../format/generated/types.js';
import { type Database, type RecomputePorts, withDatabase } from './database.js';
import { type MartRows, readMart } from './mart-rows.js';
import { addBridges } from './rows/bridge.js';
import { NOTHING_SEALABLE } from './rows/sealable-totals.js';

/** What running a plan gave, as plain data. */
export interface Outcome {
  engine: string | null;
  /** Why nothing could be recomputed, if so. */
  failure?: string;
  marts: MartRows[];
  /** For each step that has an export which was found: what it holds, or why it cannot be read. */
  exports: { step: number; profile?: ExportProfile; problem?: string }[];
  missingFiles: SourceExport[];
}

/** Runs a plan, here or in a function of its own. `folder` is the evidence set's. */
export type Recomputer = (plan: RecomputationPlan, folder: string) => Promise<Outcome>;

export const failedOutcome = (failure: string): Outcome => ({
  engine: null,
  failure,
  marts: [],
  exports: [],
  missingFiles: [],
});

export async function outcomeIn(database: Database, plan: RecomputationPlan): Promise<Outcome> {
  const { session, steps, missingFiles, unreadable } = database;
  const [[version] = []] = await session.run('SELECT version()');
  const marts: MartRows[] = [];
  for (const mart of plan.marts) {
    const step = steps.get(mart.step);
    if (step) marts.push(await readMart(mart, step, session));
  }
  const exports = [
    ...[...steps].flatMap(([step, { loaded }]) => (loaded ? { step, profile: loaded.profile } : [])),
    ...[...unreadable].map(([step, problem]) => ({ step, problem })),
  ];
  return { engine: `DuckDB ${version}`, marts, exports, missingFiles };
}

/** Loads the exports, runs the steps and reads the marts. No failure of the engine or the annex stops its caller. */
export async function recompute(
  plan: RecomputationPlan,
  ports: RecomputePorts,
  { bridges = false } = {},
): Promise<Outcome> {
  try {
    return await withDatabase(plan, ports, async (database) => {
      const outcome = await outcomeIn(database, plan);
      // A bridge quotes conditions, and these could hold the constant rows.
      const hasBridges = bridges && !plan.steps.some((step) => step.constant_rows);
      const sealable = hasBridges ? await addBridges(database, plan, outcome.marts) : NOTHING_SEALABLE;
      for (const column of outcome.exports.flatMap(({ profile }) => profile?.columns ?? []))
        if (!sealable.total(column)) column.total = null;
      return outcome;
    });
  } catch (error) {
    if (error instanceof EvidenceError) return failedOutcome(error.message);
    if (!(error instanceof EngineFailure)) throw error;
    return failedOutcome(error.hasEnded ? error.message : 'DuckDB could not be set up within its limits.');
  }
}

import { mkdir, mkdtemp, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Annex, Engine, EngineSession } from '../base/recompute-ports.js';
import { screenSql } from '../evidence/lineage/screen-sql.js';
import type { PlannedStep, RecomputationPlan, SourceExport } from '../format/generated/types.js';
import { unreadableExport } from './export-file.js';
import { causeOf } from './failures.js';
import { type LoadedExport, loadExport, Vocabulary } from './load-export.js';
import { neededSteps } from './needed-steps.js';
import { DIVISION_MACROS } from './sql/division.js';
import { Obstacle, stepReason } from './sql/obstacle.js';
import { unavailable } from './sql/relation.js';
import { type TranslatedStep, Translation } from './translate.js';
import { createView, storeView, type View } from './view.js';

export interface RecomputePorts {
  engine: Engine;
  /** Where to look for each export, in order. */
  annexes: Pick<Annex, 'fetch'>[];
  /** A folder for temporary files. */
  workspace: string;
}

/** The exports of a plan, loaded, and its steps as views on them. */
export interface Database {
  session: EngineSession;
  /** By their positions in the plan, in order. */
  steps: Map<number, TranslatedStep>;
  /** The path of each export that was found, by its hash. */
  paths: Map<string, string>;
  missingFiles: SourceExport[];
  /** Why an export that was found could not be loaded, by its step. */
  unreadable: Map<number, string>;
}

async function fetchExports(sources: SourceExport[], { annexes }: RecomputePorts, folder: string) {
  const paths = new Map<string, string>();
  for (const source of sources)
    for (const annex of annexes) {
      const path = paths.get(source.sha256) ?? (await annex.fetch(source, folder));
      if (path) paths.set(source.sha256, path);
    }
  return paths;
}

/** Totals are few, so they are stored if they are the step's result or are read more than once. */
function isWorthStoring(view: View, { views, relation }: TranslatedStep): boolean {
  if (!view.holdsTotals) return false;
  const readings = views.reduce((count, { sql }) => count + sql.split(view.name).length - 1, 0);
  return view.name === relation.view || readings > 1;
}

async function createViews(step: TranslatedStep, session: EngineSession): Promise<void> {
  try {
    for (const view of step.views) await (isWorthStoring(view, step) ? storeView : createView)(view, session);
  } catch (error) {
    step.relation = unavailable(stepReason(step.planned.table, causeOf(error)));
    step.views = [];
  }
}

/** A step with the constant rows that screening took out of its SQL. All else must be the SQL that was sealed. */
async function withRows(step: PlannedStep, paths: Database['paths']): Promise<PlannedStep> {
  const { constant_rows: rows, table } = step;
  if (!rows) return step;
  const path = paths.get(rows.sha256);
  const sql = path && (await readFile(path, 'utf8'));
  if (sql && screenSql(sql).sql === step.sql) return { ...step, sql };
  const problem = path
    ? `${rows.name} in the annex does not fit its sealed SQL`
    : `the annex lacks ${rows.name}, which holds its constant rows`;
  return { ...step, sql: undefined, obstacle: stepReason(table, problem) };
}

async function fill(database: Database, plan: RecomputationPlan, translation: Translation): Promise<void> {
  const { session, paths, unreadable } = database;
  const vocabulary = new Vocabulary(plan);

  async function load(
    position: number,
    step: PlannedStep,
    source: SourceExport,
  ): Promise<LoadedExport | { obstacle: string }> {
    const path = paths.get(source.sha256);
    if (!path)
      return { obstacle: `The annex lacks ${source.name}, the export of ${step.table} (SHA-256 ${source.sha256}).` };
    try {
      const table = translation.freshName(`export of ${step.table}`);
      return await loadExport({ ...step, export: source }, { path, table }, vocabulary, session);
    } catch (error) {
      const { message } = error instanceof Obstacle ? error : unreadableExport(source, causeOf(error));
      unreadable.set(position, message);
      return { obstacle: message };
    }
  }

  for (const macro of DIVISION_MACROS) await session.run(macro);
  for (const [position, step] of neededSteps(plan.steps, plan.marts)) {
    const start = step.export && (await load(position, step, step.export));
    await createViews(translation.add(position, await withRows(step, paths), start), session);
  }
}

/** Loads what the plan's marts need, and hands it to `use`. It throws `EngineFailure` if the engine ends. */
export async function withDatabase<T>(
  plan: RecomputationPlan,
  ports: RecomputePorts,
  use: (database: Database) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(ports.workspace, 'recompute-'));
  let session: EngineSession | undefined;
  try {
    const sources = neededSteps(plan.steps, plan.marts).flatMap(([, step]) => step.export ?? step.constant_rows ?? []);
    const paths = await fetchExports(sources, ports, folder);
    const spill = join(folder, 'spill');
    await mkdir(spill);
    session = await ports.engine([...paths.values()], spill);
    const translation = new Translation(await import('@polyglot-sql/sdk'));
    const missingFiles = sources.filter(({ sha256 }) => !paths.has(sha256));
    const database = { session, steps: translation.steps, paths, missingFiles, unreadable: new Map() };
    await fill(database, plan, translation);
    return await use(database);
  } finally {
    await session?.close();
    await rm(folder, { recursive: true, force: true });
  }
}

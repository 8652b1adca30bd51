import { matchName } from '../../base/names.js';
import { listed } from '../../base/wording.js';
import type { RunLogEvidence, RunLogStage } from '../../format/generated/types.js';
import { type Finding, finding, type Gap, gap, mergeRemarks, type Remarks } from '../../format/notices.js';
import { datasetKey, type PathTable, type TracePath } from '../trace-path.js';
import type { RunLog, RunLogFile, RunLogRow } from './run-log.js';
import { compareStages, type StepShape } from './run-log-change.js';
import { stageOf } from './run-log-stage.js';

export interface RunLogContext {
  shapeOf(table: PathTable): StepShape;
  /** Further ids under which the pipeline may log a table: its producer's parent runs, and the filing's run. */
  otherRunIds?(table: PathTable): readonly string[];
}

/** Null for a table whose rows contradict each other. */
type Stages = Map<PathTable, RunLogStage | null>;

const ONE_ROW = 'Log each table under its full name, once for each run and source file.';

/** What the log reports about the runs on one path. Nothing is recomputed. */
export function runLogEvidence(
  log: RunLog,
  path: TracePath,
  context: RunLogContext,
): Remarks & { runLog: RunLogEvidence } {
  if (log.status !== 'read') {
    const runLog: RunLogEvidence = {
      status: log.status,
      basis: 'reported',
      stages: [],
      tables_not_logged: [],
      member: null,
    };
    return { runLog, gaps: [], findings: [] };
  }
  const { stages, gaps } = findStages(log, path, context);
  const compared = [...stages].flatMap(([table, stage]) => {
    if (!stage) return [];
    const { change, findings } = compareUpstream(table, stage, stages, path, context);
    return { stage: { ...stage, change }, findings: [...findings, ...countConflict(table, stage)] };
  });
  const runLog: RunLogEvidence = {
    status: compared.length > 0 ? 'listed' : 'none_listed',
    basis: 'reported',
    stages: compared.map(({ stage }) => stage),
    tables_not_logged: path.tables.filter((table) => !stages.get(table)).map(({ table }) => table),
    member: log.member,
  };
  return { runLog, ...mergeRemarks([{ gaps }, ...compared]) };
}

function findStages(log: RunLogFile, path: TracePath, context: RunLogContext): { stages: Stages; gaps: Gap[] } {
  const stages: Stages = new Map();
  const gaps: Gap[] = [];
  const names = [...log.tables].map(([name, rows]) => ({ name, rows, meant: tablesMeant(name, path) }));
  for (const { name, meant } of names.filter(({ meant }) => meant.length > 1)) {
    const message = `The name ${name} in ${log.member} fits ${listed(meant.map(({ table }) => table))}.`;
    gaps.push(gap('RUN_LOG_AMBIGUOUS', name, message, ONE_ROW));
  }
  for (const table of path.tables) {
    const named = names
      .filter(({ meant }) => meant.length === 1 && meant.some((other) => datasetKey(other) === datasetKey(table)))
      .flatMap(({ rows }) => rows);
    if (named.length === 0) continue;
    const rows = rowsOfRun(named, table, path, context);
    const stage = rows.length > 0 ? stageOf(table, rows) : undefined;
    if (rows.length > 0) stages.set(table, stage ?? null);
    if (!stage) gaps.push(rows.length > 0 ? disagreement(table, rows, log.member) : otherRuns(table, log.member));
  }
  return { stages, gaps };
}

// A path can hold two versions of one dataset; they are one name, told apart by their runs.
function tablesMeant(name: string, path: TracePath): PathTable[] {
  const datasets = new Map(path.tables.map((table) => [datasetKey(table), table]));
  return matchName(name, datasets.values(), ({ table }) => table);
}

/** A table's own run is the one that wrote it or, for an origin, a run on the path that read it. */
function rowsOfRun(rows: RunLogRow[], table: PathTable, path: TracePath, context: RunLogContext): RunLogRow[] {
  const readers = path.tables.filter(({ upstream }) => upstream.some((read) => datasetKey(read) === datasetKey(table)));
  const runs = table.producer ? [table.producer] : readers.flatMap(({ producer }) => producer ?? []);
  for (const id of [...runs.map(({ runId }) => runId), ...(context.otherRunIds?.(table) ?? [])]) {
    const own = rows.filter(({ run }) => run?.toLowerCase() === id.toLowerCase());
    if (own.length > 0) return own;
  }
  // Logs often keep whole seconds, so the times are compared without their fractions.
  const during = (time: string) =>
    runs.some(
      ({ startedAt, endedAt }) =>
        startedAt.slice(0, 19) <= time.slice(0, 19) && time.slice(0, 19) <= endedAt.slice(0, 19),
    );
  return rows.filter(({ run, time }) => run === null && time !== null && during(time));
}

/** Counts can be compared only along steps with one input: a join or a union may give any number of rows. */
function compareUpstream(
  start: PathTable,
  stage: RunLogStage,
  stages: Stages,
  path: TracePath,
  context: RunLogContext,
) {
  const walked: PathTable[] = [];
  for (let table = start; !walked.includes(table); ) {
    walked.push(table);
    const [input, secondInput] = new Set(table.upstream.map(datasetKey));
    const [source, secondVersion] = path.tables.filter((candidate) => datasetKey(candidate) === input);
    if (!source || secondInput || secondVersion || source === start) break;
    const before = stages.get(source);
    if (before === null) break;
    if (before)
      return compareStages(
        stage,
        before,
        walked.map((step) => context.shapeOf(step)),
      );
    table = source;
  }
  return { change: null, findings: [] };
}

function countConflict({ table, producer }: PathTable, stage: RunLogStage): Finding[] {
  const emitted = producer?.rowCount ?? null;
  if (emitted === null || stage.row_count === null || emitted === stage.row_count) return [];
  const message = `The run log reports ${stage.row_count} rows, but the lineage event of run ${producer?.runId} reports ${emitted}.`;
  return [finding('RUN_LOG_COUNT_DIFFERS', table, message, 'Find out which count is right, and correct its source.')];
}

function disagreement({ table }: PathTable, rows: RunLogRow[], member: string): Gap {
  const message = `Lines ${listed(rows.map(({ line }) => String(line)))} of ${member} give different figures for one run.`;
  return gap('RUN_LOG_AMBIGUOUS', table, message, ONE_ROW);
}

function otherRuns({ table, producer }: PathTable, member: string): Gap {
  const run = producer ? `run ${producer.runId}, which wrote it for this filing` : 'a run that read it for this filing';
  const message = `${member} has rows for this table, but none that can be tied to ${run}.`;
  const remedy = producer
    ? "Log each table under its run's OpenLineage id."
    : 'No recorded run wrote it. If the rows are about its load, supply the events of that run under `lineage.events`.';
  return gap('RUN_LOG_OTHER_RUN', table, message, remedy);
}

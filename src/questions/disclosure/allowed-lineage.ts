import type {
  JobDataset,
  LineageSource,
  LineageStep,
  PipelineJob,
  RunLogEvidence,
  SecurityControls,
} from '../../format/generated/types.js';
import { WITHHELD } from '../../format/withheld.js';
import { allowedOwner } from './allowed-figure.js';
import { only } from './only.js';
import type { Screen } from './screen.js';

/** A parsed expression is the column's own. What a job or the mapping says of it may be any text. */
export function allowedStep(step: LineageStep, screen: Screen): LineageStep {
  return {
    ...only(step, ['layer', 'namespace', 'table', 'column', 'run_id', 'job', 'basis', 'materialization', 'member']),
    transform: step.basis === 'parsed' ? step.transform : screen.code(step.transform),
    inputs: step.inputs.map((input) => only(input, ['namespace', 'table', 'column', 'role', 'possible', 'run_id'])),
    filters: step.filters?.map((filter) => only(filter, ['kind', 'text', 'possible'])) ?? null,
  };
}

export const allowedSource = (source: LineageSource): LineageSource =>
  only(source, ['namespace', 'table', 'column', 'role', 'possible', 'feed', 'origin']);

/** A whole statement computes other cells too. */
export function allowedRun(run: PipelineJob, tables: ReadonlySet<string>): PipelineJob {
  const onPath = (datasets: JobDataset[]): JobDataset[] =>
    datasets.filter(({ table }) => tables.has(table)).map((one) => only(one, ['namespace', 'table', 'row_count']));
  return {
    ...only(run, ['job_name', 'job_namespace', 'run_id', 'parent_run_id', 'state', 'started_at', 'ended_at']),
    ...only(run, ['engine', 'code_location', 'code_version', 'code_version_declared', 'checksum', 'declared']),
    sql: run.sql && WITHHELD,
    inputs: onPath(run.inputs),
    outputs: onPath(run.outputs),
    member: run.member,
  };
}

/** Control totals span rows that feed other cells, and can equal one. */
export function allowedRunLog(log: RunLogEvidence, screen: Screen): RunLogEvidence {
  return {
    ...only(log, ['status', 'basis', 'tables_not_logged', 'member']),
    stages: log.stages.map(({ change, ...stage }) => ({
      ...only(stage, ['namespace', 'table', 'run_id', 'row_count', 'rows_rejected', 'at', 'lines']),
      rejections: stage.rejections.map(({ rows, reason }) => ({ rows, reason: screen.prose(reason) })),
      sources: stage.sources.map((source) => only(source, ['location', 'version', 'sha256'])),
      control_total: null,
      change: change && {
        ...only(change, ['from_table', 'row_difference', 'rows_unaccounted', 'explanation']),
        total_difference: null,
        filters: [],
      },
    })),
  };
}

/** Only who owns each table. Policies and classifications name its other columns. */
export function allowedControls(controls: SecurityControls): SecurityControls {
  return {
    summary: [],
    path_complete: controls.path_complete,
    personal_data: {
      status: controls.personal_data.status,
      on_path: [],
      possibly_on_path: [],
      not_carried: [],
      unclassified: [],
      otherwise_classified: [],
    },
    tables: controls.tables.map((table) => ({
      ...only(table, ['namespace', 'table', 'member']),
      catalog_entry: table.catalog_entry && only(table.catalog_entry, ['name', 'matched_by']),
      owners: table.owners?.map(allowedOwner) ?? null,
      access: { coverage: table.access.coverage, trino_table: null, policies: [], not_evaluated: [], members: [] },
    })),
  };
}

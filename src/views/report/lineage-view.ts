import { distinct, groupsOf } from '../../base/collections.js';
import { grouped, joined } from '../../base/wording.js';
import { isCopy } from '../../format/chain.js';
import type { CellAnswer, LineageStep, PipelineJob, RunLogStage } from '../../format/generated/types.js';
import { BASES, columnName, filtersOf, MATERIALIZATIONS, ORIGINS } from '../../format/lineage-wording.js';
import { clockTime, shortened } from '../display.js';
import { droppedRowsText, LOG_STATES } from '../evidence-wording.js';
import { LINEAGE } from '../statuses.js';
import { columnText, lineageGraph, versionOf } from './lineage-graph.js';

const MOST_SQL = 20_000;
const MOST_EXPRESSION = 2000;

function inputsText({ inputs }: LineageStep, withTable: boolean): string[] {
  return [...groupsOf(inputs, ({ table }) => table)].map(([table, own]) => {
    const columns = [...groupsOf(own, ({ column }) => columnText(column))].map(([name, uses]) => {
      const roles = distinct(uses.map(({ role }) => (role === 'unknown' ? 'role unknown' : role)));
      return roles.join() === 'value' ? name : `${name} (${roles.join(', ')})`;
    });
    return joined([withTable && table, columns.join(', ')], ': ');
  });
}

const brief = (text: string): string => shortened(text, MOST_EXPRESSION);

/** The filters that a step's expression does not show. A FILTER clause binds one aggregate, not the table. */
function filtersBeside({ filters, transform }: LineageStep): string[] {
  return filtersOf({
    filters: (filters ?? []).filter(({ kind, text }) => kind !== 'filter' || !transform?.includes(text)),
  });
}

/** The steps of one table. What they all share is said once: the table that they read, and their filters. */
function tableView(steps: [LineageStep, ...LineageStep[]]) {
  const [first] = steps;
  const read = distinct(steps.flatMap(({ inputs }) => inputs.map(({ table }) => table)));
  const shared = filtersBeside(first).filter((filter) => steps.every((step) => filtersBeside(step).includes(filter)));
  return {
    table: first.table,
    how: joined(
      [
        read.length === 1 && `from ${read[0]}`,
        ...distinct(steps.map(({ basis }) => BASES[basis])),
        first.materialization && MATERIALIZATIONS[first.materialization],
      ],
      ' · ',
    ),
    steps: steps.map((step) => ({
      column: columnText(step.column),
      plain:
        isCopy(step) &&
        step.inputs.some(({ column }) => column === step.column) &&
        filtersBeside(step).length === shared.length,
      transform: step.transform && brief(step.transform),
      filters: filtersBeside(step)
        .filter((filter) => !shared.includes(filter))
        .map(brief),
      inputs: inputsText(step, read.length > 1),
    })),
    filters: shared.map(brief),
  };
}

function runView(run: PipelineJob) {
  return {
    job: run.job_name,
    id: run.run_id,
    ended: joined([run.state !== 'COMPLETED' && run.state, run.ended_at ? clockTime(run.ended_at) : 'no end recorded']),
    system: joined([run.engine, run.code_location, run.code_version]) || 'not stated',
  };
}

function stageView(stage: RunLogStage) {
  const { table, row_count, control_total } = stage;
  return {
    table,
    rows: row_count === null ? 'not given' : grouped(row_count),
    total: control_total === null ? 'not given' : grouped(control_total),
    remark: droppedRowsText(stage),
  };
}

/** Where a mart column comes from: the drawing, the steps, the sources, the runs and their SQL. */
export function lineageView(
  answer: Pick<CellAnswer, 'lineage_status' | 'lineage_chain' | 'sources' | 'runs' | 'run_log'>,
) {
  const { lineage_chain: chain, sources, runs, run_log: log } = answer;
  return {
    status: LINEAGE[answer.lineage_status],
    graph: lineageGraph(answer),
    tables: [...groupsOf(chain, versionOf).values()].map(tableView),
    sources: sources.map((source) => ({
      name: columnName(source),
      role: source.role,
      origin: ORIGINS[source.origin ?? 'none'],
      known: source.origin !== null,
    })),
    members: joined(distinct([...chain, ...runs].map(({ member }) => member))),
    runs: runs.map(runView),
    sql: runs.flatMap(({ job_name: job, sql }) => (sql ? { job, text: shortened(sql.trim(), MOST_SQL) } : [])),
    log: log && {
      statement: LOG_STATES[log.status],
      stages: log.stages.map(stageView),
      notLogged: log.status === 'listed' && joined(log.tables_not_logged),
      members: log.member,
    },
  };
}

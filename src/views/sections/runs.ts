import { counted, grouped, joined, wordsFor } from '../../base/wording.js';
import type { PipelineJob, RunLogStage } from '../../format/generated/types.js';
import { codeVersionText, DECLARED_RUN } from '../../format/lineage-wording.js';
import { clockTime } from '../display.js';
import { type ColumnEvidence, type ListItem, type Section, sentence, type TableCell } from './section.js';

const LOG_STATES = {
  listed: 'As the pipeline reported them. None was recomputed.',
  none_listed: 'The run log lists no table of this path.',
  not_supplied: 'No run log was supplied.',
  unreadable: 'The run log could not be read.',
};

/** That the SQL can lose rows does not show that it lost this many. */
const DROPS = { grouping: 'the SQL groups rows', filter: 'the SQL filters rows', unexplained: 'unexplained' };

function runItem(run: PipelineJob): ListItem {
  const end = run.ended_at ? clockTime(run.ended_at) : 'no end recorded';
  const system = joined([run.engine, run.code_location, codeVersionText(run)]) || 'not stated';
  if (run.declared)
    return { name: run.job_name, detail: `read the marts at ${end} · system: ${system} · ${DECLARED_RUN}` };
  const [output, second] = run.outputs;
  const rows = !second && typeof output?.row_count === 'number' && `output: ${counted(output.row_count, 'row')}`;
  return {
    name: run.job_name,
    detail: `${joined([run.state !== 'COMPLETED' && run.state, end, rows])} · system: ${system} · run ${run.run_id}`,
  };
}

function lossText(change: RunLogStage['change']): string | null {
  if (!change || change.explanation === 'no_drop' || change.explanation === 'rejections') return null;
  const explanation = wordsFor(DROPS, change.explanation);
  return `${counted(change.rows_unaccounted, 'row')} fewer than ${change.from_table} (${explanation})`;
}

function stageRow({ table, row_count, control_total, rejections, change }: RunLogStage): TableCell[] {
  const rejected = rejections.map(
    ({ rows, reason }) => `${counted(rows, 'row')} rejected: ${reason ?? 'no reason given'}`,
  );
  return [
    { text: table, remark: joined([...rejected, lossText(change)], '; ') },
    { text: grouped(row_count ?? 'not given') },
    { text: grouped(control_total ?? 'not given') },
  ];
}

const ran: Section<ColumnEvidence> = ({ runs }) => ({
  title: 'Runs',
  blocks: [{ type: 'list', items: runs.map(runItem) }],
  members: [],
});

const logged: Section<ColumnEvidence> = ({ run_log: log }) => {
  if (!log) return null;
  const unlogged = log.status === 'listed' && joined(log.tables_not_logged);
  return {
    title: 'Row counts and totals',
    blocks: [
      sentence(wordsFor(LOG_STATES, log.status)),
      {
        type: 'table',
        columns: [{ header: 'Table' }, { header: 'Rows', amount: true }, { header: 'Total', amount: true }],
        rows: log.stages.map(stageRow),
      },
      sentence(unlogged && `Not in the log: ${unlogged}.`, { quiet: true }),
    ],
    members: [log.member],
  };
};

export const RUN_SECTIONS = [ran, logged];

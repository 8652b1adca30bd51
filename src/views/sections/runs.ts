import { groupsOf } from '../../base/collections.js';
import { counted, grouped, joined, listed, wordsFor } from '../../base/wording.js';
import type { PipelineJob, RunLogStage } from '../../format/generated/types.js';
import { codeVersionText, DECLARED_RUN } from '../../format/lineage-wording.js';
import { clockTime } from '../display.js';
import { type Brief, type ColumnEvidence, type ListItem, type Section, sentence, type TableCell } from './section.js';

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

function lossesText({ rejections, change }: RunLogStage): string {
  const rejected = rejections.map(
    ({ rows, reason }) => `${counted(rows, 'row')} rejected: ${reason ?? 'no reason given'}`,
  );
  return joined([...rejected, lossText(change)], '; ');
}

function stageRow(stage: RunLogStage): TableCell[] {
  return [
    { text: stage.table, remark: lossesText(stage) },
    { text: grouped(stage.row_count ?? 'not given') },
    { text: grouped(stage.control_total ?? 'not given') },
  ];
}

/** The systems that ran. Only a run that is declared or did not complete is named. */
function briefRuns(runs: readonly PipelineJob[]): Brief {
  const isPlain = (run: PipelineJob): boolean => run.state === 'COMPLETED' && !run.declared;
  const plain = runs.filter(isPlain);
  const bySystem = [...groupsOf(plain, (run) => joined([run.engine, codeVersionText(run)], ' at '))];
  const systems = bySystem.map(
    ([system, own]) => `${grouped(own.length)} by ${system || 'a system that is not stated'}`,
  );
  return {
    blocks: [
      plain.length > 0 && sentence(`${grouped(plain.length)} completed: ${listed(systems)}.`),
      { type: 'list', items: runs.filter((run) => !isPlain(run)).map(runItem) },
    ],
    omits: plain.length > 0 && 'each completed run',
  };
}

const ran: Section<ColumnEvidence> = ({ runs }) => ({
  title: 'Runs',
  blocks: [{ type: 'list', items: runs.map(runItem) }],
  members: [],
  brief: () => briefRuns(runs),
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
    brief: () => {
      const losses = log.stages.flatMap((stage) => {
        const detail = lossesText(stage);
        return detail ? { name: stage.table, detail } : [];
      });
      const isRead = log.status === 'listed' || log.status === 'none_listed' || log.status === 'not_supplied';
      return {
        blocks: [!isRead && sentence(wordsFor(LOG_STATES, log.status)), { type: 'list', items: losses }],
        omits: 'row counts and totals',
      };
    },
  };
};

export const RUN_SECTIONS = [ran, logged];

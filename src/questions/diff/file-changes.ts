import { distinct } from '../../base/collections.js';
import type { DiffFile, DiffUnseen, PipelineJob } from '../../format/generated/types.js';
import type { Trace } from '../../format/stored-answers.js';
import { type Both, both, oldestFirst, type TableChange, type TableRuns } from './table-change.js';

export const isSeedRun = ({ job_name, sql }: PipelineJob): boolean => !sql && job_name.startsWith('seed.');

/** The change of the dbt file behind the last run on each side, where both have its checksum. */
function fileChange(table: string, kind: DiffFile['kind'], runs: Both<PipelineJob[]>): DiffFile[] {
  const [before, after] = both(runs, (side) => oldestFirst(side).at(-1)?.checksum);
  return before && after && before !== after ? [{ table, kind, before, after }] : [];
}

function seedsOf({ sources, runs }: Trace): string[] {
  const origins = sources.filter(({ origin }) => origin === 'dbt_seed');
  return [...origins, ...runs.filter(isSeedRun).flatMap(({ outputs }) => outputs)].map(({ table }) => table);
}

/** A seed has no SQL, so only dbt's checksum of its file shows a change. */
function seedChanges(traces: Both<Trace>): { files: DiffFile[]; unseen: DiffUnseen[] } {
  const [before, after] = both(traces, seedsOf);
  const seeds = distinct(after.filter((table) => before.includes(table))).map((table) => {
    const writes = (run: PipelineJob) => !run.sql && run.outputs.some((output) => output.table === table);
    return { table, runs: both(traces, ({ runs }) => runs.filter(writes)) };
  });
  return {
    files: seeds.flatMap(({ table, runs }) => fileChange(table, 'seed', runs)),
    unseen: seeds
      .filter(({ runs }) => runs.some((side) => !oldestFirst(side).at(-1)?.checksum))
      .map(({ table }) => ({ table, reason: 'seed_without_checksum' })),
  };
}

/**
 * What the stored SQL cannot show. Another checksum shows that a model's file changed. The same one proves nothing of
 * the values that were removed, since a variable or a macro may have given them.
 */
export function filesAndUnseen(
  traces: Both<Trace>,
  written: readonly TableRuns[],
  changes: ReadonlyMap<string, TableChange>,
): { files: DiffFile[]; unseen: DiffUnseen[] } {
  const { files, unseen } = seedChanges(traces);
  for (const { table, runs } of written) {
    const change = changes.get(table);
    const isHidden = change ? change.unseen === 'values_removed' : !runs.flat().some(isSeedRun);
    const changed = isHidden ? fileChange(table, 'model', runs) : [];
    files.push(...changed);
    if (change?.unseen && changed.length === 0) unseen.push({ table, reason: change.unseen });
  }
  return { files, unseen };
}

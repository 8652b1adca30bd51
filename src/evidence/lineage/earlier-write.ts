import { sameDataset } from './dataset-names.js';
import { type DatasetTraits, isSourceFile } from './dataset-traits.js';
import type { History, Write } from './history.js';
import { leavesEmpty, sqlOf } from './run-sql.js';
import { integrationOf, type Run } from './runs.js';
import type { SqlParser } from './sql/statement.js';

interface Search {
  history: History;
  traits: DatasetTraits;
  parseSql: SqlParser;
}

/** Spark names a job after its plan's top node. */
const SPARK_DEFINITION = /\.(execute_)?(create_(data_source_)?table|alter_table_add_columns)(_command)?(\.|$)/;

/** Such a run adds no rows. Nor does it empty the table, which may be defined over files that exist. */
function onlyDefines(run: Run): boolean {
  return run.inputs.length === 0 && integrationOf(run) === 'SPARK' && SPARK_DEFINITION.test(run.job);
}

/** Whether `run` did what `shown` did: the same job on the same tables. A file may differ from one day to the next. */
function repeats(run: Run, shown: Run): boolean {
  const sameBatch = run.parents.length > 0 && run.parents[0] === shown.parents[0];
  const compared = sameBatch ? run.inputs : run.inputs.filter((input) => !isSourceFile(input));
  return run.job === shown.job && compared.every((input) => shown.inputs.some((other) => sameDataset(input, other)));
}

/**
 * The last write before `write` that left rows in the table and repeats none of the `shown` runs, if there is one.
 * `last` is the run at which the search ended.
 */
export function earlierWrite(
  write: Write,
  shown: readonly Run[],
  { history, traits, parseSql }: Search,
): { earlier?: Write; last?: Run } {
  const candidates = history.writesBefore(write).filter(({ run }) => !onlyDefines(run));
  const isNew = ({ run }: Write): boolean => !shown.some((other) => repeats(run, other));
  // Most tables have one job, whose many earlier runs need not be parsed.
  if (!candidates.some(isNew)) return {};
  let deletion: Write | undefined;
  for (const previous of candidates) {
    const last = previous.run;
    if (leavesEmpty(previous, parseSql)) return { last };
    const sql = sqlOf(previous, parseSql);
    // A DELETE adds no rows, so it matters only if another job's rows lie behind it.
    const onlyDeletes = sql.statements?.every(({ deletes }) => deletes);
    if (isNew(previous) && onlyDeletes) deletion ??= previous;
    else if (isNew(previous)) return { earlier: deletion ?? previous, last };
    else if (traits.materializationOf(previous, sql) !== 'incremental') return { last };
  }
  return {};
}

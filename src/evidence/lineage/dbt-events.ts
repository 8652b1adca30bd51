import { addTo, distinct, groupsOf } from '../../base/collections.js';
import { typeOfId } from '../dbt/manifest.js';
import type { DbtRun } from '../dbt/recorded-runs.js';
import type { DatasetName } from '../trace-path.js';
import { namesOf } from './dataset-names.js';
import { derivedEvent, type RunEvent } from './events.js';
import { facetText, integrationOf, queryOf, type Run } from './runs.js';

export interface DbtEvents {
  /** For the runs that no emitter recorded. They exist only in memory. */
  events: RunEvent[];
  /** What dbt's files say of a run, whether it was emitted or made here. */
  recordOf(run: Run): DbtRun | undefined;
}

const runIdOf = ({ invocation, id }: DbtRun): string => `${invocation}/${id}`;
const invocationOf = (run: Run) => facetText(run.facets, 'dbt_run', 'invocation_id');
const lowerTable = ({ table }: DatasetName): string => table.toLowerCase();

/** Whether an emitted run that writes the same table is this very run. Older emitters do not name the invocation. */
function isSameRun(emitted: Run, run: DbtRun): boolean {
  const invocation = invocationOf(emitted);
  if (invocation) return invocation === run.invocation;
  const overlaps = emitted.startedAt <= run.endedAt && (emitted.endedAt ?? emitted.startedAt) >= run.startedAt;
  const hasSameSql = run.sql !== null && queryOf(emitted)?.trim() === run.sql.trim();
  return overlaps && (integrationOf(emitted) === 'DBT' || hasSameSql);
}

/**
 * dbt's files name no server, so their tables take the namespace that the events use for them.
 * Where the events use none or several, the adapter's name stands for it.
 */
function datasetNamer(runs: readonly DbtRun[], emitted: readonly Run[]): (table: string) => DatasetName {
  const tables = new Set(runs.flatMap(({ table, inputs }) => [table, ...inputs].map((name) => name.toLowerCase())));
  const invocations = new Set<string | undefined>(runs.map(({ invocation }) => invocation));
  const dbtTablesIn = (of: readonly Run[]): DatasetName[] =>
    of
      .flatMap(({ inputs, outputs }) => [...inputs, ...outputs].flatMap(namesOf))
      .filter((name) => tables.has(lowerTable(name)));
  const named = dbtTablesIn(emitted);
  const namedByDbt = dbtTablesIn(emitted.filter((run) => invocations.has(invocationOf(run))));
  const [only, second] = distinct((namedByDbt.length > 0 ? namedByDbt : named).map((name) => name.namespace));
  const namespace = only !== undefined && second === undefined ? only : (runs[0]?.adapter ?? 'dbt');
  const spellings = groupsOf(
    named.filter((name) => name.namespace === namespace),
    lowerTable,
  );
  return (table) => {
    const known = spellings.get(table.toLowerCase());
    const isSpelledSo = !known || known.some((name) => name.table === table);
    return { namespace, table: isSpelledSo ? table : known[0].table };
  };
}

function eventsOf(run: DbtRun, datasetNamed: (table: string) => DatasetName): RunEvent[] {
  const dataset = (name: string) => {
    const { namespace, table } = datasetNamed(name);
    return { namespace, name: table };
  };
  const statistics = run.rowCount === null ? {} : { outputStatistics: { rowCount: run.rowCount } };
  const body = {
    run: { runId: runIdOf(run), facets: { processing_engine: { name: 'dbt', version: run.dbtVersion } } },
    job: {
      namespace: run.project,
      name: run.id,
      facets: {
        ...(run.sql !== null && { sql: { query: run.sql, dialect: run.adapter } }),
        jobType: { integration: 'DBT', jobType: typeOfId(run.id).toUpperCase() },
        dbt_model: { config: { materialized: run.materialized } },
      },
    },
    inputs: run.inputs.map(dataset),
    outputs: [{ ...dataset(run.table), outputFacets: statistics }],
  };
  return [
    { ...body, eventType: 'START', eventTime: run.startedAt },
    { ...body, eventType: run.succeeded ? 'COMPLETE' : 'FAIL', eventTime: run.endedAt },
  ].flatMap((event) => derivedEvent(event, run.member) ?? []);
}

/** Sets the runs in dbt's files beside the emitted ones, so that each counts once. */
export function dbtEvents(runs: readonly DbtRun[], emitted: readonly Run[]): DbtEvents {
  if (runs.length === 0) return { events: [], recordOf: () => undefined };
  const writers = new Map<string, Run[]>();
  for (const run of emitted) for (const name of run.outputs.flatMap(namesOf)) addTo(writers, lowerTable(name), run);
  const datasetNamed = datasetNamer(runs, emitted);
  const records = new Map<string, DbtRun[]>();
  const events = runs.flatMap((run) => {
    const twins = (writers.get(run.table.toLowerCase()) ?? []).filter((writer) => isSameRun(writer, run));
    for (const id of [runIdOf(run), ...twins.map((twin) => twin.id)]) addTo(records, id, run);
    return twins.length > 0 ? [] : eventsOf(run, datasetNamed);
  });
  const recordOf = ({ id }: Run): DbtRun | undefined => {
    // One emitted run may stand for several models, and then it has no single record.
    const [record, second] = distinct(records.get(id) ?? []);
    return second ? undefined : record;
  };
  return { events, recordOf };
}

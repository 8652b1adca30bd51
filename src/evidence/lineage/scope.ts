import { addTo, distinct } from '../../base/collections.js';
import { asObject, compareText, isObject } from '../../base/json.js';
import { shiftInstant, shortInstant } from '../../base/time.js';
import type { PipelineJob } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import type { AssertionEvent } from '../assertion-event.js';
import type { LineageScope, PinnedTable } from '../trace-path.js';
import { identityOf, namesOf } from './dataset-names.js';
import type { RunEvent } from './events.js';
import { inputsRead, type LineageNode } from './graph.js';
import type { Lineage } from './resolve.js';
import { compareEvents, facetText, type Run, type RunDataset } from './runs.js';
import { isFile } from './spelling.js';

/** Nothing says when an origin changed, so only checks within this time of the read are about the same data. */
const ORIGIN_CHECK_SECONDS = 24 * 3600;

export function rowCountOf({ facets }: RunDataset): number | null {
  const count = Number(asObject(facets.outputStatistics ?? facets.inputStatistics).rowCount);
  return Number.isSafeInteger(count) ? count : null;
}

// Sorting would be slow for a table that thousands of models read.
function firstRead({ reads }: LineageNode): string | undefined {
  let first: string | undefined;
  for (const { at } of reads) if (first === undefined || at < first) first = at;
  return first;
}

export function pinnedTable(node: LineageNode, lineage: Lineage): PinnedTable {
  const run = node.write?.run;
  return {
    namespace: node.namespace,
    table: node.table,
    isFile: isFile(node),
    isView: node.materialization === 'view',
    producer: run
      ? {
          runId: run.id,
          startedAt: run.startedAt,
          endedAt: run.endedAt ?? run.startedAt,
          rowCount: rowCountOf(node.dataset),
        }
      : null,
    readAt: firstRead(node) ?? lineage.anchor.time,
    replacedAt: lineage.writers.get(node)?.replacedAt ?? null,
    upstream: inputsRead(node).map(({ namespace, table }) => ({ namespace, table })),
  };
}

export function lineageScope(lineage: Lineage): LineageScope {
  const { run } = lineage.anchor;
  return {
    filingRun: run && { runId: run.id, startedAt: run.startedAt, endedAt: run.endedAt ?? run.startedAt },
    tables: lineage.nodes.map((node) => pinnedTable(node, lineage)),
  };
}

/** The runs that fed the filing, and its own, in order of their start. */
export function feedingRuns({ anchor, nodes, history }: Lineage): Run[] {
  const feeding = new Set([anchor.run, ...nodes.map((node) => node.write?.run)]);
  return history.runs.filter((run) => feeding.has(run));
}

/** The quality assertions about pinned versions: made after the write that was read and before the next. */
export function assertionsOf(lineage: Lineage): (AssertionEvent & { run: Run })[] {
  const tables = new Map<string, PinnedTable[]>();
  for (const node of lineage.nodes)
    for (const key of namesOf(node.dataset).map(identityOf)) addTo(tables, key, pinnedTable(node, lineage));
  return lineage.history.runs.flatMap((run) =>
    [...run.inputs, ...run.outputs].flatMap((dataset) => {
      const facet = dataset.facets.dataQualityAssertions;
      if (!isObject(facet)) return [];
      const time = run.endedAt ?? run.startedAt;
      const table = tables.get(identityOf(dataset))?.find(({ producer, readAt, replacedAt }) => {
        const from = producer?.endedAt ?? shiftInstant(readAt, -ORIGIN_CHECK_SECONDS);
        const until = replacedAt ?? (producer ? null : shiftInstant(readAt, ORIGIN_CHECK_SECONDS));
        return time >= from && (until === null || time < until);
      });
      if (!table) return [];
      const name = { namespace: table.namespace, table: table.table };
      return [{ run, runId: run.id, job: run.job, time, dataset: name, facet, member: run.member }];
    }),
  );
}

/** The events that the lineage rests on. Resolving these alone gives the same lineage again. */
export function eventsUsed(lineage: Lineage): RunEvent[] {
  const witnesses = [...lineage.writers.values()].flatMap((writers) => writers.witnesses);
  const checks = assertionsOf(lineage).map(({ run }) => run);
  const writingChecks = checks.filter(({ outputs }) => outputs.length > 0);
  const runs = new Set([...feedingRuns(lineage), ...lineage.considered, ...witnesses, ...writingChecks]);
  const { history } = lineage;
  for (const run of runs) {
    const doers = run.outputs.flatMap((output) => history.doersOf({ run, output }));
    for (const related of [...history.ancestry(run), ...doers, ...(lineage.grounds.get(run) ?? [])]) runs.add(related);
  }
  return distinct([...runs, ...checks].flatMap((run) => run.events)).sort(
    (a, b) => compareEvents(a, b) || compareText(a.runId, b.runId),
  );
}

export function pipelineJob(run: Run): PipelineJob {
  const text = (...path: string[]): string | null => facetText(run.facets, ...path) ?? null;
  const datasets = (side: RunDataset[]): PipelineJob['inputs'] =>
    side.map((dataset) => ({ namespace: dataset.namespace, table: dataset.table, row_count: rowCountOf(dataset) }));
  const engine = [
    text('processing_engine', 'name') ?? text('jobType', 'integration'),
    text('processing_engine', 'version') ?? text('dbt_version', 'version'),
  ];
  const emittedVersion = text('sourceCodeLocation', 'version') ?? text('sourceCodeLocation', 'tag');
  const statedVersion = emittedVersion ? null : text('stated', 'code_version');
  const checksum = text('stated', 'checksum');
  return {
    job_name: run.job,
    job_namespace: run.jobNamespace,
    run_id: run.id,
    parent_run_id: run.parents[0] ?? null,
    state: run.state,
    started_at: run.startRecorded ? shortInstant(run.startedAt) : null,
    ended_at: run.endedAt && shortInstant(run.endedAt),
    engine: engine.filter(Boolean).join(' ') || null,
    code_location: text('sourceCodeLocation', 'url') ?? text('sourceCodeLocation', 'repoUrl'),
    code_version: emittedVersion ?? statedVersion,
    ...(statedVersion && { code_version_declared: true }),
    ...(checksum && { checksum }),
    ...(run.member === MEMBERS.collection && { declared: true }),
    sql: text('sql', 'query'),
    inputs: datasets(run.inputs),
    outputs: datasets(run.outputs.filter(({ unlisted }) => !unlisted)),
    member: run.member,
  };
}

import { distinctValues, groupsOf, remembered } from '../../base/collections.js';
import { filingOf } from '../../evidence/evidence-set.js';
import { periodDoubts } from '../../evidence/lineage/anchor.js';
import { type LineageNode, upstreamOf } from '../../evidence/lineage/graph.js';
import { feedingRuns, pipelineJob } from '../../evidence/lineage/scope.js';
import { lostProducer } from '../../evidence/lineage/trace-gaps.js';
import type { AppliedEntry } from '../../evidence/mapping/mapping.js';
import type { MappingEntry } from '../../evidence/mapping/read-mapping.js';
import { formatCell } from '../../format/cell.js';
import type {
  ColumnLineage,
  DatasetVersion,
  LineageSnapshot,
  SnapshotConcept,
  SnapshotMart,
  SnapshotNode,
} from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { mergeRemarks, type Remarks } from '../../format/notices.js';
import type { Interpretation } from './interpret.js';
import type { FiledFacts } from './read-facts.js';
import type { WrittenTraces } from './write-traces.js';

/** Each column repeats its whole chain. This many steps are about 8 MB. */
const MOST_STEPS = 2500;
const SEE = `\`corep-evidence lineage\` lists the steps of every cell, from the packs that ${MEMBERS.dependencies} names.`;

function versionOf({ namespace, table, write }: LineageNode): DatasetVersion {
  return { namespace, table, run_id: write?.run.id ?? null };
}

function graphOf(mart: LineageNode | null | undefined): SnapshotNode[] {
  const nodes = upstreamOf(mart ? [mart] : []).map((node) => ({
    ...versionOf(node),
    origin: node.origin,
    inputs: [...node.inputs.values()].map(versionOf),
  }));
  return distinctValues(nodes);
}

function conceptOf(entry: MappingEntry, facts: number): SnapshotConcept {
  const { cell, datapoint, concept, dimensions, table, column, where, scale, label, term } = entry;
  const named = entry.isPattern ? entry.subject : cell && formatCell(cell);
  return {
    cell: named,
    datapoint,
    concept_id: concept,
    dimensions,
    source_table: table,
    source_column: column,
    ...(Object.keys(where).length > 0 && { where }),
    scale,
    label,
    term,
    facts,
  };
}

/** What bears on every trace: doubts about the filing's run, and events that could not be had. */
export function anchorGaps(
  { lineage: { anchor }, collection }: Interpretation,
  referenceDate: string,
): Remarks['gaps'] {
  if (!collection.files.some(({ role }) => ['lineage', 'dbt'].includes(role))) return [];
  return [...anchor.gaps, ...periodDoubts(anchor, filingOf(collection).name, referenceDate)];
}

/** Each mart's graph, and the lineage of as many of its columns as an editor can still open. */
function martLineage(evidence: Interpretation, entries: readonly AppliedEntry[], traces: WrittenTraces) {
  const marts = new Map<string, { graph: SnapshotNode[]; columns: Map<string, ColumnLineage | null> }>();
  let steps = 0;
  for (const entry of entries) {
    const { mart: name } = traces.of(entry);
    if (!name) continue;
    const node = evidence.lineage.marts.get(entry.table)?.node;
    const { columns } = remembered(marts, name.table, () => ({ graph: graphOf(node), columns: new Map() }));
    if (columns.has(name.column)) continue;
    const lineage = steps < MOST_STEPS ? evidence.tracer.trace(entry.table, entry.column).lineage : null;
    columns.set(name.column, lineage);
    steps += lineage?.lineage_chain.length ?? 0;
  }
  const leftOut = [...marts.values()].flatMap(({ columns }) => [...columns.values()].filter((column) => !column));
  const written = [...marts].map(([table, { graph, columns }]): [string, SnapshotMart] => {
    const listed = [...columns].flatMap(([name, lineage]) => (lineage ? [[name, lineage]] : []));
    return [table, { upstream_graph: graph, column_lineage: Object.fromEntries(listed) }];
  });
  return { mart_lineage: Object.fromEntries(written), other_columns: { count: leftOut.length, see: SEE } };
}

/** `ofTraces` are the gaps and findings of the traced columns. */
export function lineageSnapshot(
  evidence: Interpretation,
  { kinds, series: { referenceDate } }: FiledFacts,
  traces: WrittenTraces,
  ofTraces: Remarks,
): LineageSnapshot {
  const { lineage, mapping, collection } = evidence;
  const byEntry = groupsOf(kinds, ({ entry }) => entry?.written);
  const factsOf = (entry: MappingEntry) => (byEntry.get(entry) ?? []).reduce((sum, { facts }) => sum + facts, 0);
  const applied = mapping.entries.flatMap((written) => byEntry.get(written) ?? []).flatMap(({ entry }) => entry ?? []);
  // Without a mapped column there is no path, so the whole graph is reported on.
  const whole =
    applied.length > 0
      ? []
      : lineage.nodes.flatMap((node) => [node, { gaps: lostProducer(node) }, lineage.writers.get(node) ?? {}]);
  const collecting = collection.gaps.flatMap(({ role, gap }) => (role === 'lineage' ? gap : []));
  return {
    reporting_date: referenceDate,
    snapshot_taken: collection.collected_at,
    namespace: lineage.anchor.run?.jobNamespace ?? null,
    filing_run_id: lineage.anchor.run?.id ?? null,
    xbrl_concept_map: mapping.entries.map((entry) => conceptOf(entry, factsOf(entry))),
    ...martLineage(evidence, applied, traces),
    pipeline_jobs: feedingRuns(lineage).map(pipelineJob),
    ...mergeRemarks([
      { gaps: [...collecting, ...anchorGaps(evidence, referenceDate)] },
      ofTraces,
      ...whole,
      { findings: evidence.health },
    ]),
  };
}

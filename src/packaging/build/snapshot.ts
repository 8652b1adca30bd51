import { distinctValues, remembered } from '../../base/collections.js';
import { filesOf, filingOf } from '../../evidence/evidence-set.js';
import { periodDoubts } from '../../evidence/lineage/anchor.js';
import { type LineageNode, upstreamOf } from '../../evidence/lineage/graph.js';
import { feedingRuns, pipelineJob } from '../../evidence/lineage/scope.js';
import { lostProducer } from '../../evidence/lineage/trace-gaps.js';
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
import { mergeRemarks, type Remarks } from '../../format/notices.js';
import type { Interpretation } from './interpret.js';
import type { MappedKind } from './mapped-kinds.js';
import type { WrittenTraces } from './write-traces.js';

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
  const { cell, datapoint, concept, dimensions, table, column, scale, label, term } = entry;
  const named = cell && (entry.isPattern ? entry.subject : formatCell(cell));
  return {
    cell: named,
    datapoint,
    concept_id: concept,
    dimensions,
    source_table: table,
    source_column: column,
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
  if (filesOf(collection, 'lineage').length === 0) return [];
  return [...anchor.gaps, ...periodDoubts(anchor, filingOf(collection).name, referenceDate)];
}

export function lineageSnapshot(
  evidence: Interpretation,
  kinds: readonly MappedKind[],
  traces: WrittenTraces,
  referenceDate: string,
): LineageSnapshot {
  const { lineage, mapping, collection } = evidence;
  const facts = new Map<MappingEntry | null, number>();
  for (const kind of kinds) facts.set(kind.entry, (facts.get(kind.entry) ?? 0) + kind.facts);
  const marts = new Map<string, { graph: SnapshotNode[]; columns: Map<string, ColumnLineage> }>();
  const columns = mapping.entries.flatMap((entry) => {
    const column = facts.has(entry) ? traces.of(entry).column : null;
    if (!column) return [];
    const { martTable, martColumn } = column.path;
    const node = lineage.marts.get(entry.table)?.node;
    const mart = remembered(marts, martTable, () => ({ graph: graphOf(node), columns: new Map() }));
    mart.columns.set(martColumn, column.lineage);
    return column;
  });
  // Without a mapped column there is no path, so the whole graph is reported on.
  const whole =
    columns.length > 0
      ? []
      : lineage.nodes.flatMap((node) => [node, { gaps: lostProducer(node) }, lineage.writers.get(node) ?? {}]);
  const collecting = collection.gaps.flatMap(({ role, gap }) => (role === 'lineage' ? gap : []));
  return {
    reporting_date: referenceDate,
    snapshot_taken: collection.collected_at,
    namespace: lineage.anchor.run?.jobNamespace ?? null,
    filing_run_id: lineage.anchor.run?.id ?? null,
    xbrl_concept_map: mapping.entries.map((entry) => conceptOf(entry, facts.get(entry) ?? 0)),
    mart_lineage: Object.fromEntries(
      [...marts].map(([table, mart]): [string, SnapshotMart] => [
        table,
        { upstream_graph: mart.graph, column_lineage: Object.fromEntries(mart.columns) },
      ]),
    ),
    pipeline_jobs: feedingRuns(lineage).map(pipelineJob),
    ...mergeRemarks([
      { gaps: [...collecting, ...anchorGaps(evidence, referenceDate)] },
      ...columns,
      ...whole,
      { findings: evidence.health },
    ]),
  };
}

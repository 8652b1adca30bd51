import { distinct, distinctValues, remembered } from '../../base/collections.js';
import type { ColumnLineage, LineageStep } from '../../format/generated/types.js';
import { type Gap, mergeRemarks, type Remarks } from '../../format/notices.js';
import { datasetKey, type PinnedTable, type TracePath } from '../trace-path.js';
import type { LineageNode } from './graph.js';
import { NodeColumns } from './node-columns.js';
import { type PinnedColumn, PinnedColumns } from './pinned-columns.js';
import type { Lineage } from './resolve.js';
import type { Run } from './runs.js';
import { pinnedTable } from './scope.js';
import { circularHops, lostProducer, unconfirmedColumn } from './trace-gaps.js';
import { aliasStep, sourcesOf, stepOf, tablesOf } from './trace-parts.js';

export interface ColumnTrace extends Remarks {
  lineage: ColumnLineage;
  path: TracePath;
  /** The runs in the chain. */
  runs: Run[];
}

function untraced(martTable: string, martColumn: string, gaps: Gap[]): ColumnTrace {
  return {
    lineage: { lineage_status: 'none', lineage_chain: [], sources: [] },
    path: { martTable, martColumn, tables: [], complete: false },
    runs: [],
    gaps,
    findings: [],
  };
}

/** Whether anything is recorded against the version of a table that the trace shows. */
function isDoubted(node: LineageNode, { writers, anchor, history }: Lineage): boolean {
  const { gaps = [], findings = [] } = writers.get(node) ?? {};
  // Where the filing's run is in doubt, so is the time at which every table was read.
  const unanchored = anchor.gaps.length > 0 && history.runs.length > 0;
  return unanchored || node.gaps.length > 0 || gaps.length > 0 || findings.some(({ code }) => code === 'WRITE_FAILED');
}

/** Follows mart columns upstream. Their traces share the steps that they have in common. */
export class ColumnTracer {
  private readonly steps = new Map<PinnedColumn, LineageStep[]>();
  private readonly pinned = new Map<LineageNode, PinnedTable>();
  private readonly doubted: ReadonlySet<LineageNode>;
  private readonly lineage: Lineage;
  private readonly columns: NodeColumns;
  private readonly places: PinnedColumns;
  private readonly mappingMember: string;

  constructor(lineage: Lineage, mappingMember: string) {
    this.lineage = lineage;
    this.columns = new NodeColumns(lineage);
    this.places = new PinnedColumns(this.columns);
    this.mappingMember = mappingMember;
    this.doubted = new Set(lineage.nodes.filter((node) => isDoubted(node, lineage)));
  }

  trace(table: string, typedColumn: string): ColumnTrace {
    const { node: mart, gaps: martGaps = [] } = this.lineage.marts.get(table) ?? {};
    if (!mart) return untraced(table, typedColumn, martGaps);
    const martColumn = this.columns.spelled(mart, typedColumn);
    const roles = this.places.walkFrom(this.places.at(mart, martColumn));
    const path = [...roles.keys()];
    const nodes = distinct(path.map(({ node }) => node));
    const hops = path.flatMap(({ hop }) => hop ?? []);
    const breaks = [
      ...nodes.flatMap(lostProducer),
      ...circularHops(path, this.places),
      ...unconfirmedColumn(path, this.columns),
    ];
    const doubted = martGaps.length > 0 || nodes.some((node) => this.doubted.has(node));
    const complete =
      !doubted && breaks.length === 0 && hops.every((hop) => hop.basis !== 'table_level' && hop.gaps.length === 0);
    const tables = tablesOf(roles, (node) => remembered(this.pinned, node, () => pinnedTable(node, this.lineage)));
    const writers = nodes.flatMap((node) => this.lineage.writers.get(node) ?? []);
    return {
      lineage: {
        lineage_status: complete ? 'traced' : 'partial',
        lineage_chain: this.chainOf(path, nodes),
        sources: sourcesOf(roles),
      },
      path: { martTable: mart.table, martColumn, tables, complete },
      runs: distinct(nodes.flatMap(({ write }) => write?.run ?? [])),
      ...mergeRemarks([{ gaps: [...martGaps, ...breaks] }, ...hops, ...nodes, ...writers]),
    };
  }

  private chainOf(path: readonly PinnedColumn[], nodes: readonly LineageNode[]): LineageStep[] {
    const chain = path.flatMap((place) => {
      const { hop } = place;
      return remembered(this.steps, place, () => [
        ...(hop ? [stepOf(place, hop, this.mappingMember)] : []),
        ...place.node.aliases.map((alias) => aliasStep(place, alias, this.mappingMember)),
      ]);
    });
    // A view that two runs read is pinned twice, and both versions are often the same.
    const pinnedTwice = distinct(nodes.map(datasetKey)).length < nodes.length;
    return pinnedTwice ? distinctValues(chain) : chain;
  }
}

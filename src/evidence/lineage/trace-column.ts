import { distinct, remembered } from '../../base/collections.js';
import type { ColumnLineage } from '../../format/generated/types.js';
import { type Gap, mergeRemarks, type Remarks } from '../../format/notices.js';
import type { PinnedTable, TracePath } from '../trace-path.js';
import { ChainSteps } from './chain-steps.js';
import { FactPicks, type FactRows, rowNotProduced, WHOLE_COLUMN } from './fact-rows.js';
import type { LineageNode } from './graph.js';
import { NodeColumns } from './node-columns.js';
import { type PinnedColumn, PinnedColumns } from './pinned-columns.js';
import type { Lineage } from './resolve.js';
import type { Run } from './runs.js';
import { pinnedTable } from './scope.js';
import { pickKey, type RowPick, withoutTests } from './sql/row-pick.js';
import { circularHops, lostProducer, unconfirmedColumn } from './trace-gaps.js';
import { sourcesOf, tablesOf } from './trace-parts.js';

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
export function isDoubted(node: LineageNode, { writers, anchor, history }: Lineage): boolean {
  const { gaps = [], findings = [] } = writers.get(node) ?? {};
  // Where the filing's run is in doubt, so is the time at which every table was read.
  const unanchored = anchor.gaps.length > 0 && history.runs.length > 0;
  return unanchored || node.gaps.length > 0 || gaps.length > 0 || findings.some(({ code }) => code === 'WRITE_FAILED');
}

/** Follows mart columns upstream. Their traces share the steps and tables that they have in common. */
export class ColumnTracer {
  private readonly pinned = new Map<LineageNode, PinnedTable>();
  /** By mart and by the path above it: the trace of the first column that had that path. */
  private readonly siblings = new Map<LineageNode, Map<string, ColumnTrace>>();
  private readonly ofRows = new Map<string, ColumnTrace>();
  private readonly byContent = new Map<string, ColumnTrace>();
  private readonly picks = new FactPicks();
  private readonly doubted: ReadonlySet<LineageNode>;
  private readonly lineage: Lineage;
  private readonly columns: NodeColumns;
  private readonly places: PinnedColumns;
  private readonly steps: ChainSteps;
  private last?: { mart: PinnedColumn; gaps: readonly Gap[]; trace: ColumnTrace };

  constructor(lineage: Lineage, mappingMember: string) {
    this.lineage = lineage;
    this.columns = new NodeColumns(lineage);
    this.places = new PinnedColumns(this.columns);
    this.steps = new ChainSteps(mappingMember);
    this.doubted = new Set(lineage.nodes.filter((node) => isDoubted(node, lineage)));
  }

  /** Rows that keep the same branches get the same object. */
  trace(table: string, typedColumn: string, rows: FactRows = WHOLE_COLUMN): ColumnTrace {
    const { node, gaps = [] } = this.lineage.marts.get(table) ?? {};
    if (!node) return remembered(this.ofRows, `${table}\0${typedColumn}`, () => untraced(table, typedColumn, gaps));
    const column = this.columns.spelled(node, typedColumn);
    const placeOf = (pick: RowPick): PinnedColumn => this.places.at({ node, column, pick });
    const subject = `${table}\0${column}`;
    const pick = this.picks.pickOf(rows, subject, (survey) => this.places.walkFrom(placeOf(survey)));
    if (pick.tests.length === 0) return this.ofColumn(placeOf(pick), gaps);

    return remembered(this.ofRows, subject + pickKey(pick), () => {
      const trace = this.columns.picked.of(node, pick)
        ? this.walk(placeOf(pick), gaps)
        : this.walk(placeOf({ ...withoutTests(pick), isBlind: true }), [
            ...gaps,
            rowNotProduced(node.table, rows.conditions),
          ]);
      const { lineage_chain: chain, sources } = trace.lineage;
      const reaches = trace.path.tables.map(({ columns, possible }) => [columns, possible]);
      const content = JSON.stringify([subject, this.steps.keyOf(chain), sources, reaches, trace.gaps]);
      return remembered(this.byContent, content, () => trace);
    });
  }

  /** Only the last is remembered, since a wide mart's traces are too many to hold. */
  private ofColumn(mart: PinnedColumn, gaps: readonly Gap[]): ColumnTrace {
    if (this.last?.mart !== mart || this.last.gaps !== gaps)
      this.last = { mart, gaps, trace: gaps.length > 0 ? this.walk(mart, gaps) : this.likeSibling(mart) };
    return this.last.trace;
  }

  /** The columns of a wide mart often differ only in their own step. */
  private likeSibling(mart: PinnedColumn): ColumnTrace {
    const { node, column, hop } = mart;
    const isPlain = hop?.basis === 'parsed' && hop.gaps.length === 0 && hop.findings.length === 0;
    if (!isPlain || column === null || !this.columns.has(node, column)) return this.walk(mart, []);
    const siblings = remembered(this.siblings, node, () => new Map<string, ColumnTrace>());
    const key = this.places.upstreamKey(mart);
    const sibling = siblings.get(key);
    const [table, ...upstream] = sibling?.path.tables ?? [];
    if (!sibling || !table) {
      const trace = this.walk(mart, []);
      const isCircular = trace.gaps.some(({ code }) => code === 'LINEAGE_CIRCULAR');
      if (trace.path.tables[0]?.columns.length === 1 && !isCircular) siblings.set(key, trace);
      return trace;
    }
    const steps = this.steps.at([mart]);
    const chain = [...steps, ...sibling.lineage.lineage_chain.slice(steps.length)];
    const tables = [{ ...table, columns: [{ name: column, role: 'value' as const }] }, ...upstream];
    return {
      ...sibling,
      lineage: { ...sibling.lineage, lineage_chain: chain },
      path: { ...sibling.path, martColumn: column, tables, sibling: sibling.path },
    };
  }

  private walk(mart: PinnedColumn, martGaps: readonly Gap[]): ColumnTrace {
    const roles = this.places.walkFrom(mart);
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
        lineage_chain: this.steps.along(path),
        sources: sourcesOf(roles),
      },
      path: { martTable: mart.node.table, martColumn: mart.column ?? '', tables, complete },
      runs: distinct(nodes.flatMap(({ write }) => write?.run ?? [])),
      ...mergeRemarks([{ gaps: [...martGaps, ...breaks] }, ...hops, ...nodes, ...writers]),
    };
  }
}

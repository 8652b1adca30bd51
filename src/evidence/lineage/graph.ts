import { matchName } from '../../base/names.js';
import type { DeclaredHop, LineageFilter, LineageStep, Origin, Role } from '../../format/generated/types.js';
import type { Gap, Remarks } from '../../format/notices.js';
import type { DatasetName } from '../trace-path.js';
import { tableNamesOf } from './dataset-names.js';
import type { Keeping } from './dataset-traits.js';
import type { Write } from './history.js';
import type { OutputSql } from './run-sql.js';
import type { Run, RunDataset } from './runs.js';
import type { RowPick } from './sql/row-pick.js';

export interface Read {
  /** Null where the filing's run is unknown. For a view's inputs, it is the view's reader. */
  reader: Run | null;
  at: string;
}

/** A declared hop with its tables resolved. */
interface DeclaredColumn {
  hop: DeclaredHop;
  inputs: RunDataset[];
}

/** The key of the table's own earlier version, whose rows this run kept or may have kept. */
export const EARLIER = 'earlier';

/** One version of a dataset that fed the filing. */
export interface LineageNode extends DatasetName {
  dataset: RunDataset;
  /** As its first reader names it, which may be a partition. */
  readAs: RunDataset;
  /** The names under which it was read or written that only the mapping's `aliases` join to its own. */
  aliases: DatasetName[];
  write: Write | null;
  keeping: Keeping;
  /** Set where a trace rightly ends here. */
  origin: Origin;
  materialization: LineageStep['materialization'];
  sql: OutputSql;
  declared: DeclaredColumn[];
  /** By the key under which this node's run names each, and `EARLIER`. */
  inputs: Map<string, LineageNode>;
  reads: Read[];
  gaps: Gap[];
  /** The mapping says that its run copied each column from its one input. */
  copiesColumns?: boolean;
  /** The mapping takes facts from it. */
  isMart?: boolean;
  /** For one of many files that were loaded alike, their common name. */
  feed?: string;
}

/** The rows of a table as such, as `count(*)` reads them. */
export const ROWS = '*';

export interface HopInput {
  node: LineageNode;
  /** Null where the columns are unknown. */
  column: string | null;
  role: Role;
  /** The evidence cannot tell whether it feeds the column. */
  possible?: true;
  /** Set on the link to the column's earlier version: how many of its rows the run left in the table. */
  kept?: 'all' | 'some';
  /** With `kept`: the run added no rows to those. */
  sameRows?: true;
  /** The rows of it that are read, where a pick was followed to here. */
  pick?: RowPick | undefined;
}

/** How one column of one pinned table was made. A hop with gaps leaves the trace partial. */
export interface Hop extends Remarks {
  basis: LineageStep['basis'];
  transform: string | null;
  inputs: HopInput[];
  filters: LineageFilter[] | null;
}

/** What a hop has where no SQL was parsed and nothing is remarked. */
export const BARE_HOP = { transform: null, filters: null, gaps: [], findings: [] };

/** The nodes that a typed name means, by any name that each has. */
export function matchNodes(typed: string, nodes: Iterable<LineageNode>): LineageNode[] {
  return matchName(typed, nodes, ({ dataset }) => tableNamesOf(dataset));
}

/** The tables that a node's run read, without its own earlier version. */
export function inputsRead(node: LineageNode): LineageNode[] {
  return [...node.inputs].flatMap(([key, input]) => (key === EARLIER ? [] : input));
}

/** The one table from which the mapping says that a node's run copied each column. */
export function copiedInput(node: LineageNode): LineageNode | undefined {
  const [input, second] = new Set(inputsRead(node));
  return node.copiesColumns && !second ? input : undefined;
}

/** A node and the earlier versions whose rows it holds, latest first. */
export function versionsOf(node: LineageNode): LineageNode[] {
  const found = new Set([node]);
  for (const version of found) found.add(version.inputs.get(EARLIER) ?? node);
  return [...found];
}

/** The nodes upstream of the roots, each once, nearest first. */
export function upstreamOf(roots: Iterable<LineageNode>): LineageNode[] {
  const found = new Set(roots);
  for (const node of found) for (const input of node.inputs.values()) found.add(input);
  return [...found];
}

/** Every node after its inputs. No recursion, since a chain can be thousands of models long. */
export function inputsFirst(roots: Iterable<LineageNode>): LineageNode[] {
  const order: LineageNode[] = [];
  const seen = new Set<LineageNode>();
  const stack = [...roots].map((node) => ({ node, expanded: false }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { node, expanded } = top;
    if (expanded) order.push(node);
    else if (!seen.has(node)) {
      seen.add(node);
      stack.push({ node, expanded: true });
      for (const input of node.inputs.values()) stack.push({ node: input, expanded: false });
    }
  }
  return order;
}

/** The nodes that the roots rest on other than through a table's earlier rows. */
export function currentUpstreamOf(roots: Iterable<LineageNode>): Set<LineageNode> {
  const found = new Set(roots);
  for (const node of found) for (const input of inputsRead(node)) found.add(input);
  return found;
}

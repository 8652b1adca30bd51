import { distinct, remembered } from '../../base/collections.js';
import { matchName } from '../../base/names.js';
import { shortInstant } from '../../base/time.js';
import type { DeclaredHop } from '../../format/generated/types.js';
import { type Gap, gap } from '../../format/notices.js';
import { type DatasetName, datasetKey } from '../trace-path.js';
import { type Anchor, findAnchor } from './anchor.js';
import { withoutFacets } from './dataset-names.js';
import { DatasetTraits } from './dataset-traits.js';
import { EarlierWrites } from './earlier-write.js';
import type { RunEvent } from './events.js';
import { nameFeeds } from './feeds.js';
import { currentUpstreamOf, type LineageNode, matchNodes, upstreamOf, versionsOf } from './graph.js';
import { HiddenWrites } from './hidden-writes.js';
import { History } from './history.js';
import { JoinedNames } from './joined-names.js';
import { type OtherWriters, otherWriters } from './other-writers.js';
import { type HopMeanings, Pinner } from './pin.js';
import { ambiguousTable } from './pin-gaps.js';
import { prepareRuns } from './prepare-runs.js';
import type { LineageQuestion } from './question.js';
import { foldRuns, type Run, runName } from './runs.js';
import { noteUnread } from './server-gaps.js';
import { UnaccountedWrites } from './unaccounted.js';

export interface Mart {
  node: LineageNode | null;
  gaps: Gap[];
}

/** The dataset versions that fed one filing. */
export interface Lineage {
  anchor: Anchor;
  /** By the mapping's names for them. */
  marts: Map<string, Mart>;
  nodes: LineageNode[];
  writers: Map<LineageNode, OtherWriters>;
  history: History;
  traits: DatasetTraits;
  /** Runs that are in no chain and yet decided something. */
  considered: Run[];
  /** For a run that was compared with another, the runs that the comparison rests on. */
  grounds: ReadonlyMap<Run, Run[]>;
}

function pinMart(typed: string, fed: LineageNode[][], anchor: Anchor, pinner: Pinner, question: LineageQuestion): Mart {
  const ambiguous = (tables: DatasetName[]): Mart => ({ node: null, gaps: [ambiguousTable(typed, typed, tables)] });
  for (const nodes of fed) {
    const found = matchNodes(typed, nodes);
    if (found.length > 1) return ambiguous(found);
    if (found[0]) return { node: found[0], gaps: [] };
  }
  const read = { reader: anchor.run, at: anchor.time };
  const found = pinner.lookUp(typed, [...(anchor.run?.inputs ?? []), ...(anchor.run?.outputs ?? [])], read);
  if (found.length > 1) return ambiguous(found);
  const declared = question.hops.find((hop) => hop.inputs && matchName(typed, [hop.table], String).length > 0);
  const dataset = found[0] ?? (declared && withoutFacets({ namespace: 'declared', table: declared.table }));
  if (!dataset) {
    const message = `No run that completed before ${shortInstant(anchor.time)} is recorded as writing ${typed}.`;
    const remedy =
      "Check the table's name in the mapping, and supply the events of the run that wrote it, or dbt's own files as `lineage.dbt`.";
    return { node: null, gaps: [gap('MART_NOT_IN_LINEAGE', typed, message, remedy)] };
  }
  const node = pinner.pin(dataset, read);
  if (!anchor.run || node.write?.run === anchor.run || anchor.run.inputs.includes(dataset)) return { node, gaps: [] };
  const message = `The filing's run, ${runName(anchor.run)}, does not record reading ${node.table}. The table is taken as it stood when that run began.`;
  return {
    node,
    gaps: [gap('MART_NOT_READ', typed, message, "List the table among the run's inputs, or correct the mapping.")],
  };
}

/** Settles the declared hops that were applied to several tables. Whether there were any. */
function narrowHops(nodes: readonly LineageNode[], meanings: HopMeanings): boolean {
  const applied = new Map<DeclaredHop, Map<string, LineageNode>>();
  for (const node of nodes)
    for (const { hop } of node.declared) remembered(applied, hop, () => new Map()).set(datasetKey(node), node);
  const wide = [...applied].filter(([, tables]) => tables.size > 1);
  for (const [hop, tables] of wide) meanings.set(hop, matchNodes(hop.table, tables.values()));
  return wide.length > 0;
}

/** A mart cannot be its own origin, in any of its versions. */
function markAsMart(mart: LineageNode): void {
  for (const node of versionsOf(mart)) {
    node.isMart = true;
    node.origin = null;
  }
}

/** Gives each table a gap for the writes that its trace does not show. Returns the runs that the gaps rest on. */
function noteUnaccounted(nodes: readonly LineageNode[], writes: UnaccountedWrites): Run[] {
  return nodes.flatMap((node) => {
    const doubts = writes.of(node);
    node.gaps.push(...doubts.map((doubt) => doubt.gap));
    // Nothing is an origin that a recorded run may have written.
    if (doubts.length > 0 && !node.write) node.origin = null;
    return doubts.flatMap(({ witnesses }) => witnesses);
  });
}

/** The lineage as of the filing's own run. A pure function of the events, whatever their order or origin. */
export function resolveLineage(events: Iterable<RunEvent>, question: LineageQuestion): Lineage {
  const folded = foldRuns(events);
  const names = new JoinedNames(folded, question.aliases ?? []);
  const history = new History(prepareRuns(folded, names, question.parseSql), names);
  const traits = new DatasetTraits(question);
  const earlier = new EarlierWrites(history, traits, question.parseSql);
  const anchor = findAnchor(history.runs, question);
  const meanings: HopMeanings = new Map();
  const considered = [...anchor.considered];
  // Only the whole graph shows that a declared hop's name fits several tables, and then it is pinned again.
  for (;;) {
    const pinner = new Pinner(history, traits, earlier, question, meanings);
    const direct = anchor.run?.inputs.map((input) => pinner.pin(input, { reader: anchor.run, at: anchor.time })) ?? [];
    // A mart is looked for among what the filing read, then upstream. A table's earlier rows were not read as such.
    const fed = [
      distinct(direct),
      [...currentUpstreamOf(direct)],
      upstreamOf(direct).filter(({ reads }) => reads.length > 0),
    ];
    const typedNames = distinct(question.marts).sort();
    const marts = new Map(typedNames.map((typed) => [typed, pinMart(typed, fed, anchor, pinner, question)]));
    const martNodes = [...marts.values()].flatMap(({ node }) => node ?? []);
    const nodes = upstreamOf([...direct, ...martNodes]);
    considered.push(...pinner.considered);
    if (!narrowHops(nodes, meanings)) {
      martNodes.forEach(markAsMart);
      const hidden = new HiddenWrites(history, question.parseSql);
      considered.push(...noteUnaccounted(nodes, new UnaccountedWrites({ history, traits, earlier, hidden }, nodes)));
      noteUnread(nodes, question.unread ?? []);
      nameFeeds(nodes);
      const writers = otherWriters(nodes, currentUpstreamOf([...direct, ...martNodes]), history, anchor);
      return { anchor, marts, nodes, writers, history, traits, considered, grounds: earlier.grounds };
    }
    considered.push(...nodes.flatMap((node) => node.write?.run ?? []));
  }
}

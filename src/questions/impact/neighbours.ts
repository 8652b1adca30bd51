import { distinct, remembered } from '../../base/collections.js';
import { compareText } from '../../base/json.js';
import type {
  ImpactDataset,
  ImpactGraph,
  ImpactNeighbour,
  LineageSnapshot,
  LineageStep,
} from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import type { StoredAnswers } from '../../format/stored-answers.js';

/** One version of a table, or of one of its columns. */
interface DatasetVersion {
  namespace: string;
  table: string;
  column?: string | null;
  run_id: string | null;
}

type Written = DatasetVersion & { inputs: DatasetVersion[] };
type Edge = [from: DatasetVersion, to: DatasetVersion];

const columnKey = ({ namespace, table, column }: DatasetVersion): string => JSON.stringify([namespace, table, column]);
const versionKey = (version: DatasetVersion): string => columnKey(version) + version.run_id;

function reached(edges: readonly Edge[], isStart: (version: DatasetVersion) => boolean): ImpactNeighbour[] {
  const next = new Map<string, Map<string, DatasetVersion>>();
  for (const [from, to] of edges) remembered(next, versionKey(from), () => new Map()).set(versionKey(to), to);
  const distances = new Map(edges.filter(([from]) => isStart(from)).map(([from]) => [versionKey(from), 0]));
  const found = new Map<string, ImpactNeighbour>();
  // A Map is iterated in insertion order, so the search is breadth first.
  for (const [key, distance] of distances) {
    for (const [further, version] of next.get(key) ?? []) {
      if (distances.has(further)) continue;
      distances.set(further, distance + 1);
      const { namespace, table, column = null } = version;
      if (!found.has(columnKey(version)))
        found.set(columnKey(version), { namespace, table, column, distance: distance + 1 });
    }
  }
  return [...found].sort(([a, x], [b, y]) => x.distance - y.distance || compareText(a, b)).map(([, one]) => one);
}

export const tableSteps = (snapshot: LineageSnapshot): Written[] =>
  Object.values(snapshot.mart_lineage).flatMap((mart) => mart.upstream_graph);

/** The steps of every traced column. Where the snapshot leaves columns out, they are read from the packs. */
async function columnSteps(snapshot: LineageSnapshot, answers: StoredAnswers) {
  if (!snapshot.other_columns?.count) {
    const columns = Object.values(snapshot.mart_lineage).flatMap((mart) => Object.values(mart.column_lineage));
    return { written: columns.flatMap(({ lineage_chain }) => lineage_chain), member: MEMBERS.snapshot };
  }
  const { traces } = await answers.document(MEMBERS.dependencies, 'dependencies');
  const steps = new Map<string, Written>();
  for (const member of distinct(traces.map((trace) => trace.member))) {
    const ofPack = new Set<LineageStep>();
    for (const { lineage_chain } of (await answers.document(member, 'trace-pack')).traces)
      for (const step of lineage_chain) ofPack.add(step);
    for (const { namespace, table, column, run_id, inputs } of ofPack) {
      const step = { namespace, table, column, run_id, inputs };
      steps.set(JSON.stringify(step), step);
    }
  }
  return { written: [...steps.values()], member: MEMBERS.dependencies };
}

/** What feeds a table or column, and what it feeds on the way to this filing. */
export async function neighboursOf(
  meant: readonly ImpactDataset[],
  snapshot: LineageSnapshot,
  answers: StoredAnswers,
): Promise<ImpactGraph> {
  const { written, member }: { written: Written[]; member: string } = meant.some(({ column }) => column !== null)
    ? await columnSteps(snapshot, answers)
    : { written: tableSteps(snapshot), member: MEMBERS.snapshot };
  const edges = written.flatMap((version) => version.inputs.map((input): Edge => [version, input]));
  // A step whose columns are unknown may read or write the one asked about.
  const isStart = ({ namespace, table, column = null }: DatasetVersion): boolean =>
    meant.some(
      (one) => namespace === one.namespace && table === one.table && (column === null || column === one.column),
    );
  return {
    upstream: reached(edges, isStart),
    downstream: reached(
      edges.map(([from, to]): Edge => [to, from]),
      isStart,
    ),
    member,
  };
}

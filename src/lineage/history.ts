import { addTo } from '../model/collections.js';
import { asObject, asObjects, asText, compareText } from '../model/json.js';
import { matchName } from '../model/names.js';
import { type DatasetName, datasetKey } from '../model/trace-path.js';
import { facetText, type Run, type RunDataset } from './runs.js';

/** A run's claim to have written a dataset, whether or not the run completed. */
export interface Write {
  run: Run;
  output: RunDataset;
}

/** A dataset's own name and its `symlinks`. */
export function namesOf(dataset: RunDataset): DatasetName[] {
  const links = asObjects(asObject(dataset.facets.symlinks).identifiers).flatMap((link) => {
    const [namespace = '', table] = [asText(link.namespace), asText(link.name)];
    return table ? [{ namespace, table }] : [];
  });
  return [{ namespace: dataset.namespace, table: dataset.table }, ...links];
}

/** What a typed name means, by any name that each candidate has. */
export function matchDatasets<T>(
  typed: string,
  candidates: readonly T[],
  datasetOf: (candidate: T) => RunDataset,
): T[] {
  const named = candidates.flatMap((candidate) =>
    namesOf(datasetOf(candidate)).map(({ table }) => ({ candidate, table })),
  );
  return [...new Set(matchName(typed, named, ({ table }) => table).map(({ candidate }) => candidate))];
}

export function sameDataset(a: RunDataset, b: RunDataset): boolean {
  const keys = namesOf(a).map(datasetKey);
  return namesOf(b).some((name) => keys.includes(datasetKey(name)));
}

const completedBy = ({ run }: Write, time: string): boolean =>
  run.state === 'COMPLETED' && run.endedAt !== null && run.endedAt <= time;

const byEnd = (a: Write, b: Write): number =>
  compareText(a.run.endedAt ?? '', b.run.endedAt ?? '') || compareText(a.run.id, b.run.id);

/** Who wrote what, and when. */
export class History {
  readonly runs: readonly Run[];
  private readonly writes = new Map<string, { name: DatasetName; writes: Write[] }>();
  private readonly spellings = new Map<string, DatasetName[]>();
  /** The attempts that have a parent, by their own id. */
  private readonly children = new Map<string, Run[]>();

  constructor(runs: readonly Run[]) {
    this.runs = runs;
    for (const run of runs) {
      if (run.parents.length > 0) addTo(this.children, run.id, run);
      for (const write of run.outputs.map((output) => ({ run, output })))
        for (const name of namesOf(write.output)) this.add(name, write);
    }
  }

  private add(name: DatasetName, write: Write): void {
    const key = datasetKey(name);
    const known = this.writes.get(key);
    if (known) known.writes.push(write);
    else {
      this.writes.set(key, { name, writes: [write] });
      addTo(this.spellings, key.toLowerCase(), name);
    }
  }

  /** In order of their start. */
  writesOf(dataset: RunDataset): Write[] {
    const all = new Set(namesOf(dataset).flatMap((name) => this.writes.get(datasetKey(name))?.writes ?? []));
    return [...all].sort((a, b) => compareText(a.run.startedAt, b.run.startedAt) || byEnd(a, b));
  }

  /** Every write of a dataset that had completed by then. */
  writesBy(dataset: RunDataset, time: string): Write[] {
    return this.writesOf(dataset).filter((write) => completedBy(write, time));
  }

  writtenBy(time: string): DatasetName[] {
    const written = [...this.writes].filter(([, { writes }]) => writes.some((write) => completedBy(write, time)));
    return written.sort(([a], [b]) => compareText(a, b)).map(([, { name }]) => name);
  }

  /** The spelling under which a table was written, since SQL may name it in another case. */
  spellingOf(name: DatasetName, time: string): DatasetName {
    const written = (this.spellings.get(datasetKey(name).toLowerCase()) ?? []).filter((spelling) =>
      this.writes.get(datasetKey(spelling))?.writes.some((write) => completedBy(write, time)),
    );
    return written.length === 1 && written[0] ? written[0] : name;
  }

  /** A run and those above it that name a parent of their own. */
  ancestry(run: Run): Run[] {
    const found = new Set([run]);
    for (const { parents } of found)
      for (const id of parents) for (const above of this.children.get(id) ?? []) found.add(above);
    return [...found];
  }

  isAncestor(ancestor: Run, run: Run): boolean {
    return this.ancestry(run).some(({ parents }) => parents.includes(ancestor.id));
  }

  /** The write that a reader starting at `time` saw: the last to complete before it. */
  lastWrite(dataset: RunDataset, time: string, reader: Run | null): Write | undefined {
    const writes = this.writesOf(dataset).filter(({ run }) => run !== reader);
    const versionOf = (of: RunDataset): string | undefined => facetText(of.facets, 'version', 'datasetVersion');
    const version = versionOf(dataset);
    // Where both sides state a version, that outranks the clock.
    const named = writes.filter((write) => version && versionOf(write.output) === version);
    const stated = named.filter((write) => completedBy(write, reader?.endedAt ?? time));
    const earlier = (stated.length > 0 ? stated : writes.filter((write) => completedBy(write, time))).sort(byEnd);
    let last = earlier.at(-1);
    if (last && version && (versionOf(last.output) ?? version) !== version) return undefined;
    // An orchestrator's task claims its child's outputs too, and only the child knows the SQL.
    for (const write of earlier.reverse()) if (last && this.isAncestor(last.run, write.run)) last = write;
    return last;
  }
}

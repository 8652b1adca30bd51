import { addTo, remembered } from '../../base/collections.js';
import { compareText } from '../../base/json.js';
import { toInstant } from '../../base/time.js';
import type { DatasetName } from '../trace-path.js';
import { identitiesOf, identityOf, namesOf, partitionsOf, sameDataset } from './dataset-names.js';
import type { JoinedNames } from './joined-names.js';
import { facetText, integrationOf, type Run, type RunDataset } from './runs.js';
import { partitionsMeet } from './spelling.js';

/** A run's claim to have written a dataset, whether or not the run completed. */
export interface Write {
  run: Run;
  output: RunDataset;
  /** Where a later statement of the same script read it: the position of that statement. */
  upTo?: number;
}

const completedBy = ({ run }: Pick<Write, 'run'>, time: string): boolean =>
  run.state === 'COMPLETED' && run.endedAt !== null && run.endedAt <= time;

const byEnd = (a: Write, b: Write): number =>
  compareText(a.run.endedAt ?? '', b.run.endedAt ?? '') ||
  compareText(a.run.startedAt, b.run.startedAt) ||
  compareText(a.run.id, b.run.id);

/** Who wrote what, and when. */
export class History {
  readonly runs: readonly Run[];
  private readonly writes = new Map<string, { name: DatasetName; writes: Write[] }>();
  private readonly spellings = new Map<string, DatasetName[]>();
  private readonly attempts = new Map<string, Run[]>();
  /** The attempts that have a parent, by their own id. */
  private readonly nested = new Map<string, Run[]>();
  /** By the id of their parent, and of their root. */
  private readonly children = new Map<string, Run[]>();

  private readonly sorted = new Map<string, Write[]>();
  private readonly doers = new Map<RunDataset, Run[]>();
  readonly names: JoinedNames;

  constructor(runs: readonly Run[], names: JoinedNames) {
    this.names = names;
    this.runs = runs;
    for (const run of runs) {
      addTo(this.attempts, run.id, run);
      if (run.parents.length > 0) addTo(this.nested, run.id, run);
      for (const id of run.parents) addTo(this.children, id, run);
      for (const write of run.outputs.map((output) => ({ run, output })))
        for (const name of namesOf(write.output)) this.add(name, write);
    }
  }

  private add(name: DatasetName, write: Write): void {
    const key = identityOf(name);
    const known = this.writes.get(key);
    if (known) known.writes.push(write);
    else {
      this.writes.set(key, { name, writes: [write] });
      addTo(this.spellings, key.toLowerCase(), name);
    }
  }

  /** The runs whose events decided which names a dataset has. */
  witnessesOf(name: DatasetName): Run[] {
    return this.names.witnessesOf(name).flatMap(({ id }) => this.attempts.get(id) ?? []);
  }

  /** In order of their start. */
  writesOf(dataset: RunDataset): Write[] {
    const identities = identitiesOf(dataset);
    const partitions = partitionsOf(dataset);
    return remembered(this.sorted, [...identities, ...partitions].join('\n'), () => {
      const all = new Set(identities.flatMap((identity) => this.writes.get(identity)?.writes ?? []));
      return [...all]
        .filter(({ output }) => partitionsMeet(partitions, partitionsOf(output)))
        .sort((a, b) => compareText(a.run.startedAt, b.run.startedAt) || byEnd(a, b));
    });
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
    const written = (this.spellings.get(identityOf(name).toLowerCase()) ?? []).filter((spelling) =>
      this.writes.get(identityOf(spelling))?.writes.some((write) => completedBy(write, time)),
    );
    return written.length === 1 && written[0] ? written[0] : name;
  }

  /** A run and those above it that name a parent of their own. */
  ancestry(run: Run): Run[] {
    const found = new Set([run]);
    for (const { parents } of found)
      for (const id of parents) for (const above of this.nested.get(id) ?? []) found.add(above);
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
    const last = earlier.findLast((write) => this.doersOf(write).length === 0);
    return last && version && (versionOf(last.output) ?? version) !== version ? undefined : last;
  }

  /** An orchestrator's task claims its children's outputs too. Only they know the SQL, and when the write ended. */
  doersOf(write: Write): Run[] {
    return remembered(this.doers, write.output, () => [...this.childWriters(write), ...this.innerWriters(write)]);
  }

  /** Spark reports one CREATE TABLE AS as two runs. The outer lists no inputs, and the inner writes the rows. */
  private innerWriters({ run, output }: Write): Run[] {
    if (integrationOf(run) !== 'SPARK' || run.inputs.length > 0 || run.parents.length === 0) return [];
    const isInner = (inner: Run): boolean =>
      inner.inputs.length > 0 &&
      inner.parents[0] === run.parents[0] &&
      inner.startedAt >= run.startedAt &&
      completedBy({ run: inner }, run.endedAt ?? '');
    return this.writesOf(output).flatMap((write) => (isInner(write.run) ? write.run : []));
  }

  descendantsOf(run: Run): Run[] {
    const below = new Set(this.children.get(run.id));
    for (const { id } of below) for (const child of this.children.get(id) ?? []) below.add(child);
    return [...below];
  }

  private childWriters({ run, output }: Write): Run[] {
    return this.descendantsOf(run).filter(
      (child) =>
        completedBy({ run: child }, run.endedAt ?? '') &&
        child.outputs.some((own) => sameDataset(own, output)) &&
        !this.isAncestor(child, run),
    );
  }

  /** The other writes of its dataset that completed before this one did, latest first. */
  writesBefore(write: Write, dataset = write.output): Write[] {
    const earlier = this.writesBy(dataset, write.run.endedAt ?? '').filter((other) => byEnd(other, write) < 0);
    return earlier
      .filter((other) => this.doersOf(other).length === 0)
      .sort(byEnd)
      .reverse();
  }

  /** The start and end of the period that a run, or the task around it, was scheduled for. */
  periodOf(run: Run): string[] | undefined {
    const periods = this.ancestry(run).map(({ facets }) =>
      ['nominalStartTime', 'nominalEndTime'].flatMap(
        (key) => toInstant(facetText(facets, 'nominalTime', key) ?? '') ?? [],
      ),
    );
    return periods.find((period) => period.length > 0);
  }
}

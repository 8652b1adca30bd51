import { remembered } from '../../base/collections.js';
import { matchName } from '../../base/names.js';
import type { DeclaredHop, Origin } from '../../format/generated/types.js';
import { type DatasetName, datasetKey } from '../trace-path.js';
import {
  fitsTable,
  identitiesOf,
  identityOf,
  partitionsOf,
  sameDataset,
  tableNamesOf,
  withoutFacets,
} from './dataset-names.js';
import type { DatasetTraits } from './dataset-traits.js';
import type { EarlierWrites } from './earlier-write.js';
import { EARLIER, type LineageNode, matchNodes, type Read } from './graph.js';
import type { History, Write } from './history.js';
import { ambiguousTable, leftEmpty, orderUnknown, startUnknown, writtenThroughView } from './pin-gaps.js';
import type { LineageQuestion } from './question.js';
import { recordedInputs } from './recorded-inputs.js';
import { leavesEmpty } from './run-sql.js';
import type { Run, RunDataset } from './runs.js';
import { partitionsMeet } from './spelling.js';

/** The tables that a declared hop's name stands for, where it fits several. */
export type HopMeanings = Map<DeclaredHop, DatasetName[]>;

/** Ties each dataset that was read to the version that its reader saw, and goes on upstream. */
export class Pinner {
  /** Runs that are in no chain but bear on a decision, so that the stored events lead to it again. */
  readonly considered = new Set<Run>();
  private readonly nodes = new Map<Write | string, Map<string, LineageNode>>();
  private readonly waiting: [LineageNode, Read][] = [];
  private readonly earlier: EarlierWrites;
  private readonly history: History;
  private readonly traits: DatasetTraits;
  private readonly question: LineageQuestion;
  private readonly meanings: HopMeanings;

  constructor(
    history: History,
    traits: DatasetTraits,
    earlier: EarlierWrites,
    question: LineageQuestion,
    meanings: HopMeanings,
  ) {
    this.earlier = earlier;
    this.meanings = meanings;
    this.history = history;
    this.traits = traits;
    this.question = question;
  }

  /** Pins what the filing's run read. */
  pin(dataset: RunDataset, read: Read): LineageNode {
    const own = this.history.writesOf(dataset).find(({ run }) => run === read.reader);
    const node = this.nodeOf(dataset, own ?? this.history.lastWrite(dataset, read.at, read.reader), read);
    if (own) node.gaps.push(orderUnknown(own));
    for (let next = this.waiting.pop(); next; next = this.waiting.pop()) this.pinInputs(...next);
    return node;
  }

  /** The datasets that a typed name can mean: those near at hand if any fits, else all that had been written. */
  lookUp(typed: string, near: readonly RunDataset[], read: Read): RunDataset[] {
    const found = matchName(typed, near, tableNamesOf);
    if (found.length > 0) return found;
    const written = matchName(typed, this.history.writtenBy(read.at), ({ table }) => table).map((name) =>
      this.history.names.named(withoutFacets(name)),
    );
    const writes = new Map(written.map((dataset) => [this.history.lastWrite(dataset, read.at, null), dataset]));
    for (const write of writes.keys()) if (write) this.considered.add(write.run);
    return [...writes.values()];
  }

  private versionOf(dataset: RunDataset, write: Write | undefined, read: Read): LineageNode {
    const sql = write ? this.earlier.sqlOf(write) : { reason: null };
    const materialization = write ? this.traits.materializationOf(write, sql) : null;
    const key = write ?? identitiesOf(dataset).join();
    const versions = remembered(this.nodes, key, () => new Map<string, LineageNode>());
    // A view holds nothing, so what it shows depends on when it is read.
    const version = [materialization === 'view' ? read.at : '', ...partitionsOf(dataset)].join();
    const node = remembered(versions, version, (): LineageNode => {
      const own = write?.output ?? dataset;
      const made: LineageNode = {
        namespace: own.namespace,
        table: own.table,
        dataset: own,
        readAs: dataset,
        aliases: [],
        write: write ?? null,
        keeping: write ? this.earlier.keeping(write, dataset) : 'replaces',
        origin: null,
        materialization,
        sql,
        declared: [],
        inputs: new Map(),
        reads: [],
        gaps: [],
      };
      const stored = write && materialization !== 'view';
      this.waiting.push([made, stored ? { reader: write.run, at: write.run.startedAt } : read]);
      return made;
    });
    for (const name of [dataset, node.dataset])
      for (const run of this.history.witnessesOf(name)) this.considered.add(run);
    const isAlias = (dataset.aliased || node.dataset.aliased) && identityOf(dataset) !== identityOf(node);
    if (isAlias && !node.aliases.some((known) => datasetKey(known) === datasetKey(dataset))) node.aliases.push(dataset);
    return node;
  }

  private nodeOf(dataset: RunDataset, write: Write | undefined, read: Read): LineageNode {
    const node = this.versionOf(dataset, write, read);
    node.reads.push(read);
    if (!write?.run.startRecorded || read.reader?.startRecorded !== false) return node;
    const before = this.history.lastWrite(dataset, write.run.startedAt, write.run);
    if (before) {
      this.considered.add(before.run);
      node.gaps.push(startUnknown(read.reader, node.table));
    }
    return node;
  }

  private pinInputs(node: LineageNode, read: Read): void {
    const recorded = node.write ? recordedInputs(node.write, node.sql, read, this.history, this.traits) : [];
    this.declare(node, recorded, read);
    let readsItself = false;
    for (const input of [...recorded, ...node.declared.flatMap(({ inputs }) => inputs)]) {
      if (node.inputs.has(datasetKey(input))) continue;
      const isOwn = sameDataset(input, node.dataset) && partitionsMeet(partitionsOf(input), partitionsOf(node));
      if (isOwn) readsItself = true;
      else node.inputs.set(datasetKey(input), this.nodeOf(input, this.writeSeen(node, input, read), read));
    }
    if (node.inputs.size === 0 && !readsItself) node.origin = this.originOf(node, read);
    if (node.write && leavesEmpty(node.write, this.question.parseSql) && node.sql.statements)
      node.gaps.push(leftEmpty(node.write));
    if (node.write && !node.origin && (readsItself || node.keeping !== 'replaces'))
      this.pinEarlier(node, node.write, readsItself);
    if (readsItself || node.inputs.has(EARLIER)) node.materialization ??= 'incremental';
  }

  private originOf(node: LineageNode, read: Read): Origin {
    const origin = this.traits.originOf(node.dataset);
    // A seed's run reads only the project's own file. Any other run has inputs, even if it recorded none.
    if (node.write) return origin === 'dbt_seed' && node.materialization === null ? origin : null;
    const otherVersion = this.history.writesBy(node.dataset, read.at).at(-1);
    if (otherVersion) this.considered.add(otherVersion.run);
    return otherVersion ? null : origin;
  }

  /** Follows the rows that a table held before. Those of an origin that is changed in place are its own. */
  private pinEarlier(node: LineageNode, write: Write, readsItself: boolean): void {
    const { run } = write;
    const { earlier: previous, deletion, emptied } = this.earlier.before(write, node.readAs);
    if (emptied) this.considered.add(emptied);
    // A job that brings the data from elsewhere is the origin's own loader.
    const isLocal = run.inputs.some(({ namespace }) => namespace === node.namespace);
    const changesInPlace = readsItself || isLocal || node.keeping === 'keeps' || node.sql.statements?.[0]?.target;
    const origin = changesInPlace && !emptied ? this.traits.originOf(node.dataset) : null;
    if (!previous && (!origin || origin === 'file')) return;
    const earlier = previous ?? deletion;
    const version = this.versionOf(node.readAs, earlier, { reader: run, at: earlier ? run.startedAt : '' });
    // A view shows its tables as they are when it is read, so it has no earlier rows of its own to pin.
    if (version.materialization === 'view') node.gaps.push(writtenThroughView(write));
    node.inputs.set(EARLIER, version);
  }

  private writeSeen(node: LineageNode, input: RunDataset, read: Read): Write | undefined {
    const own = this.history.writesOf(input).find(({ run }) => run === node.write?.run);
    if (!own) return this.history.lastWrite(input, read.at, read.reader);
    const written = this.earlier.sqlOf(own);
    const reading = node.sql.statements ? node.sql.positions : [];
    const [first, last] = [Math.min(...reading), Math.max(...reading)];
    if (written.statements && reading.length > 0) {
      if (Math.max(...written.positions) < first && !leavesEmpty(own, this.question.parseSql)) return own;
      // The script fills or empties the table again, so it is taken as it was when it was read.
      const [before, after] = [first, last + 1].map((upTo) => this.earlier.sqlOf({ ...own, upTo }));
      if (before?.statements && after?.statements && Math.max(...after.positions) < first)
        return { ...own, upTo: first };
    }
    node.gaps.push(orderUnknown(own));
    return own;
  }

  private declare(node: LineageNode, recorded: RunDataset[], read: Read): void {
    for (const hop of this.question.hops) {
      if (hop.same_columns) node.copiesColumns ||= fitsTable(hop.table, node.dataset);
      if (!hop.inputs) continue;
      const targets = this.meanings.get(hop) ?? matchNodes(hop.table, [node]);
      if (!targets.some((target) => datasetKey(target) === datasetKey(node))) continue;
      const inputs = hop.inputs.map(({ namespace, table }) => {
        const found = this.lookUp(table, recorded, read).filter(
          (one) => (namespace ?? one.namespace) === one.namespace,
        );
        return found.length > 0 ? found : [withoutFacets({ namespace: namespace ?? 'declared', table })];
      });
      const unclear = [targets, ...inputs].find((found) => found.length > 1);
      if (unclear) node.gaps.push(ambiguousTable(`${hop.table}.${hop.column}`, 'A table of the declared hop', unclear));
      else node.declared.push({ hop, inputs: inputs.flat() });
    }
  }
}

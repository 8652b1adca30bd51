import { remembered } from '../../base/collections.js';
import { matchName } from '../../base/names.js';
import type { DeclaredHop, Origin } from '../../format/generated/types.js';
import { type DatasetName, datasetKey } from '../trace-path.js';
import { identityOf, sameDataset, tableNamesOf, withoutFacets } from './dataset-names.js';
import type { DatasetTraits } from './dataset-traits.js';
import { earlierWrite } from './earlier-write.js';
import { EARLIER, type LineageNode, matchNodes, type Read } from './graph.js';
import type { History, Write } from './history.js';
import { ambiguousTable, orderUnknown, startUnknown } from './pin-gaps.js';
import type { LineageQuestion } from './question.js';
import { recordedInputs } from './recorded-inputs.js';
import { sqlOf } from './run-sql.js';
import type { Run, RunDataset } from './runs.js';

/** The tables that a declared hop's name stands for, where it fits several. */
export type HopMeanings = Map<DeclaredHop, DatasetName[]>;

/** Ties each dataset that was read to the version that its reader saw, and goes on upstream. */
export class Pinner {
  /** Runs that are in no chain but bear on a decision, so that the stored events lead to it again. */
  readonly considered = new Set<Run>();
  private readonly nodes = new Map<Write | string, Map<string, LineageNode>>();
  private readonly waiting: [LineageNode, Read][] = [];
  private readonly laterRuns = new Map<LineageNode, Run[]>();
  private readonly history: History;
  private readonly traits: DatasetTraits;
  private readonly question: LineageQuestion;
  private readonly meanings: HopMeanings;

  constructor(history: History, traits: DatasetTraits, question: LineageQuestion, meanings: HopMeanings) {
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
    const written = matchName(typed, this.history.writtenBy(read.at), ({ table }) => table).map(withoutFacets);
    const writes = new Map(written.map((dataset) => [this.history.lastWrite(dataset, read.at, null), dataset]));
    for (const write of writes.keys()) if (write) this.considered.add(write.run);
    return [...writes.values()];
  }

  private versionOf(dataset: RunDataset, write: Write | undefined, read: Read): LineageNode {
    const sql = write ? sqlOf(write, this.question.parseSql) : { reason: null };
    const materialization = write ? this.traits.materializationOf(write, sql) : null;
    const versions = remembered(this.nodes, write ?? identityOf(dataset), () => new Map<string, LineageNode>());
    // A view holds nothing, so what it shows depends on when it is read.
    return remembered(versions, materialization === 'view' ? read.at : '', () => {
      const own = write?.output ?? dataset;
      const { namespace, table } = own;
      const links = { declared: [], inputs: new Map(), reads: [], gaps: [] };
      const node = {
        namespace,
        table,
        dataset: own,
        write: write ?? null,
        origin: null,
        materialization,
        sql,
        ...links,
      };
      const stored = write && materialization !== 'view';
      this.waiting.push([node, stored ? { reader: write.run, at: write.run.startedAt } : read]);
      return node;
    });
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
    for (const input of [...recorded, ...node.declared.flatMap(({ inputs }) => inputs)]) {
      if (node.inputs.has(datasetKey(input))) continue;
      if (sameDataset(input, node.dataset)) node.materialization ??= 'incremental';
      else node.inputs.set(datasetKey(input), this.nodeOf(input, this.writeSeen(node, input, read), read));
    }
    if (node.write && node.materialization === 'incremental') this.pinEarlier(node, node.write);
    if (node.inputs.size === 0) node.origin = this.originOf(node, read);
  }

  private originOf(node: LineageNode, read: Read): Origin {
    const origin = this.traits.originOf(node.dataset);
    // A seed's run reads only the project's own file. Any other run has inputs, even if it recorded none.
    if (node.write) return origin === 'dbt_seed' && node.materialization === null ? origin : null;
    const otherVersion = this.history.writesBy(node.dataset, read.at).at(-1);
    if (otherVersion) this.considered.add(otherVersion.run);
    return otherVersion ? null : origin;
  }

  /** Follows the rows that a table held before, as far as another job or another source gave them. */
  private pinEarlier(node: LineageNode, write: Write): void {
    const { run } = write;
    const shown = [...(this.laterRuns.get(node) ?? []), run];
    const search = { history: this.history, traits: this.traits, parseSql: this.question.parseSql };
    const { earlier, last } = earlierWrite(write, shown, search);
    if (last) this.considered.add(last);
    if (!earlier) return;
    const version = this.versionOf(node.dataset, earlier, { reader: run, at: run.startedAt });
    this.laterRuns.set(version, shown);
    node.inputs.set(EARLIER, version);
  }

  private writeSeen(node: LineageNode, input: RunDataset, read: Read): Write | undefined {
    const own = this.history.writesOf(input).find(({ run }) => run === node.write?.run);
    if (!own) return this.history.lastWrite(input, read.at, read.reader);
    const written = sqlOf(own, this.question.parseSql);
    const inOrder =
      written.statements && node.sql.statements && Math.max(...written.positions) < Math.min(...node.sql.positions);
    if (!inOrder) node.gaps.push(orderUnknown(own));
    return own;
  }

  private declare(node: LineageNode, recorded: RunDataset[], read: Read): void {
    for (const hop of this.question.hops) {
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

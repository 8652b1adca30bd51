import type { DeclaredHop } from '../model/generated/types.js';
import { matchName } from '../model/names.js';
import { type Gap, gap } from '../model/notices.js';
import { type DatasetName, datasetKey } from '../model/trace-path.js';
import { listed } from '../model/wording.js';
import type { DatasetKinds } from './dataset-kinds.js';
import { emittedColumns, emittedFor, emittedRowInputs } from './emitted.js';
import type { LineageNode, Read } from './graph.js';
import { type History, namesOf, sameDataset, type Write } from './history.js';
import type { LineageQuestion } from './question.js';
import { datasetOf, isInlined, sqlOf } from './run-sql.js';
import { type Run, type RunDataset, runName } from './runs.js';

const unnamed = (name: DatasetName): RunDataset => ({ namespace: name.namespace, table: name.table, facets: {} });

/** The tables that a declared hop's name stands for, where it fits several. */
export type HopMeanings = Map<DeclaredHop, DatasetName[]>;

/** Ties each dataset that was read to the version that its reader saw, and goes on upstream. */
export class Pinner {
  /** Runs that are in no chain but bear on a decision, so that the stored events lead to it again. */
  readonly considered = new Set<Run>();
  private readonly nodes = new Map<Write | string, Map<string, LineageNode>>();
  private readonly waiting: [LineageNode, Read][] = [];
  private readonly history: History;
  private readonly kinds: DatasetKinds;
  private readonly question: LineageQuestion;
  private readonly meanings: HopMeanings;

  constructor(history: History, kinds: DatasetKinds, question: LineageQuestion, meanings: HopMeanings) {
    this.meanings = meanings;
    this.history = history;
    this.kinds = kinds;
    this.question = question;
  }

  pin(dataset: RunDataset, read: Read): LineageNode {
    const node = this.nodeOf(dataset, this.history.lastWrite(dataset, read.at, read.reader), read);
    for (let next = this.waiting.pop(); next; next = this.waiting.pop()) this.pinInputs(...next);
    return node;
  }

  /** The datasets that a typed name can mean: those near at hand if any fits, else all that had been written. */
  lookUp(typed: string, near: readonly RunDataset[], read: Read): RunDataset[] {
    const named = near.flatMap((dataset) => namesOf(dataset).map(({ table }) => ({ dataset, table })));
    const found = [...new Set(matchName(typed, named, ({ table }) => table).map(({ dataset }) => dataset))];
    if (found.length > 0) return found;
    const written = matchName(typed, this.history.writtenBy(read.at), ({ table }) => table).map(unnamed);
    const writes = new Map(written.map((dataset) => [this.history.lastWrite(dataset, read.at, null), dataset]));
    for (const write of writes.keys()) if (write) this.considered.add(write.run);
    return [...writes.values()];
  }

  private nodeOf(dataset: RunDataset, write: Write | undefined, read: Read): LineageNode {
    const sql = write ? sqlOf(write, this.question.parseSql) : { reason: null };
    const materialization = write ? this.kinds.materializationOf(write, sql) : null;
    // A view holds nothing, so what it shows depends on when it is read.
    const [identity, moment] = [write ?? datasetKey(dataset), materialization === 'view' ? read.at : ''];
    const versions = this.nodes.get(identity) ?? new Map<string, LineageNode>();
    let node = versions.get(moment);
    if (!node) {
      const own = write?.output ?? dataset;
      const { namespace, table } = own;
      const links = { declared: [], inputs: new Map(), reads: [], gaps: [] };
      node = { namespace, table, dataset: own, write: write ?? null, origin: null, materialization, sql, ...links };
      this.nodes.set(identity, versions.set(moment, node));
      const stored = write && materialization !== 'view';
      this.waiting.push([node, stored ? { reader: write.run, at: write.run.startedAt } : read]);
    }
    node.reads.push(read);
    return node;
  }

  private pinInputs(node: LineageNode, read: Read): void {
    const recorded = node.write ? this.recordedInputs(node, node.write, read) : [];
    this.declare(node, recorded, read);
    for (const input of [...recorded, ...node.declared.flatMap(({ inputs }) => inputs)]) {
      if (node.inputs.has(datasetKey(input))) continue;
      if (sameDataset(input, node.dataset)) node.materialization ??= 'incremental';
      else node.inputs.set(datasetKey(input), this.nodeOf(input, this.writeSeen(node, input, read), read));
    }
    if (node.inputs.size === 0) node.origin = this.kinds.originOf(node);
    // A run that wrote a file has inputs, even if it did not record them.
    if (node.write && node.origin === 'file') node.origin = null;
  }

  private writeSeen(node: LineageNode, input: RunDataset, read: Read): Write | undefined {
    const own = this.history.writesOf(input).find(({ run }) => run === node.write?.run);
    if (!own) return this.history.lastWrite(input, read.at, read.reader);
    node.gaps.push(
      gap(
        'READ_ORDER_UNKNOWN',
        input.table,
        `${runName(own.run)} both reads and writes ${input.table}, and its events do not say in which order. The trace takes the version that it wrote.`,
        'Emit one run for each table that is written.',
      ),
    );
    return own;
  }

  /** What the run declares, what only its SQL names, and real datasets that only its column facet names. */
  private recordedInputs(node: LineageNode, write: Write, read: Read): RunDataset[] {
    const declared = write.run.inputs.filter((input) => !isInlined(input, write));
    const relations = node.sql.statements?.flatMap((statement) => statement.reads) ?? [];
    const queried = relations.flatMap((relation) => datasetOf(relation, write, this.history) ?? []);
    const known = [...declared, ...queried];
    const keys = new Set(known.flatMap(namesOf).map(datasetKey));
    const { output } = write;
    const fields = [
      ...emittedColumns(output).flatMap((name) => emittedFor(output, name).inputs),
      ...emittedRowInputs(output),
    ];
    const others = new Map(
      fields.filter((field) => !keys.has(datasetKey(field))).map((f) => [datasetKey(f), unnamed(f)]),
    );
    // Parsed SQL names every table, so what else the facet names can only be a CTE.
    const isReal = (other: RunDataset): boolean =>
      !node.sql.statements &&
      Boolean(this.kinds.originOf(other) ?? this.history.lastWrite(other, read.at, read.reader));
    return [...known, ...[...others.values()].filter((other) => other.table && isReal(other))];
  }

  private declare(node: LineageNode, recorded: RunDataset[], read: Read): void {
    for (const hop of this.question.hops) {
      const targets = this.meanings.get(hop) ?? matchName(hop.table, [node], ({ table }) => table);
      if (!targets.some((target) => datasetKey(target) === datasetKey(node))) continue;
      const inputs = hop.inputs.map(({ namespace, table }) => {
        const found = this.lookUp(table, recorded, read).filter(
          (one) => (namespace ?? one.namespace) === one.namespace,
        );
        return found.length > 0 ? found : [unnamed({ namespace: namespace ?? 'declared', table })];
      });
      const unclear = [targets, ...inputs].find((found) => found.length > 1);
      if (unclear) node.gaps.push(ambiguousTable(`${hop.table}.${hop.column}`, 'A table of the declared hop', unclear));
      else node.declared.push({ hop, inputs: inputs.flat() });
    }
  }
}

export function ambiguousTable(subject: string, what: string, tables: readonly DatasetName[]): Gap {
  const message = `${what} could be ${listed(tables.map(({ table, namespace }) => `${table} in ${namespace}`))}, and none was chosen.`;
  return gap(
    'TABLE_AMBIGUOUS',
    subject,
    message,
    "Write the table's full name in the mapping, and list it among its reader's inputs.",
  );
}

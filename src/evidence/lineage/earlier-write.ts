import { remembered } from '../../base/collections.js';
import { canonicalJson } from '../../base/json.js';
import { identitiesOf, partitionsOf, sameDataset } from './dataset-names.js';
import type { DatasetTraits, Keeping } from './dataset-traits.js';
import type { Read } from './graph.js';
import type { History, Write } from './history.js';
import { recordedInputs } from './recorded-inputs.js';
import { leavesEmpty, type OutputSql, sqlOf } from './run-sql.js';
import { integrationOf, queryOf, type Run, type RunDataset } from './runs.js';
import { shiftsColumns } from './shifted-columns.js';
import type { SqlParser } from './sql/statement.js';

/** Spark names a job after its plan's top node. */
const SPARK_DEFINITION = /\.(execute_)?(create_(data_source_)?table|alter_table_add_columns)(_command)?(\.|$)/;
/** Runs are compared this far upstream. Beyond it they count as different. */
const MOST_DEPTH = 200;

/** Such a run adds no rows. Nor does it empty the table, which may be defined over files that exist. */
function onlyDefines(run: Run): boolean {
  return run.inputs.length === 0 && integrationOf(run) === 'SPARK' && SPARK_DEFINITION.test(run.job);
}

/** Finds the writes whose rows a table still held, and passes over those that only repeat a later one. */
export class EarlierWrites {
  /** For each run that was compared, the runs that the comparison rests on. */
  readonly grounds = new Map<Run, Run[]>();
  private readonly sql = new Map<Write, OutputSql>();
  private readonly shifting = new Map<Write, boolean>();
  private readonly recipes = new Map<Write, number>();
  private readonly bases = new Map<Write, Write | null>();
  private readonly numbers = new Map<string, number>();
  private readonly history: History;
  private readonly traits: DatasetTraits;
  private readonly parseSql: SqlParser;

  constructor(history: History, traits: DatasetTraits, parseSql: SqlParser) {
    this.history = history;
    this.traits = traits;
    this.parseSql = parseSql;
  }

  sqlOf(write: Write): OutputSql {
    return remembered(this.sql, write, () => sqlOf(write, this.parseSql));
  }

  /** What a write leaves of the rows that a reader of `dataset` sees. One to a partition leaves the others alone. */
  keeping(write: Write, dataset: RunDataset): Keeping {
    const read = partitionsOf(dataset);
    if (write.output.unlisted) return 'may keep';
    if (partitionsOf(write.output).some((partition) => !read.includes(partition))) return 'keeps';
    return leavesEmpty(write, this.parseSql) ? 'replaces' : this.traits.keepingOf(write, this.sqlOf(write));
  }

  /**
   * The last write before `write` that left rows in the table and does not repeat it, if there is one.
   * `emptied` is the run before which there were no rows, and `deletion` a DELETE with no recorded rows behind it.
   */
  before(write: Write, dataset: RunDataset): { earlier?: Write; deletion?: Write; emptied?: Run } {
    let deletion: Write | undefined;
    for (const previous of this.history.writesBefore(write, dataset)) {
      if (onlyDefines(previous.run)) continue;
      const replaces = this.keeping(previous, dataset) === 'replaces';
      if (replaces && leavesEmpty(previous, this.parseSql)) return { emptied: previous.run };
      // A DELETE adds no rows, so it matters only if other rows lie behind it.
      if (this.sqlOf(previous).statements?.every(({ deletes }) => deletes)) deletion ??= previous;
      else if (replaces || !this.repeats(previous, write)) return { earlier: deletion ?? previous };
    }
    return { deletion };
  }

  /** Whether two writes did the same to the same sources, all the way upstream. */
  repeats(a: Write, b: Write): boolean {
    if (a.run.job !== b.run.job || queryOf(a.run) !== queryOf(b.run)) return false;
    if (remembered(this.shifting, b, () => shiftsColumns(b, this.sqlOf(b)))) return false;
    return this.recipeOf(a, 0) === this.recipeOf(b, 0);
  }

  /** The write that last replaced the table's rows, this one included. */
  baseOf(write: Write, dataset: RunDataset): Write | null {
    const replaces = (one: Write): boolean => this.keeping(one, dataset) === 'replaces';
    const find = (): Write | null =>
      replaces(write) ? write : (this.history.writesBefore(write, dataset).find(replaces) ?? null);
    return partitionsOf(dataset).length > 0 ? find() : remembered(this.bases, write, find);
  }

  private numbered(value: unknown): number {
    return remembered(this.numbers, canonicalJson(value), () => this.numbers.size);
  }

  private recipeOf(write: Write, depth: number): number {
    const { run } = write;
    const known = this.recipes.get(write);
    if (known !== undefined) return known;
    // A run may read what it writes itself. Until its recipe is known, it is like no other.
    this.recipes.set(write, this.numbered([run.id, run.startedAt, write.output.table]));
    const recipe = this.recipeAt(write, { reader: run, at: run.startedAt }, depth);
    this.recipes.set(write, recipe);
    return recipe;
  }

  private recipeAt(write: Write, read: Read, depth: number): number {
    const { run, output } = write;
    if (depth > MOST_DEPTH) return this.numbered([run.id, read.at]);
    const inputs = recordedInputs(write, this.sqlOf(write), read, this.history, this.traits)
      .filter((input) => !sameDataset(input, output))
      .map((input) => [identitiesOf(input)[0], partitionsOf(input), this.contentOf(input, write, read, depth + 1)]);
    return this.numbered([queryOf(run) ?? null, output.table, output.facets.columnLineage ?? null, inputs]);
  }

  private contentOf(input: RunDataset, { run }: Write, read: Read, depth: number): number | null {
    const own = this.history.writesOf(input).find((write) => write.run === run);
    const seen = own ?? this.history.lastWrite(input, read.at, read.reader);
    if (!seen) return null;
    const base = this.baseOf(seen, input);
    remembered(this.grounds, read.reader ?? run, () => []).push(seen.run, (base ?? seen).run);
    const isView = this.traits.materializationOf(seen, this.sqlOf(seen)) === 'view';
    if (isView)
      return depth > MOST_DEPTH || own ? this.numbered([run.id, read.at]) : this.recipeAt(seen, read, depth + 20);
    // The trace of a later version includes every earlier one back to the same base.
    const readsItself = seen.run.inputs.some((one) => sameDataset(one, seen.output));
    return base === seen && !readsItself ? this.recipeOf(seen, depth) : this.numbered(['since', base?.run.id ?? null]);
  }
}

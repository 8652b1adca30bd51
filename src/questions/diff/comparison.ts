import { groupsOf, remembered } from '../../base/collections.js';
import { compareText } from '../../base/json.js';
import { parseCell } from '../../format/cell.js';
import type {
  Diff,
  DiffChange,
  DiffCounts,
  DiffPath,
  DiffSql,
  DiffUnseen,
  StoredKind,
} from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { type AnswerSource, StoredAnswers, type StoredFact } from '../../format/stored-answers.js';
import { factChange, isRedefined, type KindChange, mappingDiffers } from './fact-change.js';
import { type FactPair, factPairs, isKeyedByLine } from './fact-pairs.js';
import { type Differs, type PathChange, PathComparer } from './path-changes.js';
import type { Both } from './table-change.js';

/** A diff whose changes need not fit in memory. */
export interface DiffStream extends Pick<Diff, 'before' | 'after'> {
  /** In the order of the cells; those matched without a cell come last. They can be taken once. */
  changes: AsyncIterable<DiffChange>;
  /** It covers the changes taken so far. */
  rest(): Omit<Diff, 'before' | 'after' | 'changes'>;
}

/** What is known of two bundles before their facts are read. */
export interface Sides {
  bundles: Both<AnswerSource>;
  referenceDates: Both<string>;
  taxonomy: Differs;
  lacksTables: Both<boolean>;
}

async function* factsAt(answers: StoredAnswers, addresses: Iterable<string>): AsyncIterable<StoredFact> {
  for (const address of [...addresses].sort(compareText)) yield* answers.factsAt(address);
}

/** The tables in which a bundle has facts, and the addresses that it fills from one mart column. */
interface Directory {
  tables: Set<string | undefined>;
  soleAddresses: Set<string>;
}

const filedTableOf = ({ cell }: { cell: string | null }): string | undefined => parseCell(cell ?? '')?.table;

async function readDirectory(answers: StoredAnswers): Promise<Directory> {
  const { cells } = await answers.document(MEMBERS.cells, 'cell-directory');
  const byAddress = [...groupsOf(cells, ({ address }) => address)];
  return {
    tables: new Set(cells.map(filedTableOf)),
    soleAddresses: new Set(byAddress.flatMap(([address, rows]) => (rows.length === 1 ? address : []))),
  };
}

/** One pass over the facts of two bundles. What the changes refer to is complete once the last has been taken. */
export class Comparison {
  keyedByLine = false;
  /** The facts that are not listed, though nothing shows that their logic stayed. */
  unproven = 0;
  /** What could not be compared on the path of any fact, listed or not. */
  readonly unseen = new Map<string, DiffUnseen>();
  private readonly counts: DiffCounts = { added: 0, removed: 0, changed: 0, same_value: 0, unmatched: 0, unchanged: 0 };
  private readonly compared = new Map<string, PathChange>();
  private readonly paths = new Map<PathChange, DiffPath>();
  private readonly sql = new Map<string, DiffSql>();
  private readonly facts: Both<StoredAnswers>;
  private readonly traces: Both<StoredAnswers>;
  private readonly directories: Both<Promise<Directory> | undefined> = [undefined, undefined];
  private readonly lacksTables: Both<boolean>;
  private readonly taxonomy: Differs;
  private readonly comparer: PathComparer;
  private readonly dates: Both<string>;

  constructor({ bundles: [before, after], referenceDates, taxonomy, lacksTables }: Sides) {
    // Facts and traces have separate caches, so that a long scan of facts does not evict the traces.
    this.facts = [new StoredAnswers(before), new StoredAnswers(after)];
    this.traces = [new StoredAnswers(before), new StoredAnswers(after)];
    this.comparer = new PathComparer(this.traces, referenceDates);
    this.dates = referenceDates;
    this.taxonomy = taxonomy;
    this.lacksTables = lacksTables;
  }

  /** With `addresses`, only the facts that have one of them on either side. */
  async *changes(cellsLacking: boolean, addresses?: ReadonlySet<string>): AsyncIterable<DiffChange> {
    // Where cells are lacking, a fact's partner may have any address.
    const factsOf = (answers: StoredAnswers) =>
      addresses && !cellsLacking ? factsAt(answers, addresses) : answers.facts();
    // Neighbouring facts share a few stored kinds, so each pair of kinds is compared once and remembered.
    const recent = new Map<StoredKind | undefined, Map<StoredKind | undefined, KindChange>>();
    for await (const pair of factPairs(factsOf(this.facts[0]), factsOf(this.facts[1]), cellsLacking)) {
      const before = pair.before?.kind;
      const after = pair.after?.kind;
      if (addresses && ![before, after].some((kind) => kind && addresses.has(kind.address))) continue;
      let kinds = recent.get(before)?.get(after);
      if (!kinds) {
        kinds = await this.kindChange(pair);
        if (recent.size > 100 || (recent.get(before)?.size ?? 0) > 100) recent.clear();
        remembered(recent, before, () => new Map()).set(after, kinds);
      }
      if (before && !after) pair.unmatched ||= await this.mayHoldUnseen(1, before);
      if (after && !before) pair.unmatched ||= await this.mayHoldUnseen(0, after);
      const change = factChange(pair, kinds);
      this.counts[change?.change ?? 'unchanged']++;
      if (change) yield { ...change, path: kinds.path && this.idOf(kinds.path) };
      else if (kinds.path?.logic !== false) this.unproven++;
    }
  }

  totals(): Pick<Diff, 'counts' | 'paths' | 'sql'> {
    return { counts: this.counts, paths: [...this.paths.values()], sql: [...this.sql.values()] };
  }

  private async kindChange({ before, after }: FactPair): Promise<KindChange> {
    this.keyedByLine ||= [before, after].some((fact) => fact && isKeyedByLine(fact));
    const a = before?.kind ?? (after && (await this.counterpart(0, after.kind.address)));
    const b = after?.kind ?? (before && (await this.counterpart(1, before.kind.address)));
    if (!a || !b) return { path: null, mapping: null, redefined: false, taxonomy: this.taxonomy };
    const key = `${a.trace.id} ${b.trace.id}`;
    const path = this.compared.get(key) ?? (await this.comparer.change([a.trace, b.trace]));
    this.compared.set(key, path);
    for (const one of path.detail.unseen) this.unseen.set(`${one.reason} ${one.table}`, one);
    const mapping = mappingDiffers(a, b, path, this.dates);
    return { path, mapping, redefined: isRedefined(a, b), taxonomy: this.taxonomy };
  }

  /** A row that one side lacks still has a path there, if that side fills the same cell from one mart column. */
  private async counterpart(side: 0 | 1, address: string): Promise<StoredKind | undefined> {
    const { soleAddresses } = await this.directory(side);
    if (soleAddresses.has(address)) for await (const { kind } of this.facts[side].factsAt(address)) return kind;
    return undefined;
  }

  /** A side whose taxonomy lacks a table shows no fact in it, whatever it filed there. */
  private async mayHoldUnseen(side: 0 | 1, kind: StoredKind): Promise<boolean> {
    return this.lacksTables[side] && !(await this.directory(side)).tables.has(filedTableOf(kind));
  }

  private directory(side: 0 | 1): Promise<Directory> {
    this.directories[side] ??= readDirectory(this.traces[side]);
    return this.directories[side];
  }

  private idOf(change: PathChange): number {
    const known = this.paths.get(change);
    if (known) return known.id;
    const sql = change.detail.sql.map(
      (one) => remembered(this.sql, `${one.table}\0${one.kind}\0${one.diff}`, () => ({ id: this.sql.size, ...one })).id,
    );
    const id = this.paths.size;
    this.paths.set(change, { id, ...change.detail, sql });
    return id;
  }
}

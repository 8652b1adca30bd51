import { addTo, remembered } from '../../base/collections.js';
import { compareText } from '../../base/json.js';
import { mayBeSameTable } from '../../base/names.js';
import { identitiesOf, sameOrNear, statedNamesOf, tableNamesOf } from './dataset-names.js';
import type { DatasetTraits } from './dataset-traits.js';
import type { EarlierWrites } from './earlier-write.js';
import { inputsFirst, inputsRead, type LineageNode } from './graph.js';
import type { HiddenWrites } from './hidden-writes.js';
import type { History, Write } from './history.js';
import { type Doubt, unaccounted } from './pin-gaps.js';
import { facetText, queryOf, type Run, type RunDataset } from './runs.js';
import { isFile } from './spelling.js';
import { containersMovedBy, DEFINES_LINK, namesIn, namesPerhapsWritten, routinesDefinedBy } from './sql-words.js';

const DEFINES_VIEW = /\bcreate\s[^;(]*?\bview\b/i;
const RENAMES = /\b(rename\s+to|set\s+schema)\b/i;
const BINDS_VIEWS = /^(postgres|redshift)/i;

export interface Search {
  history: History;
  traits: DatasetTraits;
  earlier: EarlierWrites;
  hidden: HiddenWrites;
}

const textOf = (run: Run): string => queryOf(run) ?? '';

function isAmong(names: readonly string[], table: RunDataset): boolean {
  return tableNamesOf(table).some((own) => names.some((name) => mayBeSameTable(own, name)));
}

/** For each table that may follow its inputs, the first run that changed one of them afterwards. */
function inputChanges(nodes: readonly LineageNode[], { history, traits, earlier }: Search): Map<LineageNode, Run> {
  const changes = new Map<LineageNode, Run>();
  for (const node of inputsFirst(nodes)) {
    const { write, sql, materialization } = node;
    if (!write || (materialization !== 'view' && !traits.mayFollowInputs(write, sql))) continue;
    const later = inputsRead(node).flatMap((input) => {
      const seen = input.write;
      const isChange = (other: Write): boolean =>
        other.run.startedAt > (seen ?? write).run.startedAt &&
        history.doersOf(other).length === 0 &&
        !(seen && earlier.repeats(other, seen));
      return [history.writesOf(input.readAs).find(isChange)?.run ?? [], changes.get(input) ?? []].flat();
    });
    const [first] = later.sort((a, b) => compareText(a.startedAt, b.startedAt));
    if (first) changes.set(node, first);
  }
  return changes;
}

/** What changes a table without writing it by name: views, triggers, procedures, and changes to its whole schema. */
export class IndirectWrites {
  /** By identity, the definitions of the views over a table. */
  private readonly views = new Map<string, Write[]>();
  /** The runs that define something, or move a schema. */
  private readonly definers: readonly Run[];
  private readonly changes: ReadonlyMap<LineageNode, Run>;
  private readonly search: Search;

  constructor(search: Search, nodes: readonly LineageNode[]) {
    this.search = search;
    this.changes = inputChanges(nodes, search);
    const defines = (text: string): boolean =>
      DEFINES_LINK.test(text) || routinesDefinedBy(text).length > 0 || containersMovedBy(text).length > 0;
    this.definers = search.history.runs.filter((run) => defines(textOf(run)));
    for (const run of search.history.runs) {
      const isView = DEFINES_VIEW.test(textOf(run));
      const views = run.outputs.filter(
        ({ facets }) => isView || facetText(facets, 'dbt_model', 'config', 'materialized') === 'view',
      );
      for (const output of views)
        for (const identity of run.inputs.flatMap(identitiesOf)) addTo(this.views, identity, { run, output });
    }
  }

  /** `matters` says whether a run came between the table's last rebuild and its last read, which was at `until`. */
  of(node: LineageNode, matters: (run: Run) => boolean, until: string): (Doubt | undefined)[] {
    const definers = this.definers.filter((run) => run.startedAt < until);
    return [
      this.throughView(node, node.readAs, matters),
      this.renamedUnderView(node, until),
      this.refreshed(node, until),
      this.relocated(node),
      this.linked(node, definers),
      this.byRoutine(node, definers, matters),
      this.withItsSchema(node, definers.filter(matters)),
    ];
  }

  private linked(node: LineageNode, definers: readonly Run[]): Doubt | undefined {
    const link = definers.find((run) => DEFINES_LINK.test(textOf(run)) && isAmong(namesIn(textOf(run)), node.readAs));
    return link && unaccounted(node, 'defined a trigger, a partition or another way to change the table', [link]);
  }

  private byRoutine(node: LineageNode, definers: readonly Run[], matters: (run: Run) => boolean): Doubt | undefined {
    const { history } = this.search;
    for (const definer of definers) {
      const routines = routinesDefinedBy(textOf(definer));
      if (routines.length === 0 || !isAmong(namesPerhapsWritten(textOf(definer)), node.readAs)) continue;
      const calls = (run: Run): boolean =>
        namesIn(textOf(run)).some((name) => routines.some((routine) => mayBeSameTable(name, routine)));
      const writers = new Set(history.writesOf(node.readAs).map(({ run }) => run));
      const caller = history.runs.find((run) => run !== definer && matters(run) && !writers.has(run) && calls(run));
      if (caller) return unaccounted(node, 'calls a routine that may write the table', [caller, definer]);
    }
    return undefined;
  }

  private withItsSchema(node: LineageNode, definers: readonly Run[]): Doubt | undefined {
    const containers = tableNamesOf(node.readAs).flatMap((name) => {
      const parts = name.split('.');
      return parts.slice(1).map((_, at) => parts.slice(0, at + 1).join('.'));
    });
    const movesIt = (moved: string): boolean => containers.some((own) => mayBeSameTable(own, moved));
    const mover = definers.find((run) => containersMovedBy(textOf(run)).some(movesIt));
    const remedy = 'Build the table under the name by which it is read.';
    return mover && unaccounted(node, "renamed, swapped or cloned the table's schema or database", [mover], remedy);
  }

  private refreshed(node: LineageNode, until: string): Doubt | undefined {
    const change = this.changes.get(node);
    if (!change || change.startedAt >= until || node.materialization === 'view') return undefined;
    const remedy =
      'Build it again after its inputs change. For a dbt model, supply the manifest, which says what it is.';
    return unaccounted(
      node,
      'changed an input of what may be a view, or a table that refreshes itself',
      [change],
      remedy,
    );
  }

  /** Two paths that one table's name has stood for are not the same files. */
  private relocated(node: LineageNode): Doubt | undefined {
    const { write, readAs, dataset } = node;
    if (!write || !isFile(readAs) || !isFile(dataset) || readAs.aliased || dataset.aliased) return undefined;
    if (statedNamesOf(readAs).some((read) => statedNamesOf(dataset).some((own) => sameOrNear(read, own))))
      return undefined;
    const remedy = 'Read the table by its name, or emit its symlink.';
    return unaccounted(readAs, `wrote ${dataset.table}, another location of the same table`, [write.run], remedy);
  }

  /** A view that is emptied and filled is still the same view. */
  private definesAnew(write: Write): boolean {
    const onlyReloads = /\bdelete\b/i.test(textOf(write.run)) && !/\bcreate\b/i.test(textOf(write.run));
    return this.search.earlier.keeping(write, write.output) === 'replaces' && !onlyReloads;
  }

  /** An INSERT or UPDATE on a view changes the tables under it. */
  private throughView(node: LineageNode, table: RunDataset, matters: (run: Run) => boolean): Doubt | undefined {
    const { history } = this.search;
    const over = (dataset: RunDataset): Write[] => identitiesOf(dataset).flatMap((one) => this.views.get(one) ?? []);
    const views = new Map(over(table).map((view) => [view, [view.run]]));
    for (const [view, definers] of views) {
      for (const above of over(view.output)) remembered(views, above, () => [...definers, above.run]);
      const later = history.writesOf(view.output).filter(({ run }) => run.startedAt > view.run.startedAt);
      const end = later.findIndex((write) => this.definesAnew(write));
      const change = later.slice(0, end < 0 ? undefined : end).find(({ run }) => matters(run));
      if (change) return unaccounted(node, `wrote through the view ${view.output.table}`, [change.run, ...definers]);
    }
    return undefined;
  }

  /** In PostgreSQL a view stays with the table that it was defined on, whatever that table is called later. */
  private renamedUnderView(node: LineageNode, until: string): Doubt | undefined {
    const { write, materialization, namespace, inputs } = node;
    if (!write || materialization !== 'view' || !BINDS_VIEWS.test(namespace)) return undefined;
    const renaming = [...inputs.values()]
      .flatMap(({ readAs }) => this.search.hidden.mentioning(readAs))
      .find((run) => run.startedAt > (write.run.endedAt ?? '') && run.startedAt < until && RENAMES.test(textOf(run)));
    const remedy = 'Define the view again after a table is renamed.';
    return renaming && unaccounted(node, 'renamed a table after this view was defined on it', [renaming], remedy);
  }
}

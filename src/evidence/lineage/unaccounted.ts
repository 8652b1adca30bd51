import { addTo, remembered } from '../../base/collections.js';
import { type Gap, gap } from '../../format/notices.js';
import type { DatasetName } from '../trace-path.js';
import { fullName, identitiesOf, sameDataset } from './dataset-names.js';
import type { EarlierWrites } from './earlier-write.js';
import { EARLIER, type LineageNode } from './graph.js';
import type { HiddenWrites } from './hidden-writes.js';
import type { History, Write } from './history.js';
import { facetText, queryOf, type Run, type RunDataset, runName } from './runs.js';
import { isFile } from './spelling.js';

const DEFINES_VIEW = /\bcreate\s[^;(]*?\bview\b/i;
const RENAMES = /\b(rename\s+to|set\s+schema)\b/i;
const BINDS_VIEWS = /^(postgres|redshift)/i;
const LIST_IT = 'Emit the table among the outputs of every run that writes it, and supply all their events.';

interface Doubt {
  gap: Gap;
  witnesses: Run[];
}

interface Search {
  history: History;
  earlier: EarlierWrites;
  hidden: HiddenWrites;
}

/** The line that joins two names, and with them the other tables of their schemas. */
function aliasLine(a: DatasetName, b: DatasetName): string {
  const lastPart = /(?<=\.)[^.]+$/;
  const wide = !isFile(a) && lastPart.test(a.table) && lastPart.exec(a.table)?.[0] === lastPart.exec(b.table)?.[0];
  const [name, means] = [a, b].sort((x, y) => x.table.length - y.table.length).map(fullName);
  const quoted = (text = ''): string => JSON.stringify(wide ? text.replace(lastPart, '*') : text);
  return `{ name: ${quoted(name)}, means: ${quoted(means)} }`;
}

function nearWrite(node: LineageNode, { run, output }: Write, history: History): Doubt {
  const message = `${runName(run)} wrote ${fullName(output)}, which may be the same as ${fullName(node)}. That write is not in the trace.`;
  const remedy = `If they are the same, add this under \`aliases\` in the mapping: ${aliasLine(node, output)}. If not, leave that run's events out.`;
  return { gap: gap('TABLE_NAME_NEAR', node.table, message, remedy), witnesses: [run, ...history.witnessesOf(output)] };
}

function unaccounted({ table }: LineageNode, what: string, witnesses: [Run, ...Run[]], remedy = LIST_IT): Doubt {
  const message = `${runName(witnesses[0])} ${what}. What that did to ${table} is not in the trace.`;
  return { gap: gap('WRITE_UNACCOUNTED', table, message, remedy), witnesses };
}

/** The writes that bear on a pinned table and that its trace does not show. */
export class UnaccountedWrites {
  /** By identity, the definitions of the views over a table. */
  private readonly views = new Map<string, Write[]>();
  private readonly unlisted = new Map<string, Map<Run, boolean>>();
  private readonly search: Search;

  constructor(search: Search) {
    this.search = search;
    for (const run of search.history.runs) {
      const defines = DEFINES_VIEW.test(queryOf(run) ?? '');
      const views = run.outputs.filter(
        ({ facets }) => defines || facetText(facets, 'dbt_model', 'config', 'materialized') === 'view',
      );
      for (const output of views)
        for (const identity of run.inputs.flatMap(identitiesOf)) addTo(this.views, identity, { run, output });
    }
  }

  of(node: LineageNode): Doubt[] {
    const { earlier, hidden, history } = this.search;
    const { write, readAs, reads } = node;
    if (reads.length === 0) return [];
    const since = (write && earlier.baseOf(write, readAs)?.run.startedAt) ?? '';
    const until =
      reads
        .map(({ reader, at }) => reader?.endedAt ?? at)
        .sort()
        .at(-1) ?? '';
    const readers = new Set(reads.map(({ reader }) => reader));
    const matters = (run: Run): boolean =>
      run.startedAt < until && (run.endedAt ?? until) > since && run !== write?.run;
    const near = hidden.nearWrites(readAs).findLast(({ run }) => matters(run) && !readers.has(run));
    const unlisted = hidden.mentioning(readAs).findLast((run) => matters(run) && this.writesUnlisted(run, readAs));
    // What failed after the last write is reported as another writer.
    const unfinished = history.writesOf(readAs).findLast((other) => {
      const { state, startedAt, endedAt } = other.run;
      if (!write || state === 'COMPLETED' || startedAt <= since) return false;
      return (endedAt ?? startedAt) < write.run.startedAt && !this.wasRetried(other, node);
    });
    return [
      near && nearWrite(node, near, history),
      unlisted && unaccounted(node, 'writes a table of this name in its SQL, and does not list it', [unlisted]),
      unfinished &&
        unaccounted(node, 'began a write that it did not complete', [unfinished.run], 'Rebuild the table in full.'),
      this.throughView(node, readAs, matters),
      this.renamedUnderView(node, until),
    ].filter((doubt) => doubt !== undefined);
  }

  private writesUnlisted(run: Run, dataset: RunDataset): boolean {
    const ofTable = remembered(this.unlisted, identitiesOf(dataset).join(), () => new Map<Run, boolean>());
    return remembered(ofTable, run, () => this.search.hidden.writesUnlisted(run, dataset));
  }

  /** Whether a run in the trace did the same again, so that any rows left behind have the same sources. */
  private wasRetried({ run }: Write, node: LineageNode): boolean {
    const { history } = this.search;
    for (let version: LineageNode | undefined = node; version?.write; version = version.inputs.get(EARLIER)) {
      const again = version.write.run;
      const sameInputs = run.inputs.every((input) => again.inputs.some((other) => sameDataset(input, other)));
      if (history.isAncestor(run, again) || (again.job === run.job && queryOf(again) === queryOf(run) && sameInputs))
        return true;
    }
    return false;
  }

  /** An INSERT or UPDATE on a view changes the tables under it. */
  private throughView(node: LineageNode, table: RunDataset, matters: (run: Run) => boolean): Doubt | undefined {
    const { history, earlier } = this.search;
    const over = (dataset: RunDataset): Write[] => identitiesOf(dataset).flatMap((one) => this.views.get(one) ?? []);
    const views = new Map(over(table).map((view) => [view, [view.run]]));
    for (const [view, definers] of views) {
      for (const above of over(view.output)) remembered(views, above, () => [...definers, above.run]);
      const change = history
        .writesOf(view.output)
        .find(
          (write) =>
            write.run.startedAt > view.run.startedAt &&
            matters(write.run) &&
            earlier.keeping(write, view.output) === 'keeps' &&
            earlier.baseOf(write, view.output)?.run === view.run,
        );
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
      .find(
        (run) => run.startedAt > (write.run.endedAt ?? '') && run.startedAt < until && RENAMES.test(queryOf(run) ?? ''),
      );
    const remedy = 'Define the view again after a table is renamed.';
    return renaming && unaccounted(node, 'renamed a table after this view was defined on it', [renaming], remedy);
  }
}

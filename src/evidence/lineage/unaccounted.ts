import { remembered } from '../../base/collections.js';
import { gap } from '../../format/notices.js';
import type { DatasetName } from '../trace-path.js';
import { fullName, identitiesOf, sameDataset, sameOrNear } from './dataset-names.js';
import { type LineageNode, versionsOf } from './graph.js';
import type { History, Write } from './history.js';
import { IndirectWrites, type Search } from './indirect-writes.js';
import { type Doubt, unaccounted } from './pin-gaps.js';
import { queryOf, type Run, type RunDataset, runName } from './runs.js';
import { isFile } from './spelling.js';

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

/** The writes that bear on a pinned table and that its trace does not show. */
export class UnaccountedWrites {
  private readonly indirect: IndirectWrites;
  private readonly unlisted = new Map<string, Map<Run, boolean>>();
  private readonly search: Search;

  constructor(search: Search, nodes: readonly LineageNode[]) {
    this.search = search;
    this.indirect = new IndirectWrites(search, nodes);
  }

  of(node: LineageNode): Doubt[] {
    const { earlier, hidden, history } = this.search;
    const { write, readAs, reads } = node;
    if (reads.length === 0) return [];
    // A table that is rebuilt from itself still holds what was written before.
    const oldest = versionsOf(node).at(-1)?.write;
    const since = (oldest && earlier.baseOf(oldest, readAs)?.run.startedAt) ?? '';
    const readEnds = reads.map(({ reader, at }) => reader?.endedAt ?? at);
    const until = readEnds.sort().at(-1) ?? '';
    const readers = new Set(reads.map(({ reader }) => reader));
    const matters = (run: Run): boolean =>
      run.startedAt < until && (run.endedAt ?? until) > since && run !== write?.run;
    const near = hidden.nearWrites(readAs).findLast(({ run }) => matters(run) && !readers.has(run));
    // The last reader may drop the table, or rename it, once it has read it.
    const tidiesUp = (run: Run): boolean =>
      readers.has(run) && run.endedAt === until && hidden.onlyRemoves(run, readAs);
    const unlisted = hidden
      .mentioning(readAs)
      .findLast((run) => matters(run) && this.writesUnlisted(run, readAs) && !tidiesUp(run));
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
      this.besideChildren(node, matters),
      ...this.indirect.of(node, matters, until),
    ].filter((doubt) => doubt !== undefined);
  }

  /** A task's write is taken for its children's, unless its own account reads something that theirs do not. */
  private besideChildren(node: LineageNode, matters: (run: Run) => boolean): Doubt | undefined {
    const { history } = this.search;
    const task = history.writesOf(node.readAs).findLast((write) => {
      const { run, output } = write;
      const hasAccount = queryOf(run) !== undefined || output.facets.columnLineage !== undefined;
      if (!hasAccount || !matters(run) || history.doersOf(write).length === 0) return false;
      const theirs = history.descendantsOf(run).flatMap((child) => [...child.inputs, ...child.outputs]);
      return run.inputs.some((input) => !theirs.some((other) => sameOrNear(input, other)));
    });
    return task && unaccounted(node, 'reads tables that the runs under it do not', [task.run]);
  }

  private writesUnlisted(run: Run, dataset: RunDataset): boolean {
    const ofTable = remembered(this.unlisted, identitiesOf(dataset).join(), () => new Map<Run, boolean>());
    return remembered(ofTable, run, () => this.search.hidden.writesUnlisted(run, dataset));
  }

  /** Whether a run in the trace did the same again, so that any rows left behind have the same sources. */
  private wasRetried({ run }: Write, node: LineageNode): boolean {
    const { history } = this.search;
    return versionsOf(node).some(({ write }) => {
      if (!write) return false;
      const again = write.run;
      const sameInputs = run.inputs.every((input) => again.inputs.some((other) => sameDataset(input, other)));
      return history.isAncestor(run, again) || (again.job === run.job && queryOf(again) === queryOf(run) && sameInputs);
    });
  }
}

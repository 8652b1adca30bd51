import { compareText } from '../../base/json.js';
import { shortInstant } from '../../base/time.js';
import { type Finding, finding, type Gap, gap, type Remarks } from '../../format/notices.js';
import type { Anchor } from './anchor.js';
import { EARLIER, type LineageNode, type Read } from './graph.js';
import type { History, Write } from './history.js';
import { queryOf, type Run, runName } from './runs.js';

export interface OtherWriters extends Remarks {
  /** When the next run that completed a write began. */
  replacedAt: string | null;
  /** The runs that the remarks are about. */
  witnesses: Run[];
}

interface Setting {
  history: History;
  anchor: Anchor;
  /** The writes on the way to the filing that kept their table's rows, so that two of them may run at once. */
  additions: ReadonlySet<Write | null>;
  /** The tables that the filing rests on other than through earlier rows. */
  current: ReadonlySet<LineageNode>;
}

const RUN_IN_ORDER = 'Run the jobs in order, and supply all their events.';

const readEnd = ({ reader, at }: Read): string => reader?.endedAt ?? at;
const readerName = ({ reader }: Read): string => (reader ? runName(reader) : 'the filing');

function rebuilt(node: LineageNode, writer: Run, read: Read, anchor: Anchor): Finding {
  const what = `${node.table} was written again at ${shortInstant(writer.endedAt ?? writer.startedAt)} by ${runName(writer)}, after ${readerName(read)} had read it`;
  if (writer.endedAt !== null && writer.endedAt <= anchor.time)
    return finding(
      'TABLE_STALE',
      node.table,
      `${what} and before the filing was made. The filing rests on the earlier version.`,
      'Check whether the filing should have used the newer data. If so, rebuild downstream and resubmit.',
    );
  const now =
    node.materialization === 'incremental' ? 'its rows may have changed since' : 'the table no longer holds it';
  return finding(
    'TABLE_REBUILT',
    node.table,
    `${what}. The trace shows the version that was read; ${now}.`,
    'Check whether the rebuild corrected data that was filed. If so, resubmit.',
  );
}

function overlappedRead({ table }: LineageNode, writer: Run, reads: readonly Read[]): Gap | undefined {
  const read = reads.find(
    (one) => writer.startedAt < readEnd(one) && (writer.endedAt === null || writer.endedAt > one.at),
  );
  if (!read) return undefined;
  const state = writer.endedAt === null ? 'has no recorded end' : 'was still running';
  const message = `${runName(writer)} began to write ${table} and ${state} when ${readerName(read)} read it, so either version may have been read.`;
  return gap('WRITE_OVERLAPS_READ', table, message, RUN_IN_ORDER);
}

function overlappedWrite({ table, write }: LineageNode, { run: writer }: Write): Gap | undefined {
  if (!write || writer.state !== 'COMPLETED') return undefined;
  const isAfter = writer.startedAt >= (write.run.endedAt ?? '');
  const isBefore = (writer.endedAt ?? '') <= write.run.startedAt;
  // Both hold of two runs that are stamped with one instant, whose order is then unknown.
  if (isAfter !== isBefore) return undefined;
  const message = `${runName(writer)} and ${runName(write.run)} wrote ${table} at the same time. The trace follows the one that ended last.`;
  return gap('WRITE_OVERLAPS_READ', table, message, RUN_IN_ORDER);
}

function failedWrite({ table, write }: LineageNode, writer: Run, lastRead: Read | undefined): Finding | undefined {
  const { state, endedAt } = writer;
  if (state === 'COMPLETED' || endedAt === null || !lastRead) return undefined;
  if (endedAt > lastRead.at || endedAt < (write?.run.endedAt ?? '')) return undefined;
  const message = `${runName(writer)} failed to write ${table} at ${shortInstant(endedAt)}, before ${readerName(lastRead)} read it. The table may hold older or partial data.`;
  return finding('WRITE_FAILED', table, message, 'Check that the data that was read is the data that was meant.');
}

/** After a backfill, or where dates run side by side, the last write need not be the one whose rows were read. */
function otherPeriod(node: LineageNode, read: Read, history: History): { gap: Gap; witness: Run } | undefined {
  const { write, table } = node;
  const periodOf = (run: Run | null): string => (run && history.periodOf(run)?.map(shortInstant).join(' to ')) ?? '';
  if (!write || node.materialization === 'view') return undefined;
  const written = periodOf(write.run);
  const wanted = periodOf(read.reader);
  if (!written || written === wanted) return undefined;
  const runs = history.writesBefore(write).flatMap(({ run }) => (run.job === write.run.job ? run : []));
  const witness = runs.find((run) => wanted && periodOf(run) === wanted) ?? runs.find((run) => periodOf(run) > written);
  if (!witness) return undefined;
  // Where the table kept the other run's rows, the trace shows both.
  for (let kept = node.inputs.get(EARLIER); kept; kept = kept.inputs.get(EARLIER))
    if (kept.write?.run === witness && node.keeping === 'keeps') return undefined;
  const message = `${runName(write.run)} was the last to write ${table} before ${readerName(read)} read it, and ran for ${written}. Before that, ${runName(witness)} wrote it for ${periodOf(witness)}. The trace follows the last run, but the rows that were read may be the other's.`;
  const remedy = "Check which period's rows were read. Run the filing's period again after a backfill.";
  return { gap: gap('WRITE_FOR_OTHER_PERIOD', table, message, remedy), witness };
}

/** Whether a write is the producer's own doing, came before it, or defines its view again in the same words. */
function isHarmless({ write, materialization }: LineageNode, run: Run, history: History): boolean {
  if (!write) return false;
  if (history.isAncestor(write.run, run) || (run.endedAt ?? run.startedAt) < write.run.startedAt) return true;
  const query = queryOf(write.run);
  return materialization === 'view' && Boolean(query) && queryOf(run) === query;
}

function writersOf(node: LineageNode, { history, anchor, additions, current }: Setting): OtherWriters {
  const result: OtherWriters = { gaps: [], findings: [], replacedAt: null, witnesses: [] };
  const producer = node.write?.run;
  const reads = node.reads.toSorted((a, b) => compareText(a.at, b.at) || compareText(readerName(a), readerName(b)));
  const readers = reads.flatMap(({ reader }) => reader ?? []);
  const involved = producer ? [producer, ...readers] : readers;
  const [first] = reads;
  // An origin's own rows are older than every recorded write.
  if (!producer && !first) return result;
  for (const write of history.writesOf(node.readAs)) {
    const { run } = write;
    // A reader that also writes the table still replaces it.
    if (run !== producer && run.state === 'COMPLETED' && readers.includes(run)) result.replacedAt ??= run.startedAt;
    if (involved.includes(run) || isHarmless(node, run, history)) continue;
    if (involved.some((other) => history.isAncestor(run, other))) continue;
    if (producer && history.doersOf(write).includes(producer)) continue;
    const bothAdd = additions.has(write) && additions.has(node.write);
    const overlap = overlappedRead(node, run, reads) ?? (bothAdd ? undefined : overlappedWrite(node, write));
    const failure = failedWrite(node, run, reads.at(-1));
    const rebuilds = first && run.state === 'COMPLETED' && run.startedAt >= readEnd(first);
    if (overlap || failure || rebuilds) result.witnesses.push(run);
    if (overlap) result.gaps.push(overlap);
    else if (failure) result.findings.push(failure);
    else if (rebuilds) {
      // What an earlier load read has been replaced since as a matter of course.
      if (current.has(node)) result.findings.push(rebuilt(node, run, first, anchor));
      result.replacedAt ??= run.startedAt;
      break;
    }
  }
  const doubt = first && otherPeriod(node, first, history);
  if (!doubt) return result;
  return { ...result, gaps: [...result.gaps, doubt.gap], witnesses: [...result.witnesses, doubt.witness] };
}

/** Reports the runs, other than its producer, that touched each pinned table. */
export function otherWriters(
  nodes: readonly LineageNode[],
  current: ReadonlySet<LineageNode>,
  history: History,
  anchor: Anchor,
): Map<LineageNode, OtherWriters> {
  const additions = new Set(nodes.filter((node) => node.keeping === 'keeps').map(({ write }) => write));
  return new Map(nodes.map((node) => [node, writersOf(node, { history, anchor, additions, current })]));
}

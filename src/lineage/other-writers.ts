import { compareText } from '../model/json.js';
import { finding, gap, type Remarks } from '../model/notices.js';
import { shortInstant } from '../model/time.js';
import type { Anchor } from './anchor.js';
import type { LineageNode, Read } from './graph.js';
import type { History } from './history.js';
import { facetText, type Run, runName } from './runs.js';

export interface OtherWriters extends Remarks {
  /** When the next run that completed a write began. */
  replacedAt: string | null;
  witnesses: Run[];
}

const readEnd = ({ reader, at }: Read): string => reader?.endedAt ?? at;
const readerName = ({ reader }: Read): string => (reader ? runName(reader) : 'the filing');

function rebuilt(node: LineageNode, writer: Run, read: Read, anchor: Anchor): Remarks['findings'][number] {
  const what = `${node.table} was written again at ${shortInstant(writer.endedAt ?? writer.startedAt)} by ${runName(writer)}, after ${readerName(read)} had read it`;
  if (writer.endedAt !== null && writer.endedAt <= anchor.time)
    return finding(
      'TABLE_STALE',
      node.table,
      `${what} and before the filing was made. The filing rests on the earlier version.`,
      'Check whether the filing should have used the newer data. If so, rebuild downstream and resubmit.',
    );
  return finding(
    'TABLE_REBUILT',
    node.table,
    `${what}. The trace shows the version that was read; the table no longer holds it.`,
    'Check whether the rebuild corrected data that was filed. If so, resubmit.',
  );
}

/** Reports the runs, other than its producer, that touched a pinned table. None of them changes the trace. */
export function otherWriters(node: LineageNode, history: History, anchor: Anchor): OtherWriters {
  const result: OtherWriters = { gaps: [], findings: [], replacedAt: null, witnesses: [] };
  const producer = node.write?.run;
  const reads = [...node.reads].sort((a, b) => compareText(a.at, b.at) || compareText(readerName(a), readerName(b)));
  const involved = [producer, ...reads.map(({ reader }) => reader)].flatMap((run) => run ?? []);
  for (const { run } of history.writesOf(node.dataset)) {
    if (involved.some((other) => other === run || history.isAncestor(run, other))) {
      // A reader that also writes the table still replaces it.
      if (run !== producer && run.state === 'COMPLETED' && reads.some(({ reader }) => reader === run))
        result.replacedAt ??= run.startedAt;
      continue;
    }
    if (producer && (history.isAncestor(producer, run) || (run.endedAt ?? run.startedAt) < producer.startedAt))
      continue;
    // Defining a view again in the same words changes nothing that it shows.
    const query = producer && facetText(producer.facets, 'sql', 'query');
    if (node.materialization === 'view' && query && facetText(run.facets, 'sql', 'query') === query) continue;
    const overlapped = reads.find(
      (read) => run.startedAt < readEnd(read) && (run.endedAt === null || run.endedAt > read.at),
    );
    const [first, last] = [reads[0], reads.at(-1)];
    if (overlapped) {
      const state = run.endedAt === null ? 'has no recorded end' : 'was still running';
      const message = `${runName(run)} began to write ${node.table} and ${state} when ${readerName(overlapped)} read it, so either version may have been read.`;
      result.gaps.push(
        gap('WRITE_OVERLAPS_READ', node.table, message, 'Run the jobs in order, and supply all their events.'),
      );
    } else if (run.state !== 'COMPLETED') {
      if (!last || run.endedAt === null || run.endedAt > last.at || run.endedAt < (producer?.endedAt ?? '')) continue;
      const message = `${runName(run)} failed to write ${node.table} at ${shortInstant(run.endedAt)}, before ${readerName(last)} read it. The table may hold older or partial data.`;
      result.findings.push(
        finding('WRITE_FAILED', node.table, message, 'Check that the data that was read is the data that was meant.'),
      );
    } else if (first && run.startedAt >= readEnd(first)) {
      result.findings.push(rebuilt(node, run, first, anchor));
      result.witnesses.push(run);
      result.replacedAt ??= run.startedAt;
      break;
    } else if (
      producer &&
      run.endedAt !== null &&
      run.startedAt < (producer.endedAt ?? '') &&
      run.endedAt > producer.startedAt
    ) {
      const message = `${runName(run)} and ${runName(producer)} wrote ${node.table} at the same time. The trace follows the one that ended last.`;
      result.gaps.push(
        gap('WRITE_OVERLAPS_READ', node.table, message, 'Run the jobs in order, and supply all their events.'),
      );
    } else continue;
    result.witnesses.push(run);
  }
  return result;
}

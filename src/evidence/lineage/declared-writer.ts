import { distinctValues } from '../../base/collections.js';
import { matchName } from '../../base/names.js';
import { shiftInstant } from '../../base/time.js';
import type { DeclaredWriter } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import type { DatasetName } from '../trace-path.js';
import { isNamedLike } from './anchor.js';
import { derivedEvent, type RunEvent } from './events.js';
import type { LineageQuestion } from './question.js';
import type { Run } from './runs.js';

/** A declared time is typed by hand, so it may lie this far outside the run that it means. */
const SAME_RUN_SECONDS = 300;

function recordsIt(run: Run, { read_at: readAt }: DeclaredWriter, filingName: string): boolean {
  if (run.state !== 'COMPLETED' || !run.outputs.some((output) => isNamedLike(output, filingName))) return false;
  const from = shiftInstant(run.startedAt, -SAME_RUN_SECONDS);
  return readAt >= from && readAt <= shiftInstant(run.endedAt ?? run.startedAt, SAME_RUN_SECONDS);
}

/** The tables that the mapping's marts can mean: those written by then, else those of its declared hops. */
function martsRead(runs: readonly Run[], { marts, hops }: LineageQuestion, readAt: string): DatasetName[] {
  const earlier = runs.filter(({ state, endedAt }) => state === 'COMPLETED' && endedAt !== null && endedAt <= readAt);
  const written = distinctValues(
    earlier.flatMap(({ outputs }) => outputs.map(({ namespace, table }) => ({ namespace, table }))),
  );
  const declared = distinctValues(hops.map(({ table }) => ({ namespace: 'declared', table })));
  return marts.flatMap((typed) => {
    const found = matchName(typed, written, ({ table }) => table);
    return found.length > 0 ? found : matchName(typed, declared, ({ table }) => table);
  });
}

/** The run that `lineage.produced_by` declares, in memory only. There is none where a recorded run says the same. */
export function declaredWriterEvents(
  writer: DeclaredWriter,
  runs: readonly Run[],
  question: LineageQuestion,
): RunEvent[] {
  const { filingName } = question;
  if (question.runId || runs.some((run) => recordsIt(run, writer, filingName))) return [];
  const { system, version, read_at: readAt } = writer;
  const body = {
    eventTime: readAt,
    run: { runId: 'declared', facets: { processing_engine: { name: system, version } } },
    job: { namespace: 'declared', name: system },
    inputs: martsRead(runs, question, readAt).map(({ namespace, table }) => ({ namespace, name: table })),
    outputs: [{ namespace: 'file', name: filingName }],
  };
  return ['START', 'COMPLETE'].flatMap((eventType) => derivedEvent({ ...body, eventType }, MEMBERS.collection) ?? []);
}

import { nameOf } from '../../format/address.js';
import type { LineageInput, LineageRow, LineageStatus, LineageStep } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import type { StoredAnswers } from '../../format/stored-answers.js';

function rowOf(
  cell: string,
  status: LineageStatus,
  member: string,
  step?: LineageStep,
  input?: LineageInput,
): LineageRow {
  return {
    cell,
    lineage_status: status,
    namespace: step?.namespace ?? null,
    table: step?.table ?? null,
    column: step?.column ?? null,
    basis: step?.basis ?? null,
    transform: step?.transform ?? null,
    filters: step?.filters ?? null,
    input_namespace: input?.namespace ?? null,
    input_table: input?.table ?? null,
    input_column: input?.column ?? null,
    role: input?.role ?? null,
    ...(input?.possible && { possible: true }),
    job: step?.job ?? null,
    run_id: step?.run_id ?? null,
    member: step?.member ?? member,
  };
}

/** One row for each input of each step of each filed cell. A cell without steps, or a step without inputs, has one. */
export async function* lineageRows(answers: StoredAnswers): AsyncIterable<LineageRow> {
  const { cells } = await answers.document(MEMBERS.cells, 'cell-directory');
  const { traces } = await answers.document(MEMBERS.dependencies, 'dependencies');
  const byId = new Map(traces.map((trace) => [trace.id, trace]));
  for (const entry of new Map(cells.map((one) => [`${one.trace} ${one.address}`, one])).values()) {
    const reference = byId.get(entry.trace);
    if (!reference) throw answers.unreadable(`${MEMBERS.dependencies} lacks the trace ${entry.trace}`);
    const { lineage_chain: chain, lineage_status: status } = await answers.trace(reference);
    const row = (step?: LineageStep, input?: LineageInput) =>
      rowOf(nameOf(entry), status, reference.member, step, input);
    if (chain.length === 0) yield { ...row(), table: reference.table, column: reference.column };
    for (const step of chain)
      yield* step.inputs.length > 0 ? step.inputs.map((input) => row(step, input)) : [row(step)];
  }
}

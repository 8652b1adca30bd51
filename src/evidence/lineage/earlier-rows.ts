import { gap } from '../../format/notices.js';
import { mayCarryAmount } from '../../format/roles.js';
import { EARLIER, type Hop, type HopInput, type LineageNode, ROWS } from './graph.js';
import type { NodeColumns } from './node-columns.js';

/** Whether the SQL computes a column from its own earlier value. A DELETE only passes that on. */
function recomputes(node: LineageNode, column: string, columns: NodeColumns): boolean {
  if (column === ROWS) return false;
  return columns.outputsOf(node).some((output, at) => {
    if (node.sql.statements?.[at]?.deletes) return false;
    const result = output.column(column);
    if (result.status !== 'resolved' || result.expression.toLowerCase() === column.toLowerCase()) return false;
    return result.inputs.some(({ relation, role }) => role === 'value' && columns.nodeOf(node, relation) === node);
  });
}

/** An UPDATE of every row, a full refresh of dbt's or a job with no SQL may have overwritten a column's values. */
function keepsValues({ sql: { statements = [] } }: LineageNode, hop: Hop): boolean {
  if (hop.basis !== 'parsed' || statements.some(({ target }) => !target)) return false;
  return (
    statements.every(({ writes }) => writes === 'append') || hop.inputs.length === 0 || Boolean(hop.filters?.length)
  );
}

/** Accounts for the rows that a table held before its run: those of another job are followed, its own job's are not. */
export function withEarlierRows(node: LineageNode, column: string, hop: Hop, columns: NodeColumns): Hop {
  const own = hop.inputs.filter((input) => input.node === node);
  const inputs = hop.inputs.filter((input) => input.node !== node);
  const earlier = node.inputs.get(EARLIER);
  if (earlier) {
    const same: HopInput = {
      node: earlier,
      column: columns.spelled(earlier, column),
      role: keepsValues(node, hop) ? 'value' : 'unknown',
    };
    const read = own.map((input) => ({ ...input, node: earlier }));
    const named = read.some((input) => input.column === same.column && input.role === 'value');
    return { ...hop, inputs: [...inputs, ...read, ...(named ? [] : [same])] };
  }
  const onlyKeeps = hop.basis === 'parsed' && inputs.some(mayCarryAmount) && !recomputes(node, column, columns);
  if (!own.some(mayCarryAmount) || onlyKeeps) return { ...hop, inputs };
  const message =
    "The run takes part of this column from the table's own earlier rows. The runs that wrote those are not traced.";
  const remedy = 'Rebuild the table in full before filing, or write the result to a table of its own.';
  return {
    ...hop,
    inputs,
    gaps: [...hop.gaps, gap('EARLIER_ROWS_NOT_TRACED', `${node.table}.${column}`, message, remedy)],
  };
}

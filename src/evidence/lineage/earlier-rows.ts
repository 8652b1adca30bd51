import { gap } from '../../format/notices.js';
import { mayCarryAmount } from '../../format/roles.js';
import { EARLIER, type Hop, type HopInput, type LineageNode, ROWS } from './graph.js';
import type { NodeColumns } from './node-columns.js';
import type { SqlInput } from './sql/statement.js';
import { adjustsColumn } from './sql/updated-value.js';

/** For each statement that sets the column, whether it makes it from the table's own values. A DELETE sets none. */
function settings(node: LineageNode, column: string, columns: NodeColumns): { fromOwn: boolean; keeps: boolean }[] {
  const isOwn = ({ relation, role }: SqlInput): boolean => role === 'value' && columns.nodeOf(node, relation) === node;
  return columns.outputsOf(node).flatMap((output, at) => {
    const result = column === ROWS ? output.rows() : output.column(column);
    if (node.sql.statements?.[at]?.deletes || result.status !== 'resolved') return [];
    const own = result.inputs.filter(isOwn);
    const copies = column === ROWS || result.expression.toLowerCase() === column.toLowerCase();
    const adjusts = adjustsColumn(result.expression, column);
    const keeps = (copies || adjusts) && own.some((input) => input.column?.toLowerCase() === column.toLowerCase());
    return { fromOwn: own.length > 0 && !copies, keeps };
  });
}

/** An UPDATE or DELETE only changes the rows that something else put there. */
function addsRows(node: LineageNode, columns: NodeColumns): boolean {
  return columns.outputsOf(node).some((output, at) => {
    const { writes, deletes } = node.sql.statements?.[at] ?? {};
    if (writes !== 'merge') return true;
    const rows = output.rows();
    const isNew = ({ relation, role }: SqlInput): boolean =>
      role === 'value' && columns.nodeOf(node, relation) !== node;
    return !deletes && rows.status === 'resolved' && rows.inputs.some(isNew);
  });
}

/** The link to the same column of the earlier version. It is certain only where the SQL shows that its values stay. */
function linkTo(earlier: LineageNode, node: LineageNode, column: string, hop: Hop, columns: NodeColumns): HopInput {
  const link: HopInput = { node: earlier, column: columns.spelled(earlier, column), role: 'value' };
  const { statements = [] } = node.sql;
  if (hop.basis !== 'parsed' || node.keeping !== 'keeps' || statements.some(({ target }) => !target))
    return { ...link, kept: 'some', possible: true };
  if (statements.every(({ writes }) => writes === 'append')) return { ...link, kept: 'all' };
  const reloads = addsRows(node, columns);
  const stays = !reloads && settings(node, column, columns).every(({ keeps }) => keeps);
  if (!stays) return { ...link, kept: 'some', possible: true };
  return { ...link, kept: statements.some(({ deletes }) => deletes) ? 'some' : 'all', sameRows: true };
}

/** Accounts for the rows that a table held before its run. */
export function withEarlierRows(node: LineageNode, column: string, hop: Hop, columns: NodeColumns): Hop {
  const own = hop.inputs.filter((input) => input.node === node);
  const fresh = hop.inputs.filter((input) => input.node !== node);
  const inputs = node.dataset.unlisted ? fresh.map((input): HopInput => ({ ...input, possible: true })) : fresh;
  const earlier = node.inputs.get(EARLIER);
  if (earlier) {
    const read = own.map((input) => ({ ...input, node: earlier }));
    if (node.keeping === 'replaces') return { ...hop, inputs: [...inputs, ...read] };
    const link = linkTo(earlier, node, column, hop, columns);
    const others = read.filter((input) => input.column !== link.column || input.role !== 'value');
    return { ...hop, inputs: [...inputs, ...others, link] };
  }
  const recomputes = () => settings(node, column, columns).some(({ fromOwn }) => fromOwn);
  const onlyKeeps = hop.basis === 'parsed' && inputs.some(mayCarryAmount) && !recomputes();
  const onlyChanges = hop.basis === 'parsed' && !addsRows(node, columns);
  if (!onlyChanges && (!own.some(mayCarryAmount) || onlyKeeps)) return { ...hop, inputs };
  const message =
    "The run takes part of this column from the table's own earlier rows. The runs that wrote those are not traced.";
  const remedy = 'Rebuild the table in full before filing, or write the result to a table of its own.';
  return {
    ...hop,
    inputs,
    gaps: [...hop.gaps, gap('EARLIER_ROWS_NOT_TRACED', `${node.table}.${column}`, message, remedy)],
  };
}

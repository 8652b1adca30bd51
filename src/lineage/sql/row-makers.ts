import { asArray } from '../../model/json.js';
import { linksOf } from './expressions.js';
import type { Scope } from './scope.js';
import { link, step } from './steps.js';
import { functionName, nameOf, type SyntaxNode } from './syntax-tree.js';
import { restOf, type Slot, type Table } from './tables.js';
import type { Excerpt } from './tokens.js';

interface Call {
  alias: string | undefined;
  columns: readonly string[];
  text: Excerpt | undefined;
}

const FLATTEN_COLUMNS = ['SEQ', 'KEY', 'PATH', 'INDEX', 'VALUE', 'THIS'];

/** The table that `unnest(…)` or a like function makes: its columns come from its arguments. */
export function rowMakerTable(node: SyntaxNode, { alias, columns, text }: Call, scope: Scope): Table {
  const { body } = node;
  const name = functionName(node);
  const written = text && { whole: text, expression: text.text, copies: false };
  const madeOf = (operand: unknown) => step(() => linksOf(operand, scope), { written });
  const operands = node.kind === 'unnest' ? [body.this, ...asArray(body.expressions)] : [];
  const all = madeOf(operands.length > 0 ? operands : { [node.kind]: body });
  // A map or an array of rows gives several columns, and then nothing says which argument gave which.
  const oneEach = columns.length === operands.length + (body.with_ordinality ? 1 : 0);
  const names = name === 'flatten' && columns.length === 0 ? FLATTEN_COLUMNS : columns;
  const slots: Slot[] = names.map((column, at) => ({
    name: column,
    step: oneEach && operands[at] ? madeOf(operands[at]) : all,
  }));
  if (slots.length === 0) {
    if (name !== 'generate_series') slots.push(restOf(all));
    const own = [alias ?? name, nameOf(body.offset_alias, scope.context.dialect)];
    for (const column of own) if (column) slots.push({ name: column, step: all });
  }
  return { slots, rows: step(() => [link(all, 'join')], { selectsRows: true }), count: all };
}

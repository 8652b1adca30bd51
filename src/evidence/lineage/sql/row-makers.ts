import { asArray } from '../../../base/json.js';
import { linksOf } from './expressions.js';
import { partOf } from './packing.js';
import type { Scope } from './scope.js';
import type { Slot } from './slots.js';
import { link, quoting, step } from './steps.js';
import { functionName, nameOf, type SyntaxNode } from './syntax-tree.js';
import { restOf, type Table, withFixedRows } from './tables.js';
import type { Excerpt } from './tokens.js';

interface Call {
  alias: string | undefined;
  columns: readonly string[];
  text: Excerpt | undefined;
}

const FLATTEN_COLUMNS = ['SEQ', 'KEY', 'PATH', 'INDEX', 'VALUE', 'THIS'];

/** Spark's `stack(n, …)` deals its other arguments out to the columns in turn. */
export function stackedOperands(node: SyntaxNode, columns: number): unknown[][] | undefined {
  if (functionName(node) !== 'stack' || columns === 0) return undefined;
  const values = asArray(node.body.args).slice(1);
  return Array.from({ length: columns }, (_, column) => values.filter((_value, at) => at % columns === column));
}

/** The table that `unnest(…)` or a like function makes: its columns come from its arguments. */
export function rowMakerTable(node: SyntaxNode, { alias, columns, text }: Call, scope: Scope): Table {
  const { body } = node;
  const name = functionName(node);
  const written = text && quoting(text);
  const madeOf = (operand: unknown) => step(() => linksOf(operand, scope), { written });
  const stacked = stackedOperands(node, columns.length);
  if (stacked) {
    const slots = columns.map((column, at) => ({ name: column, step: madeOf(stacked[at]) }));
    return withFixedRows(slots);
  }
  const operands = node.kind === 'unnest' ? [body.this, ...asArray(body.expressions)] : [];
  const whole = madeOf(operands.length > 0 ? operands : { [node.kind]: body });
  const all = partOf([link(whole)], ['record']);
  // A map or an array of rows gives several columns, and then nothing says which argument gave which.
  const oneEach = columns.length === operands.length + (body.with_ordinality ? 1 : 0);
  const names = name === 'flatten' && columns.length === 0 ? FLATTEN_COLUMNS : columns;
  // An element's position is not made of its value.
  const position = step(() => [link(whole, 'window')], { written });
  const positionAt = name.startsWith('posexplode') ? 0 : body.with_ordinality && oneEach ? operands.length : -1;
  const slots: Slot[] = names.map((column, at) => {
    if (at === positionAt) return { name: column, step: position };
    return { name: column, step: oneEach && operands[at] ? madeOf(operands[at]) : all };
  });
  if (slots.length === 0) {
    if (name !== 'generate_series') slots.push(restOf(all));
    const own = [alias ?? name, nameOf(body.offset_alias, scope.context.dialect)];
    for (const column of own) if (column) slots.push({ name: column, step: all });
  }
  return { slots, rows: step(() => [link(all, 'join')], { selectsRows: true }), count: all };
}

import { asArray, asObject, asObjects, type JsonObject } from '../../../base/json.js';
import type { Dialect } from './dialects.js';
import type { StatementText } from './inserts.js';
import { WRITING_NO_VALUES } from './node-kinds.js';
import { notUnderstood } from './problems.js';
import type { Field } from './slots.js';
import { leaf } from './steps.js';
import { innerNode, nameOf, type SyntaxNode } from './syntax-tree.js';
import type { Token } from './tokens.js';

const HARMLESS_ALTERATION = /^(Add|Drop)(Columns?|Constraint)$/;
/** The parser has no node of its own for these. */
const MAINTENANCE = new Set(['VACUUM', 'LOCK', 'OPTIMIZE', 'MSCK']);

const isComputed = (column: unknown): boolean => /"(ComputedColumn|GeneratedAsRow)"/.test(JSON.stringify(column));

function hasSelect(tokens: readonly Token[]): boolean {
  return tokens.some(({ word, inside }) => word === 'SELECT' || hasSelect(inside));
}

/** A variable would carry a table's values, unseen, into a later statement, or be taken there for a column. */
export function setsVariable(tree: unknown, { sql, tokens }: StatementText): boolean {
  const { kind, body } = innerNode(tree);
  if (kind === 'set_statement')
    return hasSelect(tokens) || asObjects(body.items).some((item) => item.kind === 'VARIABLE');
  const assigns = (token: Token, at: number) =>
    sql[token.start] === '@' &&
    (tokens[at - 1]?.word === 'INTO' ||
      (['SELECT', ','].includes(tokens[at - 1]?.word ?? '') && /^@\s*\w+\s*:?=/.test(sql.slice(token.start))));
  return kind === 'select' && tokens.some(assigns);
}

export function writesNoValues(tree: unknown, { tokens }: StatementText): boolean {
  const { kind, body } = innerNode(tree);
  const isHarmless = (action: unknown) =>
    Object.keys(asObject(action)).some((name) => HARMLESS_ALTERATION.test(name)) && !isComputed(action);
  if (kind === 'alter_table') return asArray(body.actions).every(isHarmless);
  if (kind === 'command') return MAINTENANCE.has(tokens[0]?.word ?? '');
  return (kind === 'create_table' && !body.clone_source) || WRITING_NO_VALUES.has(kind);
}

/** The tables that a TRUNCATE or a DELETE without a condition empties. */
export function emptiedBy(tree: unknown, { tokens }: StatementText): JsonObject[] {
  const { kind, body } = innerNode(tree);
  const isNameAlone =
    tokens[1]?.word === 'FROM' && tokens.slice(3).every(({ word }, at) => at % 2 === 1 || word === '.');
  const isWhole = !tokens.some(({ word }) => word === 'PARTITION');
  const empties = (kind === 'truncate' && isWhole) || (kind === 'delete' && isNameAlone);
  return empties ? [body, ...asObjects(body.extra_tables)].map(({ table }) => asObject(table)) : [];
}

export function droppedBy(tree: unknown): JsonObject[] {
  const { kind, body } = innerNode(tree);
  return kind === 'drop_table' ? asObjects(body.names) : [];
}

/** The columns that CREATE TABLE lists or ALTER TABLE adds. They hold null or a default until they are set. */
export function definedColumns({ kind, body }: SyntaxNode, dialect: Dialect): Field[] {
  const added = asObjects(body.actions).flatMap((action) => [
    ...asObjects([asObject(action.AddColumn).column]),
    ...asObjects(asObject(action.AddColumns).columns),
  ]);
  return (kind === 'create_table' ? asObjects(body.columns) : added).map((column) => ({
    name: nameOf(column.name, dialect) ?? null,
    step: isComputed(column) ? notUnderstood('a computed column') : leaf({}),
  }));
}

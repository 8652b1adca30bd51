import { asArray, asObject, asObjects, type JsonObject } from '../../base/json.js';
import { words } from '../../base/wording.js';
import { equality, translateCondition } from './expressions.js';
import { attempt, refuse } from './obstacle.js';
import { available, type Joined, type Relation } from './relation.js';
import { type Context, columnIn, columnOfTable, type Scope, type ScopeTable, type Visible } from './scope.js';
import { bareNode, identifier, identifiers, only, tableParts } from './tree.js';
import { TEXT, unified, type Value } from './values.js';

const JOINS = new Map([
  ['Inner', 'JOIN'],
  ['Left', 'LEFT JOIN'],
  ['Right', 'RIGHT JOIN'],
  ['Full', 'FULL JOIN'],
  ['Cross', 'CROSS JOIN'],
  ['Implicit', ','],
]);

export const BY_POSITION = "an export was taken to have all of its table's columns, in their order";

/** Gives the first columns other names, as `t (a, b)` does. */
export function renamed(relation: Relation, names: string[], { assume }: Context): Relation {
  if (names.length === 0) return relation;
  if (relation.lacks) assume(BY_POSITION);
  return {
    ...relation,
    columns: relation.columns.map((column, at) => ({ ...column, name: names[at] ?? column.name })),
  };
}

function fromItem(tree: unknown, context: Context, outer: Scope | undefined): { name: string; relation: Relation } {
  const { kind, body } = bareNode(tree);
  if (kind !== 'table' && kind !== 'subquery') refuse(`"${words(kind)}" in FROM`);
  only(body, 'alias', 'column_aliases', ...(kind === 'table' ? ['name', 'schema', 'catalog'] : ['this']));
  const relation = kind === 'table' ? context.tableNamed(tableParts(body)) : context.query(body.this, context, outer);
  const name = body.alias ?? body.name;
  return { name: name ? identifier(name) : '', relation: renamed(relation, identifiers(body.column_aliases), context) };
}

function scopeTable(name: string, alias: string, relation: Relation): ScopeTable {
  const columns = relation.columns.map((column, position): Visible => {
    const origin = { relation, position };
    if ('obstacle' in column) return { ...column, origin };
    const type = column.type.kind === 'literal' ? TEXT : column.type;
    return { name: column.name, sql: `${alias}.${column.sql}`, type, origin };
  });
  return { name, columns, lacks: relation.lacks };
}

/** The one column that USING makes of two. */
function mergedColumn(left: Visible, right: Visible, join: string, { table }: Context): Visible {
  const merged = attempt(table, (): Value => {
    const [a, b] = unified([available(left), available(right)]);
    if (!a || !b) return refuse('USING');
    return join === 'FULL JOIN' ? { ...a, sql: `coalesce(${a.sql}, ${b.sql})` } : join === 'RIGHT JOIN' ? b : a;
  });
  return { ...merged, name: left.name };
}

/** Adds a table to the scope. It returns a function for the join's condition, which may not be translatable. */
function addTable(scope: Scope, table: ScopeTable, tree: JsonObject, join: string): () => string | undefined {
  const names = identifiers(tree.using);
  const pairs = names.map((name) => [columnIn(scope, name), columnOfTable(table, name)] as const);
  const others = [...scope.columns, ...table.columns].filter(({ name }) => !names.includes(name));
  scope.tables = [...scope.tables, table];
  scope.columns = [...pairs.map(([left, right]) => mergedColumn(left, right, join, scope.context)), ...others];
  const soFar = { ...scope };
  return () => {
    if (tree.on) return translateCondition(tree.on, soFar);
    return pairs.map((pair) => equality(pair.map(available), '=', scope.context)).join(' AND ') || undefined;
  };
}

export interface FromClause {
  scope: Scope;
  relations: Relation[];
  /** Throws if a join's condition cannot be translated. */
  joined(): Joined[];
}

export function fromClause(select: JsonObject, context: Context, outer: Scope | undefined): FromClause {
  const listed = asArray(asObject(select.from).expressions).map((tree) => ({ this: tree, kind: 'Implicit' }));
  const scope: Scope = { context, tables: [], columns: [], outer, notes: { values: new Map(), subqueries: [] } };
  let hasComma = false;
  const parts = [...listed, ...asObjects(select.joins)].map((written, at) => {
    if (asObject(written).nesting_group) refuse('nested joins');
    const tree = only(written, 'this', 'kind', 'on', 'using');
    const join = at === 0 ? '' : (JOINS.get(String(tree.kind)) ?? refuse(`a ${String(tree.kind).toLowerCase()} join`));
    // A comma binds less tightly than JOIN, which matters where the right side is kept whole.
    if (hasComma && /RIGHT|FULL/.test(join)) refuse('an outer join after a comma');
    hasComma ||= join === ',';
    const { name, relation } = fromItem(tree.this, context, outer);
    const alias = context.freshName(name);
    const condition = addTable(scope, scopeTable(name, alias, relation), tree, join);
    return { alias, relation, join: join === ',' ? 'CROSS JOIN' : join, condition };
  });
  return {
    scope,
    relations: parts.map(({ relation }) => relation),
    joined: () => parts.map(({ condition, ...part }) => ({ ...part, on: condition() })),
  };
}

import { asArray, asObjects, type JsonObject } from '../../base/json.js';
import { words } from '../../base/wording.js';
import { translateValue } from './expressions.js';
import { BY_POSITION, renamed } from './from-clause.js';
import { sqlList } from './functions.js';
import { attempt, joinedReasons, Obstacle, refuse } from './obstacle.js';
import { available, type Column, fromSql, type Relation, selectList, unavailable } from './relation.js';
import type { Context, Scope } from './scope.js';
import { translateSelect } from './select.js';
import { groupingSets } from './subtotals.js';
import { bareNode, identifier, identifiers, only } from './tree.js';
import { equatable, TEXT, unified } from './values.js';

const SET_OPERATIONS = ['union', 'except', 'intersect'];

function withCtes(clause: unknown, context: Context): Context {
  let inner = context;
  for (const cte of asObjects(only(clause, 'ctes').ctes)) {
    const before = inner;
    const name = identifier(only(cte, 'alias', 'this', 'columns', 'materialized').alias);
    // A CTE that changes a table runs whether or not it is read.
    if (!['select', 'subquery', 'values', ...SET_OPERATIONS].includes(bareNode(cte.this).kind))
      refuse('a CTE that writes');
    const relation = renamed(before.named(name, translateQuery(cte.this, before)), identifiers(cte.columns), before);
    inner = {
      ...before,
      tableNamed: (parts) => (parts.length === 1 && parts[0] === name ? relation : before.tableNamed(parts)),
    };
  }
  return inner;
}

/** The rows of several relations together, column by column. */
export function combined(operator: string, branches: Relation[], context: Context): Relation {
  const missing = branches.flatMap((branch) => branch.missing);
  const computed = branches.filter(({ sql }) => sql !== null);
  const keepsAll = operator === 'UNION ALL';
  if (missing.length > 0 && !keepsAll) throw new Obstacle(joinedReasons(missing.map(({ obstacle }) => obstacle)), true);
  const names = branches[0]?.columns.map(({ name }) => name) ?? [];
  if (branches.some(({ lacks }) => lacks)) context.assume(BY_POSITION);
  if (branches.some(({ columns }) => columns.length !== names.length)) {
    if (missing.length > 0) throw new Obstacle(joinedReasons(missing.map(({ obstacle }) => obstacle)), true);
    throw new Obstacle('the branches of its UNION have different columns, so an export may lack some');
  }
  const merged = names.map((_, at) =>
    attempt(context.table, () => unified(computed.map(({ columns }) => available(columns[at] ?? refuse('UNION'))))),
  );
  const columns = merged.map((values, at): Column => {
    const name = names[at] ?? '';
    if ('obstacle' in values) return { name, ...values };
    const type = values[0]?.type ?? TEXT;
    // A branch that cannot be computed may have made the column `numeric`.
    const isUnsure = type.kind === 'integer' && computed.length < branches.length;
    if (isUnsure) context.assume('a column of a UNION was taken to be an integer in every branch');
    return { name, sql: context.freshName(name), type };
  });
  if (computed.length === 0) return { sql: null, columns, missing };
  if (!keepsAll) for (const column of columns) equatable(available(column), context.assume);
  const parts = computed.map((relation, branch) => ({
    relation,
    items: merged.map((values) => ('obstacle' in values ? undefined : values[branch]?.sql)),
  }));
  const selects = parts.map(({ relation, items }) => {
    const list = selectList(columns, items);
    return `SELECT ${list.join(', ') || '1 AS filler'} FROM ${fromSql(relation)}`;
  });
  return { sql: selects.join(`\n${operator}\n`), columns, missing, shape: { kind: 'set', operator, branches: parts } };
}

const operatorOf = (kind: string, { all }: JsonObject): string => `${kind.toUpperCase()}${all ? ' ALL' : ''}`;

function setOperation(kind: string, body: JsonObject, context: Context, outer: Scope | undefined): Relation {
  const operator = operatorOf(kind, only(body, 'left', 'right', 'all', 'distinct', 'with', 'order_by'));
  const trees = [body.right];
  let left = bareNode(body.left);
  let leftTree = body.left;
  while (operator === 'UNION ALL' && operatorOf(left.kind, left.body) === operator && !left.body.with) {
    trees.unshift(only(left.body, 'left', 'right', 'all').right);
    leftTree = left.body.left;
    left = bareNode(leftTree);
  }
  // The parser reads these from left to right, though INTERSECT binds more tightly.
  const isChained = SET_OPERATIONS.includes(left.kind) && left.kind !== kind;
  if ((kind === 'intersect' && isChained) || SET_OPERATIONS.includes(bareNode(body.right).kind))
    refuse('set operations whose order needs parentheses');
  if (left.body.with) refuse('WITH inside a branch of a set operation');
  const branches = [leftTree, ...trees].map((tree) => translateQuery(tree, context, outer));
  return combined(operator, branches, context);
}

export function constantRows(rows: unknown[][], context: Context): Relation {
  const scope = { context, tables: [], columns: [], outer: undefined, notes: { values: new Map(), subqueries: [] } };
  const byColumn = (rows[0] ?? []).map((_, at) => unified(rows.map((row) => translateValue(row[at], scope))));
  const columns = byColumn.map((values, at) => {
    const name = `column${at + 1}`;
    return { name, sql: context.freshName(name), type: values[0]?.type ?? TEXT };
  });
  const tuples = rows.map((_, row) => `(${sqlList(byColumn.flatMap((values) => values[row] ?? []))})`);
  const sql = `SELECT * FROM (VALUES ${tuples.join(', ')}) AS constants (${sqlList(columns)})`;
  return { sql, columns, missing: [], shape: { kind: 'values' } };
}

function selectWithSubtotals(select: JsonObject, context: Context, outer: Scope | undefined): Relation {
  const sets = groupingSets(select);
  if (!sets) return translateSelect(select, context, outer);
  const ofSet = (expressions: unknown[]) =>
    translateSelect({ ...select, group_by: { expressions } }, context, outer, sets.flat());
  return combined('UNION ALL', sets.map(ofSet), context);
}

function translated(tree: unknown, context: Context, outer: Scope | undefined): Relation {
  const { kind, body } = bareNode(tree);
  if (kind === 'subquery' || kind === 'paren') return translateQuery(only(body, 'this').this, context, outer);
  if (kind === 'values') {
    const rows = asArray(only(body, 'expressions').expressions).map((row) =>
      asArray(only(row, 'expressions').expressions),
    );
    return constantRows(rows, context);
  }
  const inner = body.with ? withCtes(body.with, context) : context;
  if (kind === 'select') return selectWithSubtotals(body, inner, outer);
  return SET_OPERATIONS.includes(kind) ? setOperation(kind, body, inner, outer) : refuse(`"${words(kind)}"`);
}

/** A query of PostgreSQL in DuckDB's SQL. What cannot be translated is marked in the result, by column or by rows. */
export function translateQuery(tree: unknown, context: Context, outer?: Scope): Relation {
  const relation = attempt(context.table, () => translated(tree, context, outer));
  return 'obstacle' in relation ? unavailable(relation.obstacle) : relation;
}

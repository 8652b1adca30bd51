import { asArray, asObject, type JsonObject } from '../../base/json.js';
import { words } from '../../base/wording.js';
import { innerNode, nodesIn } from '../../evidence/lineage/sql/syntax-tree.js';
import { AGGREGATES, WINDOW_FUNCTIONS } from './aggregates.js';
import { columnOf, OPERATORS, translateCondition, translateValue } from './expressions.js';
import { BY_POSITION, type FromClause, fromClause } from './from-clause.js';
import { CLOCKS, SCALAR_FUNCTIONS } from './functions.js';
import { attempt, joinedReasons, refuse } from './obstacle.js';
import {
  available,
  type Column,
  domainOf,
  fromSql,
  type MissingRows,
  type Relation,
  type Shape,
  selectList,
} from './relation.js';
import { type Context, lacksIn, type Scope, tableIn, type Visible } from './scope.js';
import { subtotalScope } from './subtotals.js';
import { bareNode, callName, identifier, only, wholeLiteral } from './tree.js';
import { equatable } from './values.js';

type SelectShape = Extract<Shape, { kind: 'select' }>;

/** Functions that are not translated, and are known to give one value for each row. */
const OTHER_SCALARS = `md5 initcap to_char to_date to_timestamp to_number split_part regexp_replace concat_ws power sqrt
  exp ln log random gen_random_uuid age date_part ilike interval dot`.split(/\s+/);
/** A column that is left out must not change the number of rows, as an aggregate or `unnest` would. */
const KNOWN = new Set([
  ...[...OPERATORS, ...SCALAR_FUNCTIONS, ...CLOCKS, ...OTHER_SCALARS, ...AGGREGATES, ...WINDOW_FUNCTIONS],
  ...['alias', 'annotated', 'star'],
]);

function nameFor(tree: unknown): string {
  const node = innerNode(tree);
  if (node.kind === 'column') return identifier(node.body.name);
  return node.kind === 'cast' ? nameFor(node.body.this) : callName(node);
}

function itemsOf(tree: unknown, scope: Scope): Visible[] {
  const { kind, body } = bareNode(tree);
  if (kind === 'star')
    return only(body, 'table').table ? tableIn(scope, identifier(body.table)).columns : scope.columns;
  const expression = kind === 'alias' ? only(body, 'this', 'alias').this : tree;
  const inner = innerNode(expression);
  const item = attempt(scope.context.table, () =>
    inner.kind === 'column' ? columnOf(inner.body, scope) : translateValue(expression, scope),
  );
  return [{ ...item, tree: expression, name: kind === 'alias' ? identifier(body.alias) : nameFor(expression) }];
}

/** In GROUP BY, a name means a column of the tables before it means one of the select list. */
function groupKey(tree: unknown, items: Visible[], scope: Scope): string {
  const { assume } = scope.context;
  const position = wholeLiteral(tree);
  if (position !== undefined)
    return equatable(available(items[position - 1] ?? refuse('a position past the list')), assume);
  const { kind, body } = innerNode(tree);
  const name = kind === 'column' && !body.table ? identifier(body.name) : undefined;
  const item = scope.columns.some((column) => column.name === name)
    ? undefined
    : items.find((one) => one.name === name);
  return equatable(item ? available(item) : translateValue(tree, scope), assume);
}

function traitsOf(select: JsonObject) {
  const nodes = nodesIn([select.expressions, select.having, select.order_by]);
  const unknown = nodes.map(callName).find((name) => !KNOWN.has(name));
  if (unknown) refuse(`"${words(unknown)}"`);
  const windowed = nodes.filter(({ kind }) => kind === 'window_function').map(({ body }) => bareNode(body.this).body);
  const aggregates = nodes.some(({ kind, body }) => AGGREGATES.includes(kind) && !windowed.includes(body));
  const groups = aggregates || Boolean(select.group_by ?? select.having);
  return { groups, isRowByRow: !groups && !select.distinct && windowed.length === 0 };
}

/** `output` is the scope of the select list and of HAVING. */
function shapeOf(
  select: JsonObject,
  from: FromClause,
  output: Scope,
  items: Visible[],
  isGrouped: boolean,
): SelectShape {
  const { scope } = from;
  const condition = (clause: unknown, names: Scope) =>
    clause ? translateCondition(only(clause, 'this').this, names) : undefined;
  const keys = asArray(only(select.group_by, 'expressions').expressions);
  if (select.distinct) for (const item of items) equatable(available(item), scope.context.assume);
  return {
    kind: 'select',
    from: from.joined(),
    where: condition(select.where_clause, scope),
    groups: isGrouped ? keys.map((key) => groupKey(key, items, scope)) : undefined,
    having: condition(select.having, output),
    distinct: Boolean(select.distinct),
    items: items.map((item) => ('sql' in item ? item.sql : undefined)),
    written: { table: scope.context.table, select, trees: items.map(({ tree }) => tree), notes: scope.notes },
  };
}

function selectSql({ from, where, groups, having, distinct, items }: SelectShape, columns: Column[]): string {
  const list = selectList(columns, items);
  // This keeps the query an aggregate, and its list filled, whichever columns are left out.
  if (groups?.length === 0 || list.length === 0) list.push(groups ? 'count(*) AS filler' : '1 AS filler');
  const tables = from.map(({ join, relation, alias, on }) =>
    [join, fromSql(relation), 'AS', alias, on && `ON ${on}`].filter(Boolean).join(' '),
  );
  const clauses = [
    `SELECT ${distinct ? 'DISTINCT ' : ''}${list.join(',\n  ')}`,
    tables.length > 0 && `FROM ${tables.join('\n')}`,
    where && `WHERE ${where}`,
    groups?.length && `GROUP BY ${groups.join(', ')}`,
    having && `HAVING ${having}`,
  ];
  return clauses.filter(Boolean).join('\n');
}

function domainsOf(items: Visible[], ofOrigin: (origin: NonNullable<Visible['origin']>) => string | undefined) {
  return items.map((item) => {
    if (item.origin) return ofOrigin(item.origin);
    return 'sql' in item && item.type.kind === 'literal' ? `SELECT ${item.sql}` : undefined;
  });
}

/** `allKeys` are the columns of all grouping sets, where `select` is grouped by one of them. */
export function translateSelect(
  select: JsonObject,
  context: Context,
  outer: Scope | undefined,
  allKeys: unknown[] = [],
): Relation {
  only(select, 'expressions', 'from', 'joins', 'where_clause', 'group_by', 'having', 'distinct', 'order_by', 'with');
  const { groups, isRowByRow } = traitsOf(select);
  const from = fromClause(select, context, outer);
  const { scope, relations } = from;
  const trees = asArray(select.expressions);
  const output = allKeys.length > 0 ? subtotalScope(select, scope, allKeys) : scope;
  const items = trees.flatMap((tree) => itemsOf(tree, output));
  const lacks = trees.some((tree) => bareNode(tree).kind === 'star') ? lacksIn(scope) : undefined;
  const isByPosition = asArray(asObject(select.group_by).expressions).some((key) => wholeLiteral(key) !== undefined);
  if (lacks && (select.distinct || isByPosition)) context.assume(BY_POSITION);

  // Missing rows stay apart from the others only while each row is treated by itself.
  const [first, second] = relations;
  const staysApart = isRowByRow && !second && first?.sql !== null;
  const blocking = staysApart ? [] : relations.flatMap(({ missing }) => missing.map(({ obstacle }) => obstacle));
  const shape =
    blocking.length > 0
      ? { obstacle: joinedReasons(blocking) }
      : attempt(context.table, () => shapeOf(select, from, output, items, groups));
  if ('obstacle' in shape) {
    const domains = domainsOf(items, ({ relation, position }) => domainOf(relation, position));
    const columns = items.map(({ name }) => ({ name, ...shape }));
    return { sql: null, columns, lacks, missing: [{ ...shape, domains }] };
  }
  const columns = items.map(({ name, ...item }): Column => {
    return 'obstacle' in item
      ? { name, obstacle: item.obstacle }
      : { name, sql: context.freshName(name), type: item.type };
  });
  const missing = (first?.missing ?? []).map(
    ({ obstacle, domains }): MissingRows => ({
      obstacle,
      domains: domainsOf(items, ({ position }) => domains[position]),
    }),
  );
  return { sql: selectSql(shape, columns), columns, lacks, missing, shape };
}

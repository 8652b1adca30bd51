import { asArray, type JsonObject } from '../../base/json.js';
import { functionName, innerNode, membersOf, nodesIn } from '../../evidence/lineage/sql/syntax-tree.js';
import { translateValue } from './expressions.js';
import { refuse } from './obstacle.js';
import type { Scope, Visible } from './scope.js';
import { identifier, only } from './tree.js';

/** The columns by which one row of the result is grouped. */
type GroupingSet = unknown[];

const SUBTOTALS = ['rollup', 'cube', 'grouping sets'];
/** Each set is translated as a query of its own. */
const MOST_SETS = 64;

const kindOf = (tree: unknown): string => functionName(innerNode(tree));

function partsOf(tree: unknown): unknown[] {
  const { body } = innerNode(tree);
  return asArray(body.args ?? body.expressions);
}

function columnsOf(tree: unknown): GroupingSet {
  if (kindOf(tree) === 'tuple') return partsOf(tree).flatMap(columnsOf);
  return kindOf(tree) === 'column' ? [tree] : refuse('subtotals by anything but columns');
}

/** Every way to take one set from each list. */
function product(lists: GroupingSet[][]): GroupingSet[] {
  const count = lists.reduce((total, list) => total * list.length, 1);
  if (count > MOST_SETS) refuse(`more than ${MOST_SETS} grouping sets`);
  return lists.reduce((sets, list) => sets.flatMap((set) => list.map((more) => [...set, ...more])), [[]]);
}

function setsOf(tree: unknown): GroupingSet[] {
  const kind = kindOf(tree);
  if (!SUBTOTALS.includes(kind)) return [columnsOf(tree)];
  if (kind === 'grouping sets') return partsOf(tree).flatMap(setsOf);
  const parts = partsOf(tree).map(columnsOf);
  if (kind === 'cube') return product(parts.map((part) => [part, []]));
  return [...parts.map((_, at) => parts.slice(0, at + 1).flat()), []];
}

/** After a join with USING, `id` and `a.id` are one key or two, depending on their types. */
function hasUnclearKeys(keys: unknown[]): boolean {
  const columns = keys.map((key) => innerNode(key).body);
  const bare = columns.filter(({ table }) => !table).map(({ name }) => identifier(name));
  return columns.some(({ table, name }) => table && bare.includes(identifier(name)));
}

/** A column that is selected twice is one key or two, depending on the name by which it is grouped. */
function selectsAColumnTwice(select: JsonObject): boolean {
  const items = asArray(select.expressions).map(innerNode);
  const unaliased = items.map((item) => (item.kind === 'alias' ? innerNode(item.body.this) : item));
  const names = unaliased.flatMap(({ kind, body }) => (kind === 'column' ? identifier(body.name) : []));
  return new Set(names).size < names.length;
}

/** The grouping sets of a SELECT with ROLLUP, CUBE or GROUPING SETS. Its rows are those of each set together. */
export function groupingSets(select: JsonObject): GroupingSet[] | undefined {
  if (!membersOf(select.group_by).some((key) => SUBTOTALS.includes(kindOf(key)))) return undefined;
  const hasWindow = nodesIn(select.expressions).some(({ kind }) => kind === 'window_function');
  if (hasWindow || select.distinct) refuse('a window or DISTINCT over subtotals');
  if (selectsAColumnTwice(select)) refuse('subtotals beside a column that is selected twice');
  const groupBy = only(select.group_by, 'expressions');
  // This is how the parser records GROUP BY DISTINCT.
  if (groupBy.all === false) refuse('GROUP BY DISTINCT');
  const sets = product(asArray(groupBy.expressions).map(setsOf));
  return hasUnclearKeys(sets.flat()) ? refuse('subtotals by a column both with and without its table') : sets;
}

/**
 * The names as the select list of one grouping set sees them. Those of `allKeys` that `select` does not group by are
 * NULL, except inside an aggregate.
 */
export function subtotalScope(select: JsonObject, scope: Scope, allKeys: unknown[]): Scope {
  const sqlOf = (key: unknown): string => translateValue(key, scope).sql;
  const kept = membersOf(select.group_by).map(sqlOf);
  const summedOver = allKeys.map(sqlOf).filter((sql) => !kept.includes(sql));
  const seen = (column: Visible): Visible =>
    'sql' in column && summedOver.includes(column.sql) ? { ...column, sql: 'NULL' } : column;
  return {
    ...scope,
    columns: scope.columns.map(seen),
    tables: scope.tables.map((table) => ({ ...table, columns: table.columns.map(seen) })),
    ungrouped: scope,
  };
}

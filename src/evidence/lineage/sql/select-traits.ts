import { asArray, asObject, asObjects, type JsonObject } from '../../../base/json.js';
import { armsOf, constantOf } from './constants.js';
import { ROW_MAKERS } from './known-functions.js';
import { AGGREGATES } from './node-kinds.js';
import { containsNode, functionName, innerNode, isPresent, membersOf, nodesIn } from './syntax-tree.js';

/** What decides how far a pick of a SELECT's rows is also a pick of the rows that it reads. */
export interface SelectTraits {
  /** A row depends on rows with other keys, through a window or a limit. */
  seesOtherRows: boolean;
  /** Its select list makes several rows of one. */
  makesRows: boolean;
  aggregates: boolean;
  /** It aggregates all that it reads into one row. */
  isTotal: boolean;
  /** An outer join or a subtotal can give NULL where the table has none. */
  makesNulls: boolean;
  /** A condition ties the rows of one source to those of another. */
  tiesSources: boolean;
  /** The conditions inside its aggregates that leave rows out, as in `sum(case when … then amount end)`. */
  aggregateFilters: unknown[];
  /** Its joins, those in brackets included. */
  joins: JsonObject[];
}

const SUBTOTALS = /^(?:rollup|cube|grouping.sets)$/;
const INNER_JOINS = /^(?:Inner|Cross|Implicit|Natural|CrossApply|Lateral)$/;

function isTie({ on, using, kind }: JsonObject): boolean {
  const isAlwaysTrue = innerNode(on).body.value === true;
  return isPresent(using) || String(kind).startsWith('Natural') || (isPresent(on) && !isAlwaysTrue);
}

function comparesColumns(condition: unknown): boolean {
  const hasColumn = (side: unknown) => containsNode(side, ({ kind }) => kind === 'column');
  return containsNode(condition, ({ kind, body }) => {
    const sides = Object.values(body).flat().filter(hasColumn);
    return kind !== 'and' && kind !== 'or' && sides.length > 1;
  });
}

function filtersIn(aggregate: JsonObject): unknown[] {
  const choices = nodesIn([aggregate.this, aggregate.args]).map((node) => armsOf(node) ?? []);
  const dropping = choices.filter((arms) => arms.some(({ result }) => !result || constantOf(result) !== undefined));
  return [aggregate.filter, aggregate.condition, ...dropping.flat().map(({ condition }) => condition)].filter(
    isPresent,
  );
}

export function traitsOf(select: JsonObject): SelectTraits {
  const nodes = nodesIn([select.expressions, select.having]);
  const joins = asObjects(select.joins);
  const grouping = asObject(select.group_by);
  const aggregates = nodes.filter(({ kind }) => AGGREGATES.has(kind) || kind === 'within_group');
  const hasWindow = nodes.some(({ kind }) => kind === 'window_function');
  const limits = [select.qualify, select.limit, select.offset, select.fetch, select.top, select.distinct_on];
  const hasSubtotals = containsNode(membersOf(grouping), (node) => SUBTOTALS.test(functionName(node)));
  const nested = nodesIn([select.from, joins]).filter(({ kind }) => kind === 'joined_table');
  const hasNestedJoin = nested.length > 0;
  const hasOuterJoin = joins.some(({ kind }) => !INNER_JOINS.test(String(kind)));
  return {
    seesOtherRows: hasWindow || limits.some(isPresent),
    makesRows: nodes.some((node) => ROW_MAKERS.has(functionName(node))),
    aggregates: isPresent(select.group_by) || (aggregates.length > 0 && !hasWindow),
    isTotal: !isPresent(select.group_by) && aggregates.length > 0 && !hasWindow,
    makesNulls: hasSubtotals || hasNestedJoin || hasOuterJoin || asArray(select.lateral_views).length > 0,
    tiesSources: hasNestedJoin || joins.some(isTie) || comparesColumns(select.where_clause),
    aggregateFilters: aggregates.flatMap(({ body }) => filtersIn(body)),
    joins: [...joins, ...nested.flatMap(({ body }) => asObjects(body.joins))],
  };
}

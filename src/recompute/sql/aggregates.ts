import { asArray, asObjects } from '../../base/json.js';
import { words } from '../../base/wording.js';
import type { SyntaxNode } from '../../evidence/lineage/sql/syntax-tree.js';
import { quotient } from './division.js';
import type { Translator } from './functions.js';
import { refuse } from './obstacle.js';
import { bareNode, only, wholeLiteral } from './tree.js';
import { asKind, asNumeric, BIGINT, BOOLEAN, decimalSql, equatable, failure, ordered, type Value } from './values.js';

export const AGGREGATES = ['sum', 'count', 'avg', 'min', 'max', 'logical_or', 'logical_and'];
export const WINDOW_FUNCTIONS = ['row_number', 'rank', 'dense_rank', 'lag', 'lead'];

/** PostgreSQL's sum of integers is a `bigint`, and its sum of those is `numeric`. They divide differently. */
function sumOf(given: Value, call: (name: string, sql: string) => string): Value {
  if (given.type.kind === 'integer' && !given.type.isBig)
    return { sql: `CAST(${call('sum', given.sql)} AS BIGINT)`, type: BIGINT };
  const { sql, type } = asNumeric(given);
  const mayBeInteger = type.mayBeInteger && given.type.kind !== 'integer';
  return { sql: call('sum', decimalSql(sql, type.scale)), type: { ...type, mayBeInteger } };
}

/** `over` is the window, if it has one. */
export function aggregate({ kind, body }: SyntaxNode, { value, assume }: Translator, over = ''): Value {
  only(body, 'this', 'name', 'star', 'distinct', 'filter');
  const filter = body.filter ? ` FILTER (WHERE ${asKind(value(body.filter), 'boolean').sql})` : '';
  const call = (name: string, sql: string): string =>
    `${name}(${body.distinct ? 'DISTINCT ' : ''}${sql})${filter}${over}`;
  if (kind === 'count' && body.star) return { sql: call('count', '*'), type: BIGINT };
  const given = value(body.this);
  if (kind === 'count')
    return { sql: call('count', body.distinct ? equatable(given, assume) : given.sql), type: BIGINT };
  if (kind === 'sum') return sumOf(given, call);
  if (kind === 'avg') {
    const number = asNumeric(given);
    const total = sumOf({ ...number, type: { ...number.type, mayBeInteger: false } }, call);
    return quotient(total, { sql: call('count', number.sql), type: BIGINT });
  }
  if (kind === 'min' || kind === 'max') {
    const { sql, type } = ordered(given, assume);
    return { sql: call(kind, sql), type };
  }
  return { sql: call(kind.replace('logical', 'bool'), asKind(given, 'boolean').sql), type: BOOLEAN };
}

/** PostgreSQL takes NULL for the largest value, where DuckDB always puts it last. */
function sortKeys(trees: unknown, { value, assume }: Translator): { sql: string; direction: string }[] {
  return asObjects(trees).map((tree) => {
    const { desc, nulls_first } = only(tree, 'this', 'desc', 'nulls_first');
    const direction = `${desc ? 'DESC' : 'ASC'} NULLS ${(nulls_first ?? desc) ? 'FIRST' : 'LAST'}`;
    return { sql: ordered(value(tree.this), assume).sql, direction };
  });
}

function neighbour({ kind, body }: SyntaxNode, { value }: Translator, over: string): Value {
  const { offset } = only(body, 'this', 'offset');
  const distance = offset ? (wholeLiteral(offset) ?? refuse(`${kind} by a computed distance`)) : 1;
  const { sql, type } = value(body.this);
  return type.kind === 'literal'
    ? refuse(`${kind} of a literal`)
    : { sql: `${kind}(${sql}, ${distance})${over}`, type };
}

export function windowCall(body: unknown, translator: Translator): Value {
  const window = only(body, 'this', 'over');
  const { partition_by, order_by } = only(window.over, 'partition_by', 'order_by');
  const partition = asArray(partition_by).map((tree) => equatable(translator.value(tree), translator.assume));
  const keys = sortKeys(order_by, translator);
  const partitionBy = (list: string[]): string => (list.length > 0 ? `PARTITION BY ${list.join(', ')}` : '');
  const orderBy =
    keys.length > 0 ? ` ORDER BY ${keys.map(({ sql, direction }) => `${sql} ${direction}`).join(', ')}` : '';
  const over = ` OVER (${partitionBy(partition)}${orderBy})`;

  const call = bareNode(window.this);
  if (AGGREGATES.includes(call.kind)) return aggregate(call, translator, over);
  if (!WINDOW_FUNCTIONS.includes(call.kind)) refuse(`"${words(call.kind)}" over a window`);
  const isNeighbour = call.kind === 'lag' || call.kind === 'lead';
  if (!isNeighbour) only(call.body);
  const result = isNeighbour ? neighbour(call, translator, over) : { sql: `${call.kind}()${over}`, type: BIGINT };
  if (call.kind.endsWith('rank')) return result;
  // Among rows that tie, the pipeline's database chose by chance.
  const peers = `count(*) OVER (${partitionBy([...partition, ...keys.map(({ sql }) => sql)])})`;
  const stop = failure(`rows tie in the order of ${call.kind}`);
  return { sql: `CASE WHEN ${peers} > 1 THEN ${stop} ELSE ${result.sql} END`, type: result.type };
}

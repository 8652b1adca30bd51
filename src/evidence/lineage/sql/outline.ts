import { wordSet } from '../../../base/collections.js';
import { asArray, type JsonObject } from '../../../base/json.js';
import { ROW_MAKERS } from './known-functions.js';
import type { SqlFilter } from './statement.js';
import { type Clause, clausesOf, type Excerpt, excerptOf, SET_OPERATORS, splitAt, type Token } from './tokens.js';

export interface ItemText {
  whole: Excerpt;
  /** Without the last word and an AS before it: the expression, if the item has an alias. */
  beforeAlias: string;
  /** Its aggregates' FILTER clauses. */
  filters: SqlFilter[];
}

/** The text of one SELECT. The syntax tree has positions for names only, so the text is cut from the tokens. */
export interface Outline {
  /** Where the word SELECT ends. */
  markAt: number;
  /** How many SELECTs stand around it. */
  depth: number;
  items: ItemText[];
  filters: SqlFilter[];
  /** The calls in FROM that make rows, such as `unnest(a)` and `pivot (…)`, in order. */
  rowMakers: { name: string; call: Excerpt }[];
}

const LIMITS = ['LIMIT', 'OFFSET', 'FETCH'];
const KEYWORDS = new Set([
  ...SET_OPERATORS,
  ...LIMITS,
  ...'SELECT INTO FROM WHERE GROUP HAVING WINDOW QUALIFY ORDER SORT CLUSTER DISTRIBUTE FOR RETURNING OPTION'.split(' '),
]);
const JOIN_WORDS = wordSet(', ON USING JOIN INNER LEFT RIGHT FULL CROSS NATURAL SEMI ANTI ASOF LATERAL');
const CONDITIONS = new Map<string, SqlFilter['kind']>([
  ['WHERE', 'where'],
  ['HAVING', 'having'],
  ['QUALIFY', 'qualify'],
]);

/** Every SELECT of one statement. `limits` are those written after the brackets that hold these tokens. */
export function outlinesOf(sql: string, tokens: readonly Token[], limits: SqlFilter[] = [], depth = 0): Outline[] {
  const clauses = clausesOf(withoutEnding(tokens), KEYWORDS);
  const selects: Clause[][] = [];
  for (const clause of clauses) {
    if (clause.word === 'SELECT' || SET_OPERATORS.includes(clause.word) || selects.length === 0) selects.push([]);
    selects.at(-1)?.push(clause);
  }
  const last = selects.at(-1) ?? [];
  const endsInBrackets = last[0]?.word !== 'SELECT';
  const outer = endsInBrackets ? [...limits, ...limitsOf(sql, last)] : limits;
  const lastGroup = endsInBrackets ? last[0]?.tokens.at(-1) : undefined;
  const own = selects.filter(([first]) => first?.word === 'SELECT');
  const inSelect = new Set(own.flat().flatMap((clause) => clause.tokens));
  const inner = (token: Token) =>
    outlinesOf(sql, token.inside, token === lastGroup ? outer : [], inSelect.has(token) ? depth + 1 : depth);
  return [
    ...own.map((select) => ({ ...outlineOf(sql, select, outer), depth })),
    ...tokens.flatMap((token) => (token.inside.length > 0 ? inner(token) : [])),
  ];
}

// What follows the query in INSERT … ON CONFLICT and CREATE … WITH NO DATA is no part of its last clause.
function withoutEnding(tokens: readonly Token[]): readonly Token[] {
  const at = tokens.findIndex((_, index) => {
    const [word, next, third] = [0, 1, 2].map((step) => tokens[index + step]?.word);
    if (word === 'ON') return next === 'CONFLICT' && (third === '(' || third === 'DO' || third === 'ON');
    return word === 'WITH' && next === 'NO' && (third === 'DATA' || third === 'SCHEMA');
  });
  return at < 0 ? tokens : tokens.slice(0, at);
}

function outlineOf(sql: string, clauses: Clause[], outerLimits: SqlFilter[]): Omit<Outline, 'depth'> {
  const [select, ...list] = clauses[0]?.tokens ?? [];
  const modifiers = takeModifiers(sql, list);
  const from = clauses.find(({ word }) => word === 'FROM')?.tokens.slice(1) ?? [];
  return {
    markAt: select?.end ?? 0,
    items: splitAt(list, ',').map((item) => itemText(sql, item)),
    filters: [
      ...joinsOf(sql, from),
      ...conditionsOf(sql, clauses),
      ...modifiers,
      ...limitsOf(sql, clauses),
      ...outerLimits,
    ],
    rowMakers: rowMakersOf(sql, from),
  };
}

function takeModifiers(sql: string, list: Token[]): SqlFilter[] {
  const take = (kind: SqlFilter['kind'], count: number) => ({ kind, text: excerptOf(sql, list.splice(0, count)).text });
  const filters: SqlFilter[] = [];
  if (list[0]?.word === 'ALL') list.shift();
  if (list[0]?.word === 'DISTINCT') filters.push(take('distinct', list[1]?.word === 'ON' ? 3 : 1));
  if (list[0]?.word === 'TOP' && /^[\d(]/.test(list[1]?.word ?? '')) filters.push(take('limit', 2));
  return filters;
}

export function conditionsOf(sql: string, clauses: readonly Clause[]): SqlFilter[] {
  return clauses.flatMap(({ word, tokens }) => {
    const kind = CONDITIONS.get(word);
    return kind ? [{ kind, text: excerptOf(sql, tokens.slice(1)).text }] : [];
  });
}

// The order is quoted with the limit, since it decides which rows stay.
function limitsOf(sql: string, clauses: readonly Clause[]): SqlFilter[] {
  if (!clauses.some(({ word, tokens }) => LIMITS.includes(word) && tokens[1]?.word !== 'ALL')) return [];
  const parts = clauses.filter(({ word }) => word === 'ORDER' || LIMITS.includes(word));
  const tokens = parts.flatMap((part) => part.tokens);
  return [{ kind: 'limit', text: excerptOf(sql, tokens).text }];
}

function isSubquery({ inside }: Token): boolean {
  return inside.some(({ word }) => word === 'SELECT');
}

export function joinsOf(sql: string, from: readonly Token[]): SqlFilter[] {
  return clausesOf(from, JOIN_WORDS).flatMap(({ word, tokens }): SqlFilter[] => {
    if (word === 'ON') return [{ kind: 'join', text: excerptOf(sql, tokens.slice(1)).text }];
    if (word === 'USING' || word === 'NATURAL') return [{ kind: 'join', text: excerptOf(sql, tokens).text }];
    return tokens.flatMap((token) => (isSubquery(token) || token.word !== '(' ? [] : joinsOf(sql, token.inside)));
  });
}

function rowMakersOf(sql: string, from: readonly Token[]): Outline['rowMakers'] {
  return from.flatMap((token, at) => {
    // UNPIVOT may be followed by INCLUDE NULLS or EXCLUDE NULLS.
    const before = from[from[at - 1]?.word === 'NULLS' ? at - 3 : at - 1];
    const name = before?.word.toLowerCase() ?? '';
    if (token.word !== '(') return [];
    if (before && (ROW_MAKERS.has(name) || name === 'pivot' || name === 'unpivot'))
      return [{ name, call: excerptOf(sql, [before, token]) }];
    return isSubquery(token) ? [] : rowMakersOf(sql, token.inside);
  });
}

function itemText(sql: string, item: readonly Token[]): ItemText {
  const expression = item.slice(0, item.at(-2)?.word === 'AS' ? -2 : -1);
  return { whole: excerptOf(sql, item), beforeAlias: excerptOf(sql, expression).text, filters: filtersIn(sql, item) };
}

function filtersIn(sql: string, tokens: readonly Token[]): SqlFilter[] {
  return tokens.flatMap(({ inside }, at): SqlFilter[] =>
    tokens[at - 1]?.word === 'FILTER' && inside[0]?.word === 'WHERE'
      ? [{ kind: 'filter', text: excerptOf(sql, inside.slice(1)).text }]
      : filtersIn(sql, inside),
  );
}

export function markOf(select: JsonObject): number {
  return Number(/#(\d+)/.exec(String(asArray(select.post_select_comments)[0]))?.[1]);
}

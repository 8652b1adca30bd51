import { asArray } from '../../base/json.js';
import type { SyntaxNode } from '../../evidence/lineage/sql/syntax-tree.js';
import { AGGREGATES, aggregate, windowCall } from './aggregates.js';
import { ARITHMETIC, arithmetic } from './arithmetic.js';
import { cast, printed, typeInTree } from './casts.js';
import { beforeRounding, scalarCall, type Translator } from './functions.js';
import { Obstacle, refuse } from './obstacle.js';
import { available, fromSql, type Relation } from './relation.js';
import { columnIn, type Scope, type Visible } from './scope.js';
import { bareNode, identifier, only, quotedText } from './tree.js';
import {
  asKind,
  asNumeric,
  asText,
  BOOLEAN,
  equatable,
  NULL,
  numberLiteral,
  ordered,
  TEXT,
  unified,
  type Value,
} from './values.js';

type Body = SyntaxNode['body'];
type Rule = (body: Body, translator: Translator, scope: Scope) => Value;

const EQUALITIES = { eq: '=', neq: '<>', null_safe_eq: 'IS NOT DISTINCT FROM', null_safe_neq: 'IS DISTINCT FROM' };
const ORDERS = { lt: '<', lte: '<=', gt: '>', gte: '>=' };
const TESTS = [
  ...Object.keys({ ...EQUALITIES, ...ORDERS }),
  'between',
  'in',
  'like',
  'is_null',
  'is_true',
  'is_false',
  'not',
];

const truth = (sql: string, negated?: unknown): Value => ({
  sql: negated ? `(NOT (${sql}))` : `(${sql})`,
  type: BOOLEAN,
});

/** The parser does not rank every operator as PostgreSQL does, so some may meet only across parentheses. */
function operand(tree: unknown, { value }: Translator, unranked: string[] = []): Value {
  if ([...TESTS, ...unranked].includes(bareNode(tree).kind)) refuse('operators whose order needs parentheses');
  return value(tree);
}

function sides(body: Body, translator: Translator, unranked?: string[]): [Value, Value] {
  const { left, right } = only(body, 'left', 'right');
  return [operand(left, translator, unranked), operand(right, translator, unranked)];
}

export function equality(values: Value[], sign: string, { assume }: Pick<Translator, 'assume'>): string {
  return unified(values)
    .map((side) => equatable(side, assume))
    .join(` ${sign} `);
}

const inOrder = (values: Value[], { assume }: Translator): string[] =>
  unified(values).map((side) => ordered(side, assume).sql);

function literal(body: Body): Value {
  const text = String(only(body, 'literal_type', 'value').value);
  if (body.literal_type === 'number') return numberLiteral(text);
  // The parser takes some backslashes for escapes, and PostgreSQL takes none.
  if (/[\\\p{Cc}]/u.test(text)) refuse('a backslash or a control character in a text');
  const value: Value = { sql: `CAST(${quotedText(text)} AS VARCHAR)`, type: { kind: 'literal', text } };
  if (body.literal_type === 'date' || body.literal_type === 'timestamp') return asKind(value, body.literal_type);
  return body.literal_type === 'string' ? value : refuse('a literal of this kind');
}

function calculation(kind: keyof typeof ARITHMETIC): Rule {
  return (body, translator) => {
    const right = bareNode(body.right);
    if (right.kind !== 'interval' || (kind !== 'add' && kind !== 'sub'))
      return arithmetic(kind, ...sides(body, translator, ['concat']));
    const span = String(bareNode(only(right.body, 'this').this).body.value);
    if (!/^\d{1,5} (?:day|month|year)s?$/i.test(span)) refuse('an interval of this form');
    const { sql, type } = asKind(operand(body.left, translator), 'timestamp');
    return { sql: `(${sql} ${ARITHMETIC[kind]} INTERVAL '${span}')`, type };
  };
}

function caseOf(body: Body, translator: Translator): Value {
  const { value } = translator;
  const { operand: subject, whens, else_: otherwise } = only(body, 'operand', 'whens', 'else_');
  const pairs = asArray(whens).map(asArray);
  const results = unified([...pairs.map(([, result]) => result), ...(otherwise ? [otherwise] : [])].map(value));
  const branches = pairs.map(([test], at) => {
    const condition = subject
      ? equality([value(subject), value(test)], '=', translator)
      : asKind(value(test), 'boolean').sql;
    return `WHEN ${condition} THEN ${results[at]?.sql}`;
  });
  const rest = otherwise ? ` ELSE ${results.at(-1)?.sql}` : '';
  return { sql: `CASE ${branches.join(' ')}${rest} END`, type: results[0]?.type ?? TEXT };
}

function wholeQuery(tree: unknown, scope: Scope): Relation {
  // An aggregate in it could belong to the outer query, and would then see the columns that a subtotal makes NULL.
  if (scope.ungrouped) refuse('a subquery beside subtotals');
  const relation = scope.context.query(tree, scope.context, scope);
  const [missing] = relation.missing;
  if (missing) throw new Obstacle(missing.obstacle, true);
  scope.notes.subqueries.push(relation);
  return relation;
}

function onlyColumn({ columns: [column, second] }: Relation): Value {
  const value = column && !second ? available(column) : refuse('a subquery of several columns');
  return value.type.kind === 'literal' ? asText(value) : value;
}

function among(body: Body, translator: Translator, scope: Scope): Value {
  only(body, 'this', 'expressions', 'query', 'not');
  const relation = body.query ? wholeQuery(body.query, scope) : undefined;
  const candidates = relation ? [onlyColumn(relation)] : asArray(body.expressions).map(translator.value);
  const values = unified([operand(body.this, translator), ...candidates]);
  const [subject, ...others] = values.map((side) => equatable(side, translator.assume));
  const list = relation ? `SELECT ${others[0]} FROM ${fromSql(relation)}` : others.join(', ');
  return truth(`${subject} IN (${list})`, body.not);
}

const connective =
  (word: string): Rule =>
  (body, { value }) => {
    const { left, right } = only(body, 'left', 'right');
    return truth([left, right].map((side) => asKind(value(side), 'boolean').sql).join(` ${word} `));
  };

const truthTest =
  (word: string): Rule =>
  (body, translator) => {
    const { sql } = asKind(operand(only(body, 'this', 'not').this, translator), 'boolean');
    return truth(`${sql} IS ${word}`, body.not);
  };

export function columnOf(body: Body, scope: Scope): Visible {
  const { name, table } = only(body, 'name', 'table');
  return columnIn(scope, identifier(name), table ? identifier(table) : undefined);
}

const RULES = new Map<string, Rule>(
  Object.entries<Rule>({
    literal,
    null: () => NULL,
    boolean: (body) => truth(body.value ? 'TRUE' : 'FALSE'),
    column: (body, _, scope) => available(columnOf(body, scope)),
    paren: (body, { value }) => value(only(body, 'this').this),
    neg(body, translator) {
      const given = operand(only(body, 'this').this, translator);
      const { sql, type } = given.type.kind === 'integer' ? given : asNumeric(given);
      return { sql: `(- ${sql})`, type };
    },
    cast(body, translator) {
      const to = typeInTree(only(body, 'this', 'to').to);
      const places = to.kind === 'numeric' ? to.scale : undefined;
      return cast(
        places === undefined ? translator.value(body.this) : beforeRounding(body.this, places, translator),
        to,
      );
    },
    concat(body, translator) {
      const parts = sides(body, translator, Object.keys(ARITHMETIC)).map((side) => printed(side).sql);
      return { sql: `(${parts.join(' || ')})`, type: TEXT };
    },
    and: connective('AND'),
    or: connective('OR'),
    not: (body, { value }) => truth(asKind(value(only(body, 'this').this), 'boolean').sql, true),
    is_null: (body, translator) =>
      truth(`${operand(only(body, 'this', 'not').this, translator).sql} IS NULL`, body.not),
    is_true: truthTest('TRUE'),
    is_false: truthTest('FALSE'),
    between(body, translator) {
      const trees = [only(body, 'this', 'low', 'high', 'not').this, body.low, body.high];
      const values = trees.map((tree) => operand(tree, translator));
      const [subject, low, high] = inOrder(values, translator);
      return truth(`${subject} BETWEEN ${low} AND ${high}`, body.not);
    },
    like(body, translator) {
      const [subject, pattern] = sides(body, translator).map(asText);
      return truth(`${subject?.sql} LIKE ${pattern?.sql} ESCAPE '\\'`);
    },
    in: among,
    case: caseOf,
    exists: (body, _, scope) => truth(`EXISTS (${wholeQuery(only(body, 'this', 'not').this, scope).sql})`, body.not),
    subquery(body, _, scope) {
      const relation = wholeQuery(only(body, 'this').this, scope);
      const { sql, type } = onlyColumn(relation);
      return { sql: `(SELECT ${sql} FROM ${fromSql(relation)})`, type };
    },
    window_function: windowCall,
  }),
);
for (const kind of ['add', 'sub', 'mul', 'div', 'mod'] as const) RULES.set(kind, calculation(kind));
for (const [kind, sign] of Object.entries(EQUALITIES))
  RULES.set(kind, (body, translator) => truth(equality(sides(body, translator), sign, translator)));
for (const [kind, sign] of Object.entries(ORDERS))
  RULES.set(kind, (body, translator) => truth(inOrder(sides(body, translator), translator).join(` ${sign} `)));

export const OPERATORS = [...RULES.keys()];

/** Some translations repeat their operand, so nesting them could fill the memory. */
const MAX_CHARACTERS = 2_000_000;

/** An expression in DuckDB's SQL that has the value which PostgreSQL gives it, or stops the run. */
export function translateValue(tree: unknown, scope: Scope): Value {
  const node = bareNode(tree);
  const isAggregate = AGGREGATES.includes(node.kind);
  const inside = (isAggregate && scope.ungrouped) || scope;
  const translator = { value: (inner: unknown) => translateValue(inner, inside), assume: scope.context.assume };
  const rule = RULES.get(node.kind);
  const call = isAggregate ? aggregate : scalarCall;
  const value = rule ? rule(node.body, translator, scope) : call(node, translator);
  scope.notes.values.set(node.body, value);
  return value.sql.length > MAX_CHARACTERS ? refuse('an expression that nests this deeply') : value;
}

export const translateCondition = (tree: unknown, scope: Scope): string =>
  asKind(translateValue(tree, scope), 'boolean').sql;

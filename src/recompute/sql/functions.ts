import { asArray, asObject } from '../../base/json.js';
import { words } from '../../base/wording.js';
import { innerNode, type SyntaxNode } from '../../evidence/lineage/sql/syntax-tree.js';
import { arithmetic } from './arithmetic.js';
import { printed, rounded } from './casts.js';
import { Obstacle, refuse } from './obstacle.js';
import { callName, only, wholeLiteral } from './tree.js';
import {
  type Assume,
  asKind,
  asNumeric,
  asText,
  decimalSql,
  equatable,
  failure,
  fixedScale,
  INTEGER,
  ordered,
  TEXT,
  unified,
  type Value,
} from './values.js';

/** Translates the parts of an expression. */
export interface Translator {
  value(tree: unknown): Value;
  assume: Assume;
}

type Call = (args: unknown[], translator: Translator) => Value;

export const CLOCKS = ['now', 'current_date', 'current_timestamp', 'localtimestamp', 'clock_timestamp'];

export const sqlList = (values: Value[]): string => values.map(({ sql }) => sql).join(', ');

function count(tree: unknown, least = 0): number {
  const number = wholeLiteral(tree);
  return number !== undefined && number >= least ? number : refuse('a position or length that is no plain number');
}

/** A value that is about to be rounded. A quotient may have more decimals than DuckDB holds, so it is rounded at once. */
export function beforeRounding(tree: unknown, places: number, { value }: Translator): Value {
  const { kind, body } = innerNode(tree);
  if (kind !== 'div') return value(tree);
  const { left, right } = only(body, 'left', 'right');
  return arithmetic('div', value(left), value(right), places);
}

/** Of an integer, PostgreSQL makes these a floating-point number. */
function notInteger(value: Value, name: string): Value {
  return value.type.kind === 'integer' ? refuse(`${name} of an integer`) : asNumeric(value);
}

const whole =
  (name: string): Call =>
  ([tree, other], { value }) => {
    if (other) refuse(`${name} with decimals`);
    return { sql: decimalSql(`${name}(${notInteger(value(tree), name).sql})`, 0), type: fixedScale(0) };
  };

const keepingType =
  (name: string, prepared: (value: Value, assume: Assume) => Value): Call =>
  (args, { value, assume }) => {
    const values = unified(args.map(value)).map((one) => prepared(one, assume));
    return { sql: `${name}(${sqlList(values)})`, type: values[0]?.type ?? TEXT };
  };

/** The case of other letters depends on the database's locale. */
const changingCase =
  (name: string): Call =>
  ([tree], { value }) => {
    const { sql } = asText(value(tree));
    const stop = failure(`${name} is applied to letters outside ASCII`);
    return { sql: `CASE WHEN strlen(${sql}) <> length(${sql}) THEN ${stop} ELSE ${name}(${sql}) END`, type: TEXT };
  };

const trimming =
  (name: string): Call =>
  ([tree, characters], { value }) => {
    const removed = characters ? asText(value(characters)).sql : "' '";
    return { sql: `${name}(${asText(value(tree)).sql}, ${removed})`, type: TEXT };
  };

const withCounts =
  (name: string, least = 0): Call =>
  ([tree, first, second], { value }) => {
    const counts = [count(first, least), ...(second ? [count(second)] : [])];
    return { sql: `${name}(${asText(value(tree)).sql}, ${counts.join(', ')})`, type: TEXT };
  };

const padding =
  (name: string): Call =>
  ([tree, length, fill], { value }) => {
    const filler = fill ? asText(value(fill)).sql : "' '";
    return { sql: `${name}(${asText(value(tree)).sql}, ${count(length)}, ${filler})`, type: TEXT };
  };

function timeOf(value: Value): string {
  return asKind(value, 'timestamp').sql;
}

function period(name: unknown): string {
  const word = String(name).toLowerCase();
  return ['year', 'quarter', 'month', 'day'].includes(word) ? word : refuse('this part of a date');
}

const CALLS: Record<string, Call> = {
  coalesce: keepingType('coalesce', (value) => value),
  greatest: keepingType('greatest', ordered),
  least: keepingType('least', ordered),
  nullif(args, { value, assume }) {
    const values = args.map(value);
    const [first] = values;
    const sides = unified(values);
    const sql = `nullif(${sides.map((side) => equatable(side, assume)).join(', ')})`;
    // The result has the first argument's type, which an integer keeps only beside another.
    if (first?.type.kind !== 'integer' || sides[0]?.type.kind !== 'integer')
      return { sql, type: sides[0]?.type ?? TEXT };
    return { sql, type: first.type };
  },
  abs([tree], { value }) {
    const given = value(tree);
    const { sql, type } = given.type.kind === 'integer' ? given : asNumeric(given);
    return { sql: `abs(${sql})`, type };
  },
  round([tree, decimals], translator) {
    const places = decimals ? count(decimals) : 0;
    const given = beforeRounding(tree, places, translator);
    return rounded(decimals ? given : notInteger(given, 'round'), places);
  },
  floor: whole('floor'),
  ceil: whole('ceil'),
  trunc: whole('trunc'),
  sign: whole('sign'),
  upper: changingCase('upper'),
  lower: changingCase('lower'),
  trim: trimming('trim'),
  btrim: trimming('trim'),
  ltrim: trimming('ltrim'),
  rtrim: trimming('rtrim'),
  substring: withCounts('substring', 1),
  left: withCounts('left'),
  right: withCounts('right'),
  lpad: padding('lpad'),
  rpad: padding('rpad'),
  length: ([tree], { value }) => ({ sql: `length(${asText(value(tree)).sql})`, type: INTEGER }),
  replace: (args, { value }) => ({ sql: `replace(${sqlList(args.map(value).map(asText))})`, type: TEXT }),
  concat: (args, { value }) => ({ sql: `concat(${sqlList(args.map(value).map(printed))})`, type: TEXT }),
  extract: ([tree, field], { value }) => ({
    sql: decimalSql(`${period(field)}(${timeOf(value(tree))})`, 0),
    type: fixedScale(0),
  }),
  date_trunc: ([field, tree], { value }) => ({
    sql: `CAST(date_trunc('${period(innerNode(field).body.value)}', ${timeOf(value(tree))}) AS TIMESTAMP)`,
    type: { kind: 'timestamp' },
  }),
};

export const SCALAR_FUNCTIONS = Object.keys(CALLS);

/** The parser gives some functions a node of their own, with named arguments. */
function argumentsOf({ kind, body }: SyntaxNode): unknown[] {
  if (kind === 'function') return asArray(only(body, 'name', 'args').args);
  if (kind === 'coalesce') return asArray(only(body, 'expressions').expressions);
  if (kind === 'extract') return [only(body, 'this', 'field').this, body.field];
  if (kind === 'substring')
    return [only(body, 'this', 'start', 'length', 'from_for_syntax').this, body.start, body.length];
  if (kind === 'trim' && body.position === 'Both') return [only(body, 'this', 'position').this];
  return [asObject(only(body, 'this')).this];
}

/** A call of a scalar function. Any that is not listed is refused. */
export function scalarCall(node: SyntaxNode, translator: Translator): Value {
  const name = callName(node);
  if (CLOCKS.includes(name)) throw new Obstacle('its SQL reads the clock');
  const call = Object.hasOwn(CALLS, name) ? CALLS[name] : undefined;
  return call ? call(argumentsOf(node), translator) : refuse(`"${words(name)}"`);
}

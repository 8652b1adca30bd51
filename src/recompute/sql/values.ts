import type { ValueForm } from '../../format/generated/types.js';
import { Obstacle, refuse } from './obstacle.js';

/** PostgreSQL's type of a value, as far as it decides what an operator does. */
export type SqlType =
  | { kind: 'integer'; isBig: boolean }
  /** PostgreSQL gives each value a scale of its own, which lies between `leastScale` and `scale`. */
  | { kind: 'numeric'; scale: number; leastScale: number; mayBeInteger?: boolean }
  /** A column of an export whose type no evidence states. It is held as text until its use shows what it is. */
  | { kind: 'unstated'; form: ValueForm; scale: number }
  /** A quoted literal, which takes the type of what it meets. */
  | { kind: 'literal'; text: string }
  | { kind: 'text' | 'boolean' | 'date' | 'timestamp' | 'null' };

export type Numeric = Extract<SqlType, { kind: 'numeric' }>;

/** An expression in DuckDB's SQL. */
export interface Value<Type = SqlType> {
  sql: string;
  type: Type;
}

/** Notes something that the translation takes for granted. A result that rests on it is never said to differ. */
export type Assume = (what: string) => void;

export const TEXT: SqlType = { kind: 'text' };
export const BOOLEAN: SqlType = { kind: 'boolean' };
export const INTEGER: SqlType = { kind: 'integer', isBig: false };
export const BIGINT: SqlType = { kind: 'integer', isBig: true };
export const NULL: Value = { sql: 'NULL', type: { kind: 'null' } };
export const STATE_TYPES = 'State the column types under `types` in `source_data`';

const MAX_SCALE = 30;
/** For text that is cast to `numeric`. A value with more decimals stops the run. */
const TEXT_SCALE = 10;
const NUMBER_FORMS: ValueForm[] = ['whole', 'padded', 'decimal', 'empty'];
const PLAIN_NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)$/;
const PATTERNS = {
  date: String.raw`\d{4}-\d\d-\d\d`,
  timestamp: String.raw`\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d(\.\d{1,6})?)?)?`,
  boolean: '(?i)t|f|true|false|1|0',
};

/** Stops the run, with a message that may be sealed. */
export const failure = (problem: string): string => `error('Not recomputable: ${problem}.')`;

export const fixedScale = (scale: number): Numeric => ({ kind: 'numeric', scale, leastScale: scale });

export function decimalSql(sql: string, scale: number): string {
  if (scale > MAX_SCALE) refuse(`a number with more than ${MAX_SCALE} decimals`);
  return `CAST(${sql} AS DECIMAL(38, ${scale}))`;
}

/** DuckDB reads more spellings than PostgreSQL does, and some differently, so only the plain ones pass. */
export function checkedText(sql: string, pattern: string, what: string): string {
  const stop = failure(`a text is not plainly ${what}`);
  return `CASE WHEN NOT regexp_full_match(${sql}, ' *(${pattern}) *') THEN ${stop} ELSE ${sql} END`;
}

export function numberLiteral(text: string): Value {
  if (!PLAIN_NUMBER.test(text) || text.length > 38) refuse('a number that is not written plainly');
  if (/^[+-]?\d{1,18}$/.test(text))
    return { sql: `CAST(${text} AS BIGINT)`, type: { kind: 'integer', isBig: Math.abs(Number(text)) >= 2 ** 31 } };
  const scale = text.split('.')[1]?.length ?? 0;
  return { sql: decimalSql(`'${text}'`, scale), type: fixedScale(scale) };
}

export const isNumber = ({ kind }: SqlType): boolean => kind === 'integer' || kind === 'numeric';

export const looksLikeNumber = (type: SqlType): boolean => type.kind === 'unstated' && NUMBER_FORMS.includes(type.form);

export const mayBeInteger = (type: SqlType): boolean =>
  type.kind === 'integer' || (type.kind === 'numeric' && type.mayBeInteger === true);

/** Text that the SQL casts to `numeric`. */
export function parsedNumber({ sql }: Value, scale = TEXT_SCALE): Value<Numeric> {
  const pattern = String.raw`[+-]?(\d+\.?|\d*\.\d{1,${scale}}0*)`;
  const checked = checkedText(sql, pattern, `a number of at most ${scale} decimals`);
  return { sql: decimalSql(checked, scale), type: { kind: 'numeric', scale, leastScale: 0 } };
}

/** An operand of arithmetic. The pipeline ran, so PostgreSQL took it for a number. */
export function asNumeric({ sql, type }: Value): Value<Numeric> {
  if (type.kind === 'numeric') return { sql, type };
  if (type.kind === 'literal') return asNumeric(numberLiteral(type.text.trim()));
  if (type.kind === 'integer' || type.kind === 'null')
    return { sql: decimalSql(sql, 0), type: { ...fixedScale(0), mayBeInteger: true } };
  if (type.kind !== 'unstated') return refuse(`${type.kind} as a number`);
  if (!looksLikeNumber(type))
    throw new Obstacle('it calculates with a column whose export holds more than plain numbers such as -1234.50');
  const { scale } = type;
  return { sql: decimalSql(sql, scale), type: { kind: 'numeric', scale, leastScale: 0, mayBeInteger: scale === 0 } };
}

export function asText({ sql, type }: Value): Value {
  if (!['text', 'literal', 'unstated', 'null'].includes(type.kind)) refuse(`${type.kind} as text`);
  return { sql: type.kind === 'null' ? 'CAST(NULL AS VARCHAR)' : sql, type: TEXT };
}

/** A date, time or truth value, from one of those or from its plain spelling. */
export function asKind({ sql, type }: Value, kind: keyof typeof PATTERNS): Value {
  if (type.kind === kind) return { sql, type };
  const isTime = kind !== 'boolean' && (type.kind === 'date' || type.kind === 'timestamp');
  const isPlain =
    type.kind === 'null' ||
    (type.kind === 'unstated' && type.form === 'date' && kind !== 'boolean') ||
    (type.kind === 'literal' && kind === 'date' && /^\d{4}-\d\d-\d\d$/.test(type.text));
  const checked =
    isTime || isPlain ? sql : `trim(${checkedText(asText({ sql, type }).sql, PATTERNS[kind], `a ${kind}`)})`;
  return { sql: `CAST(${checked} AS ${kind.toUpperCase()})`, type: { kind } };
}

function unifiedNumbers(values: Value[]): Value[] {
  const typed = values.filter(({ type }) => type.kind !== 'null');
  if (typed.every(({ type }) => type.kind === 'integer')) {
    const isBig = typed.some(({ type }) => type.kind === 'integer' && type.isBig);
    return values.map(({ sql }) => ({ sql, type: { kind: 'integer', isBig } }));
  }
  const types = typed.map((value) => asNumeric(value).type);
  const type: Numeric = {
    kind: 'numeric',
    scale: Math.max(...types.map(({ scale }) => scale)),
    leastScale: Math.min(...types.map(({ leastScale }) => leastScale)),
    mayBeInteger: types.every(mayBeInteger),
  };
  return values.map((value) => ({ sql: decimalSql(asNumeric(value).sql, type.scale), type }));
}

function formOf(type: SqlType): ValueForm {
  if (type.kind !== 'literal') return type.kind === 'unstated' ? type.form : 'empty';
  if (/^\d{4}-\d\d-\d\d$/.test(type.text)) return 'date';
  if (!PLAIN_NUMBER.test(type.text)) return 'text';
  return /^(?:0|-?[1-9]\d*)$/.test(type.text) ? 'whole' : /^\d+$/.test(type.text) ? 'padded' : 'decimal';
}

/** Columns of unstated type, with literals. They stay text, in the form that they all have. */
function unifiedUnstated(values: Value[]): Value[] {
  const forms = new Set(values.map(({ type }) => formOf(type)).filter((form) => form !== 'empty'));
  const areNumbers = [...forms].every((form) => NUMBER_FORMS.includes(form));
  const widest = (['decimal', 'padded', 'whole'] as const).find((form) => forms.has(form)) ?? 'empty';
  // A date or a truth value has several spellings, so a text beside it may be one of those.
  const doubtful = forms.has('boolean')
    ? 'boolean'
    : forms.has('date') || forms.has('timestamp')
      ? 'timestamp'
      : 'text';
  const form = areNumbers ? widest : forms.size === 1 ? ([...forms][0] ?? 'text') : doubtful;
  const scales = values.map(({ type }) =>
    type.kind === 'literal' ? (type.text.split('.')[1]?.length ?? 0) : type.kind === 'unstated' ? type.scale : 0,
  );
  return values.map(({ sql }) => ({ sql, type: { kind: 'unstated', form, scale: Math.max(...scales) } }));
}

/** The values in the one type that PostgreSQL gives the branches of a CASE or the sides of a comparison. */
export function unified(values: Value[]): Value[] {
  const has = (kind: SqlType['kind']): boolean => values.some(({ type }) => type.kind === kind);
  if (values.some(({ type }) => isNumber(type))) return unifiedNumbers(values);
  for (const kind of ['timestamp', 'date', 'boolean'] as const)
    if (has(kind)) return values.map((value) => asKind(value, kind));
  if (has('unstated') && !has('text')) return unifiedUnstated(values);
  return has('text') || has('literal') ? values.map(asText) : values;
}

/** A value that is tested for equality, as in a join or a grouping. */
export function equatable(value: Value, assume: Assume): string {
  const { type } = value;
  // As text, 1.0 is not 1.00 and 010 is not 10. Nor is t true, or one spelling of a time another.
  if (type.kind === 'unstated' && ['padded', 'decimal', 'boolean', 'timestamp'].includes(type.form))
    assume(`a column of unstated type was compared as text. ${STATE_TYPES}`);
  return value.sql;
}

/** A value that is put in order. The order of text depends on the database's collation, which no evidence states. */
export function ordered(value: Value, assume: Assume): Value {
  const { type } = value;
  if (type.kind === 'unstated' && (type.form === 'date' || type.form === 'empty')) return value;
  if (type.kind === 'unstated' && (looksLikeNumber(type) || type.form === 'timestamp')) {
    assume(`a column of unstated type was put in the order of its values, not of its text. ${STATE_TYPES}`);
    return type.form === 'timestamp' ? asKind(value, 'timestamp') : asNumeric(value);
  }
  return ['text', 'literal', 'unstated'].includes(type.kind) ? refuse('the alphabetical order of text') : value;
}

import { asNumber, asObject } from '../../base/json.js';
import { refuse } from './obstacle.js';
import { only } from './tree.js';
import {
  asKind,
  asNumeric,
  asText,
  checkedText,
  decimalSql,
  fixedScale,
  isNumber,
  looksLikeNumber,
  parsedNumber,
  TEXT,
  type Value,
} from './values.js';

/** A type that the SQL or the evidence names. */
export type NamedType =
  | { kind: 'integer'; isBig: boolean }
  | { kind: 'numeric'; scale: number | undefined }
  | { kind: 'text'; length?: number }
  | { kind: 'boolean' | 'date' | 'timestamp' };

/** Undefined for every other type, such as floating point, padded text and times with a zone. */
export function namedType(written: string): NamedType | undefined {
  const [, name = '', first, second] =
    /^([a-z\d ]+?) *(?:\( *(\d+) *(?:, *(\d+) *)?\))?$/.exec(written.trim().toLowerCase()) ?? [];
  if (/^(?:smallint|int|integer|int2|int4)$/.test(name)) return { kind: 'integer', isBig: false };
  if (/^(?:bigint|int8)$/.test(name)) return { kind: 'integer', isBig: true };
  if (/^(?:numeric|decimal)$/.test(name)) return { kind: 'numeric', scale: first ? Number(second ?? 0) : undefined };
  if (/^(?:text|string|varchar|character varying)$/.test(name))
    return { kind: 'text', length: first ? Number(first) : undefined };
  if (/^bool(?:ean)?$/.test(name)) return { kind: 'boolean' };
  if (name === 'date') return { kind: 'date' };
  return /^timestamp(?: without time zone)?$/.test(name) && !first ? { kind: 'timestamp' } : undefined;
}

/** The type of a cast or of a column's definition. */
export function typeInTree(tree: unknown): NamedType {
  const body = only(
    tree,
    'data_type',
    'name',
    'precision',
    'scale',
    'length',
    'integer_spelling',
    'parenthesized_length',
  );
  const name = String(asObject(tree).name ?? body.data_type).replaceAll('_', '');
  const sizes = [body.length, body.precision, body.scale].flatMap((size) => asNumber(size) ?? []);
  return namedType(sizes.length > 0 ? `${name}(${sizes.join()})` : name) ?? refuse(`the type ${name.toLowerCase()}`);
}

/** Both engines round a half away from zero. */
export function rounded(value: Value, scale: number): Value {
  return { sql: decimalSql(`round(${asNumeric(value).sql}, ${scale})`, scale), type: fixedScale(scale) };
}

/** A value as PostgreSQL prints it. A `numeric` without a fixed scale prints each value with its own. */
export function printed(value: Value): Value {
  const { sql, type } = value;
  const isFixed = type.kind === 'numeric' && type.scale === type.leastScale;
  if (isFixed || type.kind === 'integer' || type.kind === 'date') return { sql: `CAST(${sql} AS VARCHAR)`, type: TEXT };
  if (type.kind === 'unstated' && ['decimal', 'boolean', 'timestamp'].includes(type.form))
    refuse('the text of a column whose type is not stated');
  return asText(value);
}

function numberFrom(value: Value): Value {
  const { type } = value;
  const isKnown = isNumber(type) || looksLikeNumber(type) || type.kind === 'null' || type.kind === 'literal';
  return isKnown ? asNumeric(value) : parsedNumber(asText(value));
}

export function cast(value: Value, to: NamedType): Value {
  if (to.kind === 'text') {
    const { sql } = printed(value);
    return { sql: to.length === undefined ? sql : `left(${sql}, ${to.length})`, type: TEXT };
  }
  if (to.kind === 'numeric') {
    const { sql, type } = asNumeric(numberFrom(value));
    return to.scale === undefined ? { sql, type: { ...type, mayBeInteger: false } } : rounded({ sql, type }, to.scale);
  }
  if (to.kind !== 'integer') return asKind(value, to.kind);
  if (value.type.kind === 'integer' || value.type.kind === 'boolean')
    return { sql: `CAST(${value.sql} AS BIGINT)`, type: to };
  const isText = value.type.kind === 'text';
  const whole = isText
    ? checkedText(value.sql, String.raw`[+-]?\d+`, 'a whole number')
    : rounded(numberFrom(value), 0).sql;
  return { sql: `CAST(${whole} AS BIGINT)`, type: to };
}

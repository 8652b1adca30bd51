import { quotient } from './division.js';
import { refuse } from './obstacle.js';
import { asKind, asNumeric, decimalSql, INTEGER, mayBeInteger, type SqlType, unified, type Value } from './values.js';

export const ARITHMETIC = { add: '+', sub: '-', mul: '*', div: '//', mod: '%' };

type Operation = keyof typeof ARITHMETIC;

const isDate = (type: SqlType): boolean => type.kind === 'date' || (type.kind === 'unstated' && type.form === 'date');

function withDate(operation: Operation, left: Value, right: Value): Value {
  // A column of unstated type could be a timestamp, whose differences are no numbers.
  if (left.type.kind === 'date' && right.type.kind === 'date' && operation === 'sub')
    return { sql: `(${left.sql} - ${right.sql})`, type: INTEGER };
  if (right.type.kind !== 'integer' || (operation !== 'add' && operation !== 'sub')) refuse('this arithmetic on dates');
  const sql = `(${asKind(left, 'date').sql} ${ARITHMETIC[operation]} CAST(${right.sql} AS INTEGER))`;
  return { sql, type: { kind: 'date' } };
}

/** `places` are the decimals to which a quotient of `numeric` values is rounded next, if it is. */
export function arithmetic(operation: Operation, left: Value, right: Value, places?: number): Value {
  if (isDate(left.type)) return withDate(operation, left, right);
  const sign = ARITHMETIC[operation];
  if (left.type.kind === 'integer' && right.type.kind === 'integer') {
    const isBig = left.type.isBig || right.type.isBig;
    return { sql: `(${left.sql} ${sign} ${right.sql})`, type: { kind: 'integer', isBig } };
  }
  if (operation === 'div') return quotient(left, right, places);
  const [a, b] = [asNumeric(left), asNumeric(right)];
  const combined = (x: number, y: number): number => (operation === 'mul' ? x + y : Math.max(x, y));
  const scale = combined(a.type.scale, b.type.scale);
  const leastScale = combined(a.type.leastScale, b.type.leastScale);
  if (operation === 'mod' && scale > 0) refuse('the remainder of a fraction');
  // At its full width, a decimal overflows with an error and never loses decimals.
  const sides =
    operation === 'mul'
      ? [a, b].map(({ sql, type }) => decimalSql(sql, type.scale))
      : unified([a, b]).map(({ sql }) => sql);
  const type: SqlType = {
    kind: 'numeric',
    scale,
    leastScale,
    mayBeInteger: mayBeInteger(a.type) && mayBeInteger(b.type),
  };
  return { sql: decimalSql(sides.join(` ${sign} `), scale), type };
}

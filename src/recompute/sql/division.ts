import { Obstacle } from './obstacle.js';
import { asNumeric, decimalSql, failure, fixedScale, mayBeInteger, STATE_TYPES, type Value } from './values.js';

/** The decimals that are kept of a quotient. PostgreSQL keeps as many of one between 0.0001 and 1. */
const QUOTIENT_SCALE = 20;

/** SQL has no local names, so this evaluates `value` once and calls it `name` in `body`. */
const letting = (name: string, value: string, body: string): string =>
  `list_transform([${value}], lambda ${name}: ${body})[1]`;

const POWERS = Array.from({ length: 38 }, (_, power) => `1${'0'.repeat(power)}::HUGEINT`);
const TOO_LONG = failure('a quotient has more digits than DuckDB can hold');
const UNSURE = failure('the decimals that PostgreSQL kept of a quotient cannot be told');

const LONG_DIVISION = `list_reduce(
    list_transform(range(k + 1), lambda step: {q: n // d, r: n % d}),
    lambda so_far, step: {q: so_far.q * 10 + so_far.r * 10 // d, r: so_far.r * 10 % d})`;

// `kept` is the least scale that PostgreSQL can have chosen. It chose that one, unless an operand may have had more.
const RESULT = `CASE
    WHEN cut.r <> 0 AND kept < most AND (places IS NULL OR kept <= places
      OR pg_rescaled(cut.q, kept, places) <> pg_rescaled(cut.q + cut.up, kept, places)) THEN ${UNSURE}
    WHEN places IS NOT NULL THEN pg_rescaled(cut.q + cut.up, kept, places)
    WHEN kept > ${QUOTIENT_SCALE} AND (cut.q + cut.up) % pg_power(kept - ${QUOTIENT_SCALE}) <> 0 THEN ${TOO_LONG}
    ELSE pg_rescaled(cut.q + cut.up, kept, ${QUOTIENT_SCALE}) END`;

const KEPT = `greatest(least_scale, 16 - 4 * (pg_weight(x.a, a_scale) - pg_weight(x.b, b_scale)
    - CAST(pg_first_group(x.a, a_scale) <= pg_first_group(x.b, b_scale) AS INTEGER)))`;
const CUT = `pg_divided(x.a, x.b * pg_power(greatest(a_scale - b_scale - kept, 0)), greatest(kept + b_scale - a_scale, 0))`;
const OPERANDS = '{a: abs(pg_digits(a)), b: abs(pg_digits(b)), sign: sign(a) * sign(b)}';
const QUOTIENT = `CASE WHEN x.sign IS NULL THEN NULL WHEN x.b = 0 THEN ${failure('a number is divided by zero')}
    ELSE x.sign * ${letting('kept', KEPT, letting('cut', CUT, RESULT))} END`;

/**
 * DuckDB divides decimals in floating point. These macros divide as PostgreSQL does, in whole numbers: it estimates the
 * quotient's size in groups of four digits, keeps at least 16 significant digits, and rounds the last.
 */
export const DIVISION_MACROS = [
  `pg_power(n) AS coalesce([${POWERS.join(', ')}][n + 1], ${TOO_LONG})`,
  `pg_digits(n) AS CAST(replace(CAST(n AS VARCHAR), '.', '') AS HUGEINT)`,
  'pg_weight(n, s) AS CAST(floor((length(CAST(n AS VARCHAR)) - s - 1) / 4) AS INTEGER)',
  `pg_first_group(n, s) AS CAST(left(CAST(n AS VARCHAR) || '000',
    length(CAST(n AS VARCHAR)) - s - 4 * pg_weight(n, s)) AS INTEGER)`,
  `pg_rescaled(n, s, wanted) AS CASE WHEN wanted >= s THEN n * pg_power(wanted - s)
    ELSE (n + pg_power(s - wanted) // 2) // pg_power(s - wanted) END`,
  `pg_divided(n, d, k) AS ${letting(
    'parts',
    `CASE WHEN length(CAST(n AS VARCHAR)) + k <= 37
    THEN {q: n * pg_power(k) // d, r: n * pg_power(k) % d} ELSE ${LONG_DIVISION} END`,
    '{q: parts.q, r: parts.r, up: CAST(parts.r >= d - parts.r AS INTEGER)}',
  )}`,
  `pg_quotient(a, a_scale, b, b_scale, least_scale, most, places) AS ${letting('x', OPERANDS, QUOTIENT)}`,
].map((macro) => `CREATE MACRO ${macro}`);

/** A division of `numeric` values. With `places`, it is rounded to so many decimals afterwards. */
export function quotient(dividend: Value, divisor: Value, places?: number): Value {
  const [a, b] = [asNumeric(dividend), asNumeric(divisor)];
  if (mayBeInteger(a.type) && mayBeInteger(b.type))
    throw new Obstacle(`it divides whole numbers, and no evidence says whether they are integers. ${STATE_TYPES}`);
  const leastScale = Math.max(a.type.leastScale, b.type.leastScale);
  const operands = [a, b].map(({ sql, type }) => `${decimalSql(sql, type.scale)}, ${type.scale}`);
  const scales = [leastScale, Math.max(a.type.scale, b.type.scale), places ?? 'CAST(NULL AS INTEGER)'];
  const digits = decimalSql(`pg_quotient(${[...operands, ...scales].join(', ')})`, 0);
  const scale = places ?? QUOTIENT_SCALE;
  const unit = decimalSql(`'${scale === 0 ? '1' : `0.${'1'.padStart(scale, '0')}`}'`, scale);
  const type =
    places === undefined ? { ...fixedScale(scale), leastScale: Math.min(leastScale, scale) } : fixedScale(scale);
  return { sql: `(${digits} * ${unit})`, type };
}

import { asNumeric, isNumber, NULL, unified } from '../sql/values.js';
import { reciprocalOf } from './pieces.js';
import { type Query, qualified, readsIn, selectOf, type Table } from './tables.js';
import type { Term } from './terms.js';

export type Side = 'left' | 'right';

const NAME = '"side of the ratio"';
const NONE: Term = { op: 'constant', number: null, ...asNumeric(NULL) };

/** A term without its rounding, its constant factor and its guards against dividing by zero. */
function core(term: Term): Term {
  if (term.op === 'same' || term.op === 'round' || term.op === 'guard') return core(term.inner);
  if (term.op === 'mul' && term.right.op === 'constant') return core(term.left);
  if (term.op === 'mul' && term.left.op === 'constant') return core(term.right);
  const [only, second] = term.op === 'case' ? term.choices.filter(({ result }) => result.op !== 'constant') : [];
  return only && !second ? core(only.result) : term;
}

function sideIn(query: Query, position: number, side: Side): { query: Query; term: Term } | undefined {
  const term = core(query.item(position));
  if (term.op === 'div') {
    const part = term[side];
    return reciprocalOf(term.right) ? undefined : { query, term: part.op === 'guard' ? part.inner : part };
  }
  const read = isNumber(term.type) && !query.groups && readsIn(query, term.sql).find(({ sql }) => sql === term.sql);
  const table = read && withSide(read.input.table, read.position, side);
  if (!read || !table) return undefined;
  const from = query.from.map((input) => (input === read.input ? { ...input, table } : input));
  const type = table.columns.at(-1)?.type ?? NONE.type;
  return { query: { ...query, from }, term: { op: 'other', sql: qualified(read.input, NAME), type } };
}

/** The table with one more column: the numerator or denominator of a ratio. It is NULL in a row that holds none. */
export function withSide(table: Table, position: number, side: Side): Table | undefined {
  const found = table.queries.map((query) => sideIn(query, position, side));
  if (table.operator !== 'UNION ALL' || !found.some(Boolean)) return undefined;
  const terms = found.map((one) => one?.term ?? NONE);
  const values = unified(terms.map(asNumeric));
  const queries = table.queries.map((before, at): Query => {
    const query = found[at]?.query ?? before;
    return { ...query, item: (asked) => (asked < table.columns.length ? query.item(asked) : (terms[at] ?? NONE)) };
  });
  const selects = queries.map((query, at) => {
    const list = table.columns.flatMap((column, own) => (column ? `${query.item(own).sql} AS ${column.sql}` : []));
    return `(${selectOf(query, [...list, `${values[at]?.sql} AS ${NAME}`])})`;
  });
  const columns = [...table.columns, { sql: NAME, type: values[0]?.type ?? NONE.type }];
  return { ...table, sql: `(${selects.join(' UNION ALL ')})`, columns, queries };
}

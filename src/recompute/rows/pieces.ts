import Big from 'big.js';
import { arithmetic } from '../sql/arithmetic.js';
import { asNumeric, isNumber, NULL, numberLiteral, unified, type Value } from '../sql/values.js';
import type { Dependence } from './dependence.js';
import { allOf, type Query, type Read, readsIn } from './tables.js';
import { type Condition, isNothing, type Term } from './terms.js';

type Base =
  /** A total of an earlier query, which is split among the source rows there. */
  | { kind: 'total'; read: Read }
  /** `own` belongs to the one source row that the row comes from, and `rest` to none. */
  | { kind: 'own' | 'rest' | 'rounding'; value: Value }
  /** Something that is not known to add up. `reads` are the totals in it. */
  | { kind: 'unknown'; reads: Read[] };

/** One addend of an expression: its base times its factors, where its conditions hold. */
export type Piece = Base & {
  factors: Value[];
  conditions: Condition[];
  /** Whether it stands inside an aggregate. */
  isSummed: boolean;
};

const piece = (base: Base): Piece[] => [{ ...base, factors: [], conditions: [], isSummed: false }];

const times = (pieces: Piece[], factor: Value): Piece[] =>
  pieces.map((one) => ({ ...one, factors: [...one.factors, factor] }));

const provided = (pieces: Piece[], conditions: Condition[]): Piece[] =>
  pieces.map((one) => ({ ...one, conditions: [...conditions, ...one.conditions] }));

const summed = (pieces: Piece[], conditions: Condition[]): Piece[] =>
  provided(pieces, conditions).map((one) => ({ ...one, isSummed: true }));

const roundingOf = (rounded: Value, exact: Value): Piece[] =>
  piece({ kind: 'rounding', value: arithmetic('sub', asNumeric(rounded), asNumeric(exact)) });

/** `0.001` of `1000`. Undefined unless the divisor is a constant whose reciprocal has few decimals. */
export function reciprocalOf(divisor: Term): Value | undefined {
  if (divisor.op !== 'constant' || isNothing(divisor)) return undefined;
  const reciprocal = new Big(1).div(divisor.number ?? 1).round(9);
  return reciprocal.times(divisor.number ?? 1).eq(1) ? asNumeric(numberLiteral(reciprocal.toFixed())) : undefined;
}

/** Splits the expressions of one query into addends. Only the forms listed here count as adding up. */
export class Splitter {
  private readonly query: Query;
  private readonly dependence: Dependence;
  private readonly isFlat: boolean;

  constructor(query: Query, dependence: Dependence) {
    this.query = query;
    this.dependence = dependence;
    this.isFlat = dependence.isFlat(query);
  }

  item(position: number): Piece[] {
    const term = this.query.item(position);
    return this.isFlat && !this.query.groups ? this.own(term) : this.split(term, this.query.groups !== undefined);
  }

  private varies({ sql }: Term): boolean {
    return this.dependence.varies(this.query, sql);
  }

  /** Whether a term reads rows that stand for source rows, as a total or otherwise. */
  private isBound(term: Term): boolean {
    return this.varies(term) || this.boundReads(term).length > 0;
  }

  private boundReads({ sql }: Term): Read[] {
    return readsIn(this.query, sql).filter(({ input }) => this.dependence.reads(input.table));
  }

  /** Any calculation on one source row is that row's own. */
  private own(term: Term): Piece[] {
    if (isNothing(term)) return [];
    const choices = term.op === 'case' ? term.choices : [];
    const counting = choices.filter(({ result }) => !isNothing(result));
    if (counting.length === choices.length && choices.length !== 1)
      return piece({ kind: 'own', value: asNumeric(term) });
    return counting.flatMap(({ conditions, result }) => provided(this.own(result), conditions));
  }

  /** `isKey` says that a column here is one that the query groups by. */
  private split(term: Term, isKey: boolean): Piece[] {
    if (isNothing(term)) return [];
    if (!this.isBound(term)) return piece({ kind: 'rest', value: asNumeric(term) });
    const reads = this.boundReads(term);
    const column = !isKey && isNumber(term.type) && reads.find(({ sql }) => sql === term.sql);
    if (column) return piece({ kind: 'total', read: column });
    const totals = reads.filter(({ input, position }) => this.dependence.columnVaries(input.table, position));
    return this.understood(term, isKey) ?? piece({ kind: 'unknown', reads: totals });
  }

  private understood(term: Term, isKey: boolean): Piece[] | undefined {
    const split = (inner: Term): Piece[] => this.split(inner, isKey);
    switch (term.op) {
      case 'same':
        return split(term.inner);
      case 'add':
        return term.terms.flatMap(({ term: addend, isNegative }) =>
          isNegative ? times(split(addend), numberLiteral('-1')) : split(addend),
        );
      case 'mul': {
        const isLeft = this.varies(term.left) || !this.isBound(term.right);
        const [total, factor] = isLeft ? [term.left, term.right] : [term.right, term.left];
        return this.varies(factor) ? undefined : times(split(total), factor);
      }
      case 'div':
      case 'round': {
        const inner = term.op === 'round' ? term.inner : term;
        if (inner.op !== 'div') return isNumber(inner.type) ? [...split(inner), ...roundingOf(term, inner)] : undefined;
        const reciprocal = reciprocalOf(inner.right);
        if (!reciprocal) return undefined;
        const exact = arithmetic('mul', asNumeric(inner.left), reciprocal);
        return [...times(split(inner.left), reciprocal), ...roundingOf(term, exact)];
      }
      case 'case':
        return term.choices.flatMap(({ conditions, result }) => provided(split(result), conditions));
      case 'sum':
        return summed(this.isFlat ? this.own(term.inner) : this.split(term.inner, false), term.conditions);
      case 'count':
        return this.isFlat ? summed(piece({ kind: 'own', value: numberLiteral('1') }), term.conditions) : undefined;
      default:
        return undefined;
    }
  }
}

/** The sum of the pieces to which `baseOf` gives a value. It is NULL in a row where none of them counts. */
export function sumOf(pieces: Piece[], baseOf: (piece: Piece) => Value | undefined): Value {
  const values = pieces.flatMap((one) => {
    const base = baseOf(one);
    if (!base) return [];
    const { sql, type } = one.factors.reduce((a, b) => arithmetic('mul', a, asNumeric(b)), asNumeric(base));
    return { sql: one.conditions.length > 0 ? `CASE WHEN ${allOf(one.conditions)} THEN ${sql} END` : sql, type };
  });
  const [first, ...others] = values.length > 1 ? unified(values) : values;
  if (!first) return asNumeric(NULL);
  if (others.length === 0) return first;
  const all = [first, ...others].map(({ sql }) => sql);
  const total = all.map((sql) => `coalesce(${sql}, 0)`).join(' + ');
  return { sql: `CASE WHEN coalesce(${all.join(', ')}) IS NOT NULL THEN ${total} END`, type: first.type };
}

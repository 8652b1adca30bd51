import { distinct } from '../../base/collections.js';
import type { Piece } from './pieces.js';
import { allOf, fromClause, type Input, type Query, qualified } from './tables.js';

/** A filter or join that can drop a source row. */
export interface Gate {
  step: string;
  /** What the row does not meet. */
  reason(): string;
}

/** What a source row does not meet if it reaches only other rows of a mart. Sealed bridges hold these words. */
export const OWN_MART_ROW = "this figure's row of the mart";

const MOST_CHARACTERS = 400;
const NO_AMOUNT = 'an amount that is not NULL';

function conditionsText(pieces: Piece[]): string {
  const each = distinct(pieces.map(({ conditions }) => conditions.map(({ text }) => text()).join(' AND ')));
  const text = each.join(' OR ');
  return text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}… (${each.length} conditions in all)` : text;
}

/**
 * The places at which source rows can be dropped, numbered so that a later one has a higher number. A row that does
 * not reach the figure was dropped by the last gate at which it arrived.
 */
export class Gates {
  readonly all: Gate[] = [];
  /** Queries for a source row and the number of a gate at which it arrives, in the order of the gates. */
  readonly arrivals: string[] = [];

  add(step: string, reason: Gate['reason']): number {
    return this.all.push({ step, reason }) - 1;
  }

  /** The gates of a query, for the source rows that `rows` brings in the place of `carrier`. */
  ofQuery(query: Query, carrier: Input, rows: string, pieces: Piece[] | undefined): void {
    const { step, from, where } = query;
    const row = qualified(carrier, 'source_row');
    const clause = (inputs: Input[]) => fromClause(inputs, (input) => (input === carrier ? rows : input.table.sql));
    const own = from.indexOf(carrier);
    for (const [at, input] of from.entries()) {
      const keeps = ['', 'FULL JOIN', at === own ? 'RIGHT JOIN' : 'LEFT JOIN'];
      if (at < own || keeps.includes(input.join)) continue;
      const gate = this.add(step, input.text);
      this.arrivals.push(
        at === own ? `SELECT source_row, ${gate} FROM ${rows}` : `SELECT ${row}, ${gate} ${clause(from.slice(0, at))}`,
      );
    }
    const tests = where.map(({ sql, text }) => ({ sql, reason: text }));
    if (pieces?.length && pieces.every(({ conditions }) => conditions.length > 0)) {
      const any = pieces.map(({ conditions }) => `(${allOf(conditions)})`).join(' OR ');
      tests.push({ sql: `(${any})`, reason: () => conditionsText(pieces) });
    }
    if (pieces) tests.push({ sql: 'FALSE', reason: () => NO_AMOUNT });
    for (const [at, { reason }] of tests.entries()) {
      // CASE keeps the order in which one condition may guard the next. The plain ones let DuckDB skip rows early.
      const cases = tests.slice(0, at + 1).map(({ sql }, one) => `WHEN ${sql} IS NOT TRUE THEN ${one === at}`);
      const stopsHere = `${allOf(where.slice(0, at))} AND CASE ${cases.join(' ')} END`;
      this.arrivals.push(`SELECT ${row}, ${this.add(step, reason)} ${clause(from)} WHERE ${stopsHere}`);
    }
  }
}

import { subtract } from '../../base/decimal.js';
import { counted, grouped, keysText, present } from '../../base/wording.js';
import type { DiffChange, MovedRow } from '../../format/generated/types.js';
import { movementText } from '../amounts.js';
import { columnLines } from './layout.js';

const MOST_ROWS = 20;

function oldSqlText({ before, after, with_old_sql: between }: NonNullable<DiffChange['rows_summary']>): string | null {
  if (between === undefined) return null;
  if (between === null) return 'The SQL changed too, and the old SQL gives no sum on the new data.';
  const [data, sql] = [subtract(between, before), subtract(after, between)].map(movementText);
  return `The old SQL gives ${grouped(between)} on the new data: the data moved it by ${data}, and the SQL by ${sql}.`;
}

function rowLines(rows: MovedRow[]): string[] {
  const hasOld = rows.some((row) => row.with_old_sql !== undefined);
  const amount = (value: string | null | undefined): string => (value ? grouped(value) : '-');
  const lines = rows.map(({ table, key, before, after, difference, with_old_sql: between }) => [
    before === null ? 'added' : after === null ? 'removed' : 'changed',
    table,
    keysText(key),
    ...[before, ...(hasOld ? [between] : []), after].map(amount),
    movementText(difference),
  ]);
  const headers = ['Row', 'Table', 'Key', 'Before', ...(hasOld ? ['With the old SQL'] : []), 'After', 'Difference'];
  return rows.length > 0 ? columnLines([headers, ...lines]) : [];
}

/** The source rows that moved a figure. */
export function movedLines({ rows = [], rows_summary: summary, no_rows: reason }: DiffChange): string[] {
  if (!summary) return present(reason && `No source rows are given. ${reason}`);
  const { before, after, rest } = summary;
  const movement = subtract(after, before);
  return [
    `Recomputed: ${grouped(before)} → ${grouped(after)}. ${counted(rows.length, 'source row')} moved it by ${movementText(subtract(movement, rest))}.`,
    ...present(rest !== '0' && `Other tables and rounding moved it by ${movementText(rest)}.`, oldSqlText(summary)),
    ...rowLines(rows.slice(0, MOST_ROWS)),
    ...present(rows.length > MOST_ROWS && `and ${counted(rows.length - MOST_ROWS, 'smaller one')}; --json lists all.`),
  ];
}

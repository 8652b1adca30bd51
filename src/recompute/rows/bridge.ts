import { subtract } from '../../base/decimal.js';
import { compareText } from '../../base/json.js';
import { EngineFailure } from '../../base/recompute-ports.js';
import type { Bridge, ColumnProfile, PlannedMart } from '../../format/generated/types.js';
import type { Database } from '../database.js';
import { LEAST_TO_TOTAL, totalledSql } from '../export-profile.js';
import type { LoadedExport } from '../load-export.js';
import { bridgeKey, linesOf, type MartPart, type MartRows } from '../mart-rows.js';
import { type MartCell, RowTracer } from './figure.js';
import { readsIn, type Table } from './tables.js';
import type { Term } from './terms.js';

/** Each bridge reads the source rows again, so packaging makes only so many. */
const MOST_BRIDGES = 200;
const MOST_ROWS_READ = 5_000_000;

/** The parts of a term that carry an amount, without its conditions. */
function leavesOf(term: Term): Term[] {
  if (term.op === 'other') return [term];
  if (term.op === 'add') return term.terms.flatMap((one) => leavesOf(one.term));
  if (term.op === 'case') return term.choices.flatMap(({ result }) => leavesOf(result));
  if ('left' in term) return [...leavesOf(term.left), ...leavesOf(term.right)];
  return 'inner' in term ? leavesOf(term.inner) : [];
}

/** The first column of an export that the value is calculated from and that has a sealed total. */
function amountColumn(cell: MartCell, { table: loaded, profile }: LoadedExport): ColumnProfile | undefined {
  const seen = new Set<string>();
  function search(table: Table, position: number): ColumnProfile | undefined {
    if (table.loaded === loaded) return profile.columns.find((one) => one.position === position && one.total !== null);
    const name = `${table.sql} ${position}`;
    if (seen.has(name)) return undefined;
    seen.add(name);
    for (const query of table.queries)
      for (const read of leavesOf(query.item(position)).flatMap(({ sql }) => readsIn(query, sql))) {
        const found = search(read.input.table, read.position);
        if (found) return found;
      }
    return undefined;
  }
  return search(cell.table, cell.position);
}

/** The totals that may be sealed: none that shows the amounts of a few rows, by itself or as a remainder. */
function sealedTotals(
  leftOut: Bridge['left_out'],
  sourceTotal: string | null | undefined,
  counted: { rows: number; total: string },
): Pick<Bridge, 'left_out' | 'calculation'> {
  const countsOnly = { left_out: leftOut.map((one) => ({ ...one, total: null })), calculation: null };
  if (!sourceTotal) return countsOnly;
  const shown = leftOut.map((one) => (one.rows < LEAST_TO_TOTAL ? { ...one, total: null } : one));
  const untotalled = shown.reduce((sum, { rows, total }) => sum + (total === null ? rows : 0), 0);
  const remaining = shown.reduce((left, { total }) => subtract(left, total ?? '0'), sourceTotal);
  const calculation = subtract(counted.total, remaining);
  if (counted.rows + untotalled < LEAST_TO_TOTAL && calculation !== '0') return countsOnly;
  return { left_out: shown, calculation: untotalled > 0 && untotalled < LEAST_TO_TOTAL ? null : calculation };
}

/** From the largest export whose rows add up to the value. It holds counts and totals, and nothing of a single row. */
async function bridgeOf(cell: MartCell, tracer: RowTracer): Promise<Bridge | undefined> {
  const { tables, otherTables } = await tracer.figure(cell);
  const source = tables.find(({ traced }) => traced.rowCount > 0);
  if (!source?.traced.sums) return undefined;
  const { table, loaded, rowCount, sums } = source.traced;
  const column = amountColumn(cell, loaded);
  const leftOut = await source.leftOutCounts(column && totalledSql(column));
  return {
    table,
    column: column?.name ?? null,
    rows: loaded.profile.rows,
    total: column?.total ?? null,
    ...sealedTotals(leftOut, column?.total, { rows: rowCount, total: sums.total }),
    counted_rows: rowCount,
    rest: sums.rest,
    adjustments: '0',
    reaching: [
      ...tables.map(({ traced }) => ({ table: traced.table, rows: traced.rowCount })),
      ...otherTables.map((other) => ({ table: other.table, rows: null })),
    ],
  };
}

/** The values of a part. Later dates come first, since a mart may also hold periods that are not filed. */
function valuesIn(part: MartPart, mart: PlannedMart) {
  const lines = linesOf(part);
  const rows = part.rows.map((row, at) => ({ row, line: lines[at] ?? 0, text: row.join() }));
  return rows
    .sort((a, b) => compareText(b.text, a.text))
    .slice(0, MOST_BRIDGES)
    .flatMap(({ row, line }) => {
      const held = new Map(part.columns.map((name, at) => [name, row[at] ?? null]));
      return mart.columns.flatMap((column) => {
        const value = held.get(column);
        return value ? { column, line, held, value } : [];
      });
    });
}

/** Gives the recomputed values their bridges, as far as the limits allow. A value that is no sum gets null. */
export async function addBridges(database: Database, planned: PlannedMart[], marts: MartRows[]): Promise<void> {
  const sourceRows = [...database.steps.values()].reduce((sum, { loaded }) => sum + (loaded?.profile.rows ?? 0), 0);
  const most = Math.min(MOST_BRIDGES, Math.floor(MOST_ROWS_READ / sourceRows));
  const values = planned.flatMap((mart) => {
    const parts = marts.find(({ table }) => table === mart.table)?.parts ?? [];
    return most > 0 ? parts.flatMap((part) => valuesIn(part, mart).map((value) => ({ mart, part, ...value }))) : [];
  });
  for (const { parts } of marts) for (const part of parts) part.bridges = {};
  const tracer = await RowTracer.on(database);
  try {
    for (const { mart, part, column, line, held, value } of values.slice(0, most)) {
      const cell = tracer.cellOf(mart, column, held, value);
      const bridge = cell && (await bridgeOf(cell, tracer));
      if (part.bridges) part.bridges[bridgeKey(line, column)] = bridge ?? null;
    }
  } catch (error) {
    // The values are recomputed already, and stand without their bridges.
    if (!(error instanceof EngineFailure)) throw error;
  }
}

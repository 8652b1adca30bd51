import { subtract } from '../../base/decimal.js';
import { compareText } from '../../base/json.js';
import { EngineFailure } from '../../base/recompute-ports.js';
import { ISO_DATE } from '../../base/time.js';
import type { Bridge, PlannedMart, RecomputationPlan } from '../../format/generated/types.js';
import type { Database } from '../database.js';
import { bridgeKey, linesOf, type MartPart, type MartRows } from '../mart-rows.js';
import { neededSteps } from '../needed-steps.js';
import { type MartCell, RowTracer, sourceRowsIn } from './figure.js';
import { type Bridged, NOTHING_SEALABLE, type Sealable, sealableTotals } from './sealable-totals.js';

/** Each bridge reads the source rows again, so packaging makes only so many. */
const MOST_BRIDGES = 200;
const MOST_ROWS_READ = 5_000_000;

/** A bridge starts from the largest export whose rows add up to the value. */
async function followed(cell: MartCell, tracer: RowTracer): Promise<Bridged> {
  const figure = await tracer.figure(cell);
  const source = figure.tables.find(({ traced }) => traced.rowCount > 0);
  return source?.traced.sums ? { figure, source, leftOut: await source.leftOutTotals() } : { figure, leftOut: [] };
}

/** Its `calculation` is what the other amounts leave over, so it tells nothing that they do not. */
function bridgeOf({ figure, source, leftOut }: Bridged, sealable: Sealable): Bridge | null {
  if (!source?.traced.sums) return null;
  const { table, loaded, column, rowCount, sums } = source.traced;
  const total = column && sealable.total(column) ? column.total : null;
  const steps = leftOut.map((one) => {
    const { step, reason, rows } = one;
    return { step, reason, rows, total: total !== null && sealable.leftOut(one) ? one.total : null };
  });
  const remaining = total && steps.reduce((left, step) => subtract(left, step.total ?? '0'), total);
  const rest = sealable.rest(figure) ? sums.rest : null;
  return {
    table,
    column: column?.name ?? null,
    rows: loaded.profile.rows,
    total,
    left_out: steps,
    calculation: remaining && rest && subtract(sums.total, remaining),
    counted_rows: rowCount,
    rest,
    adjustments: '0',
    reaching: [
      ...figure.tables.map(({ traced }) => ({ table: traced.table, rows: traced.rowCount })),
      ...figure.otherTables.map((other) => ({ table: other.table, rows: null })),
    ],
  };
}

/** A mart with more rows for each date than there can be bridges gets none, since any choice would be arbitrary. */
function fitsLimit({ rows }: MartPart): boolean {
  const dates = new Set(rows.map((row) => row.find((text) => text !== null && ISO_DATE.test(text))));
  return rows.length <= MOST_BRIDGES * dates.size;
}

/** The values of a part, up to one past the limit. Later dates come first, since a mart may hold unfiled periods. */
function valuesIn(part: MartPart, mart: PlannedMart) {
  const lines = linesOf(part);
  const positions = mart.columns.map((column) => part.columns.indexOf(column));
  const rows = part.rows.map((row, at) => ({ row, line: lines[at] ?? 0, text: row.join() }));
  return rows
    .filter(({ row }) => positions.some((position) => row[position]))
    .sort((a, b) => compareText(b.text, a.text))
    .slice(0, MOST_BRIDGES + 1)
    .flatMap(({ row, line }) => {
      const held = new Map(part.columns.map((name, at) => [name, row[at] ?? null]));
      return mart.columns.flatMap((column) => {
        const value = held.get(column);
        return value ? { mart, part, column, line, held, value } : [];
      });
    });
}

/**
 * Gives the recomputed values their bridges, as far as the limits allow. A value that is no sum gets null.
 * It returns which totals of the exports may be sealed beside them.
 */
export async function addBridges(database: Database, plan: RecomputationPlan, marts: MartRows[]): Promise<Sealable> {
  const most = Math.min(MOST_BRIDGES, Math.floor(MOST_ROWS_READ / sourceRowsIn(database)));
  for (const { parts } of marts) for (const part of parts) part.bridges = {};
  if (most === 0) return NOTHING_SEALABLE;
  const rowsOf = (mart: PlannedMart) => marts.find(({ table }) => table === mart.table);
  const values = plan.marts.flatMap((mart) => rowsOf(mart)?.parts.flatMap((part) => valuesIn(part, mart)) ?? []);
  const fitting = new Set(marts.flatMap(({ parts }) => parts.filter(fitsLimit)));
  const tracer = await RowTracer.on(database);
  const done = new Map<(typeof values)[number], Bridged>();
  const isFollowed = (mart: PlannedMart): boolean => {
    const rows = rowsOf(mart);
    const isWhole = rows !== undefined && rows.obstacles.length + rows.missing.length === 0;
    return isWhole && values.every((value) => value.mart !== mart || done.has(value));
  };

  let sealable = NOTHING_SEALABLE;
  try {
    for (const one of values.filter(({ part }) => fitting.has(part)).slice(0, most)) {
      const cell = tracer.cellOf(one.mart, one.column, one.held, one.value);
      if (cell) done.set(one, await followed(cell, tracer));
    }
    const unfollowed = plan.marts.filter((mart) => !isFollowed(mart));
    const tablesBehind = new Set(neededSteps(plan.steps, unfollowed).map(([, { table }]) => table));
    sealable = await sealableTotals(database, [...done.values()], tablesBehind);
  } catch (error) {
    // The values are recomputed already, and stand without their bridges.
    if (!(error instanceof EngineFailure)) throw error;
  }
  for (const [{ part, line, column }, bridged] of done)
    if (part.bridges) part.bridges[bridgeKey(line, column)] = bridgeOf(bridged, sealable);
  return sealable;
}

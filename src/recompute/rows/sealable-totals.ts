import { groupsOf } from '../../base/collections.js';
import type { ColumnProfile } from '../../format/generated/types.js';
import type { Database } from '../database.js';
import type { LoadedExport } from '../load-export.js';
import { columnSum, type RowSum, safeSums } from './export-sums.js';
import type { Figure } from './figure.js';
import type { LeftOutTotal, SourceRows } from './source-rows.js';

/** A value of a mart, and what its bridge would say of the export that it starts from. */
export interface Bridged {
  figure: Figure;
  source?: SourceRows;
  leftOut: LeftOutTotal[];
}

/** Which amounts of the source data may be sealed. */
export interface Sealable {
  total(column: ColumnProfile): boolean;
  leftOut(step: LeftOutTotal): boolean;
  /** How a value divides between its exports. */
  rest(figure: Figure): boolean;
}

const hasOtherTables = ({ traced: { sums } }: SourceRows): boolean => sums !== null && sums.rest !== sums.rounding;

const adding = ({ tables }: Figure): SourceRows[] => tables.filter(({ traced }) => traced.rowCount > 0);

const isDivided = (figure: Figure): boolean => adding(figure).some(hasOtherTables);

export const NOTHING_SEALABLE: Sealable = {
  total: () => false,
  leftOut: () => false,
  rest: (figure) => !isDivided(figure),
};

/** A value that is no sum, such as a total with a floor, may still equal the sum of its rows. */
function sumsIn({ traced }: SourceRows): RowSum[] {
  const { loaded, shares, sums, column } = traced;
  if (sums) return [`SELECT source_row, part AS amount FROM ${shares}`];
  return column ? [columnSum(loaded, column, shares)] : [];
}

/** The totals of one export that are safe, or undefined if its part in the marts' values is not. */
async function safeTotals(loaded: LoadedExport, parts: SourceRows[], values: Bridged[], { session }: Database) {
  const columns = loaded.profile.columns.filter(({ total }) => total !== null);
  const candidates = new Map<ColumnProfile | LeftOutTotal, RowSum>(columns.map((one) => [one, columnSum(loaded, one)]));
  for (const { source, leftOut } of values) {
    const column = source?.traced.loaded === loaded && source.traced.column;
    if (column) for (const step of leftOut) candidates.set(step, columnSum(loaded, column, step.from));
  }
  const safe = await safeSums(loaded, { given: parts.flatMap(sumsIn), wanted: [...candidates.values()] }, session);
  return safe && [...candidates].flatMap(([amount, sum]) => (safe.has(sum) ? amount : []));
}

/**
 * A bundle cannot be erased, and whoever reads it can add and subtract its totals and the marts' values. A total is
 * sealed only if no such combination comes down to fewer than three rows. `unfollowed` names the exports that may
 * feed a value whose rows were not followed. Nothing of those is shown to be safe.
 */
export async function sealableTotals(
  database: Database,
  values: Bridged[],
  unfollowed: Set<string>,
): Promise<Sealable> {
  const figures = values.map(({ figure }) => figure);
  const closed = new Set([...unfollowed, ...figures.flatMap(({ lostTables }) => lostTables)]);
  const parts = groupsOf(
    figures.flatMap(({ tables, unlisted }) => [...tables, ...unlisted]),
    ({ traced }) => traced.loaded,
  );
  const safe = new Map<string, (ColumnProfile | LeftOutTotal)[]>();
  for (const { planned, loaded } of database.steps.values()) {
    if (!loaded || closed.has(planned.table)) continue;
    const totals = await safeTotals(loaded, parts.get(loaded) ?? [], values, database);
    if (totals) safe.set(planned.table, totals);
  }

  // Where exports add to one value, what is known of one tells of the others.
  const sharing = figures
    .filter(isDivided)
    .flatMap((figure) => [...adding(figure).map(({ traced }) => traced), ...figure.otherTables])
    .map(({ table }) => table);
  const mayDivide = sharing.every((table) => safe.has(table));
  if (!mayDivide) for (const table of sharing) safe.delete(table);
  const amounts = new Set([...safe.values()].flat());
  return {
    total: (column) => amounts.has(column),
    leftOut: (step) => amounts.has(step),
    rest: (figure) => mayDivide || !isDivided(figure),
  };
}

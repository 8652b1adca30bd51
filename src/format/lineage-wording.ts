import type { LineageFilter, LineageSource, LineageStep } from './generated/types.js';

/** Why a chain ends where it does, for people. */
export const ORIGINS = {
  file: 'source file',
  dbt_source: 'dbt source',
  dbt_seed: 'dbt seed',
  declared: 'declared origin',
  none: 'origin unknown',
} as const;

/** How a step is known. */
export const BASES: Record<LineageStep['basis'], string> = {
  parsed: 'parsed from the SQL',
  emitted: 'stated by the run',
  declared: 'declared in the mapping',
  table_level: 'columns unknown',
};

export const MATERIALIZATIONS = { view: 'a view', incremental: 'incremental: it holds the rows of several runs' };

/** A column of a table or file, for people. */
export function columnName({ table, column }: { table: string; column: string | null }): string {
  if (column === null) return `${table} (columns unknown)`;
  if (column === '*') return `${table} (its rows)`;
  return table.includes('/') ? `${table}: ${column}` : `${table}.${column}`;
}

/** What an impact question is about: a column or, without one, the whole table. */
export function tableOrColumnName({ table, column }: { table: string; column: string | null }): string {
  return column === null ? table : columnName({ table, column });
}

/** `where: amount > 0` for each clause that drops rows. */
export function filtersOf({ filters }: { filters: readonly LineageFilter[] | null }): string[] {
  return (filters ?? []).map(({ kind, text }) => `${kind}: ${text}`);
}

/** The origin of a table at which a chain ends; `none` where nothing shows that it may end there. */
export function originOf(
  { namespace, table }: { namespace: string; table: string },
  sources: readonly LineageSource[],
): keyof typeof ORIGINS {
  return sources.find((source) => source.namespace === namespace && source.table === table)?.origin ?? 'none';
}

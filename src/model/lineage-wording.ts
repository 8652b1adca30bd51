/** Why a chain ends where it does, for people. */
export const ORIGINS = {
  file: 'source file',
  dbt_source: 'dbt source',
  dbt_seed: 'dbt seed',
  declared: 'declared origin',
  none: 'origin unknown',
} as const;

/** A column of a table or file, for people. */
export function columnName({ table, column }: { table: string; column: string | null }): string {
  if (column === null) return `${table} (columns unknown)`;
  if (column === '*') return `${table} (its rows)`;
  return table.includes('/') ? `${table}: ${column}` : `${table}.${column}`;
}

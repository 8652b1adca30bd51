import type { CatalogColumn, CatalogTable } from '../model/generated/types.js';

/** A table's column by name: exactly, else ignoring case. Several come back only where they differ by case alone. */
export function columnsNamed(table: CatalogTable, name: string): CatalogColumn[] {
  const exact = table.columns.filter((column) => column.name === name);
  return exact.length > 0 ? exact : table.columns.filter((column) => column.name.toLowerCase() === name.toLowerCase());
}

/** The column, the fields nested in it and the columns that it is nested in. */
export function columnsTouched(table: CatalogTable, name: string): CatalogColumn[] {
  const own = name.toLowerCase();
  const nested = table.columns.filter((column) => {
    const other = column.name.toLowerCase();
    return other.startsWith(`${own}.`) || own.startsWith(`${other}.`);
  });
  return [...columnsNamed(table, name), ...nested];
}

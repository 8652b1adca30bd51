import { groupsOf, remembered } from '../../base/collections.js';
import type { CatalogColumn, CatalogTable } from '../../format/generated/types.js';

const families = new WeakMap<CatalogTable, Map<string, CatalogColumn[]>>();

function outermost(name: string): string {
  return name.toLowerCase().split('.', 1).join('');
}

// Wide tables are consulted for thousands of mart columns, so each is grouped once.
function family(table: CatalogTable, name: string): CatalogColumn[] {
  const groups = remembered(families, table, () => groupsOf(table.columns, (column) => outermost(column.name)));
  return groups.get(outermost(name)) ?? [];
}

/** A table's column by name: exactly, else ignoring case. Several come back only where they differ by case alone. */
export function columnsNamed(table: CatalogTable, name: string): CatalogColumn[] {
  const alike = family(table, name).filter((column) => column.name.toLowerCase() === name.toLowerCase());
  const exact = alike.filter((column) => column.name === name);
  return exact.length > 0 ? exact : alike;
}

/** The column, the fields nested in it and the columns that it is nested in. */
export function columnsTouched(table: CatalogTable, name: string): CatalogColumn[] {
  const own = name.toLowerCase();
  const nested = family(table, name).filter((column) => {
    const other = column.name.toLowerCase();
    return other.startsWith(`${own}.`) || own.startsWith(`${other}.`);
  });
  return [...columnsNamed(table, name), ...nested];
}

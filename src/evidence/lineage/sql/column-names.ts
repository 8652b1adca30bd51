import { renamedTable } from './picking.js';
import { unknownPositions } from './problems.js';
import { placedFields, restOf, type Table } from './tables.js';

function named(table: Table, names: readonly string[]): Table {
  const placed = placedFields(table.slots);
  const lost = unknownPositions('A column list', table.slots);
  const renamed = names.map((name, at) => ({ name, step: placed[at]?.step ?? lost }));
  const others = names.length <= placed.length ? table.slots.slice(names.length) : [restOf(lost)];
  return { slots: [...renamed, ...others], rows: table.rows, count: table.count };
}

/** The table under a column list, as in `t(a, b)`. Columns beyond the list keep their names. */
export function withColumnNames(table: Table, names: readonly string[]): Table {
  return names.length === 0 ? table : renamedTable(table, (inner) => named(inner, names));
}

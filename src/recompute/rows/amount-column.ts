import type { ColumnProfile } from '../../format/generated/types.js';
import type { LoadedExport } from '../load-export.js';
import { readsIn, type Table } from './tables.js';
import type { Term } from './terms.js';

/** The parts of a term that carry an amount, without its conditions. */
function leavesOf(term: Term): Term[] {
  if (term.op === 'other') return [term];
  if (term.op === 'add') return term.terms.flatMap((one) => leavesOf(one.term));
  if (term.op === 'case') return term.choices.flatMap(({ result }) => leavesOf(result));
  if ('left' in term) return [...leavesOf(term.left), ...leavesOf(term.right)];
  return 'inner' in term ? leavesOf(term.inner) : [];
}

/** The first column of an export that the value is calculated from and that has a total. */
export function amountColumn(
  cell: { table: Table; position: number },
  { table: loaded, profile }: LoadedExport,
): ColumnProfile | undefined {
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

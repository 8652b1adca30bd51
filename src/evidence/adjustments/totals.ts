import type { TableRow } from '../../base/tables/table-row.js';
import { formatCell, parseCell } from '../../format/cell.js';
import { type Target, targetOf } from '../fact-address.js';

const ROWS = /^r\d+(?:\s+r\d+)*$/i;

/** The cells that `flows_into` lists. A row code alone means that row, in the table and column of the adjusted cell. */
export function totalsOf(row: Pick<TableRow<string>, 'problem'>, adjusted: Target, list: string): Target[] {
  const own = parseCell(adjusted.text);
  const cellsOf = (part: string): string[] => {
    if (own && ROWS.test(part)) return part.split(/\s+/).map((code) => formatCell({ ...own, row: code.slice(1) }));
    if (parseCell(part)?.column) return [part];
    throw row.problem('flows_into does not list totals. Write rows or whole cells, like r0015; C 01.00 r0010 c0010');
  };
  const parts = list.split(/[;,|\n]/).map((part) => part.trim());
  const totals = parts
    .filter(Boolean)
    .flatMap(cellsOf)
    .map((cell) => targetOf(row, cell));
  const byId = new Map(totals.map((total) => [total.id, total]));
  byId.delete(adjusted.id);
  return [...byId.values()];
}

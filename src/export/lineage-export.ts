import type { LineageRow } from '../query/lineage-rows.js';
import type { Export } from './save-table.js';
import { sheet } from './sheets.js';

export function lineageExport(rows: AsyncIterable<LineageRow>): Export {
  const widths: Record<keyof LineageRow, number> = {
    cell: 24,
    lineage_status: 16,
    namespace: 26,
    table: 40,
    column: 24,
    basis: 12,
    transform: 44,
    filters: 30,
    input_namespace: 26,
    input_table: 40,
    input_column: 24,
    role: 12,
    job: 44,
    run_id: 38,
    member: 34,
  };
  const columns = Object.entries(widths).map(([key, width]) => [
    key,
    [(row: LineageRow) => row[key as keyof LineageRow], { width }],
  ]);
  return [sheet('Lineage', () => rows, Object.fromEntries(columns))];
}

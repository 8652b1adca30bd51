import type { LineageRow } from '../../format/generated/types.js';
import { filtersOf } from '../../format/lineage-wording.js';
import { CELL, sheet, WIDE } from '../sheets.js';
import type { Export } from './save-table.js';

export function lineageExport(rows: AsyncIterable<LineageRow>): Export {
  return [
    sheet('Lineage', () => rows, {
      cell: [({ cell }) => cell, CELL],
      lineage_status: ({ lineage_status }) => lineage_status,
      namespace: [({ namespace }) => namespace, CELL],
      table: [({ table }) => table, WIDE],
      column: [({ column }) => column, CELL],
      basis: ({ basis }) => basis,
      transform: [({ transform }) => transform, WIDE],
      filters: [(row) => filtersOf(row).join('\n') || null, WIDE],
      input_namespace: [({ input_namespace }) => input_namespace, CELL],
      input_table: [({ input_table }) => input_table, WIDE],
      input_column: [({ input_column }) => input_column, CELL],
      role: ({ role }) => role,
      job: [({ job }) => job, WIDE],
      run_id: [({ run_id }) => run_id, WIDE],
      member: [({ member }) => member, WIDE],
      may_come_from: ({ possible }) => (possible ? 'yes' : null),
    }),
  ];
}

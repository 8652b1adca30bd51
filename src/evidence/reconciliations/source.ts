import type { TableRow } from '../../base/tables/table-row.js';
import { screenOwnTable, storedAmount } from '../narrow-table.js';
import { underKey } from '../request-paths.js';
import type { EvidenceSource } from '../source.js';
import {
  RECONCILIATIONS_LAYOUT,
  RESULTS,
  type ReconciliationColumn,
  type Reconciliations,
  readReconciliations,
} from './reconciliations.js';

function storedCell(row: TableRow<ReconciliationColumn>, column: ReconciliationColumn): string {
  return column === 'amount' || column === 'explained' ? storedAmount(row, column) : (row.text(column) ?? '');
}

export const RECONCILIATIONS = {
  files: 'one',
  paths: underKey('reconciliations'),
  screen: (file, context) =>
    screenOwnTable(file, context, {
      layout: RECONCILIATIONS_LAYOUT,
      storedCell,
      results: RESULTS,
      read: readReconciliations,
    }),
  read: ([file], { series, absence }): Reconciliations =>
    file ? readReconciliations(file, series) : { status: absence },
  listing: {
    position: 12,
    absent: { message: 'No reconciliation was supplied.', remedy: 'Name the table under `reconciliations`.' },
    principles: { 3: 'Reconciliations with the ledger and other reports' },
  },
} satisfies EvidenceSource;

import type { SourceFile } from '../../base/source-file.js';
import type { TableRow } from '../../base/tables/table-row.js';
import type { SubmissionRequest } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { screenOwnTable, storedAmount } from '../narrow-table.js';
import { underKey } from '../request-paths.js';
import type { EvidenceSource, ReadContext } from '../source.js';
import { ADJUSTMENTS_LAYOUT, type Adjustments, readAdjustments } from './adjustments.js';

const REGISTER = underKey('adjustments');

export function declaresNoAdjustments({ adjustments }: SubmissionRequest): boolean {
  return adjustments?.trim().toLowerCase() === 'none';
}

function storedCell(
  row: TableRow<keyof typeof ADJUSTMENTS_LAYOUT.columns>,
  column: keyof typeof ADJUSTMENTS_LAYOUT.columns,
): string {
  if (column === 'amount') return storedAmount(row, column);
  const time = column === 'at' ? row.informingInstant(column).value : null;
  return time ?? row.text(column) ?? '';
}

function storedAdjustments([file]: SourceFile[], { series, statements, absence }: ReadContext): Adjustments {
  if (file) return readAdjustments(file, series);
  return statements.no_adjustments ? { status: 'declared_none', member: MEMBERS.collection } : { status: absence };
}

export const ADJUSTMENTS = {
  files: 'one',
  paths: { ...REGISTER, of: (request) => (declaresNoAdjustments(request) ? [] : REGISTER.of(request)) },
  screen: (file, context) =>
    screenOwnTable(file, context, { layout: ADJUSTMENTS_LAYOUT, storedCell, read: readAdjustments }),
  read: storedAdjustments,
  isStated: ({ no_adjustments }) => no_adjustments,
  listing: {
    position: 9,
    absent: {
      message: 'Manual adjustments were neither listed nor declared none.',
      remedy: 'Name a register under `adjustments`, or write `none`.',
    },
    principles: { 1: 'Makers and checkers of manual adjustments', 3: 'Manual adjustments' },
  },
} satisfies EvidenceSource;

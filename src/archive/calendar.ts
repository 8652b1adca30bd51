import type { InputFile } from '../base/source-file.js';
import { readTable } from '../base/tables/read-table.js';
import { unreadable } from '../base/tables/records.js';
import { shiftInstant } from '../base/time.js';
import { type Series, seriesName } from '../format/bundle-info.js';

export interface DueFiling {
  /** `ENTITY/MODULE/DATE`. */
  name: string;
  /** The instant after which it is late. */
  deadline: string;
  /** The deadline as the calendar gives it. */
  due: string;
}

const LAYOUT = {
  columns: {
    entity: ['lei'],
    module: ['report'],
    reference_date: ['reporting_date', 'period_end'],
    due: ['due_date', 'due_at', 'deadline', 'remittance_date'],
  },
  required: ['entity', 'module', 'reference_date', 'due'],
} as const;

const DAY_SECONDS = 86_400;

/** The filings that an entity owes. A due date without a time lasts to the end of that day in UTC. */
export function readCalendar(file: InputFile): DueFiling[] {
  const { rows } = readTable(file, LAYOUT);
  if (rows.length === 0) throw unreadable(file, undefined, 'the calendar has no rows. Add one for each filing');
  return rows.map((row) => {
    const referenceDate = row.instant('reference_date')?.slice(0, 10);
    const dueAt = row.instant('due');
    if (!referenceDate || !dueAt) throw row.problem('reference_date or due is empty. Fill it in, or remove the row');
    const series: Series = { entity: row.requiredText('entity'), module: row.requiredText('module'), referenceDate };
    const due = row.requiredText('due');
    return { name: seriesName(series), due, deadline: due.includes(':') ? dueAt : shiftInstant(dueAt, DAY_SECONDS) };
  });
}

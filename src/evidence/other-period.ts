import type { TableRow } from '../base/tables/table-row.js';
import { isMonthEnd } from '../base/time.js';

export const REFERENCE_DATE_SPELLINGS = ['reporting date', 'ref date', 'as of date', 'period end'];

/** Whether a row says that it is about another reference date. Only a month's end can be one. */
export function isOfOtherPeriod(
  row: Pick<TableRow<'reference_date'>, 'instant'>,
  referenceDate: string | undefined,
): boolean {
  const stated = row.instant('reference_date')?.slice(0, 10);
  return stated !== undefined && referenceDate !== undefined && stated !== referenceDate && isMonthEnd(stated);
}

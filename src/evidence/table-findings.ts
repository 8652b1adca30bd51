import type { Table } from '../base/tables/read-table.js';
import type { TableRow } from '../base/tables/table-row.js';
import { counted } from '../base/wording.js';
import { type Finding, finding } from '../format/notices.js';
import { scopeRuleOf } from './scope-columns.js';

export function notApplied(name: string, header: string, problem: string): Finding {
  const message = `The column "${header}" can change which rows count or what they mean, and ${problem}.`;
  return finding('COLUMN_NOT_APPLIED', name, message, "Supply only this filing's rows, without that column.");
}

/** Names the headers that would be read but for their unit, such as `Control total (EUR m)`. */
export function unitFindings(name: string, { headersWithUnit }: Table<string>): Finding[] {
  return headersWithUnit.map((header) => {
    const message = `The column "${header}" was not read, since the unit in its header is not understood.`;
    const remedy = 'Give amounts in whole units and times in UTC, and take the unit out of the header.';
    return finding('COLUMN_NOT_READ', name, message, remedy);
  });
}

/** Names the scope columns of a table in which every row counts. */
export function unappliedColumns(name: string, { otherHeaders }: Table<string>): Finding[] {
  return otherHeaders
    .filter(scopeRuleOf)
    .map((header) => notApplied(name, header, 'was not applied: every row counts'));
}

/** Names the rows that count without their time, since it cannot be read. */
export function doubtfulTimes<Column extends string>(
  name: string,
  rows: TableRow<Column>[],
  column: Column,
): Finding[] {
  const doubtful = rows.filter((row) => row.informingInstant(column).doubt);
  const [first] = doubtful;
  if (!first) return [];
  const others = doubtful.length > 1 ? ` Times are left out of ${counted(doubtful.length, 'row')} in all.` : '';
  const message = `Line ${first.line} counts without its time: ${first.informingInstant(column).doubt}.${others}`;
  return [finding('VALUE_NOT_READ', name, message, 'Write dates as YYYY-MM-DD.')];
}

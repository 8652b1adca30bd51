import { distinct } from '../../base/collections.js';
import { mayBeSameTable } from '../../base/names.js';
import type { InputFile, Screened } from '../../base/source-file.js';
import { headerKey } from '../../base/tables/headers.js';
import { readTable, type TableLayout } from '../../base/tables/read-table.js';
import { unreadable } from '../../base/tables/records.js';
import type { AppliedEntry } from '../mapping/mapping.js';
import { narrowed, storedAmount } from '../narrow-table.js';
import type { FilingPreview } from '../source.js';

/** The columns that the entries read. The header is known by those that all their `where`s name. */
function layoutOf(entries: AppliedEntry[]): TableLayout<string> {
  const written = distinct(entries.map((entry) => entry.written));
  const picking = written.map(({ where }) => Object.keys(where).map(headerKey));
  const names = distinct([
    ...written.flatMap(({ where }) => Object.keys(where)),
    ...entries.map(({ column }) => column),
  ]);
  const columns = [...new Map(names.map((name) => [headerKey(name), name])).values()];
  return {
    columns: Object.fromEntries(columns.map((column) => [column, []])),
    required: columns.filter((column) => picking.every((keys) => keys.includes(headerKey(column)))),
  };
}

/** A mart's export as plain CSV, with only the columns that the mapping and the facts' keys name. */
export function screenExport(file: InputFile, table: string, preview: FilingPreview): Screened {
  const entries = preview.entries.filter((entry) => mayBeSameTable(entry.table, table));
  if (entries.length === 0)
    throw unreadable(
      file,
      undefined,
      `the mapping takes no filed fact from ${table}. Name the table as the mapping does`,
    );
  const amounts = new Set(entries.map(({ column }) => column).map(headerKey));
  const content = readTable(file, layoutOf(entries));
  const ofAmounts = new Set(content.columns.filter((column) => amounts.has(headerKey(column))));
  // A mart also holds the facts that are text.
  return narrowed(file.name, content, preview, (row, column) =>
    ofAmounts.has(column) && !row.holdsWords(column) ? storedAmount(row, column) : (row.text(column) ?? ''),
  );
}

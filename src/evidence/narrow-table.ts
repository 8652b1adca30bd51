import { CREDENTIALS, withoutCredentials } from '../base/credentials.js';
import { localName } from '../base/names.js';
import type { InputFile, Screened, SourceFile } from '../base/source-file.js';
import { headerKey } from '../base/tables/headers.js';
import { readTable, type Table, type TableLayout } from '../base/tables/read-table.js';
import type { TableRow } from '../base/tables/table-row.js';
import { csvBytesOnLines } from '../base/tables/write-csv.js';
import type { Series } from '../format/bundle-info.js';
import type { Finding } from '../format/notices.js';
import { isDimensionHeader } from './fact-index.js';
import { screenWhole } from './own-files.js';
import { ROWS_SET_ASIDE, scopedRows } from './row-scope.js';
import { scopeRuleOf } from './scope-columns.js';
import type { FilingPreview, ScreenContext } from './source.js';
import { unitFindings } from './table-findings.js';

/** A cell as it is stored. It must mean the same without the rows that are dropped. */
export type StoredCell<Column extends string> = (row: TableRow<Column>, column: Column) => string;

/** An amount in plain notation, with the currency that it or its header names. */
export function storedAmount<Column extends string>(row: TableRow<Column>, column: Column): string {
  const amount = row.amount(column);
  return amount === undefined ? '' : `${amount} ${row.currency(column) ?? ''}`.trim();
}

/**
 * A table with only the columns that are read: the layout's, the facts' keys and the scope columns. Every row stays on
 * its line. A row that is set aside keeps only the cell that says why.
 */
export function narrowed<Column extends string>(
  name: string,
  table: Table<Column>,
  { series, keyNames }: FilingPreview,
  storedCell: StoredCell<Column>,
  results?: RegExp,
): Screened {
  const keys = new Set([...keyNames].map(headerKey));
  const isRead = (header: string) =>
    keys.has(headerKey(localName(header))) || isDimensionHeader(header) || scopeRuleOf(header) !== undefined;
  const others = table.otherHeaders.filter(isRead);
  const removed = new Set(table.otherHeaders.filter((header) => !isRead(header)).map((header) => `column ${header}`));
  if (table.hasUnnamedColumn) removed.add('a column without a header');
  const safe = (text: string) => {
    const clean = text && withoutCredentials(text);
    if (clean !== text) removed.add(CREDENTIALS);
    return clean;
  };

  const { rows, setAside, findings } = scopedRows(name, table, series, results);
  if (setAside.length > 0) removed.add(ROWS_SET_ASIDE);
  const whole = rows.map((row) => ({
    line: row.line,
    cells: [
      ...table.columns.map((column) => storedCell(row, column)),
      ...others.map((header) => row.other(header)),
    ].map(safe),
  }));
  const emptied = setAside.map(({ line, header, value }) => ({
    line,
    cells: [...table.columns.map(() => ''), ...others.map((other) => (other === header ? value : ''))],
  }));
  const records = [{ line: 1, cells: [...table.columns, ...others] }, ...whole, ...emptied];
  return {
    bytes: csvBytesOnLines(records.sort((a, b) => a.line - b.line)),
    extension: 'csv',
    removed: [...removed].sort(),
    findings: [...findings, ...unitFindings(name, table)],
  };
}

interface OwnTable<Column extends string> {
  layout: TableLayout<Column>;
  storedCell: StoredCell<Column>;
  /** As `scopedRows` takes them. */
  results?: RegExp;
  /** Throws if a row that counts cannot be read. `table` is the file's content. */
  read(file: SourceFile, series: Series | undefined, table: Table<Column>): { findings: Finding[] };
}

/** Screens a hand-made table of amounts. A table from which nothing need be dropped is stored as it is. */
export async function screenOwnTable<Column extends string>(
  file: InputFile,
  context: ScreenContext,
  { layout, storedCell, results, read }: OwnTable<Column>,
): Promise<Screened> {
  const table = readTable(file, layout);
  // The filing is read only if the table has columns that its facts must explain.
  const preview = table.otherHeaders.length > 0 || table.hasUnnamedColumn ? await context.preview() : undefined;
  const { findings } = read({ ...file, member: file.name }, preview?.series, table);
  const narrow = preview && narrowed(file.name, table, preview, storedCell, results);
  const screened = narrow?.removed.length ? narrow : screenWhole(file, layout);
  return { ...screened, findings: [...findings, ...unitFindings(file.name, table)] };
}

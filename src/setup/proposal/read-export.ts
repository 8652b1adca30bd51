import { remembered } from '../../base/collections.js';
import { EvidenceError } from '../../base/errors.js';
import { localName } from '../../base/names.js';
import type { InputFile } from '../../base/source-file.js';
import { headerKey } from '../../base/tables/headers.js';
import { readKeptTable } from '../../base/tables/kept-table.js';
import { DELIMITERS, HEADER_WITHIN, readTable } from '../../base/tables/read-table.js';
import { leadingRecords, NoHeader, tableText } from '../../base/tables/records.js';
import type { TableRow } from '../../base/tables/table-row.js';
import { isDimensionHeader } from '../../evidence/fact-index.js';
import { NULL } from '../../evidence/marts/mart-export.js';
import { scopedRows } from '../../evidence/row-scope.js';
import { scopeRuleOf } from '../../evidence/scope-columns.js';
import type { Series } from '../../format/bundle-info.js';

export interface ExportCell {
  text: string;
  amount?: string;
}

export interface ExportRow {
  line: number;
  /** By header. Empty cells are left out. */
  cells: Map<string, ExportCell>;
}

/** A mart's export whose columns are not known yet, with only the rows that count for the filing. */
export interface MartExport {
  table: string;
  headers: string[];
  /** Those that are named after a key or dimension of the filing. They pick rows without a `where`. */
  keyHeaders: string[];
  rows: ExportRow[];
  rowsSetAside: number;
  /** By header: why a figure in that column cannot be read. It matters only if the column holds the amounts. */
  faults: Map<string, EvidenceError>;
}

const widthOf = (cells: readonly string[]): number => cells.findLastIndex(Boolean) + 1;

/** The first of the widest rows at the top, by the delimiter that cuts them cleanly. A title above it is narrower. */
function headerOf(file: InputFile): string[] {
  const text = tableText(file);
  const mayBeHeader = (cells: string[]) =>
    !cells.some((cell) => /[,;\t|]/.test(cell)) && cells.filter(Boolean).length * 2 > widthOf(cells);
  const rows = DELIMITERS.flatMap((delimiter) => leadingRecords(text, delimiter, HEADER_WITHIN)).filter(mayBeHeader);
  const [widest] = rows.sort((a, b) => widthOf(b) - widthOf(a));
  if (!widest) throw new NoHeader(file, 'it has no header. Start it with a row that names the columns', 0);
  return widest.filter(Boolean);
}

function readText(file: InputFile, table: string, series: Series, keyNames: ReadonlySet<string>): MartExport {
  const headers = headerOf(file);
  const columns = headers.filter((header) => !scopeRuleOf(header));
  if (columns.length === 0) throw new NoHeader(file, 'it has no column that could hold a figure. Export one', 0);
  const layout = { columns: Object.fromEntries(columns.map((column) => [column, []])), required: columns };
  const { rows, setAside } = scopedRows(file.name, readTable(file, layout), series);
  if (rows.length + setAside.length === 0) throw new NoHeader(file, 'it has no rows. Export the mart again', 1);

  const faults = new Map<string, EvidenceError>();
  function amountIn(row: TableRow<string>, header: string): string | undefined {
    try {
      return row.holdsWords(header) ? undefined : row.amount(header);
    } catch (error) {
      if (!(error instanceof EvidenceError)) throw error;
      remembered(faults, header, () => error);
      return undefined;
    }
  }
  function cellsOf(row: TableRow<string>): ExportRow['cells'] {
    const cells: ExportRow['cells'] = new Map();
    for (const header of headers) {
      const text = row.text(header) ?? row.other(header);
      if (text && !NULL.test(text)) cells.set(header, { text, amount: amountIn(row, header) });
    }
    return cells;
  }
  const keys = new Set([...keyNames].map(headerKey));
  return {
    table,
    headers,
    keyHeaders: headers.filter((header) => isDimensionHeader(header) || keys.has(headerKey(localName(header)))),
    rows: rows.map((row) => ({ line: row.line, cells: cellsOf(row) })),
    rowsSetAside: setAside.length,
    faults,
  };
}

export async function readExport(file: InputFile, table: string, series: Series, keyNames: ReadonlySet<string>) {
  return (await readKeptTable({ ...file, table }, (text) => readText(text, table, series, keyNames))).value;
}

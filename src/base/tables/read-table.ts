import type { InputFile } from '../source-file.js';
import { listed } from '../wording.js';
import { headerKey, withoutUnit } from './headers.js';
import { allRecords, leadingRecords, NoHeader, type TextRecord, tableText, unreadable } from './records.js';
import { type Sheet, TableRow } from './table-row.js';
import { csvBytes } from './write-csv.js';

export interface TableLayout<Column extends string> {
  /** Each column's other spellings. Case, spaces and punctuation never count, so `Row Count` needs no entry. */
  columns: Record<Column, readonly string[]>;
  /** The columns by which the header row is recognised. */
  required: readonly NoInfer<Column>[];
}

export interface Table<Column extends string> {
  /** The layout's columns that the file has. */
  columns: Column[];
  /** The file's remaining headers, as written. */
  otherHeaders: string[];
  /** Those of them that would be a column of the layout but for their unit. */
  headersWithUnit: string[];
  hasUnnamedColumn: boolean;
  rows: TableRow<Column>[];
}

export const DELIMITERS = [',', ';', '\t', '|'];
export const HEADER_WITHIN = 50;
const COMMENT = /^(?:#|```)/;
const TOTAL = /^(?:(?:grand |sub-?)?totals?|sum|summe|gesamt):?$/i;

/** Reads a table that people made by hand, however a spreadsheet saved it. Throws INPUT_UNREADABLE. */
export function readTable<Column extends string>(file: InputFile, layout: TableLayout<Column>): Table<Column> {
  const text = tableText(file);
  const delimiter = findDelimiter(file, text, layout);
  const all = allRecords(file, text, delimiter);
  const start = all.findIndex((record) => isHeader(record.cells, layout));
  const header = all[start];
  if (!header) throw unreadable(file, undefined, 'a quote above the header row is not closed. Remove it');
  const records = all.slice(start + 1).filter((record) => holdsData(record, header));
  for (const record of records) checkWidth(file, record, header, delimiter);
  const sheet: Sheet<Column> = {
    file,
    delimiter,
    records,
    headers: header.cells,
    conventions: new Map(),
    ...place(file, header, layout),
  };
  const otherHeaders = [...sheet.others.keys()];
  const unnamed = header.cells.flatMap((name, position) => (name ? [] : position));
  const hasUnit = (name: string) => withoutUnit(name) !== name && columnsIn([withoutUnit(name)], layout).length > 0;
  return {
    columns: [...sheet.positions.keys()],
    otherHeaders,
    headersWithUnit: otherHeaders.filter(hasUnit),
    hasUnnamedColumn: unnamed.some((position) => records.some(({ cells }) => cells[position])),
    rows: records.map((record) => new TableRow(record, sheet)),
  };
}

/** Reads a table that we wrote: with commas, and its header on the first line. Every header is a column. */
export function readPlainTable(file: InputFile): Table<string> {
  const [header, ...rest] = allRecords(file, file.bytes.toString(), ',');
  const headers = header?.cells ?? [];
  const records = rest.filter(({ cells }) => cells.some(Boolean));
  const positions = new Map(headers.map((name, position) => [name, position]));
  const sheet = { file, delimiter: ',', records, headers, conventions: new Map(), positions, others: positions };
  const rows = records.map((record) => new TableRow(record, sheet));
  return { columns: headers, otherHeaders: [], headersWithUnit: [], hasUnnamedColumn: false, rows };
}

/** The table written again with every cell changed. Each row stays on its line. */
export function rewriteCells(file: InputFile, layout: TableLayout<string>, change: (cell: string) => string): Buffer {
  const text = tableText(file);
  const delimiter = findDelimiter(file, text, layout);
  return csvBytes(
    allRecords(file, text, delimiter).map(({ cells }) => cells.map(change)),
    delimiter,
  );
}

/** Where a column could be. Its own name wins over its other spellings. */
function positionsOf<Column extends string>(column: Column, keys: string[], layout: TableLayout<Column>): number[] {
  const named = (names: readonly string[]) => {
    const wanted = names.map(headerKey);
    return keys.flatMap((key, position) => (wanted.includes(key) ? [position] : []));
  };
  const exact = named([column]);
  return exact.length > 0 ? exact : named(layout.columns[column]);
}

function columnsIn<Column extends string>(cells: string[], layout: TableLayout<Column>): Column[] {
  // A whole line read with the wrong delimiter could otherwise spell one name: `source;table`.
  const keys = cells.map((cell) => (/[,;\t|]/.test(cell) ? '' : headerKey(cell)));
  return (Object.keys(layout.columns) as Column[]).filter((column) => positionsOf(column, keys, layout).length > 0);
}

function isHeader<Column extends string>(cells: string[], layout: TableLayout<Column>): boolean {
  const found = columnsIn(cells, layout);
  return found.length > 0 && layout.required.every((column) => found.includes(column));
}

function findDelimiter<Column extends string>(file: InputFile, text: string, layout: TableLayout<Column>): string {
  let nearest: Column[] = [];
  for (const delimiter of DELIMITERS) {
    for (const cells of leadingRecords(text, delimiter, HEADER_WITHIN)) {
      if (isHeader(cells, layout)) return delimiter;
      const found = columnsIn(cells, layout);
      if (found.length > nearest.length) nearest = found;
    }
  }
  const needed = layout.required.length > 0 ? layout.required : Object.keys(layout.columns);
  const missing = layout.required.filter((column) => !nearest.includes(column));
  const cause =
    nearest.length > 0 ? `the header lacks ${missing.join(', ')}` : `its first ${HEADER_WITHIN} rows hold no header`;
  const fix = `Start the table with a row that names the columns ${listed(needed, 12)}`;
  throw new NoHeader(file, `${text.trim() ? cause : 'the file is empty'}. ${fix}`, nearest.length);
}

function place<Column extends string>(file: InputFile, header: TextRecord, layout: TableLayout<Column>) {
  const keys = header.cells.map(headerKey);
  const positions = new Map<Column, number>();
  const twice = (name: string) => unreadable(file, header.line, `two columns stand for ${name}. Rename or remove one`);
  for (const column of Object.keys(layout.columns) as Column[]) {
    const [position, second] = positionsOf(column, keys, layout);
    if (second !== undefined) throw twice(column);
    if (position !== undefined) positions.set(column, position);
  }
  const taken = new Set(positions.values());
  const others = new Map<string, number>();
  for (const [position, name] of header.cells.entries()) {
    if (!name || taken.has(position)) continue;
    if (others.has(name)) throw twice(name);
    others.set(name, position);
  }
  return { positions, others };
}

/** False for blank rows, comments, totals, and the header repeated where two exports were joined. */
function holdsData({ cells }: TextRecord, header: TextRecord): boolean {
  const [first, ...rest] = cells.filter(Boolean);
  if (!first || (rest.length === 0 && COMMENT.test(first))) return false;
  if (rest.length > 0 && TOTAL.test(first) && rest.every((cell) => /^[^\p{L}]+$/u.test(cell))) return false;
  return !header.cells.every((name, position) => name === (cells[position] ?? ''));
}

// A surplus value is the only sign that an unquoted `1,5` has shifted the row.
function checkWidth(file: InputFile, record: TextRecord, header: TextRecord, delimiter: string): void {
  if (record.cells.findLastIndex(Boolean) <= header.cells.findLastIndex(Boolean)) return;
  const fix = `Name every column, and put quotes around a value that holds ${JSON.stringify(delimiter)}`;
  throw unreadable(file, record.line, `the row has more values than the header has names. ${fix}`);
}

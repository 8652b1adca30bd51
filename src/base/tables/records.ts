import { CsvError, parse } from 'csv-parse/sync';
import { EvidenceError } from '../errors.js';
import type { InputFile } from '../source-file.js';
import { decodeText } from '../text.js';

export interface TextRecord {
  /** The line on which the record starts. */
  line: number;
  cells: string[];
}

const WORKBOOK_SIGNATURES = ['504b0304', 'd0cf11e0'];
const OPTIONS = { record_delimiter: '\n', relax_column_count: true, trim: true };
// Exports write `="0010"` to stop a spreadsheet from dropping the zeros.
const TEXT_FORMULA = /^="([^"]*)"$/;

export function unreadable(file: InputFile, line: number | undefined, problem: string): EvidenceError {
  return new EvidenceError('INPUT_UNREADABLE', `${file.name}${line ? `, line ${line}` : ''}: ${problem}.`);
}

/** The file is not the wanted table at all, as against one with a fault in it. */
export class NoHeader extends EvidenceError {
  /** How many of the wanted columns its likeliest header names. */
  readonly columnsFound: number;

  constructor(file: InputFile, problem: string, columnsFound: number) {
    super('INPUT_UNREADABLE', `${file.name}: ${problem}.`);
    this.columnsFound = columnsFound;
  }
}

export function isWorkbook({ bytes }: InputFile): boolean {
  return WORKBOOK_SIGNATURES.includes(bytes.toString('hex', 0, 4));
}

export function tableText(file: InputFile): string {
  if (isWorkbook(file)) throw unreadable(file, undefined, 'this is a workbook or an archive. Save the sheet as CSV');
  const text = decodeText(file.bytes).replace(/\r\r\n|\r\n?/g, '\n');
  return text.endsWith('\x1a') ? text.slice(0, -1) : text;
}

function tidy(cell: string): string {
  if (cell === '') return cell;
  const text = cell.replace(/[\u200b\ufeff]/g, '').trim();
  return text.startsWith('=') ? text.replace(TEXT_FORMULA, '$1') : text;
}

/** The first records, as far as they can be read with a delimiter that may be the wrong one. */
export function leadingRecords(text: string, delimiter: string, count: number): string[][] {
  const options = { ...OPTIONS, delimiter, to: count, relax_quotes: true, skip_records_with_error: true };
  return parse(text.slice(0, 1 << 18), options).map((cells) => cells.map(tidy));
}

function numbered(rows: readonly string[][]): { records: TextRecord[]; nextLine: number } {
  let nextLine = 1;
  const records = rows.map((cells) => {
    const line = nextLine++;
    for (const cell of cells) if (cell.includes('\n')) nextLine += cell.split('\n').length - 1;
    return { line, cells: cells.map(tidy) };
  });
  return { records, nextLine };
}

export function allRecords(file: InputFile, text: string, delimiter: string, relaxed = false): TextRecord[] {
  const options = { ...OPTIONS, delimiter, relax_quotes: relaxed };
  try {
    return numbered(parse(text, options)).records;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // A quote in the middle of an unquoted value is only text.
    if (error.code === 'INVALID_OPENING_QUOTE' && !relaxed) return allRecords(file, text, delimiter, true);
    const before = error.records ? parse(text, { ...options, to: Number(error.records) }) : [];
    // The parser's own message quotes the row, which must not reach a bundle.
    const problem = 'a quoted value is not closed properly. Close it, and double each quote inside it';
    throw unreadable(file, numbered(before).nextLine, problem);
  }
}

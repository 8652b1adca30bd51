import iconv from 'iconv-lite';
import { EvidenceError } from '../errors.js';
import { mayBeSameTable } from '../names.js';
import type { InputFile } from '../source-file.js';
import { encodingOf } from '../text.js';
import { listed } from '../wording.js';
import { isWorkbook, NoHeader, unreadable } from './records.js';
import type { WorkbookSheet } from './workbook-sheets.js';
import { csvBytes } from './write-csv.js';

type Reader<T> = (text: InputFile) => T | Promise<T>;

export interface KeptTable<T> {
  value: T;
  /** The file is not Unicode, and no encoding was named. */
  encodingAssumed?: boolean;
  /** Set for a workbook: how what was read may differ from what its author saw, a sentence each. */
  workbookNotes?: string[];
}

const CALCULATE = 'Open the workbook in a spreadsheet program, and save it again';
const quoted = (sheets: WorkbookSheet[]): string => listed(sheets.map(({ name }) => `"${name}"`));

/** The sheet's row that holds a line of its text. A cell may run over several lines. */
function rowOfLine({ rows }: WorkbookSheet, line: number): number {
  let row = 0;
  for (let lines = 0; lines < line && row < rows.length; row++) lines += (rows[row] ?? []).join('').split('\n').length;
  return row;
}

/** A fault in a sheet's text, said of the sheet and its row. */
function inSheet(error: unknown, file: InputFile, sheet: WorkbookSheet): unknown {
  const start = `${file.name}, line `;
  if (!(error instanceof EvidenceError) || !error.message.startsWith(start)) return error;
  const [, line, rest = ''] = /^(\d+)(.*)$/s.exec(error.message.slice(start.length)) ?? [];
  const row = rowOfLine(sheet, Number(line));
  const formula = sheet.uncalculated.find((cell) => cell.row === row);
  const cause = formula ? ` The formula in ${formula.address} has no saved result. ${CALCULATE}.` : '';
  return new EvidenceError(error.code, `${file.name}, sheet "${sheet.name}", row ${row}${rest}${cause}`);
}

function notesOn(sheet: WorkbookSheet, others: WorkbookSheet[], hasHiddenRows: boolean): string[] {
  const formulas = sheet.uncalculated.map(({ address }) => address);
  return [
    others.length > 0 && `The sheet "${sheet.name}" was read, and not ${quoted(others)}.`,
    hasHiddenRows && 'The workbook has hidden or filtered rows, which count like any other.',
    sheet.mergedFigures.length > 0 &&
      `A figure merged over several rows counts only in the first (${listed(sheet.mergedFigures)}).`,
    formulas.length > 0 && `No result is saved for the formula in ${listed(formulas)}. ${CALCULATE}.`,
  ].filter((note) => typeof note === 'string');
}

/** Reads the one visible sheet that has the wanted header. For an export, a sheet named after its table wins. */
async function readSheet<T>(file: InputFile, read: Reader<T>): Promise<KeptTable<T>> {
  const { readWorkbook } = await import('./workbook-sheets.js');
  const { sheets, hasHiddenRows } = await readWorkbook(file);
  const visible = sheets.filter(({ hidden }) => !hidden);
  const named = visible.filter(({ name }) => file.table !== undefined && mayBeSameTable(name, file.table));
  const found: { sheet: WorkbookSheet; value: T }[] = [];
  let nearest: NoHeader | undefined;
  for (const sheet of named.length > 0 ? named : visible) {
    try {
      // With commas, a number typed as the text `1.234` would be taken for a program's plain notation.
      found.push({ sheet, value: await read({ ...file, bytes: csvBytes(sheet.rows, ';') }) });
    } catch (error) {
      if (!(error instanceof NoHeader)) throw inSheet(error, file, sheet);
      if (error.columnsFound > (nearest?.columnsFound ?? -1)) nearest = error;
    }
  }
  const [first, second] = found;
  if (!first) throw nearest ?? unreadable(file, undefined, 'no visible sheet holds anything. Fill one in');
  if (second) {
    const names = quoted(found.map(({ sheet }) => sheet));
    throw unreadable(file, undefined, `the sheets ${names} each hold such a table. Hide or remove all but one`);
  }
  const others = sheets.filter((sheet) => sheet !== first.sheet);
  return { value: first.value, workbookNotes: notesOn(first.sheet, others, hasHiddenRows) };
}

/**
 * Gives `read` the text of a table as people keep it: a workbook, or text in any encoding. `encoding` is that of a file
 * that is not Unicode. `read` throws `NoHeader` for a sheet that is not the wanted table.
 */
export async function readKeptTable<T>(file: InputFile, read: Reader<T>, encoding?: string): Promise<KeptTable<T>> {
  if (isWorkbook(file)) return readSheet(file, read);
  if (encodingOf(file.bytes) !== 'windows-1252') return { value: await read(file) };
  if (encoding === undefined) return { value: await read(file), encodingAssumed: true };
  const text = iconv.decode(file.bytes, encoding);
  if (text.includes('\ufffd')) {
    const line = text.slice(0, text.indexOf('\ufffd')).split(/\r\n?|\n/).length;
    throw unreadable(file, line, `the text is not ${encoding}. Correct \`encoding\`, or save the file as UTF-8`);
  }
  return { value: await read({ ...file, bytes: Buffer.from(text) }) };
}

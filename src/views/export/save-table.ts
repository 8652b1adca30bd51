import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { extname } from 'node:path';
import { EvidenceError } from '../../base/errors.js';
import { removeOnExit } from '../../base/remove-on-exit.js';
import { saveFile } from '../../base/save-file.js';
import { writeXlsx } from '../../base/tables/xlsx.js';
import type { XlsxColumn, XlsxRow, XlsxSheet } from '../../base/tables/xlsx-sheet.js';

/** A CSV file holds the first sheet. The others add detail, and their rows are taken only after the first's. */
export type Export = [XlsxSheet, ...XlsxSheet[]];

const PLAIN_NUMBER = /^-?\d+(\.\d+)?$/;
const CHUNK = 256 * 1024;

/** The format that a file's name asks for. */
export function formatOf<Format extends string>(path: string, formats: readonly Format[]): Format {
  const format = formats.find((one) => extname(path).toLowerCase() === `.${one}`);
  if (format) return format;
  throw new EvidenceError('USAGE', `The name ${path} must end in ${formats.map((one) => `.${one}`).join(' or ')}.`);
}

function csvField(value: XlsxRow[number] | undefined, { type }: XlsxColumn): string {
  const text = String(value ?? '');
  if (text === '') return text;
  if (PLAIN_NUMBER.test(text)) return type === 'amount' || typeof value === 'number' ? text : `"${text}"`;
  // Where the list separator is a semicolon, a spreadsheet starts a cell after each, and pays no heed to the quotes.
  const inert = text.replace(/(^|[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])|^(?=\s*[=+\-@]|')/g, "$1'");
  return `"${inert.replaceAll('"', '""')}"`;
}

async function* csvChunks({ columns, rows }: XlsxSheet): AsyncIterable<Uint8Array> {
  // Without the mark, Excel reads UTF-8 as the machine's own code page.
  let text = `\ufeff${columns.map(({ header }) => header).join()}\r\n`;
  for await (const row of rows) {
    text += `${columns.map((column, at) => csvField(row[at], column)).join()}\r\n`;
    if (text.length < CHUNK) continue;
    yield Buffer.from(text);
    text = '';
  }
  yield Buffer.from(text);
}

async function* xlsxChunks(sheets: Export, unfinished: string): AsyncIterable<Uint8Array> {
  const callOff = removeOnExit(unfinished);
  try {
    await writeXlsx(unfinished, sheets);
    yield* createReadStream(unfinished);
  } finally {
    await rm(unfinished, { force: true });
    callOff();
  }
}

export const TABLE_FORMATS = ['csv', 'xlsx'] as const;

/** The bytes of an export. A workbook passes through a file whose name starts with `near`. */
export function tableChunks(table: Export, format: 'csv' | 'xlsx', near: string): AsyncIterable<Uint8Array> {
  return format === 'csv' ? csvChunks(table[0]) : xlsxChunks(table, `${near}.${randomUUID()}.part`);
}

/** Writes a CSV or XLSX file, which appears only once it is whole. Gives the number of rows of the first sheet. */
export async function saveTable(path: string, [first, ...others]: Export): Promise<number> {
  let count = 0;
  async function* counted(): AsyncIterable<XlsxRow> {
    for await (const row of first.rows) {
      count++;
      yield row;
    }
  }
  const sheet = { ...first, rows: counted() };
  await saveFile(path, tableChunks([sheet, ...others], formatOf(path, TABLE_FORMATS), path));
  return count;
}

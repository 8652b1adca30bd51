import { isDateFormat } from 'numfmt';
import { toDecimal } from '../decimal.js';
import { requireWithin } from '../limits.js';
import type { InputFile } from '../source-file.js';
import { serialDate } from './dates.js';
import { currencyIn, isFigure, readsEitherWay } from './numbers.js';
import { type OpenWorkbook, openWorkbook } from './workbook-package.js';

type StoredSheet = OpenWorkbook['workbook']['sheets'][number];
type StoredCell = StoredSheet['cells'][string];

export interface WorkbookSheet {
  name: string;
  hidden: boolean;
  /** From row 1, each cell as a text that the table reader can take only one way. */
  rows: string[][];
  /** The formulas whose result was not saved. */
  uncalculated: { address: string; row: number }[];
  /** The ranges in which one figure is merged over several rows. It counts in the first. */
  mergedFigures: string[];
}

/** Stands for a formula without a result. It is not a number, and it does not stop a row of totals from being skipped. */
const NO_RESULT = '=?';
const DIGITS_SHOWN = 15;

function placeOf(address: string): { row: number; column: number } {
  const [, letters = '', digits] = /^([A-Z]+)(\d+)$/.exec(address) ?? [];
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { row: Number(digits), column };
}

/** The currency that a number format shows. `[$-409]` is a language, and `_€` is a space as wide as the sign. */
function currencyOfFormat(format: string): string | undefined {
  return currencyIn(format.replace(/\[\$([^\]-]*)[^\]]*\]/g, ' $1 ').replace(/_.|\\/g, ''));
}

function numberText(value: number, format: string, isResult: boolean): string {
  // Beyond the digits that a spreadsheet shows, a formula's result holds only the error of binary arithmetic.
  const plain = toDecimal(isResult ? value.toPrecision(DIGITS_SHOWN) : String(value)) ?? String(value);
  if (/^0+$/.test(format) && /^\d+$/.test(plain)) return plain.padStart(format.length, '0');
  return `${readsEitherWay(plain) ? `${plain}0` : plain} ${currencyOfFormat(format) ?? ''}`.trim();
}

/** Programs that write workbooks leave a formula's result out, or write 0 and ask for it to be calculated on opening. */
function lacksResult({ f, v }: StoredCell, { workbook }: OpenWorkbook): boolean {
  return f !== undefined && (v === undefined || (v === 0 && workbook.calculationProperties?.fullCalcOnLoad === true));
}

function cellText(cell: StoredCell, open: OpenWorkbook): string {
  if (lacksResult(cell, open)) return NO_RESULT;
  if (typeof cell.v !== 'number') return String(cell.v ?? '').replace(/\r\n?/g, '\n');
  const format = open.workbook.styles?.[cell.s ?? 0]?.numberFormat ?? '';
  if (format && isDateFormat(format)) return serialDate(cell.v, open.countsFrom1904);
  return numberText(cell.v, format, cell.f !== undefined);
}

/** A name or date that is merged over several rows speaks for each of them. Returns the ranges that hold a figure. */
function fillMerged(rows: string[][], merges: readonly string[]): string[] {
  const figures: string[] = [];
  for (const range of merges) {
    const [first, last] = range.split(':').map(placeOf);
    const text = first && rows[first.row - 1]?.[first.column - 1];
    if (!text || !last || last.row === first.row) continue;
    if (isFigure(text)) figures.push(range);
    else for (const cells of rows.slice(first.row, last.row)) if (cells.length > 0) cells[first.column - 1] = text;
  }
  return figures;
}

function sheetOf(stored: StoredSheet, open: OpenWorkbook, fileName: string): WorkbookSheet {
  const filled: string[][] = [];
  const uncalculated: WorkbookSheet['uncalculated'] = [];
  let area = 0;
  for (const [address, cell] of Object.entries(stored.cells)) {
    const text = cellText(cell, open);
    if (text === '') continue;
    const { row, column } = placeOf(address);
    area += Math.max(0, row - filled.length) + Math.max(0, column - (filled[row - 1]?.length ?? 0));
    requireWithin('sheetCells', area, fileName);
    const cells = filled[row - 1] ?? [];
    cells[column - 1] = text;
    filled[row - 1] = cells;
    if (lacksResult(cell, open)) uncalculated.push({ address, row });
  }
  const sparse = Array.from(filled, (cells = []) => cells);
  const mergedFigures = fillMerged(sparse, stored.merges ?? []);
  const rows = sparse.map((cells) => Array.from(cells, (text = '') => text));
  return { name: stored.name, hidden: Boolean(stored.hidden), rows, uncalculated, mergedFigures };
}

/** The sheets of an XLSX workbook that hold anything. Throws INPUT_UNREADABLE or LIMIT_EXCEEDED. */
export async function readWorkbook(file: InputFile): Promise<{ sheets: WorkbookSheet[]; hasHiddenRows: boolean }> {
  const open = await openWorkbook(file);
  const sheets = open.workbook.sheets.map((sheet) => sheetOf(sheet, open, file.name));
  return { sheets: sheets.filter(({ rows }) => rows.length > 0), hasHiddenRows: open.hasHiddenRows };
}

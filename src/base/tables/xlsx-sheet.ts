import { EvidenceError } from '../errors.js';
import { amountCell, indentedStyle, type SharedTexts, STYLE, textCell, type XlsxValue } from './xlsx-cells.js';

export interface XlsxColumn {
  header: string;
  /** In characters. */
  width?: number;
  /** In an `amount` column a decimal string becomes a number. In the others every string stays text. */
  type?: 'text' | 'wrapped' | 'amount';
}

export type XlsxRow = readonly XlsxValue[];

export interface XlsxSheet {
  /** Never a user's text: at most 31 characters, and none of `\ / ? * [ ] : '`. */
  name: string;
  columns: readonly XlsxColumn[];
  rows: Iterable<XlsxRow> | AsyncIterable<XlsxRow>;
  /** How many columns stay in view, as the header does. */
  frozenColumns?: number;
}

export const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const OOXML = 'http://schemas.openxmlformats.org';
export const MAIN = `xmlns="${OOXML}/spreadsheetml/2006/main"`;
const MOST_ROWS = 1_048_576;
const CHUNK = 64 * 1024;

export function letterOf(column: number): string {
  return (column < 26 ? '' : letterOf(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));
}

/** Writes the cells of one column. Sorted rows repeat the value above them, which is then stored only once. */
class ColumnWriter {
  private readonly start: string;
  private readonly type: XlsxColumn['type'];
  private readonly shared: SharedTexts;
  private above: XlsxValue;
  private repeats = 0;
  private content = '';

  constructor({ type }: XlsxColumn, at: number, shared: SharedTexts) {
    this.start = `<c r="${letterOf(at)}`;
    this.type = type;
    this.shared = shared;
  }

  /** `row` is the row's number and the quote that ends the reference. */
  cell(value: XlsxValue, row: string): string {
    if (value === null || value === undefined || value === '') return '';
    this.repeats = value === this.above ? this.repeats + 1 : 0;
    this.above = value;
    if (this.repeats < 2) this.content = this.encode(value);
    return this.start + row + this.content;
  }

  private encode(value: NonNullable<XlsxValue>): string {
    if (typeof value === 'object') return textCell(value.text, indentedStyle(value.indent));
    if (this.type === 'amount' || typeof value === 'number') return amountCell(String(value));
    const style = this.type === 'wrapped' ? STYLE.wrapped : STYLE.text;
    return this.repeats > 0 ? this.shared.cell(value, style) : textCell(value, style);
  }
}

function sheetStart(columns: readonly XlsxColumn[], frozen: number): string {
  const pane = frozen > 0 ? `xSplit="${frozen}" activePane="bottomRight"` : 'activePane="bottomLeft"';
  const widths = columns.map(({ header, width = Math.max(header.length + 4, 14) }, at) => {
    return `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`;
  });
  const headers = columns.map(({ header }, at) => `<c r="${letterOf(at)}1"${textCell(header, STYLE.header)}`);
  return (
    `${XML}<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0">` +
    `<pane ySplit="1" topLeftCell="${letterOf(frozen)}2" ${pane} state="frozen"/></sheetView></sheetViews>` +
    `<cols>${widths.join('')}</cols><sheetData><row r="1">${headers.join('')}</row>`
  );
}

export async function* sheetXml(
  { name, columns, rows, frozenColumns = 0 }: XlsxSheet,
  shared: SharedTexts,
  ended: (lastRow: number) => void,
): AsyncIterable<Buffer> {
  const writers = columns.map((column, at) => new ColumnWriter(column, at, shared));
  let xml = sheetStart(columns, frozenColumns);
  let count = 1;
  for await (const row of rows) {
    if (++count > MOST_ROWS)
      throw new EvidenceError('LIMIT_EXCEEDED', `The sheet ${name} would exceed Excel's 1,048,576 rows. Ask for less.`);
    const number = `${count}"`;
    xml += `<row r="${number}>`;
    for (let at = 0; at < writers.length; at++) xml += writers[at]?.cell(row[at], number);
    xml += '</row>';
    if (xml.length < CHUNK) continue;
    yield Buffer.from(xml);
    xml = '';
  }
  ended(count);
  const range = `A1:${letterOf(columns.length - 1)}${count}`;
  // Without this, Excel flags each code as a number stored as text, and offers to strip its zeros.
  const quiet = `<ignoredErrors><ignoredError sqref="${range}" numberStoredAsText="1"/></ignoredErrors>`;
  yield Buffer.from(`${xml}</sheetData><autoFilter ref="${range}"/>${quiet}</worksheet>`);
}

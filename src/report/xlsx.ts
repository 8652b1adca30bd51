import { writeZip } from '../bundle/zip-writer.js';
import { EvidenceError } from '../model/errors.js';
import { amountCell, STYLE, STYLES, textCell, type XlsxValue, xmlText } from './xlsx-cells.js';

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
}

const MOST_ROWS = 1_048_576;
const CHUNK = 256 * 1024;
const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const OOXML = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${OOXML}/spreadsheetml/2006/main"`;
const RELATION = `${OOXML}/officeDocument/2006/relationships`;
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

function letterOf(column: number): string {
  return (column < 26 ? '' : letterOf(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));
}

function cellOf(value: NonNullable<XlsxValue>, { type }: XlsxColumn): string {
  if (typeof value === 'object') return textCell(value.text, STYLE.text);
  if (type === 'amount' || typeof value === 'number') return amountCell(String(value));
  return textCell(value, type === 'wrapped' ? STYLE.wrapped : STYLE.text);
}

function sheetStart(columns: readonly XlsxColumn[]): string {
  const widths = columns.map(({ header, width = Math.max(header.length + 4, 14) }, at) => {
    return `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`;
  });
  const headers = columns.map(({ header }, at) => `<c r="${letterOf(at)}1"${textCell(header, STYLE.header)}`);
  return (
    `${XML}<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0">` +
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>' +
    `<cols>${widths.join('')}</cols><sheetData><row r="1">${headers.join('')}</row>`
  );
}

async function* sheetXml({ name, columns, rows }: XlsxSheet, ended: (lastRow: number) => void) {
  // Sorted rows repeat the value above them, which then need not be encoded again.
  const slots = columns.map((column, at) => ({
    column,
    at,
    open: `<c r="${letterOf(at)}`,
    value: null as XlsxValue,
    xml: '',
  }));
  let [xml, count] = [sheetStart(columns), 1];
  for await (const row of rows) {
    if (++count > MOST_ROWS)
      throw new EvidenceError('LIMIT_EXCEEDED', `The sheet ${name} would exceed Excel's 1,048,576 rows. Ask for less.`);
    const number = `${count}"`;
    xml += `<row r="${number}>`;
    for (const slot of slots) {
      const value = row[slot.at] ?? '';
      if (value === '') continue;
      if (value !== slot.value) {
        slot.value = value;
        slot.xml = cellOf(value, slot.column);
      }
      xml += slot.open + number + slot.xml;
    }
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

function relations(targets: [type: string, target: string][]): string {
  const each = targets.map(
    ([type, target], at) => `<Relationship Id="rId${at + 1}" Type="${RELATION}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${OOXML}/package/2006/relationships">${each.join('')}</Relationships>`;
}

function contentTypes(parts: string[]): string {
  const typed = (part: string, type: string) => `<Override PartName="/xl/${part}" ContentType="${TYPE}.${type}+xml"/>`;
  return [
    `<Types xmlns="${OOXML}/package/2006/content-types">`,
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    '<Default Extension="xml" ContentType="application/xml"/>',
    typed('workbook.xml', 'sheet.main'),
    typed('styles.xml', 'styles'),
    ...parts.map((part) => typed(part, 'worksheet')),
    '</Types>',
  ].join('');
}

function workbookXml(sheets: readonly XlsxSheet[], lastRows: number[]): string {
  const tabs = sheets.map(({ name }, at) => `<sheet name="${xmlText(name)}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`);
  const filters = sheets.map(({ name, columns }, at) => {
    const range = `'${xmlText(name)}'!$A$1:$${letterOf(columns.length - 1)}$${lastRows[at]}`;
    return `<definedName name="_xlnm._FilterDatabase" localSheetId="${at}" hidden="1">${range}</definedName>`;
  });
  return (
    `<workbook ${MAIN} xmlns:r="${RELATION}"><bookViews><workbookView/></bookViews>` +
    `<sheets>${tabs.join('')}</sheets><definedNames>${filters.join('')}</definedNames></workbook>`
  );
}

/** Writes a new workbook, a row at a time, with frozen headers and filters. Equal sheets give equal bytes. */
export function writeXlsx(file: string, sheets: readonly XlsxSheet[]): Promise<void> {
  const parts = sheets.map((_, at) => `worksheets/sheet${at + 1}.xml`);
  const lastRows: number[] = [];
  return writeZip(file, async (add) => {
    const addXml = (path: string, xml: string) => add(path, Buffer.from(XML + xml));
    await addXml('[Content_Types].xml', contentTypes(parts));
    await addXml('_rels/.rels', relations([['officeDocument', 'xl/workbook.xml']]));
    await addXml('xl/styles.xml', `<styleSheet ${MAIN}>${STYLES}</styleSheet>`);
    const sheetRelations = parts.map((part): [string, string] => ['worksheet', part]);
    await addXml('xl/_rels/workbook.xml.rels', relations([...sheetRelations, ['styles', 'styles.xml']]));
    for (const [at, sheet] of sheets.entries())
      await add(
        `xl/${parts[at]}`,
        sheetXml(sheet, (lastRow) => lastRows.push(lastRow)),
      );
    await addXml('xl/workbook.xml', workbookXml(sheets, lastRows));
  });
}

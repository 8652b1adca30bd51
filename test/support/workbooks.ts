import { encodeXML } from 'entities';
import { entriesOf, rawZip } from './rezip.js';

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const RELATION = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

const relations = (type: string, targets: string[]) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${targets
    .map((target, at) => `<Relationship Id="r${at}" Type="${RELATION}/${type}" Target="${target}"/>`)
    .join('')}</Relationships>`;

function cellXml(value: string | number, address: string) {
  if (typeof value === 'number') return `<c r="${address}"><v>${value}</v></c>`;
  return `<c r="${address}" t="inlineStr"><is><t>${encodeXML(value)}</t></is></c>`;
}

function sheetXml(rows: (string | number)[][], after: string) {
  const cells = (row: (string | number)[], line: number) =>
    row.map((value, at) => cellXml(value, `${String.fromCharCode(65 + at)}${line}`)).join('');
  const data = rows.map((row, at) => `<row r="${at + 1}">${cells(row, at + 1)}</row>`).join('');
  return `<worksheet ${MAIN}><sheetData>${data}</sheetData>${after}</worksheet>`;
}

/** The smallest XLSX file with these sheets. `after` is XML that follows each sheet's rows. */
export function workbookOf(sheets: Record<string, (string | number)[][]>, after = ''): Buffer {
  const names = Object.keys(sheets);
  const parts = names.map((_, at) => `worksheets/sheet${at + 1}.xml`);
  const list = names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"/>`).join('');
  const files = {
    '_rels/.rels': relations('officeDocument', ['xl/workbook.xml']),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATION}"><sheets>${list}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations('worksheet', parts),
    ...Object.fromEntries(names.map((name, at) => [`xl/${parts[at]}`, sheetXml(sheets[name], after)])),
  };
  return rawZip(entriesOf(files, ''));
}

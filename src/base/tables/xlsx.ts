import { writeZip } from '../zip-writer.js';
import { SharedTexts, STYLES, xmlText } from './xlsx-cells.js';
import { letterOf, MAIN, OOXML, sheetXml, type XlsxSheet, XML } from './xlsx-sheet.js';

const RELATION = `${OOXML}/officeDocument/2006/relationships`;
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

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
    typed('sharedStrings.xml', 'sharedStrings'),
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
  const shared = new SharedTexts();
  return writeZip(file, async (add) => {
    const addXml = (path: string, xml: string) => add(path, Buffer.from(XML + xml));
    await addXml('[Content_Types].xml', contentTypes(parts));
    await addXml('_rels/.rels', relations([['officeDocument', 'xl/workbook.xml']]));
    await addXml('xl/styles.xml', `<styleSheet ${MAIN}>${STYLES}</styleSheet>`);
    const sheetRelations = parts.map((part): [string, string] => ['worksheet', part]);
    await addXml(
      'xl/_rels/workbook.xml.rels',
      relations([...sheetRelations, ['styles', 'styles.xml'], ['sharedStrings', 'sharedStrings.xml']]),
    );
    for (const [at, sheet] of sheets.entries())
      await add(
        `xl/${parts[at]}`,
        sheetXml(sheet, shared, (lastRow) => lastRows.push(lastRow)),
      );
    await addXml('xl/sharedStrings.xml', `<sst ${MAIN}>${shared.items()}</sst>`);
    await addXml('xl/workbook.xml', workbookXml(sheets, lastRows));
  });
}

import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { readTable } from '../../../../src/base/tables/read-table.js';

const LAYOUT = { columns: { name: ['label'], net_amount: [] }, required: ['name', 'net_amount'] } as const;
const read = (content: string | Buffer) => readTable({ name: 'sheet.csv', bytes: Buffer.from(content) }, LAYOUT);
const values = (content: string | Buffer) =>
  read(content).rows.map((row) => [row.text('name'), row.amount('net_amount')]);
const PLAIN = 'name,net_amount\nPrüfung €,1250.5\n';

describe('readTable', () => {
  it.each<[string, string | Buffer]>([
    ['a BOM', `\ufeff${PLAIN}`],
    ['UTF-16', iconv.encode(PLAIN, 'utf-16le', { addBOM: true })],
    ['big-endian UTF-16 without a BOM', iconv.encode(PLAIN, 'utf-16be')],
    ['Windows-1252', iconv.encode(PLAIN, 'windows-1252')],
    ['CR line ends', PLAIN.replaceAll('\n', '\r')],
    ['semicolons and decimal commas', 'name;net_amount\r\nPrüfung €;1.250,50\r\n'],
    ['tabs and an empty column', 'name\tnote\tnet_amount\n"Prüfung €"\t\t1250.5'],
    ['a separator hint', 'sep=;\nname;net_amount\nPrüfung €;1250,5'],
    ['title rows and blank rows', 'Values, first quarter; "draft"\n,\n\nname,net_amount\n,\nPrüfung €,1250.5\n\n'],
    ['other headers in another order', ' Net Amount (EUR) ,LABEL\n1250.5,Prüfung €'],
    ['empty columns on both sides', ',name,net_amount,,\n,Prüfung €, "1,250.50" ,,'],
    ['a comment and a repeated header', `${PLAIN}# second export\nname,net_amount\n`],
    ['a total row', `${PLAIN}Total,1250.5\n`],
    ['a Markdown fence', `\`\`\`csv\n${PLAIN}\`\`\`\n`],
    ['a text formula', 'name,net_amount\n="Prüfung €",1250.5'],
  ])('reads a file with %s', (_, content) => {
    expect(values(content)).toEqual([['Prüfung €', '1250.5']]);
  });

  it('gives the line on which each row starts', () => {
    const { rows } = read('Title\r\n\r\nname,net_amount\r\n"two\r\nlines",1\r\n\r\nb,2\r\n');
    expect(rows.map((row) => row.line)).toEqual([4, 7]);
  });

  it('keeps the remaining columns under their headers as written', () => {
    const table = read('name,net_amount,qINC,__proto__,Label,Note\na,1,007,x,y,');
    expect(Object.entries(table.rows[0].others)).toEqual([
      ['qINC', '007'],
      ['__proto__', 'x'],
      ['Label', 'y'],
    ]);
    expect(table.otherHeaders).toEqual(['qINC', '__proto__', 'Label', 'Note']);
  });

  it.each([
    ['an empty file', '', 'sheet.csv: the file is empty'],
    ['a workbook', 'PK\x03\x04rest', 'Save the sheet as CSV'],
    ['a missing column', 'name;other\na;1', 'the header lacks net_amount'],
    ['an amount in millions', 'name,net amount (EUR m)\na,1', 'the header lacks net_amount'],
    ['a doubled column', 'name,net_amount,Net Amount\na,1,2', 'line 1: two columns stand for net_amount'],
    ['an unquoted decimal comma', 'name,net_amount,\na,1,\nb,1,5', 'line 3: the row has more values'],
    ['an open quote', 'name,net_amount\na,1\n"b,2\nc,3', 'line 3: a quoted value is not closed'],
    ['a quote escaped by a backslash', 'name,net_amount\n"a \\"b\\" c",1', 'line 2: a quoted value is not closed'],
  ])('refuses %s and names the cause', (_, content, message) => {
    expect(() => read(content)).toThrow(
      expect.objectContaining({ code: 'INPUT_UNREADABLE', message: expect.stringContaining(message) }),
    );
  });
});

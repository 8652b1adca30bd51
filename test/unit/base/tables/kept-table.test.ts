import { readFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import type { InputFile } from '../../../../src/base/source-file.js';
import { readKeptTable } from '../../../../src/base/tables/kept-table.js';
import { readTable } from '../../../../src/base/tables/read-table.js';
import { entriesOf, rawZip } from '../../../support/rezip.js';
import { workbookOf } from '../../../support/workbooks.js';

const LAYOUT = { columns: { cell: [], amount: [], reason: [], at: [] }, required: ['cell', 'amount'] } as const;
const HEADER = ['cell', 'amount', 'reason'];

function rowsOf(file: InputFile) {
  return readTable(file, LAYOUT).rows.map((row) => ({
    cell: row.text('cell'),
    amount: row.amount('amount'),
    currency: row.currency('amount'),
    reason: row.text('reason'),
    at: row.instant('at'),
    ...row.others,
  }));
}

const read = (bytes: Buffer, encoding?: string, table?: string) =>
  readKeptTable({ name: 'kept', bytes, table }, rowsOf, encoding);
const savedBy = (program: string) => readFileSync(`test/fixtures/kept-tables/saved-by/${program}.xlsx`);
const amountsOf = async (...amounts: (string | number)[]) =>
  (await read(workbookOf({ Q1: [HEADER, ...amounts.map((amount) => ['a', amount])] }))).value.map((row) => row.amount);

describe('a workbook', () => {
  it('gives its values and not their display, as LibreOffice saved it with dates from 1904', async () => {
    const { value, workbookNotes } = await read(savedBy('libreoffice'));
    expect(value).toMatchObject([
      {
        cell: 'C 01.00 r0020 c0010',
        amount: '-10000000.25',
        currency: 'EUR',
        reason: 'Dywidenda: żółć\nsecond line; "quoted"',
        at: '2026-05-04T10:00:01.000000Z',
        Approved: 'true',
        Code: '0010',
      },
      { cell: 'C 01.00 r0020 c0010', amount: '0.142', at: '2026-05-04T00:00:00.000000Z', Approved: 'false' },
      { amount: '1.234', currency: 'USD', reason: 'Hidden' },
      { amount: '4260001234.26', reason: '#DIV/0!' },
    ]);
    expect(workbookNotes).toEqual([
      'The sheet "Q1" was read, and not "Notes", "Q4".',
      'The workbook has hidden or filtered rows, which count like any other.',
    ]);
  });

  it.each([
    ['openpyxl', /sheet "Q1", row 7: .* The formula in B7 has no saved result/],
    ['xlsxwriter', /row 2: .* The formula in B2 has no saved result/],
  ])('is refused where %s left an amount uncalculated', async (program, message) => {
    await expect(read(savedBy(program))).rejects.toThrow(message);
  });

  it('keeps every digit of a number', async () => {
    const amounts = await amountsOf(425000000000, 12345678901234.56, 1e21, 1e-7, -1.425, 0);
    expect(amounts).toEqual(['425000000000', '12345678901234.56', `1${'0'.repeat(21)}`, '0.0000001', '-1.425', '0']);
  });

  it('does not guess at a number typed as text', async () => {
    await expect(amountsOf('1.234')).rejects.toThrow('row 2: amount "1.234" is ambiguous');
    expect(await amountsOf('1.250,50', 1.234)).toEqual(['1250.5', '1.234']);
  });

  it('counts a figure merged over two rows once, and says so', async () => {
    const merge = '<mergeCells><mergeCell ref="B2:B3"/></mergeCells>';
    const { value, workbookNotes } = await read(workbookOf({ Q1: [HEADER, ['a', 5], ['b']] }, merge));
    expect(value.map(({ amount }) => amount)).toEqual(['5', undefined]);
    expect(workbookNotes).toEqual([expect.stringContaining('B2:B3')]);
  });

  it('is refused if two visible sheets fit, unless one is named after the exported table', async () => {
    const bytes = workbookOf({ first: [HEADER, ['a', 1]], second: [HEADER, ['a', 2]] });
    await expect(read(bytes)).rejects.toThrow('the sheets "first", "second" each hold such a table');
    expect((await read(bytes, undefined, 'mart.second')).value).toMatchObject([{ amount: '2' }]);
  });

  it.each([
    ['no sheet has the header', workbookOf({ a: [['x']], b: [['cell', 'sum']] }), 'the header lacks amount'],
    ['it is empty', workbookOf({ a: [] }), 'no visible sheet holds anything'],
    ['it is XLS or has a password', Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'as XLSX without a password'],
    ['it is another ZIP', rawZip(entriesOf({ 'a.csv': 'cell,amount' })), 'not an XLSX workbook'],
    ['it is cut off', savedBy('libreoffice').subarray(0, 3000), 'not an XLSX workbook'],
    ['it is too large', rawZip(entriesOf({ 'a.xml': Buffer.alloc(17 << 20) })), '16 MiB for a workbook'],
  ])('is refused if %s', async (_, bytes, message) => {
    await expect(read(bytes)).rejects.toThrow(message);
  });
});

describe('the encoding of a table', () => {
  const text = 'cell,amount,reason\na,1,Zażółć gęślą';

  it('is the named one where the file is not Unicode', async () => {
    for (const saved of ['windows-1250', 'utf-8', 'utf-16']) {
      const kept = await read(iconv.encode(text, saved), 'windows-1250');
      expect(kept).toEqual({ value: [expect.objectContaining({ reason: 'Zażółć gęślą' })] });
    }
  });

  it('is marked as assumed where none is named', async () => {
    expect((await read(iconv.encode(text, 'windows-1250'))).encodingAssumed).toBe(true);
  });

  it('is refused where the bytes contradict it', async () => {
    await expect(read(iconv.encode(text, 'windows-1250'), 'utf-8')).rejects.toThrow('line 2: the text is not utf-8');
  });
});

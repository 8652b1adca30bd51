import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { describe, expect, it } from 'vitest';
import { writeXlsx } from '../../../../src/base/tables/xlsx.js';
import { amountCell, textCell } from '../../../../src/base/tables/xlsx-cells.js';
import type { XlsxRow } from '../../../../src/base/tables/xlsx-sheet.js';
import { scratch } from '../../../support/scratch.js';
import { workbookParts } from '../../../support/workbook-parts.js';

async function written(rows: Iterable<XlsxRow>): Promise<string> {
  const file = join(scratch(), 'book.xlsx');
  await writeXlsx(file, [{ name: 'One', columns: [{ header: 'Code' }, { header: 'Sum', type: 'amount' }], rows }]);
  return file;
}

/** A text cell as a spreadsheet reads it. Malformed XML throws. */
function readBack(text: string): string {
  let read = '';
  const parser = new SaxesParser();
  parser.on('text', (part) => {
    read += part;
  });
  parser.write(`<c${textCell(text, 1)}`).close();
  return read.replace(/_x([0-9a-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

describe('the XLSX writer', () => {
  it.each(['0', '-4250001234.56', '999999999999999', '0.000000000000001', '1.50000000000000000000'])(
    'writes %s as a number',
    (amount) => expect(amountCell(amount)).toContain(`<v>${amount}</v>`),
  );

  it.each(['1000000000000001', '4249999995.123456789', '0010', '1e3', '+1', 'INF', '=1+1'])(
    'keeps %s as text, since Excel would change it',
    (amount) => expect(amountCell(amount)).toContain(`>${amount}</t>`),
  );

  it('gives back any text, with control characters and what looks like an escape', () => {
    const pieces = fc.constantFrom('_x000D_', '_x0041', '_', '\r', '\0', '\v', '\uffff', '<', '&', '😀', ' ', '\n');
    const texts = fc.array(fc.oneof(pieces, fc.string({ unit: 'binary' }))).map((parts) => parts.join(''));
    fc.assert(
      fc.property(texts, (text) => void expect(readBack(text)).toBe(text)),
      { seed: 1, numRuns: 500 },
    );
  });

  it('cuts a text that no cell can hold between characters, and says so', () => {
    expect(readBack('x'.repeat(32_767))).toHaveLength(32_767);
    for (const start of ['', 'x']) {
      const read = readBack(start + '😀'.repeat(20_000));
      expect([read.length <= 32_767, /😀 \[cut: .*\]$/u.test(read)]).toEqual([true, true]);
    }
  });

  it('freezes the header, filters every row, and makes numbers only of amounts', async () => {
    const rows = [
      ['10', '10'],
      [null, { text: '10' }],
    ];
    const sheet = (await workbookParts(await written(rows)))['xl/worksheets/sheet1.xml'];
    expect(sheet).toMatch(/<pane ySplit="1"[^>]*state="frozen"\/>.*<autoFilter ref="A1:B3"\/>/);
    expect(sheet.match(/r="\w+"[^>]*><v>/g)).toEqual(['r="B2" s="3"><v>']);
  });

  it('stores a text that repeats once, escaped, and writes texts in place when there is no more room', async () => {
    const long = Array.from({ length: 40 }, (_, at) => String(at).padEnd(30_000, 'x'));
    const texts = ['=1<2', ...long].flatMap((text) => [text, text, text]);
    const parts = await workbookParts(await written(texts.map((text) => [text])));
    const shared = [...parts['xl/sharedStrings.xml'].matchAll(/<si><t>(.*?)<\/t>/g)].map(([, text]) => text);
    const cells = [...parts['xl/worksheets/sheet1.xml'].matchAll(/t="s"><v>(\d+)|<is><t>(.*?)<\/t>/g)].slice(2);
    expect(cells.map(([, at, text]) => text ?? shared[Number(at)])).toEqual(
      texts.map((text) => text.replace('<', '&lt;')),
    );
    expect(shared).toHaveLength(35);
  });

  it('gives equal bytes for equal rows', async () => {
    expect(readFileSync(await written([['a', '1']]))).toEqual(readFileSync(await written([['a', '1']])));
  });

  it('fails when its rows do, rather than end early', async () => {
    function* failing() {
      yield ['a', '1'];
      throw new Error('no more');
    }
    await expect(written(failing())).rejects.toThrow('no more');
  });
});

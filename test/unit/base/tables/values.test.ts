import { describe, expect, it } from 'vitest';
import { subtract, toDecimal } from '../../../../src/base/decimal.js';
import { readTable } from '../../../../src/base/tables/read-table.js';

function firstOf(cells: string[], delimiter = ';') {
  const bytes = Buffer.from([`id${delimiter}v`, ...cells.map((cell) => `x${delimiter}"${cell}"`)].join('\n'));
  return readTable({ name: 'sheet.csv', bytes }, { columns: { id: [], v: [] }, required: ['id', 'v'] }).rows[0];
}

describe('amounts', () => {
  it.each([
    ['4,250,001,234.56', '4250001234.56'],
    ['4.250.001.234,56', '4250001234.56'],
    ['4\u202f250\u00a0001,5', '4250001.5'],
    ['4’250’001.50', '4250001.5'],
    ['1.000.000', '1000000'],
    ['0,142', '0.142'],
    ['1234,567', '1234.567'],
    ['14,2 %', '0.142'],
    ['(1,250.00)', '-1250'],
    ['1250-', '-1250'],
    ['−€ 12,5', '-12.5'],
    ['12.50 EUR', '12.5'],
    ['1e-05', '0.00001'],
    ['4.25000123456E9', '4250001234.56'],
    ['123456789012345678901234567890.01', '123456789012345678901234567890.01'],
    ['NULL', undefined],
  ])('reads %s as %s', (text, value) => {
    expect(firstOf([text]).amount('v')).toBe(value);
  });

  it.each([
    '12,34,56',
    '1.234.56',
    '1,234.567,8',
    '5 m',
    '5 TEUR',
    '(5',
    '-(5)',
    '-',
    '#DIV/0!',
    'inf',
    '1 2',
    '1e999',
  ])('refuses %s', (text) =>
    expect(() => firstOf([text]).amount('v')).toThrow(`sheet.csv, line 2: v "${text}" is not a number`),
  );

  it('refuses the scientific display in which a spreadsheet drops digits', () => {
    expect(() => firstOf(['4.25E+11']).amount('v')).toThrow('may have lost digits');
  });

  it.each([
    [['1,234'], ','],
    [['1,234'], ';'],
    [['1.234'], ';'],
    [['1,234', '5.5'], ','],
    [['1.234', '5,5'], ','],
    [['1,234', '5,5', '1,000,000'], ';'],
  ])('calls the first of %j ambiguous between "%s"', (cells, delimiter) => {
    expect(() => firstOf(cells, delimiter).amount('v')).toThrow(`line 2: v "${cells[0]}" is ambiguous`);
  });

  it.each([
    [['1,234', '1,000,000'], ',', '1234'],
    [['1,234', '5,5'], ';', '1.234'],
    [['1.234', '1.000,5'], ',', '1234'],
    [['1.425'], ',', '1.425'],
  ])('settles the first of %j between "%s" as %s', (cells, delimiter, value) => {
    expect(firstOf(cells, delimiter).amount('v')).toBe(value);
  });
});

describe('counts', () => {
  it.each([
    ['12.497', 12497],
    ['12,497', 12497],
    ['12 000', 12000],
    ['3.0', 3],
    ['0', 0],
  ])('reads %s as %d', (text, count) => {
    expect(firstOf([text]).count('v')).toBe(count);
  });

  it.each(['12.000', '-1', '2.5', '100%', '9007199254740993'])('refuses %s', (text) => {
    expect(() => firstOf([text]).count('v')).toThrow('sheet.csv, line 2');
  });
});

describe('times', () => {
  it.each([
    '2026-05-13T14:30:00Z',
    '2026-05-13 16:30:00+02',
    '2026/5/13 14:30 UTC',
    '13.05.2026 16:30 CEST',
    '13/05/2026 14:30',
    '5/13/26 2:30 PM',
    '13-May-26 14:30',
    'May 13th, 2026 at 2:30pm',
    'Wed, 13 May 2026 14:30:00 GMT',
  ])('reads %s', (text) => {
    expect(firstOf([text]).instant('v')).toBe('2026-05-13T14:30:00.000000Z');
  });

  it('takes the order of day and month from the column, and refuses to guess it', () => {
    expect(firstOf(['04/05/2026', '28/04/2026']).instant('v')).toBe('2026-05-04T00:00:00.000000Z');
    expect(firstOf(['04/05/2026', '04/28/2026']).instant('v')).toBe('2026-04-05T00:00:00.000000Z');
    expect(() => firstOf(['04/05/2026']).instant('v')).toThrow('line 2: v "04/05/2026" is ambiguous');
    expect(() => firstOf(['04/05/2026', '28/04/2026', '04/28/2026']).instant('v')).toThrow('is ambiguous');
  });

  it.each(['31.02.2026', '46146', '2026-05-13 25:00', '2026-05-13 14:30 IST', '13 Foo 2026'])('refuses %s', (text) => {
    expect(() => firstOf([text]).instant('v')).toThrow('is not a date or time');
  });
});

describe('decimals', () => {
  it('gives equal text for equal XBRL numbers', () => {
    const texts = [' +5 ', '5.', '005.00', '.5e1', '-0.0', '1E-7', '1e21'];
    expect(texts.map(toDecimal)).toEqual(['5', '5', '5', '5', '0', '0.0000001', `1${'0'.repeat(21)}`]);
  });

  it.each(['', '.', 'INF', 'NaN', 'e5', '1,5', 'eba_CU:EUR', '1e999999999'])('has no decimal for "%s"', (text) => {
    expect(toDecimal(text)).toBeUndefined();
  });

  it('subtracts without losing the cents', () => {
    expect(subtract('100000000000000000000000.01', '0.02')).toBe('99999999999999999999999.99');
  });
});

import { describe, expect, it } from 'vitest';
import { addressOf } from '../../../src/format/address.js';
import { coversCell, formatCell, parseCell } from '../../../src/format/cell.js';

const address = (cell: string) => addressOf({ cell, datapoint: null, concept: null });

describe('a cell', () => {
  it.each([
    'c01.00 r20 c10',
    '{C_01.00, r0020, c0010}',
    'C 1.0 row 20, column 10',
    'C_01-00 c010 r020',
    'C01.00/R0020/C0010',
    'C 01.00-r20-c10',
  ])('written as %s has the usual address', (text) => {
    expect(address(text)).toBe(address('C 01.00 r0020 c0010'));
  });

  it.each([
    ['{C_76.00.w, r0030, c0010, s*}', 'C 76.00.w r0030 c0010'],
    ['{C_28.00, r*, c290}', 'C 28.00 c290'],
    ['{C_08.01.c, r0010, c0010, s0010}', 'C 08.01.c r0010 c0010 s0010'],
    ['{C 101.00, r0010, c0010}', 'C 101.00 r0010 c0010'],
    ['C 28.00 *', 'C 28.00'],
  ])('%s is shown as %s', (text, shown) => {
    expect(formatCell(parseCell(text) ?? { table: '' })).toBe(shown);
  });

  it.each(['', 'c0020', 'dp33411', 'C 01.00 r20 r30', 'C 01.00 0020', 'C 01.000 r20', 'C 01.00.r20'])(
    'is not %j',
    (text) => {
      expect(parseCell(text)).toBeUndefined();
    },
  );

  it('sorts by number, however many digits its codes have', () => {
    expect(address('C 28.00 c090') < address('C 28.00 c0100')).toBe(true);
  });

  it('is covered by its template and not by a sibling table or a row that it lacks', () => {
    const patterns = [{ table: 'C 02.00' }, { table: 'C 02.00.b' }, { table: 'C 02.00.a', row: '10' }];
    expect(patterns.map((pattern) => coversCell(pattern, { table: 'C 02.00.a', column: '0010' }))).toEqual([
      true,
      false,
      false,
    ]);
  });
});

import { expect, it } from 'vitest';
import { readMapping } from '../../../../src/evidence/mapping/read-mapping.js';

function read(lines: string) {
  const text = `mappings:\n  - cell: "*"\n    source_table: mart.long\n    source_column: value\n    ${lines}\n`;
  return readMapping({ name: 'm.yaml', bytes: Buffer.from(text) });
}

it.each([
  ['where:\n    row_code: "{row}"', '"row_code" is not a key'],
  ['when: {row_code: "{row}"}', '"when" is not a key'],
  ['where: {row_code: "{{row}}"}', 'Write a placeholder like'],
  [`where: {row_code: "$\u007brow}"}`, 'Write a placeholder like'],
  ['where: {row_code: "r{row"}', 'Write a placeholder like'],
  ['where:\n      row_code: “{row}”', 'straight quotes'],
  ['where: {day: 30.09.2026}', 'Write it like 2026-03-31'],
])('refuses the slip in %s', (lines, message) => {
  expect(() => read(lines)).toThrow(message);
});

it('passes over a note that mentions a placeholder', () => {
  const { entries } = read('note: one {row} a line\n    where: {row_code: "r{row}", day: 2026-09-30}');
  expect(entries[0].where).toEqual({ row_code: 'r{row}', day: '2026-09-30' });
});

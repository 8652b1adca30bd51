import { describe, expect, it } from 'vitest';
import { rowConditionsOf } from '../../../../src/evidence/mapping/apply-entry.js';
import { mappingMatcher } from '../../../../src/evidence/mapping/match-mapping.js';
import { readMapping } from '../../../../src/evidence/mapping/read-mapping.js';
import { comparable } from '../../../../src/evidence/mapping/row-conditions.js';

const entriesOf = (text: string, name = 'mapping.yaml') => readMapping({ name, bytes: Buffer.from(text) }).entries;
const kind = (cell: string | null, dimensions = {}) => ({
  cell,
  datapoint: 'dp7',
  concept: null,
  dimensions,
  unit: null,
  decimals: null,
});
const match = (text: string, cell: string | null, keys = {}) => mappingMatcher(entriesOf(text))(kind(cell))(keys);
const pairs = (conditions) => Object.fromEntries(conditions.map(({ column, value }) => [column, value]));

const RULES = `
- { cell: "C 01.00 *", source_table: mart.wide, source_column: "r{row}" }
- cell: "*"
  source_table: mart.long
  source_column: value
  where: { template: "{template}", tab: "{table}", row_code: "{row}", sheet: "{sheet}", point: "{datapoint}", scope: CON }
`;

describe('a mapping by rule', () => {
  it('fills in a wide mart, and leaves every other cell to the long one', () => {
    expect(match(RULES, 'C 01.00 r0020 c0010').entry).toMatchObject({ table: 'mart.wide', column: 'r0020' });
    expect(pairs(match(RULES, 'C 02.00.a r0590 c0010').entry.conditions)).toEqual({
      template: 'C 02.00',
      tab: 'C 02.00.a',
      row_code: '0590',
      sheet: '',
      point: 'dp7',
      scope: 'CON',
    });
  });

  it('reads placeholders without quotes, an empty value and a table alike', () => {
    const yaml = '- cell: "*"\n  source_table: t\n  source_column: v\n  where:\n    row_code: {row}\n    sheet:\n';
    const csv = 'cell,source_table,source_column,where\n*,t,v,row_code={row}; sheet=\n';
    expect(entriesOf(yaml)[0].where).toEqual({ row_code: '{row}', sheet: '' });
    expect(entriesOf(csv, 'mapping.csv')).toEqual(entriesOf(yaml));
  });

  it('applies once for each currency, and once for all counterparties', () => {
    const text = '- { cell: "*", source_table: "m.{qCU}", source_column: v, where: { cu: "{qCU}", cp: "{qINC}" } }';
    const entryOf = (keys) => ofKind(keys).entry;
    const ofKind = mappingMatcher(entriesOf(text))(kind('C 28.00 c0040'));
    const usd = entryOf({ qCU: 'eba_CU:USD', qINC: '007' });
    expect(usd).toMatchObject({ table: 'm.USD', conditions: [{ column: 'cu' }], openColumns: ['cp'] });
    expect(entryOf({ qCU: 'eba_CU:USD', qINC: '8' })).toBe(usd);
    expect(entryOf({ qCU: 'eba_CU:EUR', qINC: '8' }).table).toBe('m.EUR');
    const fact = { kind: kind('C 28.00 c0040'), keys: { qCU: 'eba_CU:USD', qINC: '007' } };
    expect(pairs(rowConditionsOf(usd, fact))).toEqual({ cu: 'eba_CU:USD', cp: '007' });
  });

  it('maps nothing where only the taxonomy could fill a placeholder', () => {
    expect(match(RULES, null)).toMatchObject({ entry: null, conflict: { remedy: 'Supply the taxonomy.' } });
  });

  it('maps nothing where two equal rules pick different rows', () => {
    const rule = (scope: string) => `- { cell: "*", source_table: t, source_column: v, where: { scope: ${scope} } }\n`;
    expect(match(rule('CON') + rule('IND'), 'C 01.00 r0020 c0010').conflict.code).toBe('MAPPING_CONFLICT');
  });

  it.each(['rwo', 'Row', ''])('refuses the placeholder {%s}', (name) => {
    const text = `- { cell: "*", source_table: t, source_column: "r{${name}}" }`;
    expect(() => entriesOf(text)).toThrow(`mapping.yaml, entry 1: {${name}} is not a placeholder`);
  });

  it.each([
    ['10', '0010', 'code', true],
    ['C_02.00', 'C 02.00', 'code', true],
    ['C 02.00.a', 'C 02.00', 'code', false],
    [null, '', 'code', true],
    ['0', '', 'code', false],
    ['USD', 'eba_CU:USD', 'key', true],
    ['7', '007', 'key', false],
  ])('compares %s with %s as a %s: %s', (held, value, comparison, same) => {
    expect(comparable(held, comparison) === comparable(value, comparison)).toBe(same);
  });
});

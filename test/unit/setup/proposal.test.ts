import { describe, expect, it } from 'vitest';
import { localInputs } from '../../../src/adapters/local-inputs.js';
import { readMapping } from '../../../src/evidence/mapping/read-mapping.js';
import { TemplateNames } from '../../../src/format/template-names.js';
import { proposeMapping } from '../../../src/setup/proposal/propose.js';
import { ruleLines } from '../../../src/setup/proposal/rule-lines.js';
import { scratch } from '../../support/scratch.js';

const series = { entity: 'DUMMYLEI123456789012.CON', module: 'corep_of', referenceDate: '2026-09-30' };
const fact = (cell: string, value: number, keys = {}) => ({
  kind: { cell, datapoint: `dp ${cell}`, concept: null, dimensions: {}, unit: 'EUR', decimals: '0' },
  keys,
  value: String(value),
});
const rows = (table: string, ...values: number[]) =>
  values.map((value, at) => fact(`${table} r00${at + 1}0 c0010`, value));
const OWN_FUNDS = rows('C 01.00', 1111, 2222, 3333);

async function proposed(facts, exports: Record<string, string>) {
  const named = Object.keys(exports).map((table) => ({ table, file: table }));
  const { rules, notes } = await proposeMapping(
    { series, facts, names: new TemplateNames() },
    named,
    [],
    localInputs(scratch(exports)),
  );
  const text = ['mappings:', ...rules.flatMap(ruleLines)].join('\n');
  expect(readMapping({ name: 'm.yaml', bytes: Buffer.from(text) }).entries).toHaveLength(
    rules.filter(({ doubt }) => !doubt).length,
  );
  const brief = rules.map((rule) =>
    [
      rule.cell,
      rule.source_column,
      ...Object.values(rule.where),
      `${rule.cells_explained}/${rule.cells}`,
      rule.doubt ?? '',
    ]
      .join(' ')
      .trim(),
  );
  return Object.assign(brief, { notes });
}
const expectRules = async (facts, exports, ...expected: string[]) =>
  expect([...(await proposed(facts, exports))]).toEqual(expected);

describe('the proposed mapping', () => {
  it('maps an adjusted cell with the others, and does not count it as explained', () =>
    expectRules(OWN_FUNDS, { m: 'r0010,r0020,r0030\n1111,2222.4,9999' }, 'C 01.00 * r{row} 2/3'));

  it('reads an export as a spreadsheet saves it', () =>
    expectRules(
      OWN_FUNDS,
      { m: 'Own funds\r\n\r\nR0010;R0020;R0030\r\n1.111,00;2.222,00;3.333,00\r\n' },
      'C 01.00 * R{row} 3/3',
    ));

  it('lets no pattern claim a cell that the mart lacks', () =>
    expectRules(
      OWN_FUNDS,
      { m: 'r0010,r0020\n1111,2222' },
      'C 01.00 r0010 c0010 r{row} 1/1',
      'C 01.00 r0020 c0010 r{row} 1/1',
    ));

  it('comments out one equal value, in another table or under a name that says nothing', async () => {
    const exports = { m: 'r0010,r0020,r0030,other\n1111,2222,3333,77' };
    await expectRules(
      [...OWN_FUNDS, ...rows('C 04.00', 1111, 5, 77)],
      exports,
      'C 01.00 * r{row} 3/3',
      'C 04.00 r0010 c0010 r{row} 1/1 values_only',
      'C 04.00 r0030 c0010 other 1/1 values_only',
    );
  });

  it('does not choose between two marts by values alone', async () => {
    const text = 'r0010,r0020,r0030\n1111,2222,3333';
    await expectRules(OWN_FUNDS, { a: text, b: text }, 'C 01.00 * r{row} 3/3 values_only');
    await expectRules(OWN_FUNDS, { a: text, corep_c0100: text }, 'C 01.00 * r{row} 3/3');
  });

  it('comments out names that no amount bears out', () =>
    expectRules(OWN_FUNDS, { corep_c0100: 'r0010,r0020,r0030\n1.1,2.2,3.3' }, 'C 01.00 * r{row} 0/3 names_only'));

  it('finds the codes of a long mart under any header, and maps a table of zeros with it', () => {
    const lines = ['C_01.00,10,10,1111', 'C_01.00,20,10,2222', 'C_01.00,30,10,3333', 'C_04.00,10,10,0'];
    const exports = { m: ['bogen,zeile,spalte,betrag', ...lines].join('\n') };
    return expectRules([...OWN_FUNDS, ...rows('C 04.00', 0)], exports, '* betrag {template} {row} {column} 4/4');
  });

  it('finds the key of an open table', () => {
    const facts = [fact('C 28.00 c0040', 500, { qINC: 'A' }), fact('C 28.00 c0040', 700, { qINC: 'B' })];
    return expectRules(facts, { m: 'party,exposure\nA,500\nB,700' }, 'C 28.00 c0040 exposure {qINC} 1/1');
  });

  it('takes nothing from the rows of another date', async () => {
    const rules = await proposed(OWN_FUNDS, { m: 'reporting_date,r0010,r0020,r0030\n2026-06-30,1111,2222,3333' });
    expect([rules.length, rules.notes]).toEqual([0, [expect.stringContaining("none is for this filing's date")]]);
  });
});

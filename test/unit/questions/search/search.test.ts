import { join } from 'node:path';
import { build } from 'esbuild';
import { describe, expect, it } from 'vitest';
import { moduleName } from '../../../../src/format/module-names.js';
import { TemplateNames } from '../../../../src/format/template-names.js';
import { bestOf, Search } from '../../../../src/questions/search/search.js';

const header = (code, label, parent = null) => ({ code, label, parent, abstract: false });
const table = (name, rows, more = {}) => ({
  table: name,
  title: 'Capital Adequacy',
  caption: null,
  rows,
  columns: [header('0010', 'Amount')],
  sheets: [],
  keys: [],
  ...more,
});
const names = {
  tables: [
    table('C 01.00', [
      header('0010', 'OWN FUNDS'),
      header('0020', 'COMMON EQUITY TIER 1 CAPITAL', 0),
      header('0030', 'Of which: SME', 1),
      header('0040', 'Of which: SME', 0),
      header('0050', '> 6 months'),
    ]),
    table('C 02.00.a', [header('0010', 'TOTAL RISK EXPOSURE AMOUNT')]),
    table('C 03.00', [header('0010', 'CET1 Capital ratio')]),
    table('C 28.00', [], {
      columns: [header('290', 'Own funds')],
      keys: [{ key: 'qINC', axis: 'row', code: '010', label: 'Code' }],
    }),
  ],
  members: { 'eba_CU:USD': 'US Dollar' },
};
const CET1 = 'C 01.00 r0020 c0010';
const RATIO = 'C 03.00 r0010 c0010';
const LARGE = 'C 28.00 c290';
const templates = new TemplateNames(names);
const filed = [...[1, 2, 3, 4, 5].map((row) => `C 01.00 r00${row}0 c0010`), 'C 02.00.a r0010 c0010', RATIO, LARGE];
const search = new Search({
  names,
  marts: [{ trace: 1, table: 'corep.mart.capital', column: 'cet1_eur', terms: ['Core capital'] }],
  cells: filed.map((cell, trace) => ({
    address: cell,
    cell,
    datapoint: null,
    concept: null,
    label: templates.label(cell),
    label_from_names: true,
    facts: 1,
    trace,
    mapped: true,
    lineage_status: 'traced',
  })),
});
const facts = [
  { address: RATIO, keys: {}, value: '0.1420' },
  { address: LARGE, keys: { qINC: 'CP0001', CUS: 'eba_CU:USD' }, value: '1250000.50' },
  { address: LARGE, keys: { qINC: 'CP00011' }, value: '-1250000.50' },
];

describe('the search', () => {
  it.each([
    ['C 03.00 row 0010 column 0010', RATIO],
    ['C_03.00_r0010_c0010', RATIO],
    ['CET1 capital', CET1],
    ['cet1', CET1],
    ['Common Equity Tier 1 ratio', RATIO],
    ['RWA', 'C 02.00.a r0010 c0010'],
    ['core capital', CET1],
    ['mart.capital.cet1_eur', CET1],
    ['Own funds', 'C 01.00 r0010 c0010'],
    ['C 28.00 own funds', LARGE],
  ])('takes "%s" for one cell', (text, cell) => {
    expect(bestOf(search.cells(text)).map((row) => row.cell)).toEqual([cell]);
  });

  it.each(['ratio', 'equity', 'Of which: SME', '< 6 months', ''])('is not certain of "%s"', (text) => {
    expect(bestOf(search.cells(text))).toEqual([]);
  });

  it('ranks a cell with the words in its name above one with them in a heading', () => {
    expect(search.cells('equity').map(({ item }) => item.cell)).toEqual([CET1, 'C 01.00 r0030 c0010']);
  });

  it.each([
    ['cp0001', 1],
    ['C 28.00 c290 CP00011', 2],
    ['US dollar', 1],
    ['USD', 1],
    ['1,250,000.5', 1],
    ['-1 250 000.50', 2],
    ['14.2%', 0],
  ])('finds one fact by the key or value "%s"', (text, position) => {
    expect(search.mayFitFacts(text)).toBe(true);
    expect(bestOf(search.facts(text, facts))).toEqual([facts[position]]);
  });

  it('can be bundled for a browser', async () => {
    const entryPoints = [join(import.meta.dirname, '../../../../src/questions/search/search.ts')];
    const { outputFiles } = await build({ entryPoints, bundle: true, platform: 'browser', write: false });
    expect(outputFiles[0].text).not.toContain('node:');
  });
});

describe('names', () => {
  it('tells repeated labels apart by their ancestors', () => {
    expect(templates.label('C 01.00 r0030 c0010')).toBe('COMMON EQUITY TIER 1 CAPITAL › Of which: SME');
    expect(templates.label('C 01.00 r0040 c0010')).toBe('OWN FUNDS › Of which: SME');
  });

  it('names keys, and their values where the taxonomy does', () => {
    expect(templates.of(LARGE, facts[1].keys).keys).toEqual({
      qINC: { name: 'Code', value: null },
      CUS: { name: null, value: 'US Dollar' },
    });
  });

  it('names the modules that it knows', () => {
    expect(['corep_of', 'COREP_OF_Con', 'other'].map(moduleName)).toEqual(['Own funds', 'Own funds', null]);
  });
});

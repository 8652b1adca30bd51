import { describe, expect, it } from 'vitest';
import { TemplateNames } from '../../../src/format/template-names.js';
import { lineText } from '../../../src/views/grid/axis.js';
import { columnHeadings, TableGrid } from '../../../src/views/grid/grid.js';
import { marksOf } from '../../../src/views/grid/marks.js';
import { tableOf, templatesOf } from '../../../src/views/grid/tables.js';

const header = (code, label, parent = null, abstract = false) => ({ code, label, parent, abstract });
const names = new TemplateNames({
  members: { 'eba_CU:USD': 'US Dollar' },
  tables: [
    {
      table: 'C 90.00.a',
      title: 'Made up',
      caption: null,
      rows: [header('0005', 'Assets', null, true), header('0030', 'Total', 0), header('0010', 'Of which', 1)],
      columns: [
        header('0010', 'Amount'),
        header('0015', 'Risk', null, true),
        header('0020', 'Low', 1),
        header('0030', 'High', 1),
      ],
      sheets: [],
      keys: [{ key: 'CUS', axis: 'sheet', code: null, label: 'Currency' }],
    },
  ],
});
const fact = (cell, value, keys = {}, datapoint = null) => ({
  kind: { cell, datapoint, concept: null, label: null },
  keys,
  value,
});
const values = ({ rows }) =>
  rows.map(({ line, cells }) => [lineText(line), ...cells.map((own) => own.map(({ value }) => value).join('|'))]);

describe('a grid', () => {
  const usd = { CUS: 'eba_CU:USD' };
  const facts = [
    fact('C 90.00.a r0010 c0030', '1', usd),
    fact('C 90.00.a r30 c10', '2', usd),
    fact('C 90.00.a r0030 c0010', '3', usd),
    fact('C 90.00.a r0999 c0010', '4', usd),
    fact('C 90.00.a r0010 c0010', '5', { CUS: 'eba_CU:EUR' }),
  ];
  const table = new TableGrid('C 90.00.a', facts, names);

  it('has a sheet for each filed key of the sheet axis', () => {
    expect(table.sheets.map(lineText)).toEqual(['Currency: eba_CU:EUR', 'Currency: US Dollar']);
  });

  it('keeps the printed order, duplicates, and a row that the taxonomy lacks', () => {
    expect(values(table.grid(table.sheets[1]))).toEqual([
      ['0005 Assets', '', '', ''],
      ['0030 Total', '2|3', '', ''],
      ['0010 Of which', '', '', '1'],
      ['0999', '4', '', ''],
    ]);
  });

  it('can leave out what is empty', () => {
    expect(values(table.grid(table.sheets[0], false))).toEqual([['0010 Of which', '5']]);
  });

  it('spans the headings over their columns', () => {
    const tiers = columnHeadings(table.grid(table.sheets[0]).columns);
    expect(tiers.map((tier) => tier.map(({ label, columns, tiers }) => `${label} ${columns}×${tiers}`))).toEqual([
      ['Amount 1×2', 'Risk 2×1'],
      ['Low 1×1', 'High 1×1'],
    ]);
  });

  it('gives each key of an open table a row, in natural order', () => {
    const open = [fact('C 28.00 c0040', 'b', { INC: 'CP10' }), fact('C 28.00 c0050', 'a', { INC: 'CP9' })];
    const grid = new TableGrid('C 28.00', open, names);
    expect(values(grid.grid(grid.sheets[0]))).toEqual([
      ['INC: CP9', '', 'a'],
      ['INC: CP10', 'b', ''],
    ]);
  });

  it('lists datapoints under the template that their file names, without a taxonomy', () => {
    const tables = ['reports/c_02.00.b.csv', 'filing.xbrl', 'reports/C_02.00.a.csv'].map((file) =>
      tableOf({ cell: null, file }),
    );
    expect(templatesOf(tables, names).map(({ tables }) => tables)).toEqual([
      ['C 02.00.a', 'C 02.00.b'],
      ['Other facts'],
    ]);
    const grid = new TableGrid('C 02.00.a', [fact(null, '7', {}, 'dp1')], names);
    expect(values(grid.grid(grid.sheets[0]))).toEqual([['dp1', '7']]);
  });
});

describe('the marks of a fact', () => {
  const signs = (detail) => marksOf({ detail, trace: undefined }).map(({ letter, sign }) => letter + sign);

  it('are never good without evidence', () => {
    expect(signs({ mart_source: null, validator_messages: [] })).toEqual(['T!', 'R–', 'C–']);
  });

  it('show a mismatch and a failed validation rule', () => {
    const detail = { mart_source: { reconciliation: 'mismatch' }, validator_messages: [{ outcome: 'failed' }] };
    expect(signs(detail)).toEqual(['T–', 'R✕', 'C✕']);
  });
});

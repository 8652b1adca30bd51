import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { cellLinks, reportAndWorkbook, textOf } from '../../support/report-pages.js';
import { CET1, caseWith } from '../../support/requests.js';
import { scratch } from '../../support/scratch.js';
import { filledFiling, syntheticTable, writeCsvFiling, writeTaxonomy } from '../../support/synthetic-filing.js';

async function synthetic(filing, request: object, files = {}) {
  const folder = scratch({
    'request.json': JSON.stringify({ submission_id: 'made', filing: 'filing.zip', ...request }),
    ...files,
  });
  writeTaxonomy(join(folder, 'taxonomy'), filing.tables);
  await writeCsvFiling(join(folder, 'filing.zip'), filing);
  return reportAndWorkbook(join(folder, 'request.json'));
}

const ownFunds = await reportAndWorkbook(caseWith('own-funds'));

describe('the pages of a report', () => {
  it('lay a template out with its names and marks, and the workbook does the same', async () => {
    expect(textOf(await ownFunds.page('#table=C_01.00'))).toMatch(
      /0015 TIER 1 CAPITAL 0020 COMMON EQUITY TIER 1 CAPITAL 4,250,000,000 T✓ R✓ C–/,
    );
    expect(ownFunds.sheets['C 01.00'].slice(0, 4)).toEqual([
      ['Row', 'Label', 'Unit', '0010 Amount'],
      ['0010', 'OWN FUNDS', 'EUR', 5_500_000_000],
      ['0015', 'TIER 1 CAPITAL'],
      ['0020', 'COMMON EQUITY TIER 1 CAPITAL', 'EUR', 4_250_000_000],
    ]);
  });

  it.each([
    'C 01.00 row 0020 column 0010',
    'C_01.00_r0020_c0010',
    'CET1 capital',
    'dp33411',
    '4,250,000,000',
    'cet1_capital',
  ])('find CET1 first by "%s"', async (search) => {
    const [first] = cellLinks(await ownFunds.page(`#${new URLSearchParams({ search })}`));
    expect(textOf(await ownFunds.page(first))).toContain(`${CET1} Common Equity Tier 1 capital Filed 4,250,000,000`);
  });

  it('lead from a gap about a template to the figures that it concerns', async () => {
    expect(ownFunds.html).toMatch(/href="#(remark&#x3D;CELLS_UNMAPPED|cell&#x3D;C_0)/);
    const concerned = cellLinks(await ownFunds.page('#remark=CELLS_UNMAPPED'));
    expect(concerned).toHaveLength(1);
    expect(textOf(await ownFunds.page(concerned[0]))).toContain('The mapping names no mart column');
  });

  it.each(['#cell=C_01.00_r9990_c0010', '#cell=C_01.00_r0020_c0010&key.x=1', '#table=C_99.00', '#search=zzz'])(
    'say that there is nothing at %s',
    async (address) =>
      expect(textOf(await ownFunds.page(address))).toMatch(/holds no figure|No such template|No figure was found/),
  );
});

describe('tables with sheets and open rows', async () => {
  const tables = [
    syntheticTable('C_10.00.a', { rows: 2, columns: 2, sheets: 2 }),
    syntheticTable('C_10.00.w', { rows: 2, sheets: 'open', first: 100 }),
    syntheticTable('C_28.00', { rows: 'open', columns: 2, first: 200 }),
  ];
  const filing = filledFiling(tables, 2);
  const keys = [...Array.from({ length: 320 }, (_, at) => `CP${at}`), 'a&b=#c d+é'];
  const facts = (table) =>
    table === tables[2]
      ? keys.flatMap((qINC) => table.cells.map((cell) => ({ cell, keys: { qINC }, value: '7' })))
      : filing.facts(table);
  const report = await synthetic({ tables, facts }, { taxonomy: ['taxonomy'] });

  it('give every fact an address of its own, which its grid links to', async () => {
    const links = await report.gridLinks();
    expect([links.length, new Set(links).size]).toEqual([8 + 4 + 642, 8 + 4 + 642]);
    const odd = links.find((link) => link.includes('%26b'));
    expect(textOf(await report.page(odd))).toContain('C 28.00 c0010 · qINC=a&b=#c d+é Filed 7 EUR');
  });

  it('open a grid at the page and the sheet of a cell', async () => {
    for (const cell of [
      'table=C_28.00&cell=C_28.00_c0020&key.qINC=CP319',
      'table=C_10.00.a&cell=C_10.00.a_r0010_c0010_s0020',
    ]) {
      const grid = await report.page(`#${cell}`);
      expect(cellLinks(/<a [^>]*aria-current/.exec(grid)[0])).toEqual([`#${cell.replace(/^[^&]*&/, '')}`]);
    }
  });

  it('point to the other tables of their template', async () => {
    expect(textOf(await report.page('#table=C_10.00.a'))).toContain('More of this template is filed in C 10.00.w');
  });

  it('choose open rows by their key', async () => {
    expect(cellLinks(await report.page('#table=C_28.00&rows=cp319'))).toHaveLength(2);
  });

  it('share one sheet of the workbook for each template', () => {
    // This taxonomy has no layouts, so nothing says that the key makes a sheet.
    const [headers, ...rows] = report.sheets['C 10.00'];
    expect(headers).toEqual(['Table', 'Sheet', 'Row', 'CUS', 'Unit', '0010', '0020']);
    expect([rows.length, rows[0], rows.at(-1)]).toEqual([
      8,
      ['C 10.00.a', '0010', '0010', null, 'EUR', 1001, 2001],
      ['C 10.00.w', null, '0020', 'eba_CU:x2', 'EUR', 101_002],
    ]);
  });
});

describe('a filing without a taxonomy', () => {
  it('is grouped by its files, and keeps the currency that a row states', async () => {
    const table = { ...syntheticTable('C_72.00.w', { rows: 2 }), keys: ['unit'] };
    const facts = () => [
      { cell: table.cells[0], keys: { unit: 'iso4217:USD' }, value: '1500' },
      { cell: table.cells[1], keys: { unit: 'iso4217:USD' }, value: 'true' },
    ];
    const { page, sheets, html } = await synthetic({ tables: [table], facts }, {});
    expect(textOf(await page('#table=C_72.00.w'))).toMatch(/Amounts in USD .*dp1 1,500 .*dp2 true/);
    expect(sheets['C 72.00'].slice(1)).toEqual([
      ['dp1', 'USD', 1500],
      ['dp2', null, 'true'],
    ]);
    expect(html).not.toContain('<code>VALUE_NOT_NUMERIC');
  });
});

describe('a filing with more facts than a report holds', () => {
  it('says so, and keeps the last fact since it has a finding', async () => {
    const files = {
      'mapping.csv': 'cell,source_table,source_column\nC 28.00 c0010,mart.t,c\n',
      'mart.csv': 'table,column,qINC,value\nmart.t,c,CP9999,999999\n',
    };
    const filing = filledFiling([syntheticTable('C_28.00', { rows: 'open', columns: 6 })], 10_000);
    const report = await synthetic(
      filing,
      { taxonomy: ['taxonomy'], mapping: 'mapping.csv', mart_values: 'mart.csv' },
      files,
    );
    const link = '#cell=C_28.00_c0010&key.qINC=CP9999';
    expect(textOf(report.html)).toContain('This report leaves out 10,001 figures');
    expect(cellLinks(await report.page('#search=mismatch'))).toEqual([link]);
    expect(textOf(await report.page(link))).toContain('is reported as 999,999');
    expect(textOf(await report.page('#table=C_28.00'))).toContain('An empty place here may have been filed');
    expect(report.sheets.About.join()).toContain('It leaves out 10,001 facts');
  }, 60_000);
});

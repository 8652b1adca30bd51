import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { amountText } from '../../../src/views/amounts.js';
import { lineageGraph } from '../../../src/views/report/lineage-graph.js';
import { lineageView } from '../../../src/views/report/lineage-view.js';
import { checksStatus } from '../../../src/views/sections/checks.js';
import { hostileRequest } from '../../support/hostile-request.js';
import { openReport, textOf } from '../../support/report-pages.js';
import { caseWith, packaged } from '../../support/requests.js';
import { scratch } from '../../support/scratch.js';
import { workbookParts } from '../../support/workbook-parts.js';

const reportOf = async ({ bundle }) => String(await bundle.read('START-HERE.html'));
const greenIn = (html: string) => new Set(html.split('<script')[0].match(/(?<=class="(?:status|tile) good">)[^<]+/g));

const archive = scratch();
const first = await packaged(caseWith('own-funds'), { archive });
const report = await reportOf(first);
const hostile = await packaged(hostileRequest());

describe('START-HERE.html', () => {
  it("goes from the version through the exceptions and cells to verification, and then the named cells' lineage", () => {
    const marks = [
      'Version 1, submission</strong>',
      'MART_MISMATCH',
      'CELLS_UNMAPPED',
      '4,250,000,000',
      'cannot vouch',
      '<svg',
    ];
    const places = marks.map((mark) => report.indexOf(mark));
    expect(places).toEqual(places.filter((at) => at > 0).sort((a, b) => a - b));
    expect(textOf(report)).not.toMatch(/compliant|enforced|intact|is verified|undefined|\[object/i);
  });

  it('lets only its own style and script load, and links only to its own parts', () => {
    const hashOf = (tag: string) =>
      createHash('sha256')
        .update(report.split(`<${tag}>`)[1].split(`</${tag}>`)[0])
        .digest('base64');
    expect(report).toContain(
      `default-src 'none'; style-src 'sha256-${hashOf('style')}'; script-src 'sha256-${hashOf('script')}'`,
    );
    const targets = new Set(report.split('<script')[0].match(/(?<= (?:href|src)=")[^"]*/g));
    expect([...targets].filter((target) => !target.startsWith('#'))).toEqual(['data:,']);
  });

  it('shows nothing green when only the filing was supplied', async () => {
    const bare = { mapping: undefined, mart_values: undefined, lineage: undefined, taxonomy: undefined };
    const html = await reportOf(await packaged(caseWith('own-funds', bare)));
    expect(greenIn(html)).toEqual(new Set());
    const grid = await (await openReport(html)).page('#table=C_01.00');
    expect(grid.match(/<i class="\w+">[TRC].<\/i>/g).join()).not.toContain('good');
    expect(textOf(grid)).toContain('dp33411 4250000000 T! R– C–');
  });

  it('shows green only for what the evidence bears out', () => {
    expect(greenIn(report)).toEqual(new Set(['Exact', 'Within precision', 'Traced']));
  });

  it('names the version that it was sealed as, which the workbook and README.txt do not', async () => {
    const second = await packaged(caseWith('own-funds', { submission_id: 'again' }), { archive });
    expect(textOf(await reportOf(second))).toMatch(/Version 2, supplement .* Supplements version 1/);
    for (const member of ['data/workbook.xlsx', 'data/README.txt'])
      expect(await second.bundle.read(member)).toEqual(await first.bundle.read(member));
  });

  it("keeps users' markup as text", async () => {
    const html = await reportOf(hostile);
    expect(html).not.toMatch(/<img|href="javascript/);
    expect(html.match(/<\/script>/g)).toHaveLength(html.match(/^<script/gm).length);
    expect(html).toContain('&lt;img src&#x3D;x');
    const { page } = await openReport(html);
    for (const address of ['#cell=C_01.00_r0020_c0010', '#search=<img', '#table=<img>', '#remark=<img>&subject=<img>'])
      expect(await page(address)).toMatch(/^(?!.*<img).*&lt;img/s);
  });

  it('lists attachments by their own names, with an override spelt out', async () => {
    const name = 'Protokół \u202efdp.exe';
    const html = await reportOf(await packaged(caseWith('own-funds', { attachments: [name] }, { [name]: 'Minutes' })));
    expect(textOf(html)).toMatch(
      /Attachments .* Nothing in them was read or screened. Protokół .*fdp.exe data\/sources\/attach/,
    );
    expect(html).not.toContain('\u202e');
  });

  it('names the module, words findings for an auditor, and folds the remedy away', () => {
    expect(textOf(report)).toMatch(/Own funds \(corep_of\) at 2026-03-31.*A filed figure differs from the mart/);
    expect(report).toMatch(/<details class="remedy[^>]*><summary>For the engineer<\/summary><p>Correct the filing/);
  });

  it('has the evidence of each named cell at the same address with and without scripts', async () => {
    const { page } = await openReport(report);
    const plain = [...report.matchAll(/<article id="([^"]+)".*?(<div class="response">.*?)<\/article>/gs)];
    expect(plain).toHaveLength(3);
    for (const [, id, html] of plain)
      expect(textOf(await page(`#${id.replace('&#x3D;', '=')}`))).toContain(textOf(html));
  });
});

describe('the workbook', () => {
  it('holds no formula, and says why a sheet is empty', async () => {
    const file = join(scratch(), 'book.xlsx');
    await hostile.bundle.copy('data/workbook.xlsx', file);
    const xml = Object.values(await workbookParts(file)).join('');
    expect(xml).not.toMatch(/<f[ >]|<img/);
    expect(xml).toContain('>=1+1</t>');
    expect(xml).toContain('No check result was supplied.');
  });
});

describe('a figure', () => {
  it.each([
    ['-4250001234.56789', 'EUR', '-4,250,001,234.56789 EUR'],
    ['12345678901234567890', 'EUR', '12,345,678,901,234,567,890 EUR'],
    ['0.136325', 'pure', '0.136325 (13.6325%)'],
    ['1200', 'pure', '1,200'],
    ['1e9', 'EUR', '1e9 EUR'],
    ['12345', null, '12345'],
    [null, 'EUR', 'nil'],
  ])('%s in %s is shown as %s', (value, unit, shown) => expect(amountText(value, { unit })).toBe(shown));

  it.each([
    ['2', 'eba_met:pi96', '2 (200%)'],
    ['2.5', 'eba_met:ri12', '2.5'],
  ])('%s of the concept %s is shown as %s', (value, concept, shown) =>
    expect(amountText(value, { unit: 'pure', concept })).toBe(shown),
  );
});

describe("the summary of a column's checks", () => {
  const outcomes = (given = {}) => ({
    passed: [],
    failed: [],
    errored: [],
    warned: [],
    skipped: [],
    not_executed: [],
    ...given,
  });
  const passed = {
    coverage: 'column',
    column_checks: outcomes({ passed: [{}] }),
    table_checks: outcomes(),
    undetermined_checks: [],
  };

  it.each([
    ['good 1 passed', {}],
    ['bad 1 failed', { table_checks: outcomes({ failed: [{}] }) }],
    ['none 1 skipped', { table_checks: outcomes({ skipped: [{}] }) }],
    ['warn See checks', { undetermined_checks: [{ outcome: 'failed' }] }],
    ['warn See checks', { table_checks: outcomes({ quarantined: [{}] }) }],
    ['none Unknown', { coverage: 'sampled' }],
    ['none Tables only', { coverage: 'table' }],
    ['none No result', { coverage: 'none', column_checks: outcomes() }],
  ])('is "%s"', (expected, changes) => {
    const { tone, text } = checksStatus({ ...passed, ...changes });
    expect(`${tone} ${text}`).toBe(expected);
  });
});

describe('the lineage of a column', () => {
  const place = (table: string, run_id: string | null = table) => ({ namespace: 'db', table, column: 'x', run_id });
  const step = (table: string, inputs: object[], more = {}) => ({ ...place(table), basis: 'parsed', inputs, ...more });
  const from = (table: string, role = 'value') => ({ ...place(table), role });

  it('draws each table once, and marks an end whose origin is unknown', () => {
    const chain = [step('mart', [from('mart'), from('lost'), from('lost', 'filter'), from('rates', 'join')])];
    const graph = lineageGraph({ lineage_chain: chain, sources: [{ ...place('rates'), origin: 'dbt_seed' }] });
    expect(graph.boxes.map(({ name, style }) => `${name} ${style}`)).toEqual([
      'mart mart',
      'lost unknown',
      'rates origin',
    ]);
    expect(graph.arrows.map(({ style }) => style)).toEqual(['value', 'selects']);
    expect(JSON.stringify(graph)).not.toMatch(/NaN|null|undefined/);
  });

  it('lists a path that is too large to draw', () => {
    const chain = Array.from({ length: 40 }, (_, at) => step(`t${at}`, [from(`t${at + 1}`)]));
    const view = lineageView({ lineage_status: 'traced', lineage_chain: chain, sources: [], runs: [], run_log: null });
    expect([view.graph, view.tables.length]).toEqual([null, 40]);
  });

  it("does not list an aggregate's FILTER clauses as if every row had to pass them all", () => {
    const filters = ['tier = 1', 'tier = 2'].map((text) => ({ kind: 'filter', text }));
    const transform = 'sum(x) filter (where tier = 1) + sum(x) filter (where tier = 2)';
    const chain = [step('t', [], { filters, transform })];
    const view = lineageView({ lineage_status: 'traced', lineage_chain: chain, sources: [], runs: [], run_log: null });
    expect(view.tables).toMatchObject([{ filters: [], steps: [{ transform, filters: [] }] }]);
  });

  it("does not give one column's filter to the others of its table", () => {
    const [all, own] = [
      { kind: 'where', text: 'a > 0' },
      { kind: 'filter', text: 'tier = 1' },
    ];
    const chain = [step('t', [], { filters: [all, own] }), step('t', [], { column: 'y', filters: [all] })];
    const [table] = lineageView({
      lineage_status: 'traced',
      lineage_chain: chain,
      sources: [],
      runs: [],
      run_log: null,
    }).tables;
    expect([table.filters, ...table.steps.map(({ filters }) => filters)]).toEqual([
      ['where: a > 0'],
      ['filter: tier = 1'],
      [],
    ]);
  });
});

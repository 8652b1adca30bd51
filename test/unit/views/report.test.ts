import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { amountText } from '../../../src/views/amounts.js';
import { CellListing } from '../../../src/views/report/cell-listing.js';
import { lineageGraph } from '../../../src/views/report/lineage-graph.js';
import { lineageView } from '../../../src/views/report/lineage-view.js';
import { checksStatus } from '../../../src/views/sections/checks.js';
import { hostileRequest } from '../../support/hostile-request.js';
import { caseWith, packaged } from '../../support/requests.js';
import { scratch } from '../../support/scratch.js';
import { workbookParts } from '../../support/workbook-parts.js';

const reportOf = async ({ bundle }) => String(await bundle.read('START-HERE.html'));
const textOf = (html: string) =>
  html
    .replace(/<(style|script)>.*?<\/\1>/gs, '')
    .replace(/<[^>]+>|\s/g, ' ')
    .replace(/ +/g, ' ');
const greenIn = (html: string) => new Set(html.match(/(?<=class="(?:status|tile) good">)[^<]+/g));

const archive = scratch();
const first = await packaged(caseWith('own-funds'), { archive });
const report = await reportOf(first);
const hostile = await packaged(hostileRequest());

describe('START-HERE.html', () => {
  it('goes from the version through the exceptions, cells and lineage to verification', () => {
    const marks = [
      'Version 1, submission</strong>',
      'MART_MISMATCH',
      'CELLS_UNMAPPED',
      '4,250,000,000',
      '<svg',
      'cannot vouch',
    ];
    const places = marks.map((mark) => report.indexOf(mark));
    expect(places).toEqual(places.filter((at) => at > 0).sort((a, b) => a - b));
    expect(textOf(report)).not.toMatch(/compliant|enforced|intact|is verified|undefined|\[object/i);
  });

  it('lets only its own style and script load, and links only to its own parts', () => {
    const hashOf = (tag: string) =>
      createHash('sha256')
        .update(report.split(new RegExp(`</?${tag}>`))[1])
        .digest('base64');
    expect(report).toContain(
      `default-src 'none'; style-src 'sha256-${hashOf('style')}'; script-src 'sha256-${hashOf('script')}'`,
    );
    const targets = new Set(report.match(/(?<= (?:href|src)=")[^"]*/g));
    expect([...targets].filter((target) => !report.includes(` id="${target.slice(1)}"`))).toEqual(['data:,']);
  });

  it('shows nothing green when only the filing was supplied', async () => {
    const bare = { mapping: undefined, mart_values: undefined, lineage: undefined, taxonomy: undefined };
    const html = await reportOf(await packaged(caseWith('own-funds', bare)));
    expect(greenIn(html)).toEqual(new Set());
    expect(textOf(html)).toContain('The mapping names no mart column for 4 facts');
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
    expect(html.match(/<\/script>/g)).toHaveLength(1);
    expect(html).toContain('&lt;img src&#x3D;x');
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

describe('the list of cells', () => {
  const cell = (at: number, facts: number) => ({
    address: `a${String(at).padStart(5, '0')}`,
    facts,
    trace: 1,
    label: null,
  });
  const part = (address: string) => ({ first: { address }, last: { address } });

  it('stops at 25,000 and counts the rest', () => {
    const listing = new CellListing(Array.from({ length: 25_007 }, (_, at) => cell(at, 1)));
    expect([listing.cells.length, listing.unlisted]).toEqual([25_000, 7]);
    expect([listing.wantedIn(part('a24999')), listing.wantedIn(part('a25000'))]).toEqual([1, 0]);
  });

  it('wants no more of an open table once it has its share', () => {
    const listing = new CellListing([cell(0, 1_000_000), cell(1, 1)]);
    const detail = { mart_source: null, adjustments: { entries: [] }, validator_messages: [], gaps: [], findings: [] };
    const kind = { address: 'a00000', trace: { id: 1 }, label: null, unit: null, detail };
    for (let line = 0; line < 500; line++) listing.add({ kind, keys: {}, value: '1', line, detail: null });
    expect(listing.cells[0].rows).toHaveLength(100);
    expect([listing.wantedIn(part('a00000')), listing.wantedIn(part('a00001'))]).toEqual([0, 1]);
  });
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

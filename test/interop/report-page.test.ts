import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, describe, expect, it } from 'vitest';
import { cli } from '../support/cli.js';
import { FILE_NAME, FORMULA, hostileRequest, MARKUP, SQL } from '../support/hostile-request.js';
import { pipeline, runId } from '../support/pipeline-events.js';
import { CET1, caseWith, packaged } from '../support/requests.js';
import { scratch } from '../support/scratch.js';
import { filledFiling, syntheticTable, writeCsvFiling, writeTaxonomy } from '../support/synthetic-filing.js';
import { accessibilityFaults, chromium } from './servers/chromium.js';
import { libreOffice } from './servers/libreoffice.js';

const PHONE = { viewport: { width: 390, height: 844 } };
const [browser, office] = [await chromium(), await libreOffice()];
afterAll(() => browser.close());

async function extracted(request: string) {
  const [{ bundle }, folder] = [await packaged(request), scratch()];
  const [report, workbook] = [join(folder, 'START-HERE.html'), join(folder, 'workbook.xlsx')];
  await bundle.copy('START-HERE.html', report);
  await bundle.copy('data/workbook.xlsx', workbook);
  return { report, workbook };
}

/** 25,000 cells. The first 10 are an open table's, with 60,000 facts. */
async function largeRequest(): Promise<string> {
  const fixed = Array.from({ length: 25 }, (_, at) =>
    syntheticTable(`C_${at + 10}.00`, { rows: at === 0 ? 99 : 100, columns: 10, first: 1000 * (at + 1) }),
  );
  const tables = [syntheticTable('C_09.00', { rows: 'open', columns: 10 }), ...fixed];
  const lineage = { run_id: runId('file'), events: ['events.json'] };
  const folder = scratch({
    'request.json': JSON.stringify({
      submission_id: 'large',
      filing: 'filing.zip',
      taxonomy: ['taxonomy'],
      mapping: 'mapping.csv',
      lineage,
    }),
    'mapping.csv': 'cell,source_table,source_column\nC 09.00 *,mart.totals,total\nC 10.00 *,mart.totals,total\n',
    'events.json': JSON.stringify(pipeline()),
  });
  writeTaxonomy(join(folder, 'taxonomy'), tables);
  await writeCsvFiling(join(folder, 'filing.zip'), filledFiling(tables, 6000));
  return join(folder, 'request.json');
}

const bank = (await cli(['demo', scratch(), '--json'])).json.report;
const partial = await extracted(caseWith('own-funds'));
const hostile = await extracted(hostileRequest());
const large = await extracted(await largeRequest());

/** Fails if the page asks for anything, breaks its policy, throws or opens a dialog. */
async function visit(file: string, options: BrowserContextOptions, use: (page: Page) => Promise<void>) {
  const [context, url] = [await browser.newContext({ offline: true, ...options }), pathToFileURL(file).href];
  const [page, complaints] = [await context.newPage(), [] as string[]];
  for (const event of ['console', 'pageerror', 'dialog']) page.on(event, (what) => complaints.push(`${event} ${what}`));
  page.on('request', (request) => request.url() === url || complaints.push(request.url()));
  await page.goto(url);
  await use(page);
  await context.close();
  expect(complaints).toEqual([]);
}

const printedPages = async (page: Page) =>
  (await page.pdf({ preferCSSPageSize: true })).toString('latin1').match(/\/Type \/Page\b/g)?.length;
const found = (page: Page) => page.locator('#cells > div td:first-child > :first-child').allTextContents();

describe('the report in Chromium', () => {
  it('finds a cell however it is typed, and leads to its source', () =>
    visit(bank, {}, async (page) => {
      for (const typed of ['c01.00 r20 c10', '{C_01.00, r0020, c0010}', 'dp33411', '4250000000', 'cet1_capital']) {
        await page.fill('#search', typed);
        expect(await found(page), typed).toEqual([CET1]);
      }
      await page.fill('#search', 'CET1');
      expect(await found(page)).toEqual(expect.arrayContaining([CET1, 'C 03.00 r0010 c0010']));
      await page.fill('#search', CET1);
      await page.press('#search', 'Enter');
      await page.waitForSelector('article:target');
      const text = await page.innerText('main');
      expect(text).toMatch(/4,250,000,000.*CRR Article 50.*sum\(eligible_amount\).*capital_instruments.csv: amount/s);
      expect(text).not.toContain('Tier 2 capital');
    }));

  it.each([
    ['the example bank', bank, 10],
    ['a partial bundle', partial.report, 4],
  ])('prints each cell of %s on one page, with scripts off', (_, file, cells) =>
    visit(file, { javaScriptEnabled: false }, async (page) => {
      const pages = [];
      for (const link of await page.locator('#cells td a').all()) {
        await link.click();
        pages.push(await printedPages(page));
        await page.goBack();
      }
      expect(pages).toEqual(Array(cells).fill(1));
    }),
  );

  it('abridges a long cell in print, says so, and keeps its failed check and its formula', () =>
    visit(bank, {}, async (page) => {
      await page.click('text=C 03.00 r0050 c0010');
      expect(await page.innerText('article:target')).not.toContain('This print is abridged');
      await page.emulateMedia({ media: 'print' });
      const text = await page.innerText('article:target');
      expect(text).toMatch(/This print is abridged.*amount \* 0\.50.*where: amount > 0.*Failed/s);
      expect(text).not.toContain('not_null_stg');
    }));

  it.each([
    ['a laptop', {}],
    ['a phone', PHONE],
  ])('has no serious accessibility fault and no sideways scroll on %s', async (_, options) => {
    for (const file of [partial.report, hostile.report, bank])
      await visit(file, options, async (page) => {
        if (file === bank) await page.click('text=C 03.00 r0010 c0010');
        expect(await accessibilityFaults(page)).toEqual([]);
        expect(await page.evaluate('document.documentElement.scrollWidth - innerWidth')).toBe(0);
      });
  });

  it('shows markup in labels, SQL, reasons and file names as text', () =>
    visit(hostile.report, {}, async (page) => {
      await page.fill('#search', '<img');
      await page.locator('#cells > div a').first().click();
      const text = await page.textContent('main');
      for (const written of [MARKUP, SQL, FILE_NAME, FORMULA + MARKUP]) expect(text).toContain(written);
      expect(await page.locator('img, a:not([href^="#"])').count()).toBe(0);
    }));

  it('searches 25,000 cells, says what it leaves out, and prints one that shares its column', () =>
    visit(large.report, {}, async (page) => {
      expect(await page.textContent('#cells .notice')).toContain('It leaves out 59,990 facts');
      await page.fill('#search', 'C 34.00');
      expect(await page.textContent('#found')).toBe('1,000 found in this list; the first 300 are shown');
      await page.fill('#search', 'C 10.00 r500 c30');
      await page.press('#search', 'Enter');
      await page.waitForSelector('article.chosen');
      expect(await page.innerText('article:target')).toMatch(/C 10.00 r0500 c0030.*1,492,001 EUR.*loans.csv/s);
      expect(await printedPages(page)).toBe(1);
    }));
});

describe('the workbook in LibreOffice', () => {
  const named = ([headers, ...rows]) =>
    rows.map((row) => Object.fromEntries(headers.map((name, at) => [name, row[at]])));

  it('has codes as text, amounts as numbers unless too long, and formulas as text', async () => {
    const sheets = await office.sheets(hostile.workbook);
    const required = ['Cells', 'Lineage', 'Checks', 'Reconciliation', 'Adjustments', 'Approvals', 'Gaps'];
    expect(Object.keys(sheets)).toEqual(expect.arrayContaining(required));
    expect(named(sheets.Cells)).toMatchObject([
      { Row: '0010', Column: '0010', Label: FORMULA, Value: 5_500_000_000 },
      { Cell: CET1, Label: MARKUP, Value: 4_250_000_000, Reconciliation: 'Within precision' },
      { Label: '@SUM(1,1)', Reconciliation: 'Not compared' },
      { Reconciliation: 'Not mapped' },
    ]);
    expect(named(sheets.Reconciliation)[0]).toMatchObject({ 'Mart value': '4249999995.123456789', Adjustments: 5 });
    expect(named(sheets.Adjustments)[0]).toMatchObject({ Reason: FORMULA + MARKUP, Maker: '+1+1', Checker: '-1-1' });
    expect(named(sheets.Approvals)).toMatchObject([{ Role: FORMULA, By: MARKUP }]);
    expect(named(sheets.Runs).map((run) => run.SQL)).toContain(SQL);
  });

  it('stops at 50,000 rows, says so and points to facts', async () => {
    const { Cells, About } = await office.sheets(large.workbook);
    const note = /stops at 50,000 rows. "corep-evidence facts/;
    expect([Cells.length, Cells.at(-1)[0]]).toEqual([50_002, expect.stringMatching(note)]);
    expect(About.join()).toMatch(note);
  });
});

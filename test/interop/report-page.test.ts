import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, describe, expect, it } from 'vitest';
import { cli } from '../support/cli.js';
import { FILE_NAME, FORMULA, hostileRequest, MARKUP, SQL } from '../support/hostile-request.js';
import { pipeline, runId } from '../support/pipeline-events.js';
import { textOf } from '../support/report-pages.js';
import { CET1, caseWith, packaged } from '../support/requests.js';
import { scratch } from '../support/scratch.js';
import { filledFiling, syntheticTable, writeCsvFiling, writeTaxonomy } from '../support/synthetic-filing.js';
import { accessibilityFaults, chromium } from './servers/chromium.js';
import { debianProgram } from './servers/debian.js';
import { libreOffice } from './servers/libreoffice.js';
import { run } from './servers/processes.js';

const PHONE = { viewport: { width: 390, height: 844 } };
const [browser, office] = [await chromium(), await libreOffice()];
const pdftohtml = await debianProgram('pdftohtml', ['poppler-utils']);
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
  page.on('request', (request) => request.url().split('#')[0] === url || complaints.push(request.url()));
  await page.goto(url);
  await use(page);
  await context.close();
  expect(complaints).toEqual([]);
}

/** Waits until the script has shown the page whose address holds a text. */
async function shown(page: Page, address: string): Promise<void> {
  await page.waitForURL(({ hash }) => hash.includes(address));
  await page.waitForSelector('#page[aria-busy=false]', { state: 'attached' });
}

async function go(page: Page, address: string): Promise<void> {
  await page.goto(new URL(address, page.url()).href);
  await page.reload();
  await shown(page, '');
}

async function found(page: Page, typed: string): Promise<string[]> {
  await page.fill('#search', typed);
  await page.locator('#page h2', { hasText: `“${typed}”` }).waitFor();
  return page.locator('#page .figure-list td a').allTextContents();
}

/** What Chromium prints, as Poppler reads it: the text, and its smallest size in points. */
async function printed(page: Page) {
  const folder = scratch({ 'page.pdf': await page.pdf({ preferCSSPageSize: true }) });
  await run(pdftohtml, ['-xml', '-zoom', '2', join(folder, 'page.pdf'), join(folder, 'page')]);
  const xml = readFileSync(join(folder, 'page.xml'), 'utf8');
  // Poppler can only guess at the size of a sign from a fallback font, so words and figures are measured.
  const fonts = new Set([...xml.matchAll(/ font="(\d+)">(?:<[^>]+>)*[^<]*\w/g)].map(([, font]) => font));
  const sizes = [...fonts].map((font) => Number(new RegExp(`<fontspec id="${font}" size="(\\d+)`).exec(xml)[1]) / 2);
  return { text: textOf(xml), smallest: Math.min(...sizes) };
}

describe('the report in Chromium', () => {
  it('finds a cell however it is typed, and leads to its source', () =>
    visit(bank, {}, async (page) => {
      for (const typed of ['c01.00 r20 c10', '{C_01.00, r0020, c0010}', 'dp33411', '4250000000', 'cet1_capital'])
        expect((await found(page, typed))[0], typed).toBe(CET1);
      expect(await found(page, 'CET1')).toEqual(expect.arrayContaining([CET1, 'C 03.00 r0010 c0010']));
      await page.fill('#search', CET1);
      await page.press('#search', 'Enter');
      await page.waitForSelector('#page .response');
      const text = await page.innerText('main');
      expect(text).toMatch(/4,250,000,000.*CRR Article 50.*sum\(eligible_amount\).*capital_instruments.csv: amount/s);
      expect(text).not.toContain('Tier 2 capital');
    }));

  it('opens a cell from its grid at an address that survives reload, and goes Back to that cell', () =>
    visit(large.report, {}, async (page) => {
      await page.click('#templates >> text=C 11.00');
      await page.selectOption('#choose-table', 'C_10.00');
      const cell = page.locator('.grid a[href="#cell=C_10.00_r0900_c0100"]');
      await cell.click();
      await page.waitForSelector('#page .response');
      await page.goBack();
      await cell.waitFor();
      const headers = ['thead', 'tbody'].map((part, at) =>
        page.locator(`.grid ${part} th`, { hasText: ['0100', '0900'][at] }),
      );
      for (const seen of [cell, ...headers]) {
        const { x, y, height } = await seen.boundingBox();
        expect(x >= 0 && y >= 0 && y + height / 2 <= page.viewportSize().height, String(seen)).toBe(true);
      }
      expect(await cell.evaluate((link) => link === document.activeElement)).toBe(true);
      await page.goForward();
      await page.reload();
      expect(await page.innerText('#page .response')).toMatch(/C 10.00 r0900 c0100.*1,899,001 EUR.*loans.csv/s);
    }));

  it('searches 25,000 cells, pages open rows, and says what it leaves out', () =>
    visit(large.report, {}, async (page) => {
      expect(await page.textContent('#templates .notice:not(.without-scripts)')).toContain('leaves out 34,990 figures');
      await found(page, 'C 34.00');
      expect(await page.textContent('#found')).toBe('1,000 figures');
      await go(page, '#table=C_09.00');
      await page.click('text=Next');
      await page.waitForSelector('text=301 to 600 of 2,501');
      await page.locator('#choose-rows').pressSequentially('CP1234', { delay: 250 });
      await page.waitForFunction("document.querySelectorAll('.grid tbody tr').length === 1");
      expect(await page.innerText('.grid tbody th')).toBe('CP1234');
    }));

  it.each([true, false])('prints the whole of a long cell at 9 pt or more, with scripts %s', (javaScriptEnabled) =>
    visit(bank, { javaScriptEnabled }, async (page) => {
      if (javaScriptEnabled) await shown(page, '');
      await page.click('#named >> text=C 03.00 r0050 c0010');
      await page.waitForSelector('#page .response, article:target');
      const { text, smallest } = await printed(page);
      expect(smallest).toBeGreaterThanOrEqual(9);
      expect(text).toMatch(/Total capital ratio.*amount \* 0\.50.*where: amount > 0.*Failed.*not_null_stg.*Receipt/);
      expect(text).not.toContain('Tier 2 capital');
    }),
  );

  it('prints every column of a wide template', () =>
    visit(large.report, {}, async (page) => {
      await go(page, '#table=C_10.00');
      const { text, smallest } = await printed(page);
      expect([smallest >= 9, text.match(/1,\d{3},001/g).length]).toEqual([true, 990]);
    }));

  it('shows its head, findings, gaps and named cells with scripts off', () =>
    visit(partial.report, { javaScriptEnabled: false }, async (page) => {
      const text = await page.innerText('body');
      expect(text).toMatch(
        /Own funds.*differs from the mart.*Nothing shows where.*Scripts are off.*4,250,000,000.*Lineage/s,
      );
    }));

  it.each([
    ['a laptop', {}],
    ['a phone', PHONE],
  ])('has no serious accessibility fault and no sideways scroll on %s', async (_, options) => {
    const addresses = [
      [partial.report, ['#', '#table=C_01.00', '#search=capital']],
      [hostile.report, ['#', '#cell=C_01.00_r0020_c0010']],
      [bank, ['#table=C_03.00', '#cell=C_03.00_r0010_c0010']],
      [large.report, ['#table=C_10.00&rows=001']],
    ] as const;
    for (const [file, own] of addresses)
      await visit(file, options, async (page) => {
        for (const address of own) {
          await go(page, address);
          expect(await accessibilityFaults(page), address).toEqual([]);
          expect(await page.evaluate('document.documentElement.scrollWidth - innerWidth'), address).toBe(0);
        }
      });
  });

  it('shows markup in labels, SQL, reasons and file names as text, and spells out an override', () =>
    visit(hostile.report, {}, async (page) => {
      await found(page, '<img');
      await page.locator('#page .figure-list td a').first().click();
      await page.waitForSelector('#page .response');
      const text = await page.textContent('#page');
      for (const written of [MARKUP, SQL, FILE_NAME, FORMULA + MARKUP]) expect(text).toContain(written);
      expect(await page.locator('img, a:not([href^="#"])').count()).toBe(0);
      await go(page, '#search=%E2%80%AE1250');
      expect(await page.textContent('#page h2')).toContain('[U+202E]1250');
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
    expect(sheets['C 01.00'].find(([row]) => row === '0020')).toEqual([
      '0020',
      'COMMON EQUITY TIER 1 CAPITAL',
      'EUR',
      4_250_000_000,
    ]);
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

import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { corpus } from '../support/corpus.js';
import { cellLinks, reportAndWorkbook, textOf } from '../support/report-pages.js';
import { scratch } from '../support/scratch.js';

function openedCase(name: string) {
  const folder = scratch();
  cpSync(join(import.meta.dirname, '../fixtures/views', name), folder, { recursive: true });
  const request = join(folder, 'request.json');
  writeFileSync(request, readFileSync(request, 'utf8').replaceAll('../../../corpus', corpus()));
  return reportAndWorkbook(request);
}

const column = ([headers, ...rows], name: string) => rows.map((row) => row[headers.indexOf(name)]);

describe('amounts in the workbook', () => {
  it('are numbers without a taxonomy', async () => {
    const { sheets } = await openedCase('amounts-as-text');
    expect(column(sheets.Cells, 'Value')).toEqual([4_250_000_000, 5_500_000_000]);
    expect(column(sheets['C 01.00'], 'Value')).toEqual([4_250_000_000, 5_500_000_000]);
  });

  it('are numbers however they were written, and the CET1 mismatch comes first', async () => {
    const { sheets, html } = await openedCase('odd-number-forms');
    const amounts = column(sheets['C 01.00'], sheets['C 01.00'][0].at(-1)).filter(Boolean);
    expect(amounts).toEqual([5_500_000_000, 4_750_000_000, 4_250_000_000, 1_992_000_000, 500_000_000, 750_000_000]);
    // The first has more digits than Excel keeps.
    expect(column(sheets.Cells, 'Value').slice(-3)).toEqual(['0.13632526298449002', 0.1524, 0.1745]);
    expect(column(sheets.Gaps, 'Subject')[0]).toBe('C 01.00 r0020 c0010');
    expect(cellLinks(html)[0]).toBe('#cell=C_01.00_r0020_c0010');
  });

  it.each([
    'corep_lcr_da_3.2_xbridge2026.zip',
    'DUMMYLEI123456789012.CON_FR_FINREP030100_FINREP9_2022-12-31_20220411141600000.zip',
  ])('of the sample %s are all numbers', async (name) => {
    const request = JSON.stringify({ submission_id: 'sample', filing: corpus('filings', name) });
    const { sheets } = await reportAndWorkbook(join(scratch({ 'request.json': request }), 'request.json'));
    const values = column(sheets.Cells, 'Value');
    expect(values.filter((value) => typeof value === 'number').length).toBeGreaterThan(1000);
    expect(values.filter((value) => typeof value === 'string' && /^[\d.eE+-]+$/.test(value) && Number(value))).toEqual(
      [],
    );
  });
});

describe('the report', () => {
  it('finds the two wrong counterparties among thousands, by key or by "mismatch"', async () => {
    const { page, html } = await openedCase('mismatch-beyond-100');
    const wrong = cellLinks(await page('#search=mismatch'));
    expect(wrong).toHaveLength(2);
    expect(cellLinks(html).slice(0, 2).sort()).toEqual(wrong);
    expect(cellLinks(await page('#table=C_28.00&show=findings'))).toEqual(expect.arrayContaining(wrong));
    for (const link of wrong) {
      expect(cellLinks(await page(`#search=${link.split('=').at(-1)}`))).toContain(link);
      expect(textOf(await page(link))).toContain('In the mart Mismatch');
    }
  });

  it('counts and lists 1,500 mismatches, with and without scripts', async () => {
    const { page, html, sheets } = await openedCase('1500-mismatches');
    expect(textOf(html)).toMatch(/Findings 1,500 .*differs from the mart 1,500 cases/);
    expect(new Set(cellLinks(html)).size).toBe(1500);
    expect(textOf(await page('#search=mismatch'))).toContain('1,500 figures');
    expect(column(sheets.Gaps, 'Code').filter((code) => code === 'MART_MISMATCH')).toHaveLength(1500);
    expect(sheets.About.join()).toContain('1,500 findings');
  });

  it('has a page for each of 2,830 facts from 327 mart columns', async () => {
    const { page, gridLinks } = await openedCase('own-funds-327-columns');
    const links = new Set(await gridLinks());
    expect(links.size).toBe(2830);
    for (const link of links) expect(await page(link), link).toMatch(/<h3>Filed<.*<h3>Lineage /s);
  });
});

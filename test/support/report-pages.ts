import { join } from 'node:path';
import { decodeHTML } from 'entities';
import { HeldFiling } from '../../src/views/report/pages/held-filing.js';
import { pageMakerOf } from '../../src/views/report/pages/pages.js';
import { loadTemplate } from '../../src/views/templates.js';
import { packaged } from './requests.js';
import { scratch } from './scratch.js';
import { workbookSheets } from './workbook-parts.js';

export const textOf = (html: string) =>
  decodeHTML(html.replace(/<(style|script)\b.*?<\/\1>/gs, '').replace(/<[^>]+>/g, ' ')).replace(/\s+/g, ' ');

/** The addresses of the cells that a page links to, in its order. */
export const cellLinks = (html: string) =>
  [...html.matchAll(/ href="(#cell[^"]*)"/g)].map(([, address]) => decodeHTML(address));

/** The pages that a report's script would show, made here from what the report carries. */
export async function openReport(html: string) {
  const members = new Map(
    [...html.matchAll(/ id="member:([^"]+)">([^<]*)/g)].map(([, member, text]) => [member, text]),
  );
  const filing = await HeldFiling.open((member) => members.get(member));
  async function page(address: string): Promise<string> {
    const given = new URLSearchParams(address.slice(1));
    const { template, view } = await pageMakerOf(given)(filing, given);
    return (await loadTemplate(`report/pages/${template}`))(view);
  }
  /** The cells that the grids link to, through every sheet and every page of rows. */
  async function gridLinks(): Promise<string[]> {
    const links: string[] = [];
    for (const { table } of filing.tables) {
      const first = await page(`#${new URLSearchParams({ table })}`);
      const options = /id="choose-sheet".*?<\/select>/s.exec(first)?.[0].match(/(?<=value=")[^"]*/g) ?? [''];
      for (const sheet of options.map((option) => decodeHTML(option))) {
        let next: string | undefined = `#${new URLSearchParams({ table, sheet })}`;
        while (next) {
          const shown = await page(decodeHTML(next));
          links.push(...cellLinks(shown));
          next = /href="([^"]*)">Next/.exec(shown)?.[1];
        }
      }
    }
    return links;
  }
  return { filing, page, gridLinks };
}

/** Packages a request, and opens what an auditor would. */
export async function reportAndWorkbook(request: string) {
  const { bundle } = await packaged(request);
  const file = join(scratch(), 'book.xlsx');
  await bundle.copy('data/workbook.xlsx', file);
  const html = String(await bundle.read('START-HERE.html'));
  return { html, sheets: await workbookSheets(file), ...(await openReport(html)) };
}

import { cellPage } from './cell-page.js';
import type { PageMaker } from './page.js';
import { remarkPage } from './remark-page.js';
import { searchPage } from './search-page.js';
import { tablePage } from './table-page.js';

/** By the parameter that calls for each. A table's address may also name a cell, so it comes first. */
const PAGES: Record<string, PageMaker> = { table: tablePage, cell: cellPage, search: searchPage, remark: remarkPage };

/** What makes the page at an address. There is none for the overview, which is in the report's own text. */
export function pageMakerOf(given: URLSearchParams): PageMaker | undefined {
  return Object.entries(PAGES).find(([parameter]) => given.has(parameter))?.[1];
}

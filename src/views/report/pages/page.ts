import { counted, grouped } from '../../../base/wording.js';
import type { HeldFiling } from './held-filing.js';

/** What the report shows at one address. */
export interface Page {
  /** The template under `templates/report/pages/`. */
  template: 'table' | 'cell' | 'list';
  title: string;
  view: object;
  /** For `report/pages/printed`, where the paper is too narrow for what the screen shows. */
  printed?: (() => object) | undefined;
}

/** Makes a page from the parameters of its address. */
export type PageMaker = (filing: HeldFiling, given: URLSearchParams) => Promise<Page>;

/** One page of a long list, and its links for `report/pages/pager`. `holding` is an item that must be on it. */
export function paged<Item>(items: readonly Item[], size: number, given: URLSearchParams, holding = -1) {
  const last = Math.max(1, Math.ceil(items.length / size));
  const wanted = holding >= 0 ? Math.floor(holding / size) + 1 : Math.floor(Number(given.get('page'))) || 1;
  const page = Math.min(Math.max(wanted, 1), last);
  const shown = items.slice((page - 1) * size, page * size);
  const linkTo = (other: number): string =>
    `#${new URLSearchParams({ ...Object.fromEntries(given), page: String(other) })}`;
  const pager = last > 1 && {
    text: `${grouped((page - 1) * size + 1)} to ${grouped((page - 1) * size + shown.length)} of ${grouped(items.length)}`,
    previous: page > 1 && linkTo(page - 1),
    next: page < last && linkTo(page + 1),
  };
  return { shown, pager };
}

/** Says that the report holds only part of a huge filing or table. */
export function leftOutText(count: number, whole: string): string | false {
  const text = `This report leaves out ${counted(count, 'figure')} of ${whole}, which is too large for one page. Every cell keeps its first figures and those with a finding. The bundle holds them all.`;
  return count > 0 && text;
}

import { groupsOf } from '../../base/collections.js';
import { counted, grouped } from '../../base/wording.js';
import type { Excerpt } from '../excerpt/excerpt.js';
import { MARK_LEGEND } from '../grid/marks.js';
import { loadTemplate } from '../templates.js';
import { factAddress } from './pages/address.js';
import { factRow } from './pages/fact-rows.js';
import { responseView } from './response-view.js';

const OPEN_ROWS = 30;
const MOST_PAGE_CHARACTERS = 500_000;

/** The evidence of the first named cells, each at the address that the script gives it too. */
export async function plainPages({ facts, traces: { responses } }: Excerpt): Promise<string[]> {
  const render = await loadTemplate('report/plain-page');
  const answered = facts.named.filter((fact) => responses.has(fact));
  const pages: string[] = [];
  let size = 0;
  for (const [link, own] of groupsOf(answered, factAddress)) {
    if (size > MOST_PAGE_CHARACTERS) break;
    const page = render({
      id: link.slice(1),
      responses: own.flatMap((fact) => responses.get(fact) ?? []).map(responseView),
    });
    pages.push(page);
    size += page.length;
  }
  return pages;
}

/** The cells that the mapping names one by one. They are in the report's own text, so they need no script. */
export function namedView({ facts: { named, namedCount }, traces: { marks }, names }: Excerpt, pages: number) {
  const rows = named.flatMap((fact) => {
    const own = marks.get(fact);
    return own ? factRow(fact, own, names) : [];
  });
  const all = counted(namedCount, 'figure');
  return {
    rows,
    legend: MARK_LEGEND,
    open: rows.length <= OPEN_ROWS,
    count: rows.length < namedCount ? `The first ${grouped(rows.length)} of ${all}` : all,
    unpaged: pages < new Set(rows.map(({ link }) => link)).size && `Only the first ${pages} have their evidence below.`,
  };
}

import { counted } from '../../../base/wording.js';
import type { StoredFact } from '../../../format/answer-reader.js';
import { marksView } from '../../grid/grid-view.js';
import { MARK_LEGEND } from '../../grid/marks.js';
import { factRow } from './fact-rows.js';
import type { HeldFiling } from './held-filing.js';
import { leftOutText, type Page, paged } from './page.js';

const ROWS_OF_A_PAGE = 50;

export interface FactList {
  title: string;
  label?: string | null;
  facts: readonly StoredFact[];
  /** What to say if there is none. */
  none: string;
  tables?: { link: string; table: string; title: string | null }[];
}

/** A list of facts, each of which leads to its evidence. */
export async function listPage(filing: HeldFiling, given: URLSearchParams, list: FactList): Promise<Page> {
  const { title, label = null, facts, none, tables = [] } = list;
  const { shown, pager } = paged(facts, ROWS_OF_A_PAGE, given);
  const traceOf = await filing.tracesOf(shown);
  const view = {
    title,
    label,
    tables,
    count: facts.length > 0 ? counted(facts.length, 'figure') : none,
    leftOut: leftOutText(filing.leftOut, 'the filing'),
    rows: shown.map((fact) => factRow(fact, marksView(fact, traceOf(fact)), filing.names)),
    legend: MARK_LEGEND,
    pager,
  };
  return { template: 'list', title, view };
}

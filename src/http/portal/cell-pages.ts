import { EvidenceError } from '../../base/errors.js';
import { nameOf } from '../../format/address.js';
import { traceCell } from '../../questions/trace/trace.js';
import { parseWhere } from '../../questions/trace/where.js';
import { factRow } from '../../views/portal/bundle-view.js';
import { link } from '../../views/portal/link.js';
import { headingView } from '../../views/portal/register-view.js';
import { responseView } from '../../views/report/response-view.js';
import { factPage } from '../answers/cells.js';
import type { Route } from '../route.js';
import { page, pagerView } from './page.js';

const FACTS_A_PAGE = 100;

export const FACTS_PAGE: Route = {
  path: '/facts',
  required: ['bundle', 'cell'],
  optional: ['search', 'cursor'],
  async answer({ given, open, person }) {
    const { entry, bundle } = await open(given.one('bundle'));
    const heading = headingView(entry);
    const cell = given.one('cell');
    const search = given.maybe('search') ?? '';
    const { items, next } = await factPage(bundle, cell, search, {
      cursor: given.maybe('cursor'),
      limit: FACTS_A_PAGE,
    });
    const facts = items.map((fact) => factRow(heading.reference, fact));
    const pager = pagerView(given, next, '/facts', { bundle: heading.reference, cell, search });
    return page('facts', { title: `${cell}, ${heading.name}`, person }, { heading, cell, search, facts, pager });
  },
};

export const TRACE_PAGE: Route = {
  path: '/trace',
  required: ['bundle', 'cell'],
  optional: ['where'],
  repeated: ['where'],
  async answer({ given, open, person }) {
    const { entry, bundle } = await open(given.one('bundle'));
    const heading = headingView(entry);
    const cell = given.one('cell');
    const where = given.all('where');
    const response = await traceCell(bundle, { text: cell, where: parseWhere(where) }).catch((error: unknown) => {
      if (error instanceof EvidenceError && error.code === 'QUERY_AMBIGUOUS') return undefined;
      throw error;
    });
    if (!response) return { redirect: link('/facts', { bundle: heading.reference, cell }) };
    const { xbrl_fact: fact } = response.answer;
    const frame = { title: `${nameOf(fact)}, ${heading.name}`, person };
    const caveat = response.bundle.lineage_caveat ?? null;
    return page('trace', frame, { heading, cell, where, caveat, response: responseView(response) });
  },
};

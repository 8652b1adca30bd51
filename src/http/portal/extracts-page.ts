import { extractFailure } from '../../archive/extracts.js';
import { joined } from '../../base/wording.js';
import { yearsView } from '../../views/portal/extracts-view.js';
import { scopeText } from '../../views/portal/register-view.js';
import { EXTRACT_FILTERS, extractsPage } from '../answers/extracts.js';
import type { Route } from '../route.js';
import { filled, page, pagerView } from './page.js';

const EXTRACTS_A_PAGE = 100;

export const EXTRACTS_PAGE: Route = {
  path: '/extracts',
  optional: [...EXTRACT_FILTERS, 'cursor'],
  async answer({ archive, given, person, scope }) {
    const paging = { cursor: given.maybe('cursor'), limit: EXTRACTS_A_PAGE };
    const { extracts, problems, next } = await extractsPage(archive, given, paging);
    const form = filled(given, EXTRACT_FILTERS);
    const content = await page(
      'extracts',
      { title: 'Extracts', person, tab: 'Extracts' },
      {
        form,
        problems,
        filtered: joined(EXTRACT_FILTERS.map((name) => form[name] && `${name} ${form[name]}`)),
        years: yearsView(extracts),
        pager: pagerView(given, next, '/extracts', form),
        scope: scopeText(scope),
      },
    );
    return { ...content, failure: extractFailure(problems) };
  },
};

export const EXTRACT_DOWNLOAD: Route = {
  path: '/extract',
  required: ['extract'],
  answer: async ({ given, linkToExtract }) => ({ redirect: (await linkToExtract(given.one('extract'))).url }),
};

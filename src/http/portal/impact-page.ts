import { failureOf } from '../../archive/damage.js';
import { EvidenceError } from '../../base/errors.js';
import { BEYOND_ORIGINS, impactVerdict } from '../../views/impact-wording.js';
import { affectedBundleView, NOTHING_SEARCHED } from '../../views/portal/impact-view.js';
import { scopeText } from '../../views/portal/register-view.js';
import { noticesView } from '../../views/report/notices-view.js';
import { IMPACT_FILTERS, impactPage } from '../answers/impact.js';
import type { Question, Route } from '../route.js';
import { filled, page, pagerView } from './page.js';

const FIELDS = ['table', ...IMPACT_FILTERS] as const;
const PAGE = { limit: 12, cells: 100 };

async function resultView(question: Question, form: Record<(typeof FIELDS)[number], string>) {
  const { given } = question;
  try {
    const { whole, bundles, next } = await impactPage(question, { ...PAGE, cursor: given.maybe('cursor') });
    return {
      verdict: impactVerdict(whole),
      problems: whole.problems ?? [],
      choices: [],
      notices: noticesView({ gaps: whole.gaps, findings: [] }),
      bundles: bundles.map((bundle, at) => affectedBundleView(bundle, bundles[at - 1])),
      pager: pagerView(given, next, '/impact', form),
    };
  } catch (error) {
    // These are mended in the form, so they are shown under it.
    if (!(error instanceof EvidenceError) || !['QUERY_AMBIGUOUS', 'BUNDLE_NOT_FOUND'].includes(error.code)) throw error;
    const text = error.code === 'BUNDLE_NOT_FOUND' ? NOTHING_SEARCHED : error.message;
    return { verdict: text, problems: [], choices: error.candidates, notices: [], bundles: [], pager: null };
  }
}

export const IMPACT_PAGE: Route = {
  path: '/impact',
  optional: [...FIELDS, 'cursor'],
  async answer(question) {
    const { given, person, scope } = question;
    const form = filled(given, FIELDS);
    const result = form.table ? await resultView(question, form) : null;
    const content = await page(
      'impact',
      { title: 'Impact', person, tab: 'Impact' },
      { form, result, scope: scopeText(scope), limit: BEYOND_ORIGINS },
    );
    return { ...content, failure: failureOf(result?.problems ?? []) };
  },
};

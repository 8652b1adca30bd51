import { failureOf } from '../../archive/damage.js';
import { EvidenceError } from '../../base/errors.js';
import type { Impact, Notice } from '../../format/generated/types.js';
import { impactExport } from '../../views/export/impact-export.js';
import { affectedFirst, BEYOND_ORIGINS, feedText, impactVerdict } from '../../views/impact-wording.js';
import { cellRows, foundView, NOTHING_SEARCHED, overviewOf, referenceOfFound } from '../../views/portal/impact-view.js';
import { link } from '../../views/portal/link.js';
import { scopeText } from '../../views/portal/register-view.js';
import { noticesView } from '../../views/report/notices-view.js';
import { askImpact, IMPACT_FILTERS, impactSource } from '../answers/impact.js';
import { pageMadeOf, pageOf } from '../paging.js';
import type { Given } from '../parameters.js';
import type { Question, Route } from '../route.js';
import { exportFile, exportLinks } from './export-file.js';
import { filled, page, pagerView } from './page.js';

const FIELDS = ['table', ...IMPACT_FILTERS] as const;
const BUNDLES_A_PAGE = 25;
const CELLS_A_PAGE = 500;

type Form = Record<(typeof FIELDS)[number], string>;

/** The filings, affected ones first. With `only`, all the cells of that one. */
async function foundPage(impact: Impact, given: Given, form: Form) {
  const cursor = given.maybe('cursor');
  const only = given.maybe('only');
  const source = [impactSource(impact), only];
  const one = impact.bundles.find((found) => referenceOfFound(found) === only);
  if (one) {
    const { items, next } = await pageOf(cellRows(one), source, { cursor, limit: CELLS_A_PAGE });
    const pager = pagerView(given, next, '/impact', { ...form, only });
    return { bundles: [foundView(one, items)], pager, overviewHref: link('/impact', form) };
  }
  const paging = { cursor, limit: BUNDLES_A_PAGE };
  const { items, next } = await pageMadeOf(affectedFirst(impact.bundles), source, paging, (found) =>
    overviewOf(found, link('/impact', { ...form, only: referenceOfFound(found) })),
  );
  return { bundles: items, pager: pagerView(given, next, '/impact', form), overviewHref: null };
}

async function resultView(question: Question, form: Form) {
  const asking = (field: keyof Form) => (name: string) => ({ name, href: link('/impact', { ...form, [field]: name }) });
  const laterStart = ({ code, subject }: Notice) =>
    code === 'LINEAGE_STARTS_LATER' ? link('/impact', { ...form, table: subject, column: null }) : null;
  try {
    const impact = await askImpact(question);
    const lacksColumn = impact.gaps.some(({ subject }) => form.column && subject.endsWith(`.${form.column}`));
    return {
      verdict: impactVerdict(impact),
      feed: feedText(impact),
      problems: impact.problems ?? [],
      choices: impact.dataset ? [] : impact.candidates.slice(0, 50).map(asking(lacksColumn ? 'column' : 'table')),
      notices: noticesView({ gaps: impact.gaps, findings: [] }, laterStart),
      exports: impact.bundles.length > 0 && exportLinks('/impact/export', form),
      letter: impact.dataset && FIELDS.filter((name) => form[name]).map((name) => ({ name, value: form[name] })),
      ...(await foundPage(impact, question.given, form)),
    };
  } catch (error) {
    // These are mended in the form, so they are shown under it.
    if (!(error instanceof EvidenceError) || !['QUERY_AMBIGUOUS', 'BUNDLE_NOT_FOUND'].includes(error.code)) throw error;
    const verdict = error.code === 'BUNDLE_NOT_FOUND' ? NOTHING_SEARCHED : error.message;
    const isColumn = verdict.startsWith(`"${form.column}" fits several columns`);
    return { verdict, problems: [], choices: error.candidates.map(asking(isColumn ? 'column' : 'table')), notices: [] };
  }
}

export const IMPACT_PAGE: Route = {
  path: '/impact',
  optional: [...FIELDS, 'only', 'cursor'],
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

export const IMPACT_EXPORT: Route = {
  path: '/impact/export',
  required: ['table'],
  optional: [...IMPACT_FILTERS, 'as'],
  async answer(question) {
    const impact = await askImpact(question);
    // A CSV file has no place to say that it is not whole.
    const failure = failureOf(impact.problems ?? []);
    if (failure) throw failure;
    return exportFile(question.given, 'impact', impactExport(impact));
  },
};

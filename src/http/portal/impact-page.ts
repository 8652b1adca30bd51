import { EvidenceError } from '../../base/errors.js';
import { capitalised } from '../../base/wording.js';
import { seriesName } from '../../format/bundle-info.js';
import type { ImpactBundle } from '../../format/generated/types.js';
import { BEYOND_ORIGINS, impactVerdict } from '../../views/impact-wording.js';
import { noticesView } from '../../views/report/notices-view.js';
import { standingOf, status } from '../../views/statuses.js';
import { IMPACT_FILTERS, impactPage } from '../answers/impact.js';
import type { Question, Route } from '../route.js';
import { filled, link, page, pagerView, scopeText } from './page.js';

const FIELDS = ['table', ...IMPACT_FILTERS] as const;
const PAGE = { limit: 12, cells: 100 };

function bundleView(found: ImpactBundle, earlier: ImpactBundle | undefined) {
  const { entity, module, reference_date: referenceDate, version } = found;
  const bundle = `${seriesName({ entity, module, referenceDate })}@${version}`;
  const linked = (cell: string) => ({ cell, href: link('/trace', { bundle, cell }) });
  return {
    entity,
    name: `${module} ${referenceDate}, version ${version}`,
    href: link('/bundle', { bundle }),
    continued: earlier?.bundle_id === found.bundle_id,
    marks: [
      status('none', capitalised(standingOf(found.current === true, found.kind))),
      ...(found.within_look_back ? [status('none', 'Within a year of the latest date')] : []),
    ],
    cells: found.cells.map(({ cell, label, role }) => ({ ...linked(cell), label, role: capitalised(role) })),
    undetermined: found.undetermined.map(linked),
  };
}

async function resultView(question: Question, form: Record<(typeof FIELDS)[number], string>) {
  const { given } = question;
  try {
    const { whole, bundles, next } = await impactPage(question, { ...PAGE, cursor: given.maybe('cursor') });
    return {
      verdict: impactVerdict(whole),
      choices: [],
      notices: noticesView({ gaps: whole.gaps, findings: [] }),
      bundles: bundles.map((bundle, at) => bundleView(bundle, bundles[at - 1])),
      pager: pagerView(given, next, '/impact', form),
    };
  } catch (error) {
    // These are mended in the form, so they are shown under it.
    if (!(error instanceof EvidenceError) || !['QUERY_AMBIGUOUS', 'BUNDLE_NOT_FOUND'].includes(error.code)) throw error;
    const nothing = 'No bundle that you may see fits the entity, module and period, so nothing was searched.';
    const text = error.code === 'BUNDLE_NOT_FOUND' ? nothing : error.message;
    return { verdict: text, choices: error.candidates, notices: [], bundles: [], pager: null };
  }
}

export const IMPACT_PAGE: Route = {
  path: '/impact',
  optional: [...FIELDS, 'cursor'],
  async answer(question) {
    const { given, person, scope } = question;
    const form = filled(given, FIELDS);
    const result = form.table ? await resultView(question, form) : null;
    return page(
      'impact',
      { title: 'Impact', person, section: 'Impact' },
      { form, result, scope: scopeText(scope), limit: BEYOND_ORIGINS },
    );
  },
};

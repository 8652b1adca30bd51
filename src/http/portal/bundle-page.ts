import { listSeries } from '../../archive/register.js';
import { counted } from '../../base/wording.js';
import { MEMBERS } from '../../format/members.js';
import { StoredAnswers } from '../../format/stored-answers.js';
import { bundleView, cellRow } from '../../views/portal/bundle-view.js';
import { headingView, versionRow } from '../../views/portal/register-view.js';
import { cellPage } from '../answers/cells.js';
import type { Route } from '../route.js';
import { page, pagerView } from './page.js';

const CELLS_A_PAGE = 100;

export const BUNDLE_PAGE: Route = {
  path: '/bundle',
  required: ['bundle'],
  optional: ['search', 'cursor'],
  async answer({ archive, given, open, person }) {
    const { entry, bundle } = await open(given.one('bundle'));
    const heading = headingView(entry);
    const search = given.maybe('search') ?? '';
    const { reference } = heading;
    const summary = await new StoredAnswers(bundle).document(MEMBERS.summary, 'summary');
    const cells = await cellPage(bundle, search, { cursor: given.maybe('cursor'), limit: CELLS_A_PAGE });
    const versions = await listSeries(archive, entry.info.series, [entry]);
    const part =
      cells.items.length < cells.total ? `${cells.start + 1} to ${cells.start + cells.items.length} of ` : '';
    return page(
      'bundle',
      { title: heading.name, person },
      {
        heading,
        search,
        ...bundleView(entry, summary),
        shown: part + counted(cells.total, 'cell'),
        cells: cells.items.map((cell) => cellRow(reference, cell)),
        pager: pagerView(given, cells.next, '/bundle', { bundle: reference, search }, '#cells'),
        versions: versions.toReversed().map(versionRow),
      },
    );
  },
};

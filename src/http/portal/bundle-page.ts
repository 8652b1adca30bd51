import { extractRow, listExtracts } from '../../archive/extracts.js';
import { extractFolder } from '../../archive/keys.js';
import { listSeries } from '../../archive/register.js';
import { counted, grouped } from '../../base/wording.js';
import { MEMBERS } from '../../format/members.js';
import { StoredAnswers } from '../../format/stored-answers.js';
import { bundleView, cellRow, templateRows } from '../../views/portal/bundle-view.js';
import { yearsView } from '../../views/portal/extracts-view.js';
import { headingView, versionRows } from '../../views/portal/register-view.js';
import { foundPage } from '../answers/cells.js';
import { filedTables } from '../answers/tables.js';
import type { Route } from '../route.js';
import { page, pagerView } from './page.js';
import { choiceView } from './reply-choice.js';

const CELLS_A_PAGE = 100;

export const BUNDLE_PAGE: Route = {
  path: '/bundle',
  required: ['bundle'],
  optional: ['search', 'cursor'],
  async answer(question) {
    const { archive, given, open, person } = question;
    const opened = await open(given.one('bundle'));
    const { entry, bundle } = opened;
    const heading = headingView(entry);
    const search = given.maybe('search') ?? '';
    const { reference } = heading;
    const answers = new StoredAnswers(bundle);
    const summary = await answers.document(MEMBERS.summary, 'summary');
    const { names, tables } = await filedTables(answers);
    const cells = await foundPage(answers, bundle.id, search, { cursor: given.maybe('cursor'), limit: CELLS_A_PAGE });
    const choice = choiceView(question, opened);
    const versions = await listSeries(archive, entry.info.series, [entry]);
    const recorded = await listExtracts(archive, entry.info.series, extractFolder(entry.info.series));
    const extracts = recorded.extracts.filter(({ info }) => info.original.id === entry.id);
    const part =
      cells.items.length < cells.total
        ? `${grouped(cells.start + 1)} to ${grouped(cells.start + cells.items.length)} of `
        : '';
    return page(
      'bundle',
      { title: heading.name, person },
      {
        heading,
        search,
        ...bundleView(entry, summary, bundle.members),
        shown: part + counted(cells.total, search ? 'result' : 'cell'),
        isComplete: cells.isComplete,
        templates: templateRows(reference, tables, names),
        choice: choice.panel(),
        cells: cells.items.map((cell, at) => cellRow(cell, at, { bundle: reference, names, choice })),
        pager: pagerView(given, cells.next, '/bundle', { bundle: reference, search }, '#cells'),
        versions: versionRows(versions),
        extracts: yearsView(extracts.toReversed().map(extractRow)),
        extractsDamaged: recorded.problems.length > 0,
      },
    );
  },
};

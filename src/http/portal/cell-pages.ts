import { EvidenceError } from '../../base/errors.js';
import { keyPairs } from '../../base/wording.js';
import { nameOf } from '../../format/address.js';
import { MEMBERS } from '../../format/members.js';
import { StoredAnswers } from '../../format/stored-answers.js';
import { TemplateNames } from '../../format/template-names.js';
import { traceCell } from '../../questions/trace/trace.js';
import { parseWhere } from '../../questions/trace/where.js';
import { tableOf } from '../../views/grid/tables.js';
import { factRow } from '../../views/portal/bundle-view.js';
import { figureOf } from '../../views/portal/choice-view.js';
import { link } from '../../views/portal/link.js';
import { headingView } from '../../views/portal/register-view.js';
import { responseView } from '../../views/report/response-view.js';
import { factPage } from '../answers/cells.js';
import type { Route } from '../route.js';
import { page, pagerView } from './page.js';
import { choiceView } from './reply-choice.js';

const FACTS_A_PAGE = 100;

export const FACTS_PAGE: Route = {
  path: '/facts',
  required: ['bundle', 'cell'],
  optional: ['search', 'cursor'],
  async answer(question) {
    const { given, open, person } = question;
    const opened = await open(given.one('bundle'));
    const { entry, bundle } = opened;
    const heading = headingView(entry);
    const cell = given.one('cell');
    const search = given.maybe('search') ?? '';
    const { items, next } = await factPage(bundle, cell, search, {
      cursor: given.maybe('cursor'),
      limit: FACTS_A_PAGE,
    });
    const directory = await new StoredAnswers(bundle).document(MEMBERS.cells, 'cell-directory');
    const choice = choiceView(question, opened);
    const context = { bundle: heading.reference, names: new TemplateNames(directory.names), choice };
    const facts = items.map((fact, at) => factRow(fact, at, context));
    const pager = pagerView(given, next, '/facts', { bundle: heading.reference, cell, search });
    const view = { heading, cell, search, facts, pager, choice: choice.panel() };
    return page('facts', { title: `${cell}, ${heading.name}`, person }, view);
  },
};

export const TRACE_PAGE: Route = {
  path: '/trace',
  required: ['bundle', 'cell'],
  optional: ['where'],
  repeated: ['where'],
  async answer(question) {
    const { given, open, person } = question;
    const opened = await open(given.one('bundle'));
    const { entry, bundle } = opened;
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
    const { reference } = heading;
    const choice = choiceView(question, opened);
    const template = tableOf({ cell: fact.cell, file: fact.location.file });
    const figure = figureOf(nameOf(fact), fact.keys, fact.location.line);
    return page('trace', frame, {
      heading,
      cell,
      where,
      template: { name: template, href: link('/template', { bundle: reference, template, ...figure }) },
      compareHref: link('/diff', { after: reference, cell: nameOf(fact), where: keyPairs(fact.keys) }),
      rowsHref:
        Boolean(response.answer.recomputation?.value) &&
        question.mayReadRows(entry) &&
        link('/rows', { bundle: reference, cell, where }),
      choose: choice.button(figure, 'this-figure'),
      choice: choice.panel(),
      caveat: response.bundle.lineage_caveat ?? null,
      response: responseView(response),
    });
  },
};

import { errorKeyOf, failureOf } from '../../archive/damage.js';
import { extractFailure } from '../../archive/extracts.js';
import { registerRow } from '../../archive/register.js';
import type * as Api from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { StoredAnswers } from '../../format/stored-answers.js';
import { traceCell } from '../../questions/trace/trace.js';
import { parseWhere } from '../../questions/trace/where.js';
import { cellPage, factPage } from '../answers/cells.js';
import { readChanges, referredTo } from '../answers/diff.js';
import { EXTRACT_FILTERS, extractsPage } from '../answers/extracts.js';
import { IMPACT_FILTERS, impactPage } from '../answers/impact.js';
import { IMPACT_LETTER_ROUTE } from '../answers/impact-letter.js';
import { registerPage } from '../answers/register.js';
import { REPLY_ROUTE, REPLY_TYPES } from '../answers/reply.js';
import { type Paging, pageOfLists } from '../paging.js';
import type { Given } from '../parameters.js';
import { API, type Content, jsonContent } from '../route.js';
import { type Operation, openApiDocument } from './openapi.js';

const PAGED = ['limit', 'cursor'] as const;
const USUAL_LIMIT = 1000;
const CELLS_OF_ONE_IMPACT = 5000;

const pagingOf = (given: Given): Paging => ({
  cursor: given.maybe('cursor'),
  limit: Number(given.maybe('limit') ?? USUAL_LIMIT),
});

export const API_ROUTES: Operation[] = [
  {
    path: `${API}/register`,
    summary: 'The bundles that the caller may see. `bundles` is paged, in whole series.',
    optional: ['entity', 'module', 'from', 'to', ...PAGED],
    reply: 'register',
    async answer({ archive, given, scope }) {
      const { entries, problems, next } = await registerPage(archive, given, pagingOf(given));
      const failure = failureOf(problems);
      const reply: Api.ApiRegister = {
        bundles: entries.map(registerRow),
        problems,
        scope,
        next,
        ...errorKeyOf(failure),
      };
      return { ...jsonContent(reply), failure };
    },
  },
  {
    path: `${API}/bundle`,
    summary: 'What one bundle holds, with its gaps and findings.',
    required: ['bundle'],
    reply: 'bundle',
    async answer({ given, open }) {
      const { entry, bundle } = await open(given.one('bundle'));
      const summary = await new StoredAnswers(bundle).document(MEMBERS.summary, 'summary');
      return jsonContent({ bundle: registerRow(entry), summary } satisfies Api.ApiBundle);
    },
  },
  {
    path: `${API}/cells`,
    summary: 'The filed cells of a bundle. `cells` is paged.',
    required: ['bundle'],
    optional: ['search', ...PAGED],
    reply: 'cells',
    async answer({ given, open }) {
      const { bundle } = await open(given.one('bundle'));
      const { items, total, next } = await cellPage(bundle, given.maybe('search'), pagingOf(given));
      return jsonContent({ bundle_id: bundle.id, total, cells: items, next } satisfies Api.ApiCells);
    },
  },
  {
    path: `${API}/facts`,
    summary: 'The facts filed in a cell, row, column or table. `facts` is paged.',
    required: ['bundle', 'cell'],
    optional: ['search', ...PAGED],
    reply: 'facts',
    async answer({ given, open }) {
      const { bundle } = await open(given.one('bundle'));
      const { items, next } = await factPage(bundle, given.one('cell'), given.maybe('search'), pagingOf(given));
      return jsonContent({ bundle_id: bundle.id, facts: items, next } satisfies Api.ApiFacts);
    },
  },
  {
    path: `${API}/trace`,
    summary: 'The auditor response for one fact. `lineage_chain`, `sources` and `runs` are paged.',
    required: ['bundle', 'cell'],
    optional: ['where', ...PAGED],
    repeated: ['where'],
    reply: 'trace',
    async answer({ archive, given, open }) {
      const query = { text: given.one('cell'), where: parseWhere(given.all('where')) };
      const { bundle } = await open(given.one('bundle'));
      const whole = await traceCell(bundle, query, archive);
      const { lineage_chain, sources, runs } = whole.answer;
      const { lists, next } = await pageOfLists({ lineage_chain, sources, runs }, [bundle.id, query], pagingOf(given));
      return jsonContent({ trace: { ...whole, answer: { ...whole.answer, ...lists } }, next } satisfies Api.ApiTrace);
    },
  },
  {
    path: `${API}/impact`,
    summary: 'The filed cells that depend on a table or column. `bundles` is paged, and a large one recurs.',
    required: ['table'],
    optional: [...IMPACT_FILTERS, ...PAGED],
    reply: 'impact',
    async answer(question) {
      const { given, scope } = question;
      const { whole, bundles, next } = await impactPage(question, { ...pagingOf(given), cells: CELLS_OF_ONE_IMPACT });
      const failure = failureOf(whole.problems ?? []);
      const reply: Api.ApiImpact = { impact: { ...whole, bundles }, scope, next, ...errorKeyOf(failure) };
      return { ...jsonContent(reply), failure };
    },
  },
  {
    path: `${API}/diff`,
    summary: 'What changed between two bundles. `changes` is paged, each page with the `paths` and `sql` it names.',
    required: ['before', 'after'],
    optional: ['search', ...PAGED],
    reply: 'diff',
    async answer(question) {
      const { given, open } = question;
      const before = await open(given.one('before'));
      const after = await open(given.one('after'));
      const asked = { before: before.bundle, after: after.bundle, search: given.maybe('search') };
      const { diff, next } = await readChanges(question, asked, pagingOf(given));
      return jsonContent({ diff: referredTo(diff), next } satisfies Api.ApiDiff);
    },
  },
  {
    ...REPLY_ROUTE,
    path: `${API}/reply`,
    summary: 'An editable draft of a reply about some cells or, with `compare`, about why they changed.',
    reply: Object.values(REPLY_TYPES),
  },
  {
    ...IMPACT_LETTER_ROUTE,
    path: `${API}/impact/letter`,
    summary: 'An editable draft of a letter on the filings that draw on a table or column.',
    reply: Object.values(REPLY_TYPES),
  },
  {
    path: `${API}/download`,
    summary: "A link to a bundle's ZIP, good for a minute and pinned to the stored version.",
    required: ['bundle'],
    reply: 'download',
    answer: async ({ given, open, linkTo }) => jsonContent(await linkTo((await open(given.one('bundle'))).entry)),
  },
  {
    path: `${API}/extracts`,
    summary: 'The recorded extracts that the caller may see, the last one first. `extracts` is paged.',
    optional: [...EXTRACT_FILTERS, ...PAGED],
    reply: 'extracts',
    async answer({ archive, given, scope }) {
      const page = await extractsPage(archive, given, pagingOf(given));
      const failure = extractFailure(page.problems);
      return { ...jsonContent({ ...page, scope, ...errorKeyOf(failure) } satisfies Api.ApiExtracts), failure };
    },
  },
  {
    path: `${API}/extract`,
    summary: "A link to an extract's ZIP, as for a bundle. `bundle_id` is the id of the extract.",
    required: ['extract'],
    reply: 'download',
    answer: async ({ given, linkToExtract }) => jsonContent(await linkToExtract(given.one('extract'))),
  },
  {
    path: `${API}/openapi.json`,
    summary: 'This document.',
    reply: ['application/json'],
    answer: async (): Promise<Content> => jsonContent(openApiDocument(API_ROUTES)),
  },
];

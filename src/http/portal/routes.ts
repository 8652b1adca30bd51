import { verifierPage } from '../../views/verifier-page.js';
import { IMPACT_LETTER_ROUTE } from '../answers/impact-letter.js';
import { REPLY_ROUTE } from '../answers/reply.js';
import type { Route } from '../route.js';
import { BUNDLE_PAGE } from './bundle-page.js';
import { FACTS_PAGE, TRACE_PAGE } from './cell-pages.js';
import { DIFF_EXPORT, DIFF_PAGE } from './diff-page.js';
import { EXTRACT_DOWNLOAD, EXTRACTS_PAGE } from './extracts-page.js';
import { IMPACT_EXPORT, IMPACT_PAGE } from './impact-page.js';
import { REGISTER_PAGE } from './register-page.js';
import { ROWS_PAGE } from './rows-page.js';
import { TEMPLATE_PAGE } from './template-page.js';

export const PORTAL_ROUTES: Route[] = [
  REGISTER_PAGE,
  BUNDLE_PAGE,
  TEMPLATE_PAGE,
  FACTS_PAGE,
  TRACE_PAGE,
  ROWS_PAGE,
  DIFF_PAGE,
  DIFF_EXPORT,
  IMPACT_PAGE,
  IMPACT_EXPORT,
  { ...IMPACT_LETTER_ROUTE, path: '/impact/letter' },
  EXTRACTS_PAGE,
  EXTRACT_DOWNLOAD,
  // With no cell named, it is about those that were chosen.
  { ...REPLY_ROUTE, path: '/reply', required: ['bundle'], optional: ['cell', 'where', 'compare', 'format', 'cover'] },
  {
    path: '/download',
    required: ['bundle'],
    async answer({ given, open, linkTo }) {
      const { entry } = await open(given.one('bundle'));
      return { redirect: (await linkTo(entry)).url };
    },
  },
  {
    path: '/verify',
    async answer() {
      const { html, policy } = await verifierPage();
      return { type: 'text/html; charset=utf-8', body: html, policy: `${policy}; frame-ancestors 'none'` };
    },
  },
];

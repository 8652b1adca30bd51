import type { BundleInfo } from '../../format/bundle-info.js';
import type { BundleSummary, Statements } from '../../format/generated/types.js';
import type { Excerpt } from '../excerpt/excerpt.js';
import { inlineAssets } from '../inline-assets.js';
import { loadTemplate, stylesheet, type Template, templateFile, verbatim } from '../templates.js';
import { namedView, plainPages } from './named-view.js';
import { identityView, overviewView } from './overview-view.js';
import { templatesView } from './templates-view.js';

/** Written by `npm run generate`, under `templates/`. */
const REPORT_SCRIPT = 'generated/report.js';

/** START-HERE.html for a version. Without one it is a draft. */
export type Report = (info: BundleInfo | null) => string;

/** This is a function of its own so that its closure does not keep the excerpt in memory during sealing. */
function reportOf(render: Template<object>, prepared: object, summary: BundleSummary, statements: Statements): Report {
  return (info) => render({ ...prepared, identity: identityView(summary, statements, info) });
}

/**
 * Renders all but the version, which is known only when the bundle is sealed and can change after a lost race.
 * The overview is plain HTML. The script makes every other page, when it is asked for, from the embedded members.
 */
export async function prepareReport(excerpt: Excerpt, statements: Statements): Promise<Report> {
  const pages = await plainPages(excerpt);
  const named = namedView(excerpt, pages.length);
  const overview = { ...overviewView(excerpt), tables: templatesView(excerpt.facts.tables, excerpt.names), named };
  const prepared = {
    ...inlineAssets(stylesheet('report/report.css'), templateFile(REPORT_SCRIPT)),
    tiles: overview.tiles,
    overview: verbatim((await loadTemplate('report/overview'))(overview)),
    plainPages: verbatim(pages.join('')),
    members: excerpt.embedded.list().map(({ member, content }) => ({ member, content: verbatim(content) })),
  };
  return reportOf(await loadTemplate('report/page'), prepared, excerpt.summary, statements);
}

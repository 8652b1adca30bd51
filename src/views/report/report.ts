import type { BundleInfo } from '../../format/bundle-info.js';
import type { BundleSummary, Statements } from '../../format/generated/types.js';
import type { Excerpt } from '../excerpt/excerpt.js';
import { inlineAssets } from '../inline-assets.js';
import type { Status } from '../statuses.js';
import { loadTemplate, stylesheet, type Template, templateFile, verbatim } from '../templates.js';
import { namedView, plainPages } from './named-view.js';
import { identityView, overviewView } from './overview-view.js';
import { templatesView } from './templates-view.js';

/** Written by `npm run generate`, under `templates/`. */
const REPORT_SCRIPT = 'generated/report.js';
const STYLE = 'report/report.css';

/** What a draft shows in the place of the tiles and the list of findings and gaps. */
export interface Front {
  tiles: (Status & { name: string; remark: string })[];
  html: string;
  /** A stylesheet under `templates/`. */
  style: string;
}

/** START-HERE.html for a version. Without one it is a draft. */
export type Report = (info: BundleInfo | null, front?: Front) => string;

function frontView({ tiles, html, style }: Front) {
  return { ...inlineAssets(stylesheet(STYLE, style), templateFile(REPORT_SCRIPT)), tiles, front: verbatim(html) };
}

/** This is a function of its own so that its closure does not keep the excerpt in memory during sealing. */
function reportOf(render: Template<object>, prepared: object, summary: BundleSummary, statements: Statements): Report {
  return (info, front) =>
    render({ ...prepared, ...(front && frontView(front)), identity: identityView(summary, statements, info) });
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
    ...inlineAssets(stylesheet(STYLE), templateFile(REPORT_SCRIPT)),
    tiles: overview.tiles,
    front: verbatim((await loadTemplate('report/exceptions'))(overview)),
    overview: verbatim((await loadTemplate('report/overview'))(overview)),
    plainPages: verbatim(pages.join('')),
    members: excerpt.embedded.list().map(({ member, content }) => ({ member, content: verbatim(content) })),
  };
  return reportOf(await loadTemplate('report/page'), prepared, excerpt.summary, statements);
}

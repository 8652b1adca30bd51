import { counted, joined } from '../../base/wording.js';
import type { BundleInfo } from '../../format/bundle-info.js';
import type { BundleSummary, Statements } from '../../format/generated/types.js';
import { inlineAssets } from '../inline-assets.js';
import { columnParts } from '../sections/sections.js';
import { loadTemplate, stylesheet, type Template, templateFile, verbatim } from '../templates.js';
import { cellRows, cellsView, pageId } from './cells-view.js';
import type { ColumnPage, Excerpt } from './excerpt.js';
import { identityView, overviewView } from './overview-view.js';
import { responseView, sectionsView } from './response-view.js';

const MOST_PAGE_CHARACTERS = 8_000_000;
const ROWS_ON_A_PAGE = 5;

/** START-HERE.html for a version. Without one it is a draft. */
export type Report = (info: BundleInfo | null) => string;

function columnView(page: ColumnPage, excerpt: Excerpt) {
  const facts = excerpt.listing.factsOfTrace.get(page.id) ?? 0;
  const cells = excerpt.listing.cells.filter(({ cell }) => cell.trace === page.id).slice(0, ROWS_ON_A_PAGE);
  const rows = cells
    .flatMap((listed) => cellRows(listed, excerpt, null))
    .filter(({ fact }) => fact)
    .slice(0, ROWS_ON_A_PAGE);
  return {
    name: page.martColumn ?? 'Facts that are not mapped',
    extent: page.martColumn
      ? `The mart column ${page.martColumn} feeds ${counted(facts, 'fact')}.`
      : `The mapping names no mart column for ${counted(facts, 'fact')}, so their source is unknown.`,
    rows,
    partial: rows.length < facts,
    ...sectionsView(columnParts(page.evidence), page),
  };
}

function pageView(page: ColumnPage, excerpt: Excerpt) {
  const term = page.evidence.business_definition;
  return {
    id: pageId(page.id),
    terms: joined([page.martColumn, term?.term, term?.display_name, ...(term?.synonyms ?? [])], ' '),
    response: page.response ? responseView(page.response) : null,
    column: page.response ? null : columnView(page, excerpt),
  };
}

async function renderPages(excerpt: Excerpt): Promise<Map<number, string>> {
  const render = await loadTemplate('report/column');
  const pages = new Map<number, string>();
  let size = 0;
  for (const page of excerpt.pages) {
    if (size > MOST_PAGE_CHARACTERS) break;
    const html = render(pageView(page, excerpt));
    pages.set(page.id, html);
    size += html.length;
  }
  return pages;
}

/** This is a function of its own so that its closure does not keep the excerpt in memory during sealing. */
function reportOf(render: Template<object>, prepared: object, summary: BundleSummary, statements: Statements): Report {
  return (info) => render({ ...prepared, identity: identityView(summary, statements, info) });
}

/** Renders all but the version, which is known only when the bundle is sealed and can change after a lost race. */
export async function prepareReport(excerpt: Excerpt, statements: Statements): Promise<Report> {
  const pages = await renderPages(excerpt);
  const unpaged = [...excerpt.listing.factsOfTrace.keys()].filter(
    (id) => !pages.has(id) && excerpt.martColumns.get(id),
  ).length;
  const prepared = {
    ...inlineAssets(stylesheet('report/report.css'), templateFile('report/report.js')),
    overview: overviewView(excerpt),
    cells: verbatim((await loadTemplate('report/cells'))(cellsView(excerpt, new Set(pages.keys())))),
    pages: verbatim([...pages.values()].join('')),
    unpaged: unpaged > 0 && counted(unpaged, 'mart column'),
  };
  return reportOf(await loadTemplate('report/page'), prepared, excerpt.summary, statements);
}

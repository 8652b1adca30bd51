import { parseWhere } from '../../questions/trace/where.js';
import { cellWithKeys } from '../../views/display.js';
import { link } from '../../views/portal/link.js';
import { headingView } from '../../views/portal/register-view.js';
import { sectionsView } from '../../views/report/response-view.js';
import { rowsParts } from '../../views/sections/source-rows.js';
import type { Route } from '../route.js';
import { page } from './page.js';

export const ROWS_PAGE: Route = {
  path: '/rows',
  required: ['bundle', 'cell'],
  optional: ['where'],
  repeated: ['where'],
  async answer({ given, open, person, sourceRows }) {
    const opened = await open(given.one('bundle'));
    const heading = headingView(opened.entry);
    const cell = given.one('cell');
    const where = given.all('where');
    const result = await sourceRows(opened, { text: cell, where: parseWhere(where) });
    const name = cellWithKeys(result.cell, result.keys);
    const parts = rowsParts(result).map((part) => ({ ...part, width: 'full' as const }));
    const view = {
      heading,
      name,
      traceHref: link('/trace', { bundle: heading.reference, cell, where }),
      parts: sectionsView(parts, { gaps: [], findings: [] }).full,
    };
    return page('rows', { title: `Source rows of ${name}, ${heading.name}`, person }, view);
  },
};

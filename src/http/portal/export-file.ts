import { join } from 'node:path';
import { allBytes } from '../../base/chunks.js';
import type { XlsxRow } from '../../base/tables/xlsx-sheet.js';
import { type Export, tableChunks } from '../../views/export/save-table.js';
import { link } from '../../views/portal/link.js';
import { withWorkspace } from '../../wiring/workspace.js';
import { requireWithin } from '../limits.js';
import type { Given } from '../parameters.js';
import type { Content } from '../route.js';
import type { Query } from './page.js';

const TYPES = {
  csv: 'text/csv; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
};

/** For `portal/exports`. */
export function exportLinks(path: string, query: Query) {
  return { xlsx: link(path, { ...query, as: 'xlsx' }), csv: link(path, { ...query, as: 'csv' }) };
}

/** What `--output` would save, as a download. */
export async function exportFile(given: Given, name: string, [first, ...others]: Export): Promise<Content> {
  const format = given.maybe('as') === 'csv' ? 'csv' : 'xlsx';
  async function* rows(): AsyncIterable<XlsxRow> {
    let count = 0;
    for await (const row of first.rows) {
      requireWithin('exportRows', ++count, 'The export');
      yield row;
    }
  }
  const table: Export = [{ ...first, rows: rows() }, ...others];
  const body = await withWorkspace((folder) => allBytes(tableChunks(table, format, join(folder, 'export'))));
  if (format === 'csv') requireWithin('csvBytes', body.length, 'The CSV file');
  return { type: TYPES[format], body, fileName: `${name}.${format}` };
}

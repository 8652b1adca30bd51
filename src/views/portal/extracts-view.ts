import { groupsOf } from '../../base/collections.js';
import { joined, keysText } from '../../base/wording.js';
import { versionName } from '../../format/bundle-info.js';
import type { ExtractRow } from '../../format/generated/types.js';
import { moduleText } from '../../format/module-names.js';
import { clockTime } from '../display.js';
import { link } from './link.js';

function rowView(row: ExtractRow) {
  const bundle = versionName({ ...row, referenceDate: row.reference_date }, row.bundle_version);
  return {
    sealed: clockTime(row.sealed_at),
    recipient: row.recipient,
    entity: row.entity,
    bundle: `${moduleText(row.module)} ${row.reference_date}, version ${row.bundle_version}`,
    bundleHref: link('/bundle', { bundle }),
    cells: row.cells.map(({ cell, keys, label }) => ({ name: joined([cell, keysText(keys)]), label })),
    attachments: row.attachments,
    id: row.extract_id.slice(0, 16),
    href: link('/extract', { extract: row.reference }),
  };
}

/** For `portal/extract-list`: extracts under the year in which they were sealed. */
export function yearsView(rows: readonly ExtractRow[]) {
  return [...groupsOf(rows, (row) => row.sealed_at.slice(0, 4))].map(([year, own]) => ({
    year,
    rows: own.map(rowView),
  }));
}

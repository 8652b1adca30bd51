import { groupsOf } from '../../base/collections.js';
import { counted, grouped, joined } from '../../base/wording.js';
import { nameOf } from '../../format/address.js';
import { shortened } from '../display.js';
import { lineageStatus, NOT_MAPPED, status } from '../statuses.js';
import type { ListedCell } from './cell-listing.js';
import type { Excerpt } from './excerpt.js';

/** A browser lays out only the groups that are open, which keeps a long list quick. */
const ROWS_OF_A_GROUP = 500;
const NOT_READ = status('none', 'Not shown');

export const pageId = (trace: number): string => `column-${trace}`;

/** The rows of one cell: its facts, then a row for those that are not shown. */
export function cellRows({ cell, rows }: ListedCell, { checks }: Excerpt, page: string | null) {
  const shared = {
    name: nameOf(cell),
    page,
    label: shortened(cell.label ?? '', 300),
    terms: joined([cell.datapoint, cell.concept], ' '),
    lineage: cell.mapped ? lineageStatus(cell.lineage_status) : NOT_MAPPED,
    checks: checks.get(cell.trace) ?? NOT_READ,
  };
  const hidden = cell.facts - rows.length;
  const rest =
    hidden > 0 ? [{ shared, fact: null, hidden: counted(hidden, rows.length > 0 ? 'more fact' : 'fact') }] : [];
  return [...rows.map((fact) => ({ shared, fact, hidden: null })), ...rest];
}

function groupsOfTable(table: string, rows: ReturnType<typeof cellRows>) {
  const count = Math.ceil(rows.length / ROWS_OF_A_GROUP);
  return Array.from({ length: count }, (_, at) => {
    const own = rows.slice(at * ROWS_OF_A_GROUP, (at + 1) * ROWS_OF_A_GROUP);
    const adverse = own.filter(({ fact }) => fact?.adverse).length;
    return {
      title: table,
      extent: joined([
        counted(own.length, 'row'),
        count > 1 && `part ${at + 1} of ${count}, from ${own[0]?.shared.name}`,
      ]),
      adverse: adverse > 0 && `${grouped(adverse)} with findings`,
      rows: own,
    };
  });
}

/** The filed cells by template, with a sentence for each way in which the list is only a part. */
export function cellsView(excerpt: Excerpt, paged: ReadonlySet<number>) {
  const { cells, unlisted } = excerpt.listing;
  // A cell is written `C 02.00.a r0010 c0010`, so its table is its first two words.
  const tables = groupsOf(cells, ({ cell }) => cell.cell?.split(' ', 2).join(' ') ?? 'Facts without a known cell');
  const rowsOf = (listed: ListedCell) =>
    cellRows(listed, excerpt, paged.has(listed.cell.trace) ? pageId(listed.cell.trace) : null);
  const groups = [...tables].flatMap(([table, own]) => groupsOfTable(table, own.flatMap(rowsOf)));
  const hidden = cells.reduce((sum, { cell, rows }) => sum + cell.facts - rows.length, 0);
  return {
    groups,
    open: groups.reduce((sum, { rows }) => sum + rows.length, 0) <= ROWS_OF_A_GROUP,
    left: joined(
      [
        unlisted > 0 && `the last ${counted(unlisted, 'cell')}`,
        hidden > 0 && `${counted(hidden, 'fact')} of the cells listed`,
      ],
      ' and ',
    ),
  };
}

import { capitalised, counted } from '../../base/wording.js';
import { versionName } from '../../format/bundle-info.js';
import type { ImpactBundle, ImpactCell } from '../../format/generated/types.js';
import { usageText } from '../../format/lineage-wording.js';
import { moduleText } from '../../format/module-names.js';
import { untracedCells } from '../impact-wording.js';
import { standingOf, status } from '../statuses.js';
import { link } from './link.js';

export const NOTHING_SEARCHED =
  'No bundle that you may see fits the entity, module and period, so nothing was searched.';

const SHOWN_CELLS = 10;
const FOLDED_CELLS = 50;

export function referenceOfFound({ entity, module, reference_date: referenceDate, version }: ImpactBundle): string {
  return versionName({ entity, module, referenceDate }, version);
}

/** The cells that depend on the dataset, then those that may come from it, then those of which nothing is known. */
export function cellRows(found: ImpactBundle) {
  const row = (possible: boolean) => (one: ImpactCell) => ({
    ...one,
    role: capitalised(usageText({ role: one.role, possible })),
  });
  const unknown = untracedCells(found).map((cell) => ({ cell, label: null, role: 'Not known: not fully traced' }));
  return [...found.cells.map(row(false)), ...found.possible.map(row(true)), ...unknown];
}

type CellRow = ReturnType<typeof cellRows>[number];

/** One filing with some of its rows, and the doubtful ones that are folded away. */
export function foundView(found: ImpactBundle, rows: CellRow[], folded: CellRow[] = []) {
  const { entity, module, reference_date: referenceDate, version, cells } = found;
  const bundle = referenceOfFound(found);
  const linked = (row: CellRow) => ({ ...row, href: link('/trace', { bundle, cell: row.cell }) });
  const doubtful = found.possible.length + untracedCells(found).length;
  return {
    entity,
    name: `${moduleText(module)} ${referenceDate}, version ${version}`,
    href: link('/bundle', { bundle }),
    marks: [
      cells.length > 0
        ? status('bad', counted(cells.length, 'cell depends', 'cells depend'))
        : status('warn', 'Not ruled out'),
      status('none', capitalised(standingOf(found.current === true, found.kind))),
      ...(found.within_look_back ? [status('none', 'Within a year of the latest date')] : []),
    ],
    cells: rows.map(linked),
    doubtful: folded.length > 0 && {
      summary: `${counted(doubtful, 'cell')} may depend on it`,
      cells: folded.map(linked),
    },
  };
}

/** A filing in the overview. `allHref` leads to all its cells. */
export function overviewOf(found: ImpactBundle, allHref: string) {
  const rows = cellRows(found);
  const certain = found.cells.length;
  const shown = rows.slice(0, Math.min(certain, SHOWN_CELLS));
  const folded = rows.slice(certain, certain + FOLDED_CELLS);
  const isCut = shown.length + folded.length < rows.length;
  return {
    ...foundView(found, shown, folded),
    all: isCut && { href: allHref, text: `List all ${counted(rows.length, 'cell')}` },
  };
}

import { capitalised } from '../../base/wording.js';
import { seriesName } from '../../format/bundle-info.js';
import type { ImpactBundle, ImpactCell } from '../../format/generated/types.js';
import { usageText } from '../../format/lineage-wording.js';
import { untracedCells } from '../impact-wording.js';
import { standingOf, status } from '../statuses.js';
import { link } from './link.js';

export const NOTHING_SEARCHED =
  'No bundle that you may see fits the entity, module and period, so nothing was searched.';

export function affectedBundleView(found: ImpactBundle, earlier: ImpactBundle | undefined) {
  const { entity, module, reference_date: referenceDate, version } = found;
  const bundle = `${seriesName({ entity, module, referenceDate })}@${version}`;
  const linked = (cell: string) => ({ cell, href: link('/trace', { bundle, cell }) });
  const row = ({ cell, label, role }: ImpactCell, possible: boolean) => ({
    ...linked(cell),
    label,
    role: capitalised(usageText({ role, possible })),
  });
  return {
    entity,
    name: `${module} ${referenceDate}, version ${version}`,
    href: link('/bundle', { bundle }),
    continued: earlier?.bundle_id === found.bundle_id,
    marks: [
      status('none', capitalised(standingOf(found.current === true, found.kind))),
      ...(found.within_look_back ? [status('none', 'Within a year of the latest date')] : []),
    ],
    cells: [...found.cells.map((cell) => row(cell, false)), ...found.possible.map((cell) => row(cell, true))],
    undetermined: untracedCells({ ...found, cells: [] }).map(linked),
  };
}

import { counted, joined, listed, present } from '../../base/wording.js';
import type { Impact, ImpactBundle, ImpactCell, ImpactNeighbour } from '../../format/generated/types.js';
import { roleText, tableOrColumnName } from '../../format/lineage-wording.js';
import { moduleText } from '../../format/module-names.js';
import { affectedFirst, BEYOND_ORIGINS, feedText, impactVerdict, untracedCells } from '../impact-wording.js';
import { standingOf } from '../statuses.js';
import { columnLines, titled } from './layout.js';
import { noticeLines } from './notices.js';

const MOST_CELLS = 30;
const ALL = '--json and --output list all';

function cellLines(cells: readonly ImpactCell[]): string[] {
  const rows = cells.slice(0, MOST_CELLS).map(({ cell, role, label }) => [`  ${cell}`, roleText(role), label ?? '']);
  const more = cells.length - rows.length;
  return [...columnLines(rows), ...present(more > 0 && `  and ${counted(more, 'more cell')}; ${ALL}`)];
}

function bundleLines(bundle: ImpactBundle): string[] {
  const { cells, possible, current } = bundle;
  const doubtful = untracedCells(bundle);
  const standing = joined([
    bundle.kind,
    current !== null && standingOf(current, bundle.kind),
    bundle.within_look_back && 'within the look-back',
  ]);
  const cut = (count: number): string => (count > MOST_CELLS ? `; ${ALL}` : '');
  return [
    '',
    `${bundle.entity}  ${moduleText(bundle.module)}  ${bundle.reference_date}  version ${bundle.version} (${standing})`,
    ...cellLines(cells),
    ...(possible.length > 0 ? ['  These may come from it:', ...cellLines(possible)] : []),
    ...(doubtful.length > 0
      ? [`  Undetermined, since unmapped or not fully traced: ${listed(doubtful, MOST_CELLS)}${cut(doubtful.length)}`]
      : []),
  ];
}

function neighbourLines(title: string, neighbours: readonly ImpactNeighbour[]): string[] {
  const rows = neighbours.map((one) => [String(one.distance), tableOrColumnName(one), one.namespace]);
  return titled(title, rows.length > 0 ? columnLines(rows) : ['None is recorded.']);
}

export function impactLines(impact: Impact): string[] {
  const { dataset, bundles, graph, gaps } = impact;
  return [
    ...present(
      impactVerdict(impact),
      feedText(impact),
      dataset && `Namespace: ${dataset.namespace ?? 'none, since only the mapping names it'}`,
    ),
    ...noticeLines('Gaps', gaps),
    ...affectedFirst(bundles).flatMap(bundleLines),
    ...(graph ? neighbourLines('Upstream, by steps away', graph.upstream) : []),
    ...(graph ? neighbourLines('Downstream towards this filing, by steps away', graph.downstream) : []),
    '',
    ...present(
      BEYOND_ORIGINS,
      bundles.some(({ within_look_back }) => within_look_back) &&
        "The look-back is the twelve months up to each module's latest date. Whether to resubmit is your decision.",
    ),
  ];
}

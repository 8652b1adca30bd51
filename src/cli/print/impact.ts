import type { Impact, ImpactBundle, ImpactNeighbour } from '../../model/generated/types.js';
import { columnName } from '../../model/lineage-wording.js';
import { counted, listed } from '../../model/wording.js';
import { columnLines } from './columns.js';
import { noticeLines } from './notices.js';

const MOST_CELLS = 30;
const ALL = '--json and --output list all';

const nameOf = ({ table, column }: { table: string; column: string | null }): string =>
  column === null ? table : columnName({ table, column });

function bundleLines(bundle: ImpactBundle): string[] {
  const { cells, current } = bundle;
  const certain = new Set(cells.map(({ cell }) => cell));
  const doubtful = bundle.undetermined.filter((cell) => !certain.has(cell));
  const standing = [
    bundle.kind,
    ...(current === null ? [] : [current ? 'current' : 'superseded']),
    ...(bundle.within_look_back ? ['within the look-back'] : []),
  ];
  const cut = (count: number): string => (count > MOST_CELLS ? `; ${ALL}` : '');
  return [
    '',
    `${bundle.entity}  ${bundle.module}  ${bundle.reference_date}  version ${bundle.version} (${standing.join(', ')})`,
    ...columnLines(cells.slice(0, MOST_CELLS).map(({ cell, role, label }) => [`  ${cell}`, role, label ?? ''])),
    ...(cells.length > MOST_CELLS ? [`  and ${counted(cells.length - MOST_CELLS, 'more cell')}; ${ALL}`] : []),
    ...(doubtful.length > 0
      ? [`  Undetermined, since unmapped or not fully traced: ${listed(doubtful, MOST_CELLS)}${cut(doubtful.length)}`]
      : []),
  ];
}

function neighbourLines(title: string, neighbours: readonly ImpactNeighbour[]): string[] {
  const rows = neighbours.map((one) => [`  ${one.distance}`, nameOf(one), one.namespace]);
  return ['', title, ...(rows.length > 0 ? columnLines(rows) : ['  None is recorded.'])];
}

export function impactLines({ dataset, query, bundles, bundles_searched, graph, gaps }: Impact): string[] {
  const affected = bundles.filter(({ cells }) => cells.length > 0).length;
  const searched = counted(bundles_searched, 'bundle');
  return [
    dataset
      ? `${nameOf(dataset)} (${dataset.namespace ?? 'named only in the mapping'}) feeds cells in ${affected} of ${searched} searched.`
      : `Not known: ${nameOf(query)} was not found in ${searched} searched.`,
    ...noticeLines('Gaps', gaps),
    ...bundles.flatMap(bundleLines),
    ...(graph ? neighbourLines('Upstream, by steps away', graph.upstream) : []),
    ...(graph ? neighbourLines('Downstream towards this filing, by steps away', graph.downstream) : []),
    ...(bundles.some(({ within_look_back }) => within_look_back)
      ? [
          '',
          "The look-back is the twelve months up to each module's latest date. Whether to resubmit is your decision.",
        ]
      : []),
  ];
}

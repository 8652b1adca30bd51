import { groupsOf } from '../../base/collections.js';
import { counted } from '../../base/wording.js';
import type { RecomputedCell, RecomputeResult } from '../../format/generated/types.js';
import { cellWithKeys } from '../display.js';
import { recomputationStatus } from '../sections/recomputation.js';
import { columnLines } from './layout.js';

const MOST_LISTED = 200;

export const isReproduced = ({ status }: RecomputedCell): boolean => status === 'reproduced';

export function recomputeLines({ cells, engine, missing_files: missing }: RecomputeResult): string[] {
  const others = cells.filter((cell) => !isReproduced(cell));
  const reasons = [...groupsOf(others, ({ reason }) => reason).keys()].slice(0, MOST_LISTED);
  const listed = [...others, ...cells.filter(isReproduced)].slice(0, MOST_LISTED);
  const rows = listed.map(({ cell, keys, filed, value, status, reason }) => [
    cellWithKeys(cell, keys),
    filed ?? 'nil',
    value ?? '',
    `${recomputationStatus(status).text}${reason ? ` (${reasons.indexOf(reason) + 1})` : ''}`,
  ]);
  return [
    ...columnLines([['Cell', 'Filed', 'Recomputed', 'Status'], ...rows]),
    ...(cells.length > listed.length ? [`And ${cells.length - listed.length} more, which --json lists.`] : []),
    '',
    ...reasons.map((reason, at) => `(${at + 1}) ${reason}`),
    ...missing.map(({ name, table, sha256 }) => `The annex lacks ${name} (${table}), SHA-256 ${sha256}`),
    `${cells.length - others.length} of ${counted(cells.length, 'fact')} reproduced${engine ? ` on ${engine}` : ''}.`,
  ];
}

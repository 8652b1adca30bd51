import { counted, grouped, joined, present } from '../../base/wording.js';
import type { Movements } from '../../questions/readiness/movements.js';
import { comparisonSentences, type MovementRow, movementGroups } from '../readiness/movement-wording.js';
import { indented, oneLine, titled } from './layout.js';
import { noticeLines } from './notices.js';

function rowLines({ name, label, before, after, difference, proportion, remarks }: MovementRow): string[] {
  const size = joined([difference, proportion]);
  const values = oneLine(`${before} → ${after}${size && ` (${size})`}`);
  return [joined([name, label], '  '), ...indented([values, ...remarks])];
}

export function movementLines(found: Movements): string[] {
  const groups = movementGroups(found).flatMap(({ title, count, rows }) => {
    const more = count > rows.length && `and ${counted(count - rows.length, 'more figure')}`;
    return [`${title} (${grouped(count)})`, ...indented([...rows.flatMap(rowLines), ...present(more)])];
  });
  return [
    ...noticeLines('Limits of the comparison', found.comparison.gaps),
    ...titled('Largest movements', [...comparisonSentences(found.comparison), ...groups]),
  ];
}

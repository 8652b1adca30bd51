import { counted, grouped, joined, present } from '../../base/wording.js';
import type { Movements } from '../../questions/readiness/movements.js';
import { comparisonSentences, type MovementRow, movementGroups } from '../readiness/movement-wording.js';
import { indented, oneLine, titled } from './layout.js';
import { noticeLines } from './notices.js';

const MOST_OF_A_GROUP = 5;

function rowLines({ name, label, before, after, difference, proportion, remark }: MovementRow): string[] {
  const size = joined([difference, proportion]);
  const values = oneLine(`${before} → ${after}${size && ` (${size})`}`);
  return [joined([name, label], '  '), ...indented(present(values, remark))];
}

export function movementLines(found: Movements): string[] {
  const groups = movementGroups(found).flatMap(({ title, count, rows }) => {
    const shown = rows.slice(0, MOST_OF_A_GROUP);
    const hint = rows.length > shown.length ? '; --report and --json list more' : '';
    const more = count > shown.length && `and ${counted(count - shown.length, 'more figure')}${hint}`;
    return [`${title} (${grouped(count)})`, ...indented([...shown.flatMap(rowLines), ...present(more)])];
  });
  return [
    ...noticeLines('Limits of the comparison', found.comparison.gaps),
    ...titled('Largest movements', [...comparisonSentences(found.comparison), ...groups]),
  ];
}

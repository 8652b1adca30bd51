import { remembered } from '../../base/collections.js';
import { words } from '../../base/wording.js';
import { traitsOf } from '../../format/codes.js';
import type { Notice, SealedResponse } from '../../format/generated/types.js';
import { flag } from './prose.js';

/** The letter states these where it lists the checks, without their messages, which quote other cells. */
const STATED_ELSEWHERE = new Set(['CHECK_FAILED', 'CHECK_ERRORED', 'CHECK_WARNED']);

function pointsOf({ answer, gaps, findings }: SealedResponse) {
  const onPath = new Set([...answer.lineage_chain, ...answer.sources].map(({ table }) => table));
  const doubtful = answer.adjustments.entries.some(({ match }) => match !== 'exact' && match !== 'other_cell');
  const point = (isGap: boolean) => (notice: Notice) => {
    const quotable = traitsOf(notice.code).quotable && !(doubtful && notice.code.startsWith('ADJUSTMENT_'));
    const table = onPath.has(notice.subject) ? notice.subject : null;
    return {
      isGap,
      is: flag(notice.code),
      kind: words(notice.code.toLowerCase()),
      message: quotable ? notice.message : null,
      table: table && !(quotable && notice.message.includes(table)) ? table : null,
    };
  };
  const adverse = findings.filter(({ code }) => !STATED_ELSEWHERE.has(code));
  return [...gaps.map(point(true)), ...adverse.map(point(false))];
}

/** Each gap and finding once, with the numbers of the figures that it concerns unless it concerns them all. */
export function openPoints(responses: readonly SealedResponse[]) {
  const points = new Map<string, { point: ReturnType<typeof pointsOf>[number]; figures: Set<number> }>();
  for (const [at, response] of responses.entries()) {
    for (const point of pointsOf(response)) {
      remembered(points, JSON.stringify(point), () => ({ point, figures: new Set<number>() })).figures.add(at + 1);
    }
  }
  return [...points.values()].map(({ point, figures }) => ({
    ...point,
    figures: figures.size < responses.length ? [...figures].join(', ') : null,
  }));
}

import { remembered } from '../../base/collections.js';
import { words } from '../../base/wording.js';
import type { Notice, SealedResponse } from '../../format/generated/types.js';
import { flag } from './figure-view.js';

/**
 * The notices whose message speaks only of the fact, its own path, or the filing as such. Any other may name what was
 * not asked about, so a code that is added later is withheld until it is listed here.
 */
const QUOTABLE = new Set([
  ...['ADJUSTMENT_INCOMPLETE', 'ADJUSTMENT_NO_CHECKER', 'ADJUSTMENT_SELF_CHECKED'],
  ...['APPROVAL_AFTER_SUBMISSION', 'APPROVAL_NOT_TIED', 'APPROVAL_OTHER_FILING', 'APPROVAL_SELF_CHECKED'],
  ...['APPROVAL_TIME_UNREADABLE', 'RECEIPT_OTHER_FILING', 'RECEIPT_REJECTED', 'EVIDENCE_NOT_SUPPLIED'],
  ...['CELLS_UNMAPPED', 'CELL_NOT_VERIFIED', 'MAPPING_DIFFERS', 'SCALE_NOT_UNITS'],
  ...['MART_MISMATCH', 'MART_NOT_IN_LINEAGE', 'MART_NOT_READ', 'MART_PRECISION_UNKNOWN'],
  ...['COLUMNS_UNKNOWN', 'EARLIER_ROWS_NOT_TRACED', 'FILING_RUN_UNKNOWN', 'LINEAGE_DISAGREES', 'PRODUCER_UNKNOWN'],
  ...['COLUMN_UNCONFIRMED', 'READ_TIME_UNKNOWN'],
  ...['READ_ORDER_UNKNOWN', 'RUN_LOG_COUNT_DIFFERS', 'RUN_LOG_OTHER_RUN', 'RUN_LOG_UNEXPLAINED_DROP'],
  ...['CATALOG_TABLE_NOT_FOUND', 'DERIVED_TABLE_WITHOUT_POLICY', 'TABLE_UNOWNED'],
  ...['TERM_NOT_APPROVED', 'TERM_NOT_FOUND', 'TERM_NOT_LINKED', 'TERM_WITHOUT_TEXT'],
]);
/** The letter states these where it lists the checks, without their messages, which quote other cells. */
const STATED_ELSEWHERE = new Set(['CHECK_FAILED', 'CHECK_ERRORED', 'CHECK_WARNED']);

function pointsOf({ answer, gaps, findings }: SealedResponse) {
  const onPath = new Set([...answer.lineage_chain, ...answer.sources].map(({ table }) => table));
  const doubtful = answer.adjustments.entries.some(({ match }) => match === 'partial');
  const point = (isGap: boolean) => (notice: Notice) => {
    const quotable = QUOTABLE.has(notice.code) && !(doubtful && notice.code.startsWith('ADJUSTMENT_'));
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

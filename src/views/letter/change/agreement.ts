import { distinct } from '../../../base/collections.js';
import type { CellAnswer } from '../../../format/generated/types.js';
import { WITHHELD } from '../../../format/withheld.js';
import type { Both } from '../../../questions/diff/table-change.js';
import { RECONCILED } from '../../sections/reconciliations.js';
import { flagIn } from '../prose.js';
import type { ComparedFigure } from './compared-figure.js';
import { sizeText } from './movement.js';

/** The sides on which the filed figure is not what was calculated. That difference is part of the change. */
export function mismatchesView({ sides }: ComparedFigure, answers: Both<CellAnswer>) {
  return answers.flatMap(({ mart_source: mart, xbrl_fact: fact }, at) => {
    if (mart?.reconciliation !== 'mismatch' || mart.difference === null) return [];
    return { name: sides[at]?.name, size: sizeText(mart.difference, fact), cite: sides[at]?.cite(mart.member) };
  });
}

/** The reconciliations that leave a difference unexplained on either side, with the other side's result. */
export function reconciliationsView({ sides }: ComparedFigure, answers: Both<CellAnswer>) {
  const adverse = answers
    .flatMap(({ reconciliations = [] }) => reconciliations)
    .filter((one) => one.outcome === 'unexplained');
  return distinct(adverse.map(({ against }) => against)).map((against) => ({
    against: against === WITHHELD ? null : against,
    results: answers.flatMap(({ reconciliations = [], xbrl_fact: fact }, at) =>
      reconciliations
        .filter((entry) => entry.against === against)
        .map(({ outcome, unexplained, member }) => ({
          name: sides[at]?.name,
          outcome: flagIn(RECONCILED, outcome),
          size: unexplained && sizeText(unexplained, fact),
          cite: sides[at]?.cite(member),
        })),
    ),
  }));
}

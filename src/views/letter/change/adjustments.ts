import { subtract } from '../../../base/decimal.js';
import type { CellAnswer } from '../../../format/generated/types.js';
import { WITHHELD } from '../../../format/withheld.js';
import { type Both, both } from '../../../questions/diff/table-change.js';
import { amountInProse } from '../../amounts.js';
import type { ComparedFigure } from './compared-figure.js';
import { movedText } from './movement.js';

const LISTS_ALL = ['listed', 'none_listed', 'declared_none'];

/** The total that leads from the calculated amount to the filed one. Null unless the two were found to agree by it. */
function totalOf({ mart_source: mart, adjustments }: CellAnswer): string | null {
  const agrees = mart?.reconciliation === 'exact' || mart?.reconciliation === 'within_precision';
  if (!agrees || !LISTS_ALL.includes(adjustments.status)) return null;
  return mart.adjustment_total ?? (adjustments.entries.length === 0 ? '0' : null);
}

function sideView(figure: ComparedFigure, side: 0 | 1, { adjustments, xbrl_fact: fact }: CellAnswer) {
  const isCut = figure.shown[side]?.withheld.includes('answer.adjustments.entries');
  const isKnown = LISTS_ALL.includes(adjustments.status) && !isCut;
  return {
    name: figure.sides[side].name,
    isKnown,
    isNone: isKnown && adjustments.entries.length === 0,
    entries: adjustments.entries.map(({ amount, currency, reason, match }) => ({
      amount: amountInProse(amount, { ...fact, unit: currency ?? fact.unit }),
      toComponent: match === 'flows_in',
      reason: reason === WITHHELD ? null : reason,
    })),
    cite: figure.sides[side].cite(adjustments.member),
  };
}

/** The manual adjustments on each side and, where the amounts add up, the movement without them. */
export function adjustmentsView(figure: ComparedFigure, answers: Both<CellAnswer>) {
  const { change, fact, raise } = figure;
  const sides = both([0, 1] as const, (side) => sideView(figure, side, answers[side]));
  const differ = change?.also_changed.includes('adjustment') === true;
  const [before, after] = both(answers, totalOf);
  const moved = before && after && before !== after && !change?.redefined ? subtract(after, before) : null;
  for (const { name, isKnown } of sides)
    if (!isKnown) raise(null, `Its manual adjustments in ${name} are not all known.`, 'State them in the letter.');
  return {
    none: sides.every(({ isNone }) => isNone),
    same: !differ && sides.every(({ isKnown }) => isKnown),
    unknown: sides.every(({ isKnown, entries }) => !isKnown && entries.length === 0),
    differ,
    sides,
    entries: sides[1].entries,
    without: moved && change?.difference ? movedText(subtract(change.difference, moved), fact) : null,
    cite: figure.cite(({ adjustments }) => adjustments.member),
    withoutCite: figure.cite(({ mart_source: mart }) => mart?.member),
  };
}

import { toDecimal } from '../../../base/decimal.js';
import { grouped, joined } from '../../../base/wording.js';
import type { CellAnswer, XbrlFact } from '../../../format/generated/types.js';
import { MEMBERS } from '../../../format/members.js';
import { WITHHELD } from '../../../format/withheld.js';
import type { DisclosedResponse } from '../../../questions/disclosure/disclose.js';
import { amountInProse, type Measure } from '../../amounts.js';
import { ADJUSTMENTS, martMeasure } from '../../sections/figure.js';
import { RECONCILIATION } from '../../statuses.js';
import type { Cite } from '../citations.js';
import { flag, flagIn, placeText } from '../prose.js';

/** What a person wrote, to quote. Null where there is nothing, or it may not be disclosed. */
export const quotable = (text: string | null | undefined): string | null => (text && text !== WITHHELD ? text : null);

/** The filed value in a sentence. Zeros after the decimal point of an amount say nothing. */
export function valueText(fact: XbrlFact): string {
  return amountInProse(
    fact.unit && fact.unit !== 'pure' ? (fact.value?.replace(/\.0+$/, '') ?? null) : fact.value,
    fact,
  );
}

/** An amount that was not filed itself. A ratio has too many places there to be given as a percentage as well. */
export function workingText(value: string, measure: Measure): string {
  return measure.unit === 'pure' ? grouped(value) : amountInProse(value, measure);
}

function accuracyOf({ decimals, unit }: XbrlFact): string | null {
  if (!/^[+-]?\d{1,2}$/.test(decimals ?? '')) return null;
  if (Number(decimals) > 0) return `${Number(decimals)} decimal ${Number(decimals) === 1 ? 'place' : 'places'}`;
  const step = grouped(toDecimal(`1e${-Number(decimals)}`) ?? '');
  return `the nearest ${joined([unit !== 'pure' && unit, step], '\u00a0')}`;
}

function martView({ xbrl_fact: fact, mart_source: mart }: CellAnswer, cite: Cite) {
  const amount = (value: string | null | undefined) => value && amountInProse(value, fact);
  return (
    mart && {
      value: mart.value && workingText(mart.value, martMeasure(mart, fact)),
      scale: mart.scale === '1' ? null : grouped(mart.scale),
      adjustments: amount(mart.adjustment_total),
      difference: amount(mart.difference?.replace('-', '')),
      isPlain: mart.reconciliation === 'within_precision' && mart.scale === '1' && !mart.adjustment_total,
      result: flagIn(RECONCILIATION, mart.reconciliation),
      cite: cite(mart.member ?? MEMBERS.snapshot),
    }
  );
}

function adjustmentsView({ answer: { adjustments, xbrl_fact: fact }, withheld }: DisclosedResponse, cite: Cite) {
  const isCut = withheld.includes('answer.adjustments.entries');
  return {
    status: flagIn(ADJUSTMENTS, adjustments.status),
    entries: adjustments.entries.map((entry) => ({
      ...entry,
      amount: amountInProse(entry.amount, { ...fact, unit: entry.currency ?? fact.unit }),
      reason: quotable(entry.reason),
      match: flag(entry.match),
    })),
    doubtful: adjustments.status === 'undetermined' || isCut,
    cite: cite(adjustments.member),
  };
}

/** What was filed, and how it compares with the bank's own reporting data. */
export function filedView(response: DisclosedResponse, cite: Cite) {
  const { xbrl_fact: fact } = response.answer;
  return {
    nil: fact.value === null,
    accuracy: accuracyOf(fact),
    placed: fact.cell !== null,
    place: placeText(fact),
    template: fact.names?.table ?? null,
    cellDeclared: fact.cell_basis === 'declared',
    cite: cite(fact.member),
    mart: martView(response.answer, cite),
    adjustments: adjustmentsView(response, cite),
  };
}

import Big from 'big.js';
import { toDecimal } from '../../../base/decimal.js';
import { capitalised, grouped, joined } from '../../../base/wording.js';
import type { CellAnswer, XbrlFact } from '../../../format/generated/types.js';
import type { Component, Components } from '../../../questions/components/components.js';
import { amountText } from '../../amounts.js';
import type { Cite } from '../citations.js';
import { figureName, placeText, plainName } from '../prose.js';

/** Only the row, for a cell in the figure's own template and column. */
function rowBeside(fact: XbrlFact | null, figure: XbrlFact): string | undefined {
  const withoutRow = (one: XbrlFact): string => placeText(one).replace(/row\s\d+/, '');
  return fact && withoutRow(fact) === withoutRow(figure) ? / r(\d+)/.exec(fact.cell ?? '')?.[1] : undefined;
}

/** Beside its number, a row needs none of the headings above it. */
function rowName(fact: XbrlFact): string | null {
  const row = fact.names?.row;
  return row && fact.label?.includes(' › ') ? row : figureName(fact);
}

function itemOf({ role, sign, fact, name }: Component): string {
  const item = (fact && rowName(fact)) ?? (name ? plainName(name) : 'A further term, which the annex shows');
  const prefix = joined([role !== 'term' && role, sign < 0 && 'less']);
  return joined([capitalised(prefix), item], ': ');
}

/** A difference that is the figure's own manual adjustment needs no further word. */
function isAdjustment({ difference }: Components, { mart_source: mart }: CellAnswer): boolean {
  if (!difference || !mart?.adjustment_total) return false;
  return new Big(difference)
    .minus(mart.adjustment_total)
    .abs()
    .lte(mart.tolerance ?? 0);
}

export function componentsView(components: Components, answer: CellAnswer, cite: Cite) {
  const { form, parts, complete, result, difference, agrees } = components;
  const figure = answer.xbrl_fact;
  const facts = parts.flatMap(({ fact }) => fact ?? []);
  const [unit, otherUnit] = new Set(facts.map((fact) => fact.unit));
  const currency = otherUnit === undefined && unit !== 'pure' ? (unit ?? null) : null;
  const amountOf = (value: string | null, of: XbrlFact): string =>
    currency && of.unit === currency ? grouped(toDecimal(value ?? '') ?? value ?? 'nil') : amountText(value, of);
  const inRows = parts.every(({ fact }) => !fact || rowBeside(fact, figure));
  const isAdjusted = agrees === false && isAdjustment(components, answer);
  return {
    isRatio: form === 'ratio',
    count: parts.length,
    subtracts: parts.some(({ sign }) => sign < 0),
    inRows,
    currency,
    rows: parts.map((part) => ({
      place: part.fact ? (inRows && rowBeside(part.fact, figure)) || placeText(part.fact) : '',
      item: itemOf(part),
      amount: part.fact ? amountOf(part.fact.value, part.fact) : 'not matched',
    })),
    result: result && (form === 'ratio' ? result : amountOf(result, figure)),
    // A template marks a deduction with (-), and expects it as a negative amount.
    positiveDeductions: facts
      .filter((fact) => fact.names?.row?.startsWith('(-)') && Number(fact.value) > 0)
      .map(placeText),
    complete,
    isExact: difference === '0',
    agrees: agrees === true,
    isAdjusted,
    isUnexplained: agrees === false && !isAdjusted,
    difference:
      difference && joined([currency === figure.unit && currency, grouped(difference.replace('-', ''))], '\u00a0'),
    cite: cite(components.member, figure.member),
  };
}

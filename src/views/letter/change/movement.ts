import Big from 'big.js';
import { multiply, subtract, toDecimal } from '../../../base/decimal.js';
import { canonicalJson } from '../../../base/json.js';
import { grouped, joined, words } from '../../../base/wording.js';
import { nameOf } from '../../../format/address.js';
import type { XbrlFact } from '../../../format/generated/types.js';
import { MEMBERS } from '../../../format/members.js';
import type { Component } from '../../../questions/components/components.js';
import { type Both, both } from '../../../questions/diff/table-change.js';
import { amountInProse, amountParts, movementText } from '../../amounts.js';
import { figureName, flag, placeText } from '../prose.js';
import { answersOf, type ComparedFigure } from './compared-figure.js';

/** Beyond this many components, those that did not change are only counted. */
const MOST_COMPONENTS = 6;

const isRatio = (fact: XbrlFact): boolean => fact.unit === 'pure' && amountParts(fact.value, fact).unit !== null;

/** Money is not written with one decimal place. */
const withCents = (amount: string, unit: string | null): string =>
  unit !== 'pure' && /\.\d$/.test(amount) ? `${amount}0` : amount;

/** `EUR 50,000,000` or `0.16 percentage points`, without a sign. */
export function sizeText(difference: string, fact: XbrlFact): string {
  const size = difference.replace('-', '');
  if (!isRatio(fact)) return fact.unit === 'pure' ? grouped(size) : amountInProse(withCents(size, fact.unit), fact);
  const points = multiply(size, '100');
  return `${grouped(points)}\u00a0percentage ${points === '1' ? 'point' : 'points'}`;
}

/** `rose by EUR 50,000,000` */
export function movedText(difference: string, fact: XbrlFact): string {
  if (difference === '0') return 'did not change';
  return `${difference.startsWith('-') ? 'fell' : 'rose'} by ${sizeText(difference, fact)}`;
}

/** A share of nothing, of a negative amount or of a ratio would mislead. */
function shareText(difference: string, before: XbrlFact): string | null {
  const base = new Big(toDecimal(before.value ?? '') ?? 0);
  if (base.lte(0) || isRatio(before) || difference === '0') return null;
  const share = new Big(difference).abs().times(100).div(base).toFixed(1);
  return share === '0.0' ? 'less than 0.1%' : `${grouped(share)}%`;
}

function outcomeOf({ change, shown: [before, after] }: ComparedFigure): string {
  if (before && after) {
    if (change?.redefined) return 'redefined';
    if (!change || change.change === 'same_value' || change.difference === '0') return 'same';
    return change.difference === null ? 'other' : 'moved';
  }
  return change?.change === 'added' || change?.change === 'removed' ? change.change : 'unmatched';
}

/** The two values and the difference between them. */
export function movementView(figure: ComparedFigure) {
  const { change, shown, sides, fact, raise } = figure;
  const facts = both(shown, (one) => one?.answer.xbrl_fact);
  const outcome = outcomeOf(figure);
  const difference = outcome === 'moved' ? (change?.difference ?? null) : null;
  const [before, after] = both(facts, (one) => (one ? amountInProse(one.value, one) : null));
  const decimals = both(facts, (one) => one?.decimals);
  const lacking = sides[facts[0] ? 1 : 0].name;
  if (outcome === 'redefined')
    raise(null, 'The cell stands for another data point in each filing.', 'Say in the letter how its meaning changed.');
  if (outcome === 'unmatched')
    raise(null, `It could not be matched with a figure of ${lacking}.`, 'Supplement both bundles with their taxonomy.');
  return {
    is: flag(outcome),
    before,
    after,
    lacking,
    known: after ?? before,
    knownIn: sides[facts[0] ? 0 : 1].name,
    moved: difference && movedText(difference, fact),
    share: difference && facts[0] ? shareText(difference, facts[0]) : null,
    otherAccuracy: Boolean(decimals[0] && decimals[1] && decimals[0] !== decimals[1]),
    // That a figure is absent shows in the directory of cells.
    cite: sides.map(({ cite }, at) => cite(facts[at]?.member ?? MEMBERS.cells)).join(''),
  };
}

const keyOf = ({ role, sign, name, fact }: Component): string =>
  canonicalJson([role, sign, fact ? [nameOf(fact), fact.keys] : name]);

/** Null unless both are numbers of one data point and unit. */
function differenceOf([before, after]: Both<XbrlFact | null | undefined>): string | null {
  if (!before || !after || before.unit !== after.unit || before.unit === null) return null;
  if (before.datapoint && after.datapoint && before.datapoint !== after.datapoint) return null;
  const [a, b] = both([before, after], ({ value }) => toDecimal(value ?? '0'));
  return a === undefined || b === undefined ? null : subtract(b, a);
}

function amountOf(part: Component | undefined): string {
  if (!part) return 'not part of it';
  return part.fact ? grouped(part.fact.value ?? 'nil') : 'not reported';
}

function componentRow(part: Component, parts: Both<Component | undefined>) {
  const difference = differenceOf(both(parts, (one) => one?.fact));
  return {
    name: part.fact ? (figureName(part.fact) ?? placeText(part.fact)) : words(part.name ?? 'Another amount'),
    cell: part.fact && figureName(part.fact) && placeText(part.fact),
    role: joined([part.role !== 'term' && part.role, part.sign < 0 && 'subtracted']),
    before: amountOf(parts[0]),
    after: amountOf(parts[1]),
    difference: difference === null ? '' : movementText(withCents(difference, part.fact?.unit ?? null)),
  };
}

/** The reported figures that this one is made of, by its SQL on each side, and how each moved. */
export function componentsView(figure: ComparedFigure) {
  const [before, after] = figure.components;
  if (!before || !after || before.form !== after.form || !answersOf(figure) || figure.change?.redefined) return null;
  const parts = [...after.parts, ...before.parts];
  const units = new Set(parts.flatMap(({ fact }) => fact?.unit ?? []));
  if (units.size !== 1) return null;
  const byKey = both([before, after], (side) => new Map(side.parts.map((part) => [keyOf(part), part])));
  // Two amounts without a name cannot be told apart.
  if (byKey[0].size < before.parts.length || byKey[1].size < after.parts.length) return null;
  const rows = [...new Map(parts.map((part) => [keyOf(part), part])).keys()].flatMap((key) => {
    const own = both(byKey, (side) => side.get(key));
    const part = own[1] ?? own[0];
    return part ? componentRow(part, own) : [];
  });
  const listed = rows.length > MOST_COMPONENTS ? rows.filter(({ difference }) => difference !== '0') : rows;
  const disagree = before.agrees === false || after.agrees === false;
  const cited = [before, after].map((side, at) => {
    const members = side.parts.map(({ fact }) => fact?.member);
    return figure.sides[at]?.cite(side.member, ...members);
  });
  return {
    form: flag(after.form),
    unit: [...units].find((unit) => unit !== 'pure') ?? null,
    rows: listed,
    unchanged: rows.length - listed.length,
    disagree,
    hasNote: disagree || listed.length < rows.length,
    cite: cited.join(''),
  };
}

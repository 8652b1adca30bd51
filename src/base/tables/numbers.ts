import { multiply, toDecimal } from '../decimal.js';
import type { Reading } from './reading.js';

type Mark = '.' | ',';
type Use = 'decimal' | 'thousands';

/** What the unambiguous values of a column show each mark to be used for. */
export type MarkUses = Record<Mark, Set<Use>>;

interface Figure {
  digits: string;
  negative: boolean;
  percent: boolean;
  exponent: string;
}

const MAX_LENGTH = 200;
const OTHER = { '.': ',', ',': '.' } as const;
const CURRENCY = /[€$£]|(?<![A-Za-z])(?:EUR|USD|GBP|CHF|SEK|NOK|DKK|ISK|PLN|CZK|HUF|RON|BGN|JPY)(?![A-Za-z])/;
const SIGNS: Record<string, string> = { '€': 'EUR', $: 'USD', '£': 'GBP' };
const PLAIN_INTEGER = /^-?[1-9]\d{0,99}$/;
const FIGURE = /^(\(?) ?([+-]?) ?([\d.,](?:[\d.,' ]*[\d.,])?)([eE][+-]?\d+)? ?(%?) ?(-?) ?(\)?)$/;
const EITHER_WAY = /^[1-9]\d{0,2}([.,])\d{3}$/;
const WITH_DECIMAL_MARK = {
  '.': /^(\d*|[1-9]\d{0,2}([,' ])\d{3}(?:\2\d{3})*)(?:\.(\d*))?$/,
  ',': /^(\d*|[1-9]\d{0,2}([.' ])\d{3}(?:\2\d{3})*)(?:,(\d+))?$/,
};
const NOT_A_NUMBER = { cause: 'is not a number. Write it in full, like -1234567.89' };

function figureOf(text: string): Figure | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const plain = text.replace(CURRENCY, '').replace(/\s+/g, ' ').replace(/[−–]/g, '-').replaceAll('’', "'").trim();
  const [, open, sign, digits, exponent = '', percent, trailing, close] = FIGURE.exec(plain) ?? [];
  if (!digits || !/\d/.test(digits) || Boolean(open) !== Boolean(close)) return undefined;
  if ([open, sign, trailing].filter(Boolean).length > 1) return undefined;
  return { digits, negative: Boolean(open || trailing) || sign === '-', percent: Boolean(percent), exponent };
}

/** Whether a text is a number in some notation. `31.12.2025` is not. */
export function isFigure(text: string): boolean {
  if (PLAIN_INTEGER.test(text)) return true;
  const figure = figureOf(text);
  return figure !== undefined && evidentDecimalMark(figure.digits) !== undefined;
}

/** Whether a figure such as `1.234` could have a mark of thousands or of decimals. */
export function readsEitherWay(text: string): boolean {
  return EITHER_WAY.test(text.replace(/^-/, ''));
}

/** The code of the currency that an amount is written with. */
export function currencyIn(text: string): string | undefined {
  const written = CURRENCY.exec(text)?.[0];
  return written && (SIGNS[written] ?? written);
}

function doubtfulMark(figure: Figure): Mark | undefined {
  return figure.exponent ? undefined : (EITHER_WAY.exec(figure.digits)?.[1] as Mark | undefined);
}

function evidentDecimalMark(digits: string): Mark | undefined {
  return (['.', ','] as const).find((mark) => WITH_DECIMAL_MARK[mark].test(digits));
}

/** In a column of `whole` numbers, `1,234` can only be thousands; `1,000` could still be one. */
export function markUses(texts: Iterable<string>, whole: boolean): MarkUses {
  const uses: MarkUses = { '.': new Set(), ',': new Set() };
  for (const text of texts) {
    const figure = figureOf(text);
    if (!figure) continue;
    const doubtful = doubtfulMark(figure);
    if (doubtful && whole && !figure.digits.endsWith('000')) uses[doubtful].add('thousands');
    const decimal = doubtful ? undefined : evidentDecimalMark(figure.digits);
    if (decimal && figure.digits.includes(decimal)) uses[decimal].add('decimal');
    if (decimal && figure.digits.includes(OTHER[decimal])) uses[OTHER[decimal]].add('thousands');
  }
  return uses;
}

/** What else is known when a value such as `1,234` could be read two ways. */
export interface NumberContext {
  uses(): MarkUses;
  /** The use to assume for a mark about which the column says nothing. */
  usual: Partial<Record<Mark, Use>>;
}

function settledDecimalMark(mark: Mark, context: NumberContext): Mark | undefined {
  const uses = context.uses();
  const [use, second] = uses[mark].size > 0 ? uses[mark] : [context.usual[mark]];
  // Both marks in one role means that the column mixes conventions.
  if (!use || second || uses[OTHER[mark]].has(use)) return undefined;
  return use === 'decimal' ? mark : OTHER[mark];
}

/** A number as people and spreadsheets write it, as a plain decimal. */
export function readNumber(text: string, context: NumberContext): Reading<string> {
  if (PLAIN_INTEGER.test(text)) return { value: text };
  const figure = figureOf(text);
  if (!figure) return NOT_A_NUMBER;
  const doubtful = doubtfulMark(figure);
  const mark = doubtful ? settledDecimalMark(doubtful, context) : evidentDecimalMark(figure.digits);
  if (doubtful && !mark) {
    const thousands = figure.digits.replace(doubtful, '');
    const decimal = figure.digits.replace(doubtful, '.');
    return {
      cause: `is ambiguous: "${doubtful}" could separate thousands or decimals. Write ${thousands} or ${decimal}0`,
    };
  }
  if (!mark) return NOT_A_NUMBER;
  const [, whole = '', , fraction = ''] = WITH_DECIMAL_MARK[mark].exec(figure.digits) ?? [];
  if (figure.exponent.includes('+') && Number(figure.exponent.slice(1)) > fraction.length)
    return { cause: 'is a shortened display that may have lost digits. Format the column as a number and save again' };
  const value = toDecimal(`${figure.negative ? '-' : ''}${whole.replace(/\D/g, '')}.${fraction}${figure.exponent}`);
  if (value === undefined) return NOT_A_NUMBER;
  return { value: figure.percent ? multiply(value, '0.01') : value };
}

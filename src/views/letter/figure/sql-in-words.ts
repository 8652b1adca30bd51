// Puts a few plain forms of SQL into words. Every other form gives null, and the letter then points to its annex.
import { counted, grouped } from '../../../base/wording.js';
import {
  callIn,
  nameIn,
  sidesIn,
  splitAt,
  termsIn,
  tidied,
  unwrapped,
} from '../../../questions/components/expression.js';
import { inWords, longDate, plainName } from '../prose.js';

const COMPARISONS: Record<string, string> = {
  '=': 'is',
  '<>': 'is not',
  '!=': 'is not',
  '>': 'is above',
  '>=': 'is at least',
  '<': 'is below',
  '<=': 'is at most',
};
const ORDER_OF_DATES: Record<string, string> = {
  '>': 'is after',
  '>=': 'is on or after',
  '<': 'is before',
  '<=': 'is on or before',
};
const NUMBER = /^-?\d+(\.\d+)?$/;
const DATE = /^(?:date )?'(\d{4}-\d\d-\d\d)'(?:::date)?$/i;
const ONE_WHEN = /^case when ((?:(?! when ).)+?) then ((?:(?! when | else ).)+?)(?: else ((?:(?! when ).)+))? end$/i;
const FACTORS = /^case (\S+)(?: when '[^']*' then [\d.]+)+(?: else [\d.]+)? end$/i;
const MOST_LISTED = 4;

const allKnown = (texts: (string | null)[]): string[] | null => (texts.includes(null) ? null : texts.map(String));

function constantText(sql: string): string | null {
  const date = DATE.exec(sql)?.[1];
  if (date) return new Date(date).toJSON()?.startsWith(date) ? longDate(date) : null;
  if (NUMBER.test(sql)) return sql;
  const text = /^'([^']+)'$/.exec(sql)?.[1];
  return text ? `“${text}”` : null;
}

function comparisonText(sql: string): string | null {
  const [left, right, third] = splitAt(sql, /<>|!=|>=|<=|[=<>]| in (?=\()| is (?=not null$|null$)/gi);
  const name = left && nameIn(unwrapped(left.text));
  if (!name || !right || third) return null;
  const subject = `the ${plainName(name)}`;
  if (right.before === 'is') return `${subject} is ${/^not/i.test(right.text) ? 'filled in' : 'empty'}`;
  if (right.before === 'in') {
    const values = allKnown(callIn(right.text)?.args.map(constantText) ?? [null]);
    if (!values) return null;
    return `${subject} is ${values.length > MOST_LISTED ? `one of ${counted(values.length, 'value')}` : values.join(' or ')}`;
  }
  const value = constantText(right.text);
  const verb = (DATE.test(right.text) && ORDER_OF_DATES[right.before]) || COMPARISONS[right.before];
  return value && `${subject} ${verb} ${value}`;
}

/** `the “tier” is “CET1”` */
export function conditionText(sql: string): string | null {
  const pieces = splitAt(unwrapped(tidied(sql)), / (?:and|or) /gi);
  const [joiner = 'and', other] = new Set(pieces.slice(1).map(({ before }) => before));
  if (other || pieces.length > MOST_LISTED) return null;
  return allKnown(pieces.map(({ text }) => comparisonText(unwrapped(text))))?.join(` ${joiner} `) ?? null;
}

/** What to call a column within an expression. */
export type Naming = (name: string) => string;

function operandText(sql: string, naming: Naming): string | null {
  const core = unwrapped(sql);
  if (NUMBER.test(core)) return grouped(core);
  const name = nameIn(core);
  const deciding = nameIn(FACTORS.exec(core)?.[1] ?? '');
  return name ? naming(name) : deciding && `a factor that depends on the ${plainName(deciding)}`;
}

function arithmeticText(sql: string, naming: Naming): string | null {
  for (const [operator, verb] of [
    ['*', 'multiplies'],
    ['/', 'divides'],
  ] as const) {
    const sides = allKnown(sidesIn(sql, operator)?.map((side) => operandText(side, naming)) ?? [null]);
    if (sides) return `${verb} ${sides[0]} by ${sides[1]}`;
  }
  const terms = termsIn(sql);
  const texts = allKnown(terms?.map(({ text }) => operandText(text, naming)) ?? [null]);
  if (!terms || !texts || terms.length > MOST_LISTED) return null;
  if (terms.every(({ sign }) => sign === 1)) return `adds ${inWords(texts)}`;
  return terms.length === 2 && terms[0]?.sign === 1 ? `subtracts ${texts[1]} from ${texts[0]}` : null;
}

function totalOperations(sql: string, naming: Naming, where = ''): string[] | null {
  const core = unwrapped(sql);
  const name = nameIn(core);
  if (name) return [`adds up ${naming(name)}${where}`];
  const [, when, then = '', otherwise = '0'] = ONE_WHEN.exec(core) ?? [];
  const condition = when && !where && conditionText(when);
  if (condition && /^(0|null)$/i.test(otherwise)) return totalOperations(then, naming, ` where ${condition}`);
  const inner = operationsIn(core, naming);
  return inner && [...inner, `adds up the results${where}`];
}

/** What an expression does, in order: `multiplies the “amount” by 12.5`. Copying, casting and rounding go unsaid. */
export function operationsIn(sql: string, naming: Naming): string[] | null {
  const core = unwrapped(sql);
  if (nameIn(core)) return [];
  const [total, filter, more] = splitAt(core, / filter ?(?=\(#+\)$)/gi);
  const call = callIn(total?.text ?? '');
  const [argument = '', second] = call?.args ?? [];
  if (call && second === undefined && !more) {
    const condition = filter && conditionText(filter.text.replace(/^\( ?where (.+)\)$/i, '$1'));
    if (filter && !condition) return null;
    const where = condition ? ` where ${condition}` : '';
    if (call.name === 'count' && argument === '*') return [`counts the rows${where}`];
    return call.name === 'sum' ? totalOperations(argument, naming, where) : null;
  }
  const [, when = '', then = '', otherwise = ''] = ONE_WHEN.exec(core) ?? [];
  const reversed = then.replace(/^- ?/, '-') === `-${otherwise}` && nameIn(otherwise);
  const condition = reversed && conditionText(when);
  if (reversed && condition) return [`reverses the sign of ${naming(reversed)} where ${condition}`];
  const arithmetic = arithmeticText(core, naming);
  return arithmetic ? [arithmetic] : null;
}

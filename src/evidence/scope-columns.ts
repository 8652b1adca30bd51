import { dateOrder, monthNumber, readInstant, serialDate } from '../base/tables/dates.js';
import { headerKey, withoutUnit } from '../base/tables/headers.js';
import { isMonthEnd } from '../base/time.js';
import type { Series } from '../format/bundle-info.js';

/** What a scope column is about. A scope column can change which rows count, or what their amounts mean. */
export type Topic = 'period' | 'entity' | 'status' | 'currency' | 'meaning';

/** Whether a row with this value counts for the filing. Undefined where the value is not understood. */
type Judge = (text: string, series: Series) => boolean | undefined;

export interface ScopeRule {
  topic: Topic;
  counts: Judge;
}

const YES = /^(?:y|yes|t|true|1|x)$/i;
const NO = /^(?:n|no|f|false|0)$/i;
const BOOKED =
  /^(?:approved|booked|posted|final|active|applied|accepted|signed.?off|ok|success(?:ful)?|succeeded|completed?|done)$/i;
const NOT_BOOKED =
  /^(?:draft|proposed|pending|(?:un|not )approved|inactive|withdrawn|rejected|declined|cancell?ed|reversed|void(?:ed)?|deleted|superseded|failed)$/i;
const LEI = /^(?:\w+:)?([A-Z0-9]{18}\d\d)(?:\.([A-Z]+))?$/;
const QUARTER = /^(?:(\d{4})\W?q([1-4])|q([1-4])(?:\W?(\d{4}))?)$/i;
const MONTH = /^(\d{4})(?:[-/]?(0[1-9]|1[0-2]))?$/;
/** What a spreadsheet shows of a date in a cell that has lost its format. */
const DAY_NUMBER = /^[45]\d{4}$/;
const NAMED_MONTH = /^([a-z]{3,9})[ ./-]*(\d{4}|\d\d)$/i;

function isThisPeriod(text: string, { referenceDate }: Series): boolean | undefined {
  const [year, month] = referenceDate.split('-');
  const quarter = QUARTER.exec(text);
  if (quarter)
    return (
      (quarter[1] ?? quarter[4] ?? year) === year && Number(quarter[2] ?? quarter[3]) === Math.ceil(Number(month) / 3)
    );
  const [, name, written] = NAMED_MONTH.exec(text) ?? [];
  const number = name && monthNumber(name.toLowerCase());
  if (written && Number(number) > 0) return written.padStart(4, '20') === year && Number(number) === Number(month);
  const named = MONTH.exec(text.replace(/^(\d\d)[-/.](\d{4})$/, '$2-$1'));
  if (named) return named[1] === year && (named[2] ?? month) === month;
  // The day is the one that is written, whatever time and zone follow it.
  const day = DAY_NUMBER.test(text) ? serialDate(Number(text)) : text.replace(/[T ]\d\d?:\d\d.*$/, '');
  const reading = readInstant(day, () => dateOrder([day]));
  if ('cause' in reading) return undefined;
  const date = reading.value.slice(0, 10);
  if (date === referenceDate) return true;
  // Only a month's end can be a reference date. Another day may be the day of the booking.
  return isMonthEnd(date) ? false : undefined;
}

function isThisScope(text: string, { entity }: Series): boolean | undefined {
  const filed = /\.(CON|IND)$/.exec(entity)?.[1];
  if (!filed) return undefined;
  if (/^(?:con|consolidated|group)$/i.test(text)) return filed === 'CON';
  return /^(?:ind|individual|solo)$/i.test(text) ? filed === 'IND' : undefined;
}

function isThisEntity(text: string, series: Series): boolean | undefined {
  if (text.toUpperCase() === series.entity.toUpperCase()) return true;
  const [, lei, scope] = LEI.exec(text.toUpperCase()) ?? [];
  const [, filedLei, filedScope] = LEI.exec(series.entity) ?? [];
  if (!lei || !filedLei) return isThisScope(text, series);
  if (lei !== filedLei) return false;
  if (!scope) return true;
  return filedScope ? scope === filedScope : undefined;
}

function isBooked(text: string): boolean | undefined {
  if (BOOKED.test(text)) return true;
  return NOT_BOOKED.test(text) ? false : undefined;
}

function isYes(text: string): boolean | undefined {
  if (YES.test(text)) return true;
  return NO.test(text) ? false : isBooked(text);
}

function isNo(text: string): boolean | undefined {
  if (YES.test(text)) return false;
  return NO.test(text) || text === '' ? true : undefined;
}

/** A row that leaves its period, entity or currency empty is taken to mean the filing's. */
const orEmpty =
  (judge: Judge): Judge =>
  (text, series) =>
    text === '' || judge(text, series);

const RULES: [header: RegExp, topic: Topic, counts: Judge][] = [
  [
    /^(?:(?:reference|reporting|report|ref|asof|snapshot|business|cob|position)(?:date|dt)|asof|(?:reference|reporting|ref|fiscal)?(?:period|quarter|month|year)(?:end)?(?:date|id)?)$/,
    'period',
    orEmpty(isThisPeriod),
  ],
  [
    /^(?:(?:legal|reporting)?entity(?:id|code|name|lei)?|lei(?:code)?|(?:consolidation|reporting)?scope|consolidation(?:level)?)$/,
    'entity',
    orEmpty(isThisEntity),
  ],
  [/^(?:approval|booking|posting|workflow|adjustment|row|record|run)?(?:status|state)$/, 'status', isBooked],
  [/^(?:is)?(?:approved|approval|booked|posted|active|current|final|included?)$/, 'status', isYes],
  [/^(?:is)?(?:deleted|reversed|cancell?ed|void|draft|excluded?)$/, 'status', isNo],
  [
    /^(?:(?:reporting)?(?:currency|ccy)(?:code)?|units?)$/,
    'currency',
    orEmpty((text) => /^[a-z]{3}$/i.test(text) || undefined),
  ],
  [
    /^(?:scenario|version|scale|multiplier|sign|debitcredit|drcr|valid(?:from|to|until))$/,
    'meaning',
    orEmpty(() => undefined),
  ],
];

/** The rule for a header, if it is that of a scope column. */
export function scopeRuleOf(header: string): ScopeRule | undefined {
  const key = headerKey(withoutUnit(header));
  const rule = RULES.find(([pattern]) => pattern.test(key));
  return rule && { topic: rule[1], counts: rule[2] };
}

/** The same, given the column's values. A column of several LEIs, none of them the filer's, may be of counterparties. */
export function ruleForColumn(header: string, values: () => string[], series: Series): ScopeRule | undefined {
  const rule = scopeRuleOf(header);
  if (rule?.topic !== 'entity') return rule;
  const leis = new Set(values().flatMap((text) => LEI.exec(text.toUpperCase())?.[1] ?? []));
  const mayBeOthers = leis.size > 1 && !leis.has(LEI.exec(series.entity)?.[1] ?? '');
  return mayBeOthers && headerKey(header).startsWith('lei') ? { ...rule, counts: orEmpty(() => undefined) } : rule;
}

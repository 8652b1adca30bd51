import { toInstant } from '../time.js';
import type { Reading } from './reading.js';

export type DateOrder = 'day_first' | 'month_first';
type DateParts = [year: string, month: string, day: string];

const MAX_LENGTH = 80;
const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const ZONES: Record<string, string> = { z: 'Z', utc: 'Z', gmt: 'Z', cet: '+01', cest: '+02', eet: '+02', eest: '+03' };
const CLOCK =
  /(?:t|,? (?:at )?)(\d\d?):(\d\d)(:\d\d(?:[.,]\d+)?)? ?(am|pm)? ?(?:(?:utc|gmt)?([+-]\d\d(?::?\d\d)?)|(z|utc|gmt|[ce]es?t))?$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /;
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$|^(\d{4})(\d\d)(\d\d)$/;
const DOTTED = /^(\d\d?)\. ?(\d\d?)\. ?(\d{4}|\d\d)$/;
const EITHER_ORDER = /^(\d\d?)(?:\/(\d\d?)\/(\d{4}|\d\d)|-(\d\d?)-(\d{4}))$/;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[ /-]?([a-z]{3,9})[.,]?[ /-]?(\d{4}|\d\d)$/;
const NAME_THEN_DAY = /^([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})$/;
const NOT_A_TIME = { cause: 'is not a date or time. Write it like 2026-05-11T09:30:00Z' };

function split(text: string, usualZone = 'z'): { date: string; clock: string | undefined } {
  const plain = text.slice(0, MAX_LENGTH).toLowerCase().replace(/\s+/g, ' ').replace(WEEKDAY, '');
  const match = CLOCK.exec(plain);
  if (!match) return { date: plain, clock: '00:00' };
  const [, hours = '', minutes, seconds = '', half, offset, zone = usualZone] = match;
  const hour = half ? (Number(hours) % 12) + (half === 'pm' ? 12 : 0) : Number(hours);
  const clock = `${String(hour).padStart(2, '0')}:${minutes}${seconds}${offset ?? ZONES[zone] ?? zone}`;
  return { date: plain.slice(0, match.index), clock: half && Number(hours) > 12 ? undefined : clock };
}

/** From 1, for an English name in lower case or its start. 0 for any other word. */
export function monthNumber(name: string): string {
  return String(MONTHS.findIndex((month) => month.startsWith(name)) + 1);
}

function evidentParts(date: string): DateParts | undefined {
  const [yearFirst, year, , month, day, ...compact] = YEAR_FIRST.exec(date) ?? [];
  if (yearFirst) return (year ? [year, month, day] : compact) as DateParts;
  const dotted = DOTTED.exec(date);
  if (dotted) return dotted.slice(1).reverse() as DateParts;
  const [, first, name, last] = DAY_THEN_NAME.exec(date) ?? [];
  if (first && name && last) return [last, monthNumber(name), first];
  const [, leading, middle, final] = NAME_THEN_DAY.exec(date) ?? [];
  return leading && middle && final ? [final, monthNumber(leading), middle] : undefined;
}

function eitherOrder(date: string): { a: string; b: string; year: string; order: DateOrder | undefined } | undefined {
  const [a, b, year] = EITHER_ORDER.exec(date)?.slice(1).filter(Boolean) ?? [];
  if (!a || !b || !year) return undefined;
  if (Number(a) > 12) return { a, b, year, order: 'day_first' };
  return { a, b, year, order: Number(b) > 12 ? 'month_first' : undefined };
}

/** The order of day and month, if the values of a column show exactly one. */
export function dateOrder(texts: Iterable<string>): DateOrder | undefined {
  const orders = new Set([...texts].flatMap((text) => eitherOrder(split(text).date)?.order ?? []));
  return orders.size === 1 ? [...orders][0] : undefined;
}

/** A date or time as people and spreadsheets write it. No zone means `usualZone`, and no clock means midnight in UTC. */
export function readInstant(
  text: string,
  columnOrder: () => DateOrder | undefined,
  usualZone = 'utc',
): Reading<string> {
  const { date, clock } = split(text, usualZone);
  let parts = evidentParts(date);
  const open = eitherOrder(date);
  if (open) {
    const order = Number(open.a) === Number(open.b) ? 'day_first' : (open.order ?? columnOrder());
    if (!order) return { cause: 'is ambiguous: the day or the month could come first. Write it as YYYY-MM-DD' };
    parts = order === 'day_first' ? [open.year, open.b, open.a] : [open.year, open.a, open.b];
  }
  if (!parts || !clock) return NOT_A_TIME;
  const [year, month, day] = parts;
  const value = toInstant(`${year.padStart(4, '20')}-${month.padStart(2, '0')}-${day.padStart(2, '0')}T${clock}`);
  return value ? { value } : NOT_A_TIME;
}

const DAY_SECONDS = 86_400;
const DAYS_BEFORE_1970 = { from1900: 25_569, from1904: 24_107 };

/** A spreadsheet's count of days as a date, a date and time, or a time alone. */
export function serialDate(serial: number, countsFrom1904 = false): string {
  const days = serial - DAYS_BEFORE_1970[countsFrom1904 ? 'from1904' : 'from1900'];
  const time: string | null = new Date(Math.round(days * DAY_SECONDS) * 1000).toJSON();
  if (time === null) return String(serial);
  const [date, clock] = [time.slice(0, 10), time.slice(11, 19)];
  if (serial < 1) return clock;
  return Number.isInteger(serial) ? date : `${date} ${clock}`;
}

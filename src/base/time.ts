export const ISO_DATE = /^\d{4}-\d\d-\d\d$/;
const TIME = /^(\d{4}-\d\d-\d\d)[Tt ](\d\d:\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(?:[Zz]|([+-]\d\d):?(\d\d)?)?$/;

export function isDate(text: string): boolean {
  if (!ISO_DATE.test(text)) return false;
  const time = Date.parse(text);
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(text);
}

/**
 * An ISO 8601 time as UTC with six fraction digits, so that instants compare as text.
 * A `Date` would lose the microseconds that order OpenLineage events. A time without a zone is UTC.
 */
export function toInstant(text: string): string | undefined {
  const [, date, clock, seconds = '00', fraction = '', hours = '+00', minutes = '00'] = TIME.exec(text.trim()) ?? [];
  if (!date || !isDate(date)) return undefined;
  const time = Date.parse(`${date}T${clock}:${seconds}${hours}:${minutes}`);
  if (Number.isNaN(time)) return undefined;
  const utc = new Date(time).toISOString();
  return utc.length === 24 ? `${utc.slice(0, 19)}.${fraction.padEnd(6, '0').slice(0, 6)}Z` : undefined;
}

export function instantOf(date: Date): string {
  return `${date.toISOString().slice(0, 23)}000Z`;
}

export function shiftInstant(instant: string, seconds: number): string {
  const moved = new Date(Date.parse(`${instant.slice(0, 19)}Z`) + Math.round(seconds) * 1000);
  return moved.toISOString().slice(0, 19) + instant.slice(19);
}

/** An instant for people: `2026-05-11T09:30:00Z` where the fraction is zero. */
export function shortInstant(instant: string): string {
  return instant.replace(/\.0+Z$/, 'Z');
}

export function isMonthEnd(date: string): boolean {
  return isDate(date) && new Date(Date.parse(date) + 86_400_000).getUTCDate() === 1;
}

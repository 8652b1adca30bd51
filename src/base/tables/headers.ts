/** A unit at the end of a header that we apply to the column's values: a currency or a time zone. */
const KNOWN_UNIT = /[([]\s*(?:(eur|€)|(utc|gmt|[ce]es?t|(?:utc|gmt) ?[+-]\d\d?(?::\d\d)?))\s*[)\]]$/i;
const ANY_UNIT = /[([][^()[\]]*[)\]]$/;

/** The same text for every spelling of a header. `Amount (EUR m)` does not pass for `amount`. */
export function headerKey(header: string): string {
  return header
    .normalize('NFC')
    .toLowerCase()
    .replace(KNOWN_UNIT, '')
    .replace(/[^\p{L}\p{N}%]/gu, '');
}

/** `Amount` of `Amount (EUR m)`. */
export function withoutUnit(header: string): string {
  return header.replace(ANY_UNIT, '');
}

export function currencyOfHeader(header: string): string | undefined {
  return KNOWN_UNIT.exec(header)?.[1] ? 'EUR' : undefined;
}

/** `cest` of `Timestamp (CEST)`, and `+02` of `Timestamp (UTC+2)`. */
export function zoneOfHeader(header: string): string | undefined {
  const zone = KNOWN_UNIT.exec(header)?.[2]?.toLowerCase();
  const [, sign, hours, minutes = ''] = /([+-])(\d+)(:\d\d)?$/.exec(zone ?? '') ?? [];
  return hours ? `${sign}${hours.padStart(2, '0')}${minutes}` : zone;
}

import type { SensitivePlace } from '../../format/generated/types.js';

export type Match = Pick<SensitivePlace, 'looks_like' | 'masked'> & { index: number };

// The length of an IBAN in each country that has them.
const IBAN_LENGTHS = new Map(
  Object.entries({
    15: 'NO',
    16: 'BE',
    18: 'DK FI FK FO GL NL SD',
    19: 'MK SI',
    20: 'AT BA EE KZ LT LU MN XK',
    21: 'CH HR LI LV',
    22: 'BG BH CR DE GB GE IE ME RS VA',
    23: 'AE GI IL IQ OM SO TL',
    24: 'AD CZ ES MD PK RO SA SE SK TN VG',
    25: 'LY PT ST',
    26: 'IS TR',
    27: 'BI DJ FR GR IT MC MR SM',
    28: 'AL AZ BY CY DO GT HN HU LB NI PL SV',
    29: 'BR EG PS QA UA',
    30: 'JO KW MU YE',
    31: 'MT SC',
    32: 'LC',
    33: 'RU',
  }).flatMap(([length, countries]) => countries.split(' ').map((country) => [country, Number(length)] as const)),
);
const IBAN = /(?<![a-z\d])([a-z]{2})\d\d(?=((?:[ \u00a0-]?[a-z\d]){11,30}))/gi;
const DOMAIN = /@[\p{L}\d-]{1,63}(?:\.[\p{L}\d-]{1,63}){0,8}\.\p{L}{2,24}(?![\p{L}\d])/gu;
const MAILBOX = /[\p{L}\d._%+-]+$/u;
/** With a pattern may stand a rare character that all its matches hold. Looking for that first is many times faster. */
const KEYS: [pattern: RegExp, name: string, sign?: string][] = [
  [/-----BEGIN [A-Z ]{0,20}PRIVATE KEY/g, 'a private key'],
  [/\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g, 'an AWS access key'],
  [/\beyJ[\w-]{8,2000}\.eyJ[\w-]{8}/g, 'a web token', 'J'],
  [
    /\b(?:gh[pousr]_\w{30}|github_pat_\w{20}|glpat-[\w-]{20}|xox[abps]-[\w-]{10}|dapi[\da-f]{32}|AIza[\w-]{35})/g,
    'an API token',
  ],
  [/:\/\/[^\s/:@"']{1,100}:[^\s@"'/]{1,200}@/g, 'a password in an address', '@'],
  [
    /(?:password|passwd|pwd|secret|(?:api|access|account)[_-]?key|token|[?&]sig)["']? ?[=:] ?["']?(?!\[removed|null|true|false)[^\s"',;&<{[\\]{6}/gi,
    'a password or key',
  ],
];

function hasCheckSum(iban: string): boolean {
  let rest = 0;
  for (const sign of iban.slice(4) + iban.slice(0, 4)) {
    const value = Number.parseInt(sign, 36);
    rest = (rest * (value > 9 ? 100 : 10) + value) % 97;
  }
  return rest === 1;
}

function* ibansIn(text: string): Iterable<Match> {
  for (const { 0: start, 1: country = '', 2: rest = '', index } of text.matchAll(IBAN)) {
    const length = IBAN_LENGTHS.get(country.toUpperCase());
    if (!length) continue;
    // It must end where a word ends, or a part of a hash could pass.
    let iban = start;
    for (const group of rest.split(/[ \u00a0-]/)) if (iban.length < length) iban += group;
    if (iban.length === length && hasCheckSum(iban))
      yield { looks_like: 'iban', masked: `${country}**…**${iban.slice(-2)}`, index };
  }
}

function* emailsIn(text: string): Iterable<Match> {
  if (!text.includes('@')) return;
  for (const { 0: domain, index } of text.matchAll(DOMAIN)) {
    const before = text.slice(Math.max(0, index - 80), index);
    const mailbox = MAILBOX.exec(before)?.[0];
    // The login of a URL is no mailbox.
    if (!mailbox || mailbox === 'git' || /:\/\/[^\s/"',;]*$/.test(before)) continue;
    yield { looks_like: 'email', masked: `${[...mailbox][0]}***@***${domain.slice(domain.lastIndexOf('.'))}`, index };
  }
}

function keysIn(text: string): Match[] {
  return KEYS.filter(([, , sign = '']) => text.includes(sign)).flatMap(([pattern, name]) =>
    [...text.matchAll(pattern)].map(({ index }): Match => ({ looks_like: 'key', masked: `*** (${name})`, index })),
  );
}

/** What looks personal or secret in a text, in order. Names and postal addresses are not recognised. */
export function sensitiveIn(text: string): Match[] {
  return [...ibansIn(text), ...emailsIn(text), ...keysIn(text)].sort((a, b) => a.index - b.index);
}

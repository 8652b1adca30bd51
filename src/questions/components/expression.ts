// Reads the outermost form of an SQL expression. It knows a few forms, and gives null for every other.

const QUOTED = /'(?:[^']|'')*'|"[^"]*"|`[^`]*`|\[[^\]]*\]/g;
const QUOTED_OR_COMMENT = new RegExp(String.raw`(${QUOTED.source})|--[^\n]*|/\*[^]*?\*/`, 'g');
const PART = String.raw`(?:[\p{L}_][\p{L}\d_$]*|"[^"]+"|\x60[^\x60]+\x60|\[[^\]]+\])`;
const NAME = new RegExp(`^(?:${PART}\\.)*(${PART})$`, 'u');
const ALIASED = new RegExp(`^(.+) as (${PART})$`, 'iu');
const NUMBER_TYPE = String.raw`(?:numeric|decimal|number|double precision|double|float\d*|real)(?: ?\([\d, ]+\))?`;
const SHORT_CAST = new RegExp(`^(.+?) ?:: ?${NUMBER_TYPE}$`, 'i');
const LONG_CAST = new RegExp(`^(.+) as ${NUMBER_TYPE}$`, 'i');
const ZERO_GUARD =
  /^case when \S+ ?(?:= ?0 then (?:null|0) else (.+)|(?:<>|!=|>) ?0 then (.+?)(?: else (?:null|0))?) end$/i;
const KEYWORDS = new Set(['null', 'true', 'false']);

/** On one line, without comments. */
export function tidied(sql: string): string {
  return sql
    .replace(QUOTED_OR_COMMENT, (_, quoted?: string) => quoted ?? ' ')
    .replace(new RegExp(`(${QUOTED.source})|\\s+`, 'g'), (_, quoted?: string) => quoted ?? ' ')
    .trim();
}

/** The text at its own length, with `#` for all that is quoted or lies within brackets or a CASE. */
function outline(text: string): string {
  let depth = 0;
  const unquoted = text.replace(QUOTED, (quoted) => '#'.repeat(quoted.length));
  return unquoted.replace(/[\w.]+|[^\w.]/g, (token) => {
    if (/^(\)|end)$/i.test(token)) depth -= 1;
    const shown = depth > 0 ? '#'.repeat(token.length) : token;
    if (/^(\(|case)$/i.test(token)) depth += 1;
    return shown;
  });
}

/** The pieces between the outermost matches of a global pattern, each with the match before it. */
export function splitAt(text: string, separator: RegExp): { before: string; text: string }[] {
  const cuts = [...outline(text).matchAll(separator)];
  return [undefined, ...cuts].map((cut, at) => ({
    before: cut?.[0].trim().toLowerCase() ?? '',
    text: text.slice(cut ? cut.index + cut[0].length : 0, cuts[at]?.index).trim(),
  }));
}

/** The column that the text only names, in lower case and without its table. */
export function nameIn(text: string): string | null {
  const name = NAME.exec(text)?.[1];
  if (!name || KEYWORDS.has(text.toLowerCase())) return null;
  return name.replace(/^["`[]|["`\]]$/g, '').toLowerCase();
}

/** Every word that could be a column's name. */
export function namesIn(text: string): string[] {
  const words = text.replace(/'(?:[^']|'')*'/g, '').match(new RegExp(PART, 'gu')) ?? [];
  return words.flatMap((word) => nameIn(word) ?? []);
}

export function withoutAlias(text: string): { expression: string; alias: string | null } {
  const [, expression = text, alias = ''] = ALIASED.exec(text) ?? [];
  return { expression, alias: nameIn(alias) };
}

/** The function that the whole text calls. Bare brackets have the name ''. */
export function callIn(text: string): { name: string; args: string[] } | null {
  const [opening, name] = /^(\w*) ?\((?=#*\)$)/.exec(outline(text)) ?? [];
  if (opening === undefined || name === undefined) return null;
  return { name: name.toLowerCase(), args: splitAt(text.slice(opening.length, -1), /,/g).map((arg) => arg.text) };
}

function innerOf(text: string): string | undefined {
  const { name, args: [first = '', second, third] = [] } = callIn(text) ?? {};
  if (name === '' && second === undefined) return first;
  if (name === 'round' && /^\d*$/.test(second ?? '') && third === undefined) return first;
  if (['coalesce', 'nullif', 'ifnull', 'nvl'].includes(name ?? '') && second === '0' && third === undefined)
    return first;
  if (name === 'cast') return LONG_CAST.exec(first)?.[1];
  const cast = SHORT_CAST.exec(text)?.[1];
  if (cast && (nameIn(cast) || callIn(cast))) return cast;
  const guarded = ZERO_GUARD.exec(text);
  return guarded && /^case#+end$/i.test(outline(text)) && !/ when .* when /i.test(text)
    ? (guarded[1] ?? guarded[2])
    : undefined;
}

/** Without the brackets, rounding, casts to a number and guards against zero or null around it. */
export function unwrapped(text: string): string {
  let core = text;
  for (let inner = innerOf(core); inner !== undefined; inner = innerOf(core)) core = inner.trim();
  return core;
}

/** Whether the text has only arithmetic at its outermost level, so that `+` and `-` bind last. */
const isArithmetic = (text: string): boolean =>
  !/[<>=|&^%]|\b(?:and|or|not|select|is|in|between)\b/i.test(outline(text));

/** What a sum or difference is made of. Null for anything else, a lone term included. */
export function termsIn(text: string): { sign: 1 | -1; text: string }[] | null {
  const pieces = splitAt(text, /(?<![*/+-] ?|\b\d[\d.]*e)[+-]/gi);
  const terms = pieces[0]?.text === '' ? pieces.slice(1) : pieces;
  if (pieces.length < 2 || !isArithmetic(text)) return null;
  return terms.map((term) => ({ sign: term.before === '-' ? -1 : 1, text: term.text }));
}

/** The two sides of a lone `*` or `/`. */
export function sidesIn(text: string, operator: '*' | '/'): [string, string] | null {
  const [left, right, third] = splitAt(text, /[*/]/g);
  if (!left || right?.before !== operator || third || termsIn(text) || !isArithmetic(text)) return null;
  return [left.text, right.text];
}

/** Splits at each `separator` that is not between double quotes. The quotes stay. */
export function splitOutsideQuotes(text: string, separator: string): string[] {
  const parts: string[] = [];
  let start = 0;
  let quoted = false;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === '"') quoted = !quoted;
    if (text[at] !== separator || quoted) continue;
    parts.push(text.slice(start, at));
    start = at + 1;
  }
  return [...parts, text.slice(start)];
}

export function unquoted(part: string): string {
  return /^"[^"]*"$/.test(part) ? part.slice(1, -1) : part;
}

/** `EBA`, `C 01.00` and `cet1` of `EBA."C 01.00".cet1`. */
export function nameParts(fullName: string): string[] {
  return splitOutsideQuotes(fullName, '.').map(unquoted);
}

/** A name as OpenMetadata writes it: a part is quoted exactly when it holds a dot. */
export function fullName(parts: readonly string[]): string {
  return parts.map((part) => (part.includes('.') ? `"${part}"` : part)).join('.');
}

/** What two names must share before they can match in any spelling. */
export function nameEnding(name: string): string {
  return name
    .slice(name.lastIndexOf('.') + 1)
    .replaceAll('"', '')
    .trim()
    .toLowerCase();
}

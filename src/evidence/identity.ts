/** The same text for `Reporting Team` and `reporting-team`. */
export function identityKey(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s._-]+/g, '');
}

const NOBODY = /^(?:[-–—?]+|n\/?a|none|null|tbd|tbc|pending)$/i;

/** The name in a cell of a table, or null if it is empty or only holds a place. */
export function somebody(text: string | undefined): string | null {
  return text === undefined || NOBODY.test(text) ? null : text;
}

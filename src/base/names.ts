type NamesOf<T> = (candidate: T) => string | readonly string[];

/** The candidates with a name that passes the first test that any passes. */
function bestMatches<T>(candidates: Iterable<T>, namesOf: NamesOf<T>, tests: ((name: string) => boolean)[]): T[] {
  const all = [...candidates];
  for (const test of tests) {
    const matches = all.filter((candidate) => {
      const names = namesOf(candidate);
      return typeof names === 'string' ? test(names) : names.some(test);
    });
    if (matches.length > 0) return matches;
  }
  return [];
}

/**
 * The candidates that a name typed by a person means: those that match exactly, else by dotted suffix, else either
 * way ignoring case. The caller reports several matches and never chooses between them.
 */
export function matchName<T>(typed: string, candidates: Iterable<T>, namesOf: NamesOf<T>): T[] {
  const wanted = typed.trim();
  const lower = wanted.toLowerCase();
  return bestMatches(candidates, namesOf, [
    (name) => name === wanted,
    (name) => endsWithPart(name, wanted),
    (name) => name.toLowerCase() === lower || endsWithPart(name.toLowerCase(), lower),
  ]);
}

/** The candidates that a table's name in SQL means. Unlike a typed name, it may have more parts than theirs. */
export function matchSqlName<T>(written: string, candidates: Iterable<T>, namesOf: NamesOf<T>): T[] {
  return bestMatches(candidates, namesOf, [
    (name) => name === written,
    (name) => name.toLowerCase() === written.toLowerCase(),
    (name) => mayBeSameTable(name, written),
  ]);
}

/** SQL may leave out the database or the schema, and so may an event. */
export function mayBeSameTable(a: string, b: string): boolean {
  const dottedA = `.${a.toLowerCase()}`;
  const dottedB = `.${b.toLowerCase()}`;
  return dottedA.endsWith(dottedB) || dottedB.endsWith(dottedA);
}

// A file's name is a path, so its parts end at slashes.
function endsWithPart(name: string, suffix: string): boolean {
  return name.endsWith(`.${suffix}`) || name.endsWith(`/${suffix}`);
}

/** Whether `text` fits a pattern in which `*` stands for any run of characters and `?` for one. Case counts. */
export function fitsPattern(pattern: string, text: string): boolean {
  let inPattern = 0;
  let inText = 0;
  // After a mismatch, the last star takes one more character. A regular expression could backtrack without end.
  let star: { next: number; end: number } | undefined;
  while (inText < text.length) {
    if (pattern[inPattern] === '*') {
      inPattern++;
      star = { next: inPattern, end: inText };
    } else if (pattern[inPattern] === '?' || pattern[inPattern] === text[inText]) {
      inPattern++;
      inText++;
    } else if (star) {
      star.end++;
      inPattern = star.next;
      inText = star.end;
    } else return false;
  }
  while (pattern[inPattern] === '*') inPattern++;
  return inPattern === pattern.length;
}

/** `qABJ` of `eba_met:qABJ` or of `{namespace}qABJ`. */
export function localName(name: string): string {
  return name.slice(Math.max(name.lastIndexOf(':'), name.lastIndexOf('}')) + 1);
}

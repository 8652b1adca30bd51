/**
 * The candidates that a name typed by a person means: those that match exactly, else by dotted suffix, else either
 * way ignoring case. The caller reports several matches and never chooses between them.
 */
export function matchName<T>(typed: string, candidates: Iterable<T>, nameOf: (candidate: T) => string): T[] {
  const all = [...candidates];
  const wanted = typed.trim();
  const lower = wanted.toLowerCase();
  const tests: ((name: string) => boolean)[] = [
    (name) => name === wanted,
    (name) => endsWithPart(name, wanted),
    (name) => name.toLowerCase() === lower || endsWithPart(name.toLowerCase(), lower),
  ];
  for (const test of tests) {
    const matches = all.filter((candidate) => test(nameOf(candidate)));
    if (matches.length > 0) return matches;
  }
  return [];
}

// A file's name is a path, so its parts end at slashes.
function endsWithPart(name: string, suffix: string): boolean {
  return name.endsWith(`.${suffix}`) || name.endsWith(`/${suffix}`);
}

/** Whether `text` fits a pattern in which `*` stands for any run of characters and `?` for one. Case counts. */
export function fitsPattern(pattern: string, text: string): boolean {
  let [p, t, star, resume] = [0, 0, -1, 0];
  while (t < text.length) {
    if (pattern[p] === '*') [star, resume] = [p++, t];
    else if (pattern[p] === '?' || pattern[p] === text[t]) [p, t] = [p + 1, t + 1];
    else if (star >= 0) [p, t] = [star + 1, ++resume];
    else return false;
  }
  while (pattern[p] === '*') p++;
  return p === pattern.length;
}

/** `qABJ` of `eba_met:qABJ` or of `{namespace}qABJ`. */
export function localName(name: string): string {
  return name.slice(Math.max(name.lastIndexOf(':'), name.lastIndexOf('}')) + 1);
}

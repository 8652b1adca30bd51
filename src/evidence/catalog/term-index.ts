import { groupsOf } from '../../base/collections.js';
import { matchName } from '../../base/names.js';
import type { GlossaryTerm } from '../../format/generated/types.js';
import { nameEnding, nameParts } from './full-name.js';

const withoutQuotes = (name: string) => name.replaceAll('"', '');

/** Finds terms by name without reading the whole glossary each time. */
export class TermIndex<Term extends Pick<GlossaryTerm, 'term' | 'glossary'> = GlossaryTerm> {
  readonly #byEnding: Map<string, Term[]>;

  constructor(terms: Iterable<Term>) {
    this.#byEnding = groupsOf(terms, ({ term }) => nameEnding(term));
  }

  /** The terms that a name typed by a person can mean. The quotes around dotted parts may be left out. */
  typed(name: string): Term[] {
    const near = this.#byEnding.get(nameEnding(name)) ?? [];
    const exact = near.filter(({ term }) => term === name);
    if (exact.length > 0) return exact;
    const matches = matchName(withoutQuotes(name), near, ({ term }) => withoutQuotes(term));
    if (matches.length > 0) return matches;
    const rest = withoutGlossary(name);
    const unplaced = near.filter(({ term, glossary }) => glossary === null && sameLetters(withoutQuotes(term), rest));
    return matchName(rest, unplaced, ({ term }) => withoutQuotes(term));
  }

  /** The term that a tag names. OpenMetadata wrote that name, so a near one is another term. */
  tagged(name: string): Term[] {
    const near = this.#byEnding.get(nameEnding(name)) ?? [];
    const exact = near.filter(({ term }) => term === name);
    if (exact.length > 0) return exact;
    return near.filter(({ term, glossary }) => glossary === null && withoutQuotes(term) === withoutGlossary(name));
  }
}

function withoutGlossary(name: string): string {
  return nameParts(name.trim()).slice(1).join('.');
}

function sameLetters(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

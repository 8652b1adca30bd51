import { distance } from 'fastest-levenshtein';

export const MOST_SUGGESTIONS = 5;
const LONGEST_COMPARED = 200;

/** A text as it is compared with what a person typed. */
export const folded = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();

/** What a text that fits nothing may have meant, nearest first. A name that holds the text is as near as can be. */
export function nearest<T>(typed: string, candidates: readonly T[], namesOf: (candidate: T) => string[]): T[] {
  const wanted = folded(typed).slice(0, LONGEST_COMPARED);
  const editsTo = (name: string): number => (name.includes(wanted) ? 0 : distance(wanted, name));
  return candidates
    .map((candidate) => ({ candidate, edits: Math.min(...namesOf(candidate).map(folded).map(editsTo)) }))
    .filter(({ edits }) => edits <= Math.max(2, wanted.length / 3))
    .sort((a, b) => a.edits - b.edits)
    .slice(0, MOST_SUGGESTIONS)
    .map(({ candidate }) => candidate);
}

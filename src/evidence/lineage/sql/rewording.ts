import { holdsWord, madeToken, SET_OPERATORS, type Token } from './tokens.js';

/** A name of one or more parts, in a pattern over `wordsOf`. */
export const NAME = String.raw`\S+(?: \. \S+)*`;

/** The tokens as one line for patterns to match: a group is its opening sign, and a text or quoted name is `'`. */
export function wordsOf(tokens: readonly Token[]): string {
  return tokens.map(({ word }) => (/^\S+$/.test(word) ? word : "'")).join(' ');
}

/** How many of the first tokens the pattern matches. */
export function leadingMatch(tokens: readonly Token[], pattern: string): number {
  return new RegExp(`^(?:${pattern})(?= |$)`).exec(wordsOf(tokens))?.[0].split(' ').length ?? 0;
}

/** The tokens with other words, or none, in place of each run that the pattern matches. */
export function reworded(tokens: readonly Token[], pattern: string, words = ''): Token[] {
  const line = wordsOf(tokens);
  const result = [...tokens];
  for (const match of [...line.matchAll(new RegExp(`(?<=^| )(?:${pattern})(?= |$)`, 'g'))].toReversed()) {
    const at = line.slice(0, match.index).split(' ').length - 1;
    const made = words ? words.split(' ').map((word) => madeToken(word, tokens[at]?.start ?? 0)) : [];
    result.splice(at, match[0].split(' ').length, ...made);
  }
  return result;
}

/**
 * In `where a = (select …) union select …` the parser joins the UNION to the subquery.
 * A window that nothing uses ends the SELECT first.
 */
function endsSelect(tokens: readonly Token[], at: number, inSelect: boolean): boolean {
  return (
    inSelect && SET_OPERATORS.includes(tokens[at + 1]?.word ?? '') && holdsWord(tokens[at]?.inside ?? [], ['SELECT'])
  );
}

/** The text that the parser is given. A numbered comment after each marked SELECT ties its node to its text. */
export function textToParse(tokens: readonly Token[], marks: ReadonlySet<number>): string {
  let inSelect = false;
  const texts = tokens.map((token, at) => {
    const { word, lead, text, closing, inside } = token;
    const followsOn = at === 0 || tokens[at - 1]?.end === token.start - lead.length;
    if (word === 'SELECT' || SET_OPERATORS.includes(word)) inSelect = word === 'SELECT';
    const mark = word === 'SELECT' && marks.has(token.end) ? `/*#${token.end}*/` : '';
    const group = text === word ? textToParse(inside, marks) + (closing ?? '') : '';
    const ending = endsSelect(tokens, at, inSelect) ? ' WINDOW unused__ AS () ' : '';
    return `${followsOn ? '' : ' '}${lead}${text}${mark}${group}${ending}`;
  });
  return texts.join('');
}

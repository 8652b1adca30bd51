import { isObject } from '../../../base/json.js';
import { CLOCK_WORDS, SESSION_VALUES, SYNTAX_WORDS } from './node-kinds.js';
import { markOf, type Outline } from './outline.js';
import { nodeOf } from './syntax-tree.js';
import type { Token } from './tokens.js';

// The parser sometimes drops part of a statement, or hangs it in the wrong place, and reports no error.

interface Found {
  /** How many SELECTs stand around each SELECT, by its mark. */
  depths: Map<number, number>;
  /** How often each word occurs in the tree's names and texts. */
  words: Map<string, number>;
}

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];

function collect(value: unknown, depth: number, found: Found): void {
  if (typeof value === 'string')
    for (const word of wordsIn(value)) found.words.set(word, (found.words.get(word) ?? 0) + 1);
  if (Array.isArray(value)) for (const child of value) collect(child, depth, found);
  if (!isObject(value)) return;
  const { kind, body } = nodeOf(value);
  if (kind === 'select') found.depths.set(markOf(body), depth);
  for (const [key, child] of Object.entries(kind === 'select' ? body : value)) {
    // A CTE is written before its SELECT, not inside it.
    const isInside = kind === 'select' && key !== 'with';
    if (!key.endsWith('comments')) collect(child, isInside ? depth + 1 : depth, found);
  }
}

/** The parser takes `"current_date"` for the clock, though in quotes it is a column. */
function isQuotedSetting({ word, isName, text }: Token): boolean {
  const name = text.slice(1, -1).toLowerCase();
  return Boolean(isName) && word === '' && (SESSION_VALUES.has(name) || CLOCK_WORDS.has(name));
}

/** Takes each name of the text out of `words`, and returns the first that is not there. */
function lostName(tokens: readonly Token[], words: Map<string, number>): string | undefined {
  for (const [at, token] of tokens.entries()) {
    if (isQuotedSetting(token) && !['.', 'AS'].includes(tokens[at - 1]?.word ?? '')) return token.text;
    // The parser gives many functions a node of their own, without the name.
    const names = token.isName && tokens[at + 1]?.word !== '(' ? wordsIn(token.text) : [];
    for (const name of names.filter((word) => !SYNTAX_WORDS.has(word))) {
      const left = words.get(name) ?? 0;
      if (left === 0) return name;
      words.set(name, left - 1);
    }
    const lost = token.closing && lostName(token.inside, words);
    if (lost) return lost;
  }
  return undefined;
}

/** What the text has and the tree lacks or misplaces, if anything. */
export function uncovered(tree: unknown, tokens: readonly Token[], outlines: readonly Outline[]): string | undefined {
  const found: Found = { depths: new Map(), words: new Map() };
  collect(tree, 0, found);
  if (outlines.some(({ markAt, depth }) => found.depths.get(markAt) !== depth))
    return 'a SELECT that the parser misplaces';
  const name = lostName(tokens, found.words);
  return name && `a clause with the word ${name} that the parser leaves out`;
}

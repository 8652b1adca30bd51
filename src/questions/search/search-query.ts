import { type Cell, parseCell } from '../../format/cell.js';
import { headlineOf, numberKey, shortWords } from './search-words.js';

/** What was typed, taken apart. */
export interface SearchQuery {
  /** The table or cell with which it starts, as in `C 28.00 CP0001`. */
  within: Cell | undefined;
  /** What follows that, as typed. */
  rest: string;
  /** The rest in short words. */
  phrase: string;
  words: string[];
  /** The phrase of the headline figure that it stands for. */
  headline: string | undefined;
  /** The rest as a number, if it is one. */
  number: string | undefined;
}

/** `C 14.01 row 0010 column 0010 sheet 0010` has this many. */
const MOST_WORDS_OF_A_CELL = 8;

export function parseSearch(text: string): SearchQuery {
  const typed = text.trim().split(/\s+/);
  const cellOf = (count: number): Cell | undefined => parseCell(typed.slice(0, count).join(' '));
  let taken = Math.min(typed.length, MOST_WORDS_OF_A_CELL);
  while (taken > 0 && !cellOf(taken)) taken--;
  const rest = typed.slice(taken).join(' ');
  const phrase = shortWords(rest);
  const words = [...new Set(phrase.split(' '))].filter(Boolean);
  return { within: cellOf(taken), rest, phrase, words, headline: headlineOf(phrase), number: numberKey(rest) };
}

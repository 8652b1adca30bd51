import type { TokenInfo } from '@polyglot-sql/sdk';
import { wordSet } from '../../../base/collections.js';
import { asObject } from '../../../base/json.js';

/** A stretch of the SQL as it was written. */
export interface Excerpt {
  text: string;
  start: number;
  end: number;
}

/** A word or sign, or a whole bracketed group. */
export interface Token {
  /** In upper case; the opening sign of a group; empty for a string or a quoted name. */
  word: string;
  start: number;
  end: number;
  inside: Token[];
  /** As the parser is given it; for a group, the opening sign. */
  text: string;
  /** The space and comments before it. */
  lead: string;
  /** A group's closing sign, with the space and comments before that. */
  closing?: string;
  /** It is no keyword, sign or literal. */
  isName?: boolean;
}

/** A word that the SQL does not have, to stand before the given place. */
export function madeToken(word: string, at: number): Token {
  return { word, start: at, end: at, inside: [], text: ` ${word} `, lead: '' };
}

export function holdsWord(tokens: readonly Token[], words: readonly string[]): boolean {
  return tokens.some(({ word, inside }) => words.includes(word) || holdsWord(inside, words));
}

export const SET_OPERATORS = ['UNION', 'INTERSECT', 'EXCEPT', 'MINUS'];

const OPENING = new Set(['(', '[', '{']);
const CLOSING = new Set([')', ']', '}']);
/** Teradata shortens these to SEL, INS, UPD and DEL. */
const VERBS = new Set(['SELECT', 'INSERT', 'UPDATE', 'DELETE']);
const MAX_BRACKETS = 200;
/** Only a group is ever added to, so all other tokens share this. */
const NO_TOKENS: Token[] = [];

/** The library's tokens, nested by brackets; undefined where they nest absurdly. */
export function nestTokens(sql: string, tokens: readonly TokenInfo[]): Token[] | undefined {
  const offsetOf = utf16Offsets(sql);
  const top: Token[] = [];
  const open: Token[] = [];
  let readTo = 0;
  for (const read of tokens) {
    const { text, span } = read;
    // The library's typings call this field `tokenType`, but it is sent as `token_type`.
    const type = String(asObject(read).token_type ?? read.tokenType);
    if (type === 'HINT') continue;
    const word = /STRING|QUOTED/.test(type) ? '' : VERBS.has(type) ? type : text.toUpperCase();
    const [start, end] = [Math.max(offsetOf(span.start), readTo), offsetOf(span.end)];
    const isName = type === 'VAR' || type === 'QUOTED_IDENTIFIER';
    const inside = OPENING.has(word) ? [] : NO_TOKENS;
    const token = { word, start, end, inside, text: sql.slice(start, end), lead: sql.slice(readTo, start), isName };
    readTo = end;
    const closed = CLOSING.has(word) ? open.pop() : undefined;
    if (closed) Object.assign(closed, { end, closing: token.lead + token.text });
    else (open.at(-1)?.inside ?? top).push(token);
    if (OPENING.has(word)) open.push(token);
    if (open.length > MAX_BRACKETS) return undefined;
  }
  return top;
}

// The library counts code points, and JavaScript counts UTF-16 units.
function utf16Offsets(sql: string): (codePoint: number) => number {
  if (!/[\ud800-\udfff]/.test(sql)) return (codePoint) => codePoint;
  const offsets = [0];
  let offset = 0;
  for (const character of sql) {
    offset += character.length;
    offsets.push(offset);
  }
  return (codePoint) => offsets[codePoint] ?? sql.length;
}

/** An upper bound on how deep a chain of operators can make the syntax tree, in tokens. */
export function longestChain(tokens: readonly Token[]): number {
  let longest = 0;
  let length = 0;
  let inner = 0;
  for (const { word, inside } of tokens) {
    if ([',', ';', 'WHEN', 'JOIN', 'SELECT'].includes(word)) {
      length = 0;
      inner = 0;
    }
    length++;
    inner = Math.max(inner, longestChain(inside));
    longest = Math.max(longest, length + inner);
  }
  return longest;
}

export function excerptOf(sql: string, tokens: readonly Token[]): Excerpt {
  const start = tokens[0]?.start ?? 0;
  const end = tokens.at(-1)?.end ?? 0;
  return { text: sql.slice(start, end), start, end };
}

/** The non-empty runs between separators. */
export function splitAt(tokens: readonly Token[], separator: string): Token[][] {
  const runs: Token[][] = [[]];
  for (const token of tokens) {
    if (token.word === separator) runs.push([]);
    else runs.at(-1)?.push(token);
  }
  return runs.filter((run) => run.length > 0);
}

export interface Clause {
  /** Empty for what precedes the first keyword. */
  word: string;
  /** With the keyword. */
  tokens: Token[];
}

const EXPECTS_OPERAND = wordSet(
  ', . : :: AS SELECT DISTINCT WHERE HAVING QUALIFY BY ON AND OR NOT WHEN THEN ELSE CASE = <> != < > <= >= + - / ||',
);

/** Cuts before each keyword, except inside CASE and where the word stands as a name (`t.offset`, `a, limit`). */
export function clausesOf(tokens: readonly Token[], keywords: ReadonlySet<string>): Clause[] {
  const clauses: Clause[] = [{ word: '', tokens: [] }];
  let cases = 0;
  tokens.forEach((token, at) => {
    const before = tokens[at - 1]?.word ?? '';
    if (cases === 0 && keywords.has(token.word) && opensClause(tokens, at))
      clauses.push({ word: token.word, tokens: [] });
    clauses.at(-1)?.tokens.push(token);
    if (token.word === 'CASE' && before !== '.' && before !== 'AS') cases++;
    if (token.word === 'END' && cases > 0 && !EXPECTS_OPERAND.has(before)) cases--;
  });
  return clauses;
}

function opensClause(tokens: readonly Token[], at: number): boolean {
  const [before = '', word, after] = [-1, 0, 1].map((step) => tokens[at + step]?.word);
  if (word === ',') return true;
  if (word === 'FROM') return before !== '.' && before !== 'DISTINCT';
  if (word === 'SELECT') return before !== '.';
  if (['GROUP', 'ORDER', 'SORT', 'CLUSTER', 'DISTRIBUTE'].includes(word ?? '')) return after === 'BY';
  if (word === 'OPTION') return after === '(' && !EXPECTS_OPERAND.has(before);
  if (word === 'EXCEPT' && before === '*') return false;
  if (word === 'OFFSET' && before === 'WITH') return false;
  if ((word === 'LEFT' || word === 'RIGHT') && after === '(') return false;
  return !EXPECTS_OPERAND.has(before);
}

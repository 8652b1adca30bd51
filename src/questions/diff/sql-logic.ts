import { wordSet } from '../../base/collections.js';
import { REMOVED } from '../../base/credentials.js';
import { mayBeSameTable } from '../../base/names.js';
import { isMonthEnd } from '../../base/time.js';
import { type Piece, readPieces } from '../../evidence/lineage/screening/pieces.js';

/** A text of SQL without its layout and comments. */
export interface SqlLogic {
  words: string[];
  /** The same without the conditions by which an incremental model skips the rows that it holds already. */
  fullLoad: string[];
  /** Something was taken out before it was stored, so two equal texts may not have been equal. */
  hasHiddenParts: boolean;
}

/** Whether two different dates, each as `2026-06-30`, stand for the same parameter. */
export type DatePair = (before: string, after: string) => boolean;

const DATE_LITERAL = /^('?)(\d{4})([-/]?)(\d\d)\3(\d\d)((?:[ T][\d:.]+Z?)?\1)$/;
const AFTER_CONDITION = wordSet('and group order having qualify window limit union except intersect');
const COLUMN = String.raw`[\w"\x60]+(?: \. [\w"\x60]+)?(?: : : \w+)?`;
const LATEST = String.raw`(?:max \( ${COLUMN} \)|coalesce \( max \( ${COLUMN} \) , (?:date |timestamp )?\S+(?: : : \w+)? \))`;
/** `day >= (select max(day) from TABLE)` and `id not in (select id from TABLE)`, as their words. */
const SKIPS_HELD_ROWS = new RegExp(
  String.raw`^${COLUMN} (?:>(?: =)? \( select ${LATEST}|not in \( select (?:distinct )?${COLUMN}) from (\S+(?: \. \S+)*) \)$`,
);
const LONGEST_CONDITION = 10;

function wordsOf(pieces: readonly Piece[], inside: (group: Piece) => string[]): string[] {
  return pieces.flatMap((piece) => (piece.type === 'group' ? ['(', ...inside(piece), ')'] : piece.word || piece.text));
}

const allWords = (pieces: readonly Piece[]): string[] => wordsOf(pieces, (group) => allWords(group.inside));

/** The number of pieces from `start` that make a condition on the rows that `table` holds; 0 if they make none. */
function incrementalCondition(pieces: readonly Piece[], start: number, table: string): number {
  const length = pieces.slice(start, start + LONGEST_CONDITION).findIndex(({ type }) => type === 'group') + 1;
  const next = pieces[start + length];
  if (length === 0 || (next && !AFTER_CONDITION.has(next.word))) return 0;
  const read = SKIPS_HELD_ROWS.exec(allWords(pieces.slice(start, start + length)).join(' '))?.[1];
  return read && mayBeSameTable(read.replace(/["` ]/g, ''), table) ? length : 0;
}

function fullLoadWords(pieces: readonly Piece[], table: string): string[] {
  const kept: Piece[] = [];
  for (let at = 0; at < pieces.length; at++) {
    const piece = pieces[at];
    if (!piece) continue;
    const length = piece.word === 'where' || piece.word === 'and' ? incrementalCondition(pieces, at + 1, table) : 0;
    at += length;
    const goesOn = length > 0 && pieces[at + 1]?.word === 'and';
    if (length === 0 || goesOn) kept.push(piece);
    if (goesOn) at++;
  }
  return wordsOf(kept, (group) => fullLoadWords(group.inside, table));
}

/** Format 1 kept nothing of an INSERT's rows, and format 2 keeps their codes. */
function withoutRows(statement: readonly Piece[]): readonly Piece[] {
  const start = statement.findIndex(({ word }) => word === 'values') + 1;
  if (start === 0) return statement;
  const end = statement.findIndex(({ type, word }, at) => at >= start && type !== 'group' && word !== ',');
  return [...statement.slice(0, start), ...(end < 0 ? [] : statement.slice(end))];
}

export function sqlLogic(sql: string, table: string, ignoresRows: boolean): SqlLogic {
  const { statements: read, comments, lostFrom, rowsFrom } = readPieces(sql);
  const statements = read.filter((pieces) => pieces.length > 0).map((one) => (ignoresRows ? withoutRows(one) : one));
  // MySQL runs what is in such a comment.
  const code = comments.map(({ text }) => text).filter((text) => text.startsWith('/*!'));
  const unread = lostFrom === undefined ? [] : [sql.slice(lostFrom)];
  const each = (words: (pieces: readonly Piece[]) => string[]) => [
    ...statements.flatMap((pieces) => [...words(pieces), ';']),
    ...code,
    ...unread,
  ];
  const words = each(allWords);
  return {
    words,
    fullLoad: each((pieces) => fullLoadWords(pieces, table)),
    hasHiddenParts: ignoresRows || rowsFrom !== undefined || words.some((word) => word.includes(REMOVED)),
  };
}

function isSameParameter(before: string, after: string, isPair: DatePair): boolean {
  const [a, b] = [before, after].map((word) => DATE_LITERAL.exec(word));
  if (!a || !b || a[3] !== b[3] || a[6] !== b[6]) return false;
  return isPair(`${a[2]}-${a[4]}-${a[5]}`, `${b[2]}-${b[4]}-${b[5]}`);
}

export function sameWords(before: readonly string[], after: readonly string[], isPair: DatePair): boolean {
  return (
    before.length === after.length &&
    before.every((word, at) => word === after[at] || isSameParameter(word, after[at] ?? '', isPair))
  );
}

/** Each bundle's own reference date, in the same place. */
export function referenceDates(dates: readonly [string, string]): DatePair {
  return (before, after) => before === dates[0] && after === dates[1];
}

/** An earlier run of an incremental table had the reference date of its own time. */
export function earlierReferenceDates(dates: readonly [string, string]): DatePair {
  return (before, after) => (before === dates[0] && isMonthEnd(after)) || (after === dates[1] && isMonthEnd(before));
}

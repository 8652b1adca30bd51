import { REMOVED } from '../../base/credentials.js';
import { Cuts, REMOVED_NAME, REMOVED_STRING } from './screening/cuts.js';
import { readPieces } from './screening/pieces.js';
import { screenStatement } from './screening/statements.js';

const MAX_BLOCKS = 5;
// What stands for the rows of an INSERT in a bundle of format 1.
export const FORMAT_1_ROWS = '/* rows removed */';
// No parser traces this, so a text that was cut short is never taken for the whole.
const UNREADABLE = `execute ${REMOVED_STRING}`;

/** A comment keeps its line breaks, so that a line's number stays true, and the marks that make it code in MySQL. */
function emptied(comment: string): string {
  if (comment === FORMAT_1_ROWS) return comment;
  const opening = /^\/\*!?/.exec(comment)?.[0];
  if (opening) return `${opening} <removed>${comment.replace(/[^\n]+/g, '')} */`;
  if (/^--[^\s-]/.test(comment)) return '--<removed>';
  return `${comment.startsWith('#') ? '#' : comment.slice(0, 2)} <removed>`;
}

function screened(sql: string, keepsRows = false, depth = 0): ReturnType<Cuts['apply']> {
  const cuts = new Cuts(keepsRows);
  const { statements, comments, lostFrom, rowsFrom } = readPieces(sql);
  if (lostFrom !== undefined) cuts.replace(lostFrom, sql.length, UNREADABLE, 'unreadable text');
  if (rowsFrom !== undefined) cuts.replace(rowsFrom, sql.length, ' /* <removed> */', 'inserted rows');
  for (const { start, text } of comments) cuts.replace(start, start + text.length, emptied(text), 'comments');
  for (const statement of statements) {
    const block = screenStatement(statement, cuts);
    if (!block) continue;
    const tag = block.text.indexOf('$', 1) + 1;
    const body = depth < MAX_BLOCKS ? screened(block.text.slice(tag, -tag), keepsRows, depth + 1) : undefined;
    if (!body) cuts.remove(block, 'literals');
    for (const removal of body?.removed ?? [])
      cuts.replace(block.start + tag, block.end - tag, body?.sql ?? '', removal);
  }
  return cuts.apply(sql);
}

/** SQL as it may be stored, and the kinds of content that were taken out. Screening the result changes nothing. */
export function screenSql(sql: string): { sql: string; removed: string[] } {
  return screened(sql);
}

/** Whether stored SQL lacks a value that it was run with. A comment is no value. */
export function lacksValues(sql: string): boolean {
  return [REMOVED_STRING, REMOVED_NAME, `=${REMOVED}`, FORMAT_1_ROWS].some((mark) => sql.includes(mark));
}

/** The screened SQL with its constant rows left in, to run it again. It may hold customers' data, so never seal it. */
export function withConstantRows(sql: string): string {
  return screened(sql, true).sql;
}

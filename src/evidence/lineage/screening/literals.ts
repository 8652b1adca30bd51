import { screenAddress, screenName } from '../../../base/addresses.js';
import { wordSet } from '../../../base/collections.js';
import { withoutCredentials } from '../../../base/credentials.js';
import { type Cuts, REMOVED_STRING } from './cuts.js';
import type { Piece } from './pieces.js';

// A row, column or sheet; a template or a whole cell; a data point; a member of a dimension.
const CODE =
  /^(?:[rcs]?\d{1,4}|[a-z]{1,2}[ _]?\d\d[._]\d\d(?:[._][a-z\d]{1,2})?(?:[ _,]+[rcs]\d{3,4}){0,3}|dp\d{1,9}|eba_\w{2,5}:\w{1,8})$/i;
const NUMERIC_CODE = /^(?:[01]|0\d{2,3}|\d{1,3}0)$/;
const END_OF_MONTH = /^20\d\d-(?:02-2[89]|(?:0[469]|11)-30|(?:0[13578]|1[02])-31)$/;
const DATE = /^\d{4}-\d\d-\d\d(?:[ T][\d:.]{5,15}Z?)?$/;
const SECRET_NAME =
  /(?:password|passwd|pwd|passphrase|secret|(?:secret|access|master|account|api|private|encryption)[._-]?key|credentials?|key_id|(?:session|sas|auth|access|api)[._]?token)["`]?$/i;
const SECRET_IN_TEXT = /\b(?:password|pwd|secret|accountkey)\s*[=:]|PRIVATE KEY-----/i;
// A key can be written as a number, but not as a round one.
const KEY_AS_NUMBER = /^(?:0x\w{5,}|\d{7,}(?<!000))$/i;
// What goes into a hash besides a salt: a separator, an algorithm, a date's format or dbt's word for null.
const NO_SALT = /^(?:.{0,3}|sha[\d_-]{1,6}|utf-?\d+|null|(?:yy|mm|dd|hh|24|mi|ss|[ :./-])+|_dbt_\w+)$/is;
const SIZED_TYPES = wordSet('decimal numeric number dec float char nchar varchar nvarchar varchar2 varying timestamp');

const contentOf = ({ text }: Piece): string => text.slice(text.search(/['"]/) + 1, -1);

export const isDate = (piece: Piece): boolean => piece.type === 'string' && DATE.test(contentOf(piece));

/** Whether a literal is a code or a reference date, by which lineage tells one row of a report from another. */
export function isCode(piece: Piece): boolean {
  if (piece.type === 'number') return NUMERIC_CODE.test(piece.text);
  return CODE.test(contentOf(piece)) || END_OF_MONTH.test(contentOf(piece));
}

export function namesSecret(piece: Piece | undefined): boolean {
  return piece !== undefined && SECRET_NAME.test(piece.text.slice(-40));
}

/** Keeps a literal that has a place in an expression, unless it plainly holds a credential. */
export function keepLiteral(piece: Piece, cuts: Cuts): void {
  const content = contentOf(piece);
  const hasSecret =
    SECRET_IN_TEXT.test(content) ||
    withoutCredentials(content) !== content ||
    (/^(?:[\w+]+:\/\/|jdbc:).*[@=]/is.test(content) && screenAddress(content) !== content);
  if (hasSecret) cuts.remove(piece, 'credentials');
  else if (piece.type === 'quoted') cuts.keepName(piece);
}

/** Spark reads a file by its address in backticks, and an address can hold a login. */
export function screenBackticks(pieces: readonly Piece[], cuts: Cuts): void {
  for (const { type, text, start, end, inside } of pieces) {
    if (type === 'name') cuts.replace(start + 1, end - 1, screenName(text.slice(1, -1)), 'credentials');
    screenBackticks(inside, cuts);
  }
}

/** Whoever has the salt of a hash can undo the pseudonyms that were made with it. */
export function removeSalts(pieces: readonly Piece[], cuts: Cuts): void {
  for (const piece of pieces) {
    if (piece.type === 'string' && !NO_SALT.test(contentOf(piece))) cuts.remove(piece, 'literals');
    removeSalts(piece.inside, cuts);
  }
}

/** Takes out every string, and each number that could be a key. A double-quoted text stays only where it is a name. */
export function removeStrings(pieces: readonly Piece[], cuts: Cuts): void {
  pieces.forEach((piece, at) => {
    const isDotted = pieces[at - 1]?.word === '.' || pieces[at + 1]?.word === '.';
    if (piece.type === 'string' || KEY_AS_NUMBER.test(piece.text)) cuts.remove(piece, 'literals');
    else if (piece.type === 'quoted' && !isDotted) cuts.doubtName(piece);
    else removeStrings(piece.inside, cuts);
  });
}

/** Takes the data out of constant values and leaves the codes. Returns what is left, to compare rows by. */
export function removeConstants(pieces: readonly Piece[], quotesAreStrings: boolean, cuts: Cuts): string {
  let inBracketedAlias = false;
  const left = pieces.map((piece, at) => {
    const before = pieces[at - 1];
    inBracketedAlias = piece.word === '[' ? before?.word === 'as' : inBracketedAlias && piece.word !== ']';
    if (inBracketedAlias && piece.type === 'number') return piece.text;
    if (piece.type === 'group') {
      const isSize = SIZED_TYPES.has(before?.word ?? '') && piece.inside[0]?.type === 'number';
      if (isSize) removeStrings(piece.inside, cuts);
      return isSize ? '()' : `(${removeConstants(piece.inside, quotesAreStrings, cuts)})`;
    }
    const isAlias = before?.word === 'as' || (before !== undefined && before.type !== 'sign' && before.type !== 'word');
    const isString = piece.type === 'string' || (piece.type === 'quoted' && quotesAreStrings && !isAlias);
    if (!(isString || piece.type === 'number') || isCode(piece)) return piece.text;
    if (!cuts.keepsRows) cuts.remove(piece, 'inserted rows');
    return piece.text === "''" ? piece.text : REMOVED_STRING;
  });
  return left.join(' ');
}

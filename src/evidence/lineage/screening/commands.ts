import { wordSet } from '../../../base/collections.js';
import { type Cuts, REMOVED_NAME, REMOVED_STRING } from './cuts.js';
import { isCode, isDate, keepLiteral, namesSecret, removeStrings } from './literals.js';
import { holds, isName, type Piece } from './pieces.js';
import { screenQuery } from './queries.js';

// The words that a table's, a column's or a role's name can follow.
const BEFORE_NAME = wordSet(`
  table view index schema database procedure function sequence exists to into column on add drop alter truncate rename
  constraint like clone from use with analyze analyse vacuum optimize references by only lock locking role call . ,`);
const BEFORE_OPTIONS = /^(?:=|with|set|using|(?:\w*(?:options?|properties|credentials?|settings|parameters)))$/;
// The settings that decide what a later statement means.
const KNOWN_SETTING =
  /^(?:search_path|schema|current_schema|catalog|role|timezone|nocount|xact_abort|ansi_\w+|quoted_identifier|transaction|(?:\w+\.)*(?:partitionoverwritemode|insert_existing_partitions_behavior|partition(?:\.mode)?))$/;
const PLAIN_VALUES = wordSet('null true false default on off output out');

const isFrom = ({ word }: Piece): boolean => word === 'from';
const isVariable = ({ word }: Piece): boolean => /^[@$]\w/.test(word);

/** Takes out a value without quotes, up to the next blank, comma or equals sign. */
function removeBare(pieces: readonly Piece[], at: number, standIn: string, cuts: Cuts): void {
  const first = pieces[at];
  if (!first || first.type === 'group' || first.type === 'string' || first.word === '=') return;
  if (isVariable(first) || PLAIN_VALUES.has(first.word) || first.word === '>') return;
  let { end } = first;
  for (let next = at + 1; pieces[next]?.start === end && !/^[,=]$/.test(pieces[next]?.word ?? ''); next++)
    end = pieces[next]?.end ?? end;
  cuts.replace(first.start, end, first.type === 'quoted' ? REMOVED_NAME : standIn, 'credentials');
}

function removeLogins(pieces: readonly Piece[], cuts: Cuts): void {
  let identified = false;
  pieces.forEach((piece, at) => {
    identified ||= piece.word === 'identified';
    const next = pieces[at + 1]?.word === '=' ? at + 2 : at + 1;
    if (identified && /^(?:by|replace)$/.test(piece.word)) removeBare(pieces, at + 1, REMOVED_NAME, cuts);
    else if (namesSecret(piece) && (next > at + 1 || (piece.word === 'password' && pieces[at - 1]?.word !== 'column')))
      removeBare(pieces, next, REMOVED_STRING, cuts);
  });
}

/** A statement or a list of options that lineage does not read. It keeps its shape and no value. */
export function screenCommand(pieces: readonly Piece[], cuts: Cuts): void {
  removeLogins(pieces, cuts);
  pieces.forEach((piece, at) => {
    const before = pieces[at - 1];
    if (piece.type === 'string' || piece.type === 'quoted') cuts.remove(piece, 'literals');
    else if (before?.word === '=' && piece.type !== 'word') removeBare(pieces, at, REMOVED_STRING, cuts);
    else if (before?.word === '=' && pieces[at + 1]?.type !== 'group') removeBare(pieces, at, REMOVED_STRING, cuts);
    if (piece.type === 'group') screenCommand(piece.inside, cuts);
  });
}

/** The call of a procedure. SQL Server takes a bare word among the arguments for a string. */
export function screenCall(pieces: readonly Piece[], cuts: Cuts): void {
  screenCommand(pieces, cuts);
  pieces.forEach((piece, at) => {
    const before = pieces[at - 1];
    const isArgument = before?.word === ',' || (at > 1 && isName(before) && (before?.end ?? 0) < piece.start);
    if (
      isArgument &&
      (piece.type === 'word' || piece.type === 'number') &&
      !/^(?:using|into|immediate)$/.test(piece.word)
    )
      removeBare(pieces, at, REMOVED_STRING, cuts);
  });
}

/** A statement about a table or the like, without any query. It keeps its names, and the keys of partitions. */
export function screenDefinition(pieces: readonly Piece[], cuts: Cuts, isList = false): void {
  if (!isList) removeLogins(pieces, cuts);
  pieces.forEach((piece, at) => {
    const before = pieces[at - 1]?.word;
    if (piece.type === 'string') cuts.remove(piece, 'literals');
    else if (piece.type === 'quoted' && (before === undefined || BEFORE_NAME.has(before))) keepLiteral(piece, cuts);
    else if (piece.type === 'quoted') cuts.doubtName(piece);
    else if (piece.type !== 'group') return;
    else if (before === 'partition') screenQuery(piece.inside, cuts);
    else if (BEFORE_OPTIONS.test(before ?? '')) screenOptions(piece.inside, cuts);
    else if (isList || pieces[at - 2]?.word === '=') removeStrings(piece.inside, cuts);
    else screenDefinition(piece.inside, cuts, true);
  });
}

/** An option's value stays only where it is a short number or a plain word, such as `format = parquet`. */
function screenOptions(pieces: readonly Piece[], cuts: Cuts): void {
  removeLogins(pieces, cuts);
  pieces.forEach((piece, at) => {
    const next = pieces[at + 1];
    const isPlain =
      /^(?:[a-z_]{1,24}|\d{1,3})$/i.test(piece.text) && (next?.start !== piece.end || /[,(]/.test(next.word));
    if (piece.type === 'string' || piece.type === 'quoted') cuts.remove(piece, 'literals');
    else if (piece.type === 'group') screenOptions(piece.inside, cuts);
    else if (pieces[at - 1]?.word === '=' && !isPlain) removeBare(pieces, at, REMOVED_STRING, cuts);
  });
}

/** SET and DECLARE. A value stays where it is read from a table, or is a date, a code or a number. */
export function screenSetting(pieces: readonly Piece[], cuts: Cuts): void {
  const rest = pieces.slice(/^(?:session|local)$/.test(pieces[1]?.word ?? '') ? 2 : 1);
  const sign = rest.findIndex(({ word }) => word === '=' || word === 'to' || word === 'default');
  let length = sign < 0 ? 1 : sign;
  while (sign < 0 && rest[length]?.word === '.') length += 2;
  // Brackets stay with the name before them, or their content would pass for an expression.
  if (sign < 0 && rest[length]?.type === 'group') length++;
  const name = rest.slice(0, length);
  const value = rest.slice(sign < 0 ? length : sign + 1);
  const [first] = value;
  const dotted = name.map(({ word }) => word).join('');
  const isSecret = [...pieces.slice(0, 1), ...name].some(namesSecret);
  // Spark and Hive take the rest of the statement for the value.
  const isBareText = pieces[0]?.word === 'set' && /[.:]/.test(dotted);
  const isPlain = value.length === 1 && (PLAIN_VALUES.has(first?.word ?? '') || /^\d{1,5}$/.test(first?.text ?? ''));
  for (const piece of name) if (piece.type !== 'quoted') removeStrings([piece], cuts);
  if (KNOWN_SETTING.test(dotted)) screenQuery(value, cuts);
  else if (first && ((isSecret && sign >= 0) || (isBareText && !isPlain)))
    cuts.replace(first.start, value.at(-1)?.end ?? first.end, REMOVED_STRING, 'credentials');
  else screenValue(value, !isSecret, cuts);
}

function screenValue(pieces: readonly Piece[], keepsCodes: boolean, cuts: Cuts): void {
  for (const piece of pieces) {
    const isText = piece.type === 'string' || piece.type === 'quoted';
    if (isText && !(keepsCodes && (isDate(piece) || isCode(piece)))) cuts.remove(piece, 'literals');
    const readsTable = /^(?:select|with)$/.test(piece.inside[0]?.word ?? '') && holds([piece], isFrom);
    if (readsTable) screenQuery(piece.inside, cuts, true);
    else screenValue(piece.inside, keepsCodes, cuts);
  }
}

import { wordSet } from '../../../base/collections.js';
import { KNOWN_FUNCTIONS, ROW_MAKERS } from '../sql/known-functions.js';
import { type Cuts, REMOVED_STRING } from './cuts.js';
import { keepLiteral, namesSecret, removeConstants, removeSalts, removeStrings } from './literals.js';
import { holds, isName, type Piece, startOfName } from './pieces.js';

// The words that an expression can follow.
const KEYWORDS = wordSet(`
  select sel distinct all any some from where having qualify on and or xor not is in between symmetric like ilike rlike
  regexp glob to escape case when then else as by for of div mod both leading trailing placing separator collate zone
  date time timestamp timestamptz timestamp_ntz datetime interval numeric bignumeric decimal json jsonb text uuid
  exists over filter group sets join using lateral apply union intersect except minus values value row top limit offset
  pivot unpivot nulls partition replace exclude rename set insert materialized conflict keep table return if while`);
const BEFORE_COLUMN_LIST = wordSet('into table view as insert overwrite with recursive )');
const BEFORE_TABLE = wordSet('from join as using union all intersect except minus');
const ENDS_SELECT = wordSet('select union intersect except minus');
const NO_TABLE = /^(?:dual|sysdummy1|dummy)$/;
const CONSTANT_WORDS = wordSet('null true false date timestamp interval cast as array current_date current_timestamp');
const HASH = /^(?:md5(?:_hex)?|sha\d*|hash|hashbytes|standard_hash|xxhash64|farm_fingerprint)$/;

const isSelect = ({ word }: Piece): boolean => word === 'select' || word === 'sel';
const readsTable = (pieces: readonly Piece[]): boolean =>
  pieces.some(({ inside }) => (inside.some(isSelect) && hasTable(inside)) || readsTable(inside));

/** Whether there is a FROM, other than from Oracle's or Db2's table of one row. */
function hasTable(pieces: readonly Piece[]): boolean {
  const from = pieces.findIndex(({ word }) => word === 'from');
  const last = pieces[from + 2]?.word === '.' ? from + 3 : from + 1;
  const isJoined = pieces.slice(last + 1).some(({ word }) => word === ',' || word === 'join');
  return from >= 0 && (isJoined || !NO_TABLE.test(pieces[last]?.word ?? ''));
}

const namesArgument = (pieces: readonly Piece[], at: number): boolean =>
  pieces[at + 1]?.word === '=' && pieces[at + 2]?.word === '>';

function namesColumn(pieces: readonly Piece[]): boolean {
  return pieces.some((piece, at) => {
    const isOther = CONSTANT_WORDS.has(piece.word) || pieces[at + 1]?.type === 'group' || namesArgument(pieces, at);
    const isTypeOrAlias = pieces[at - 1]?.word === 'as' || pieces[at - 1]?.word === ':';
    return (isName(piece) && !isOther && !isTypeOrAlias) || namesColumn(piece.inside);
  });
}

/** Whether the brackets at `at` hold a part of the query, or names, or the arguments of something unknown. */
function purposeOf(pieces: readonly Piece[], at: number): 'query' | 'names' | 'unknown' {
  const name = pieces[at - 1];
  if (!name || !(isName(name) || name.word === ']')) return 'query';
  const start = startOfName(pieces, at - 1);
  const isBuiltIn = start === at - 1 || /^(?:pg_catalog|safe)$/.test(pieces[start]?.word ?? '');
  if (isBuiltIn && (KEYWORDS.has(name.word) || KNOWN_FUNCTIONS.has(name.word))) return 'query';
  const before = pieces[start - 1];
  const opensQuery = holds(pieces[at]?.inside.slice(0, 1) ?? [], (first) => isSelect(first) || first.word === 'with');
  if (opensQuery && /^(?:into|table|insert)$/.test(before?.word ?? '')) return 'query';
  const isCte = pieces[at + 1]?.word === 'as' && pieces[at + 2]?.type === 'group';
  return isCte || before?.type === 'group' || BEFORE_COLUMN_LIST.has(before?.word ?? '') ? 'names' : 'unknown';
}

function screenString(pieces: readonly Piece[], at: number, piece: Piece, cuts: Cuts): void {
  const before = pieces[at - 1];
  const isSecret = before?.word === '=' && namesSecret(pieces[at - 2]);
  if (piece.type === 'quoted' && (isSecret || (before?.type === 'word' && namesSecret(before)))) cuts.doubtName(piece);
  else if (piece.type === 'quoted') keepLiteral(piece, cuts);
  else if (isSecret) cuts.remove(piece, 'credentials');
  else if (isName(before) && !KEYWORDS.has(before?.word ?? '')) cuts.remove(piece, 'literals');
  else keepLiteral(piece, cuts);
}

function untilNextQuery(pieces: readonly Piece[], start: number): Piece[] {
  let end = start;
  while (end < pieces.length && !ENDS_SELECT.has(pieces[end]?.word ?? '')) end++;
  return pieces.slice(start, end);
}

function itemsOf(pieces: readonly Piece[]): Piece[][] {
  const items: Piece[][] = [[]];
  for (const piece of pieces) {
    if (piece.word === ',') items.push([]);
    else items.at(-1)?.push(piece);
  }
  return items;
}

/** One row of a VALUES list, or a SELECT of no table. Returns what is left of it, or nothing if it reads data. */
function screenRow(row: readonly Piece[], seesColumns: boolean, cuts: Cuts): string | undefined {
  if (seesColumns && namesColumn(row)) return undefined;
  if (!readsTable(row)) return removeConstants(row, true, cuts);
  for (const item of itemsOf(row)) if (!readsTable(item)) removeConstants(item, true, cuts);
  return undefined;
}

/** The list that follows VALUES at `at`. Of rows that are alike once their data is gone, the first stays. */
function screenValues(pieces: readonly Piece[], at: number, seesColumns: boolean, cuts: Cuts): void {
  const seen = new Set<string>();
  let end = 0;
  for (let next = at + 1; next < pieces.length; next += 2) {
    if (pieces[next]?.word === 'row') next++;
    const row = pieces[next];
    if (row?.type !== 'group') {
      if (row && !isName(row)) screenRow(untilNextQuery(pieces, next), seesColumns, cuts);
      return;
    }
    const left = screenRow(row.inside, seesColumns, cuts);
    if (left?.includes(REMOVED_STRING) && !cuts.keepsRows) {
      if (seen.has(left)) cuts.replace(end, row.end, '', 'inserted rows');
      seen.add(left);
    }
    end = row.end;
    if (pieces[next + 1]?.word !== ',') return;
  }
}

/** Whether all that follows FROM is one query of no table, as in Hive's `FROM (SELECT 1) x`. */
function isFromConstants([source, ...alias]: readonly Piece[]): boolean {
  const opensRows = /^(?:select|values)$/.test(source?.inside[0]?.word ?? '');
  return opensRows && alias.length <= 3 && !holds(source?.inside ?? [], ({ word }) => word === 'from');
}

function screenConstantRows(pieces: readonly Piece[], seesColumns: boolean, cuts: Cuts): void {
  // The rows of MERGE and of INSERT ALL can name the columns of their source.
  let hasSource = false;
  pieces.forEach((piece, at) => {
    const before = pieces[at - 1]?.word;
    if (piece.word === 'insert') hasSource = before === 'then' || /^(?:all|first)$/.test(pieces[at + 1]?.word ?? '');
    if (piece.word === 'values' || (piece.word === 'value' && pieces[1]?.word === 'into')) {
      screenValues(pieces, at, seesColumns || hasSource, cuts);
      const bare = hasSource ? itemsOf(pieces[at + 1]?.inside ?? []).filter((item) => item.length === 1) : [];
      for (const item of bare) removeConstants(item, false, cuts);
    }
    // MySQL's INSERT INTO t SET a = 1.
    if (piece.word === 'set' && pieces[1]?.word === 'into' && pieces[0]?.word !== 'merge')
      if (!pieces.slice(0, at).some((one) => one.type === 'group' || isSelect(one)))
        screenRow(pieces.slice(at + 1), false, cuts);
    // A series is made from its bounds, and a list after IN is a filter.
    if (ROW_MAKERS.has(piece.word) && !piece.word.startsWith('generate_') && before !== 'in')
      screenRow(pieces[at + 1]?.inside ?? [], true, cuts);
    if (!isSelect(piece)) return;
    const select = untilNextQuery(pieces, at + 1);
    const clause = select.findIndex(({ word }) => word === 'from' || word === 'where');
    const row = clause < 0 ? select : select.slice(0, clause);
    if (!hasTable(select)) screenRow(row, seesColumns, cuts);
    else if (isFromConstants(select.slice(clause + 1))) screenRow(row, true, cuts);
  });
}

/**
 * Screens a query, or a statement that writes one's result. A string stays where it is an operand or an argument of a
 * known function. `seesColumns` is true where a bare name can mean a column of a query further out.
 */
export function screenQuery(pieces: readonly Piece[], cuts: Cuts, seesColumns = false): void {
  screenConstantRows(pieces, seesColumns, cuts);
  pieces.forEach((piece, at) => {
    if (piece.type === 'string' || piece.type === 'quoted') screenString(pieces, at, piece, cuts);
    if (piece.type !== 'group') return;
    if (HASH.test(pieces[at - 1]?.word ?? '')) removeSalts(piece.inside, cuts);
    const purpose = purposeOf(pieces, at);
    if (purpose === 'query') {
      const isTable = at === 0 || BEFORE_TABLE.has(pieces[at - 1]?.word ?? '');
      screenQuery(piece.inside, cuts, seesColumns || !isTable);
      return;
    }
    if (purpose === 'names') for (const name of piece.inside) if (name.type === 'quoted') keepLiteral(name, cuts);
    removeStrings(piece.inside, cuts);
  });
}

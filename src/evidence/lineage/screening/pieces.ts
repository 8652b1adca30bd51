/** A piece of SQL in any dialect. `quoted` is in double quotes, and so a name in some dialects and a string in others. */
export interface Piece {
  type: 'word' | 'string' | 'quoted' | 'name' | 'number' | 'sign' | 'group';
  /** As written. For a group, its opening bracket. */
  text: string;
  /** In lower case for a word, as written for a sign or a group, else empty. */
  word: string;
  start: number;
  end: number;
  inside: readonly Piece[];
}

export interface Reading {
  statements: Piece[][];
  comments: { start: number; text: string }[];
  /** Where the statement starts from which on strings cannot be told from the rest. */
  lostFrom?: number;
  /** Where the rows start that follow a statement as plain text. */
  rowsFrom?: number;
  /** Whether a string runs into a word or a backslash stands alone, as happens when quotes are paired wrongly. */
  odd: boolean;
}

const MAX_BRACKETS = 200;
const NONE: readonly Piece[] = [];
const CLOSERS: Record<string, string> = { '[': ']', '(': ')', '{': '}', '<': '>' };
const START =
  /(--|\/\*|#(?=[ \t#])|\/\/)|(n?q'.|(?:[enxbr]|u&|_utf8\w{0,3})?'|\$(?:[a-z_]\w*)?\$|["`])|((?:\d|\.\d)(?:e[+-]\d|[\w.])*)|([\p{L}_@#$][\p{L}\p{N}_@#$]*)|\S/giu;

/** Where the string or quoted name that opens before `from` ends; -1 if it never does. */
function endOfQuote(sql: string, opening: string, from: number, backslashes: boolean): number {
  const last = opening.at(-1) ?? '';
  const isOracle = /^n?q'/i.test(opening);
  if (isOracle || last === '$') {
    const closing = isOracle ? `${CLOSERS[last] ?? last}'` : opening;
    const at = sql.indexOf(closing, from);
    return at < 0 ? -1 : at + closing.length;
  }
  const escapes = backslashes || /^e'/i.test(opening);
  for (let at = from; at < sql.length; at++) {
    if (escapes && sql[at] === '\\') at++;
    else if (sql[at] === last && sql[++at] !== last) return at;
  }
  return -1;
}

/** Some dialects nest comments. They are taken to nest where the marks pair up that way. */
function commentEnds(sql: string): (start: number) => number {
  let mayNest = true;
  return (start) => {
    const marks = /\/\*|\*\//g;
    marks.lastIndex = start;
    let depth = 0;
    for (let mark = mayNest && marks.exec(sql); mark; mark = marks.exec(sql)) {
      depth += mark[0] === '/*' ? 1 : -1;
      if (depth === 0) return marks.lastIndex;
    }
    mayNest = false;
    const end = sql.indexOf('*/', start + 2);
    return end < 0 ? sql.length : end + 2;
  };
}

function endOfLine(sql: string, from: number): number {
  const lineEnd = /[\r\n]/g;
  lineEnd.lastIndex = from;
  return lineEnd.exec(sql)?.index ?? sql.length;
}

/** `//` starts a comment in Snowflake and divides in DuckDB. It divides only where an operand stands on each side. */
function divides(sql: string, at: number): boolean {
  const before = sql.slice(Math.max(0, at - 20), at);
  const operand = /^\s*(?:[\d(]|[\w."]+\s*(?:$|[\r\n,;()*/+<>-]|(?:as|from|end|then|else)\b))/i;
  return before.endsWith(':') || (/[\w)"] *$/.test(before) && operand.test(sql.slice(at + 2, at + 100)));
}

/** Whether the pieces end in COPY's `FROM STDIN`, or in ClickHouse's `INSERT INTO t FORMAT CSV`. */
function opensRows(pieces: readonly Piece[]): boolean {
  const [before, last] = [pieces.at(-2), pieces.at(-1)];
  if (before?.word === 'from') return last?.word === 'stdin';
  const namesFormat = before?.word === 'format' && /^(?:csv|tsv|tabseparated|json|values)/.test(last?.word ?? '');
  return namesFormat && pieces[0]?.word === 'insert' && !pieces.some(({ word }) => word === 'select');
}

function read(sql: string, backslashes: boolean): Reading {
  const reading: Reading = { statements: [], comments: [], odd: false };
  const endOfComment = commentEnds(sql);
  const starts = new RegExp(START);
  let statement: Piece[] = [];
  let current = statement;
  let open: { group: Piece; around: Piece[] }[] = [];
  for (let match = starts.exec(sql); match; match = starts.exec(sql)) {
    const [found, comment, quote, number, word] = match;
    const start = match.index;
    let end = starts.lastIndex;
    if (comment && !(comment === '//' && divides(sql, start))) {
      starts.lastIndex = comment === '/*' ? endOfComment(start) : endOfLine(sql, start);
      reading.comments.push({ start, text: sql.slice(start, starts.lastIndex) });
      continue;
    }
    if (quote) end = endOfQuote(sql, quote, end, backslashes);
    if (end < 0 || open.length > MAX_BRACKETS) return { ...reading, odd: true, lostFrom: statement[0]?.start ?? start };
    starts.lastIndex = end;
    if (found === ';') {
      for (const { group } of open) group.end = start;
      reading.statements.push(statement);
      statement = [];
      current = statement;
      open = [];
      continue;
    }
    const closed = found === ')' ? open.pop() : undefined;
    if (closed) {
      closed.group.end = end;
      current = closed.around;
      continue;
    }
    const piece: Piece = { type: 'sign', text: found, word: found, start, end, inside: NONE };
    if (quote) {
      piece.type = quote === '"' ? 'quoted' : quote === '`' ? 'name' : 'string';
      piece.text = sql.slice(start, end);
    } else if (number) piece.type = 'number';
    else if (word) piece.type = 'word';
    piece.word = quote || number ? '' : found.toLowerCase();
    reading.odd ||= found === '\\' || (quote !== undefined && /\w/.test(sql[end] ?? ''));
    current.push(piece);
    if (found === '(') {
      open.push({ group: piece, around: current });
      current = [];
      piece.type = 'group';
      piece.end = sql.length;
      piece.inside = current;
    }
    if (opensRows(current)) {
      reading.rowsFrom = end;
      break;
    }
  }
  reading.statements.push(statement);
  return reading;
}

/** Cuts SQL into statements and pieces without knowing its dialect. */
export function readPieces(sql: string): Reading {
  const plain = read(sql, false);
  // Dialects differ on whether a backslash escapes a quote, so both readings are tried.
  const doubt = sql.search(/(?<!\\)(?:\\\\)*\\['"]/);
  if (doubt < 0) return plain;
  const escaped = read(sql, true);
  if (plain.odd !== escaped.odd) return plain.odd ? escaped : plain;
  if (JSON.stringify(plain) === JSON.stringify(escaped)) return plain;
  const sure = plain.statements.filter(([first]) => first && first.start <= doubt);
  const lostFrom = plain.lostFrom !== undefined && plain.lostFrom <= doubt ? plain.lostFrom : sure.pop()?.[0]?.start;
  return { ...plain, statements: sure, lostFrom: lostFrom ?? 0 };
}

export const isName = (piece: Piece | undefined): boolean =>
  piece?.type === 'word' || piece?.type === 'quoted' || piece?.type === 'name';

/** Whether any of the pieces passes the test, at any depth. */
export function holds(pieces: readonly Piece[], test: (piece: Piece) => boolean): boolean {
  return pieces.some((piece) => test(piece) || holds(piece.inside, test));
}

/** Where the dotted name starts that ends at `at`. */
export function startOfName(pieces: readonly Piece[], at: number): number {
  let start = at;
  while (pieces[start - 1]?.word === '.' && isName(pieces[start - 2])) start -= 2;
  return start;
}

/** A place in a template. A part that is absent is open, or does not exist in that table; `*` is a pattern's wildcard. */
export interface Cell {
  /** `C 01.00`, `C 02.00.a` */
  table: string;
  row?: string;
  column?: string;
  sheet?: string;
}

const AXES = { r: 'row', c: 'column', s: 'sheet' } as const;
const LETTERS = Object.entries(AXES);
// In `C 01.00-r20` the ending is a row, not a table like `C 02.00-a`.
const TABLE = /^([a-z]{1,4})[ _]*(\d{1,3})[.-](\d{1,2})((?:[.-](?![rcs]\d)[a-z0-9]{1,3}){0,4})(?![a-z0-9.])/i;
const PART = /^(?:(r|c|s)(?:ow|ol|olumn|heet)?[ .]*(\d{1,5}|\*)|\*)/i;
/** Nearly every cell of a filing, which is read many times over. */
const AS_PRINTED = /^([A-Z] \d\d\.\d\d(?:\.[a-z])?) r(\d{4}) c(\d{4})$/;
const SEPARATORS = /^[\s,;/|_-]+/;

/**
 * Reads a cell however people write it: `C 01.00 r0020 c0010`, `c01.00 r20 c10`, `{C_01.00, r0020, c0010}`.
 * A bare `*` adds nothing, so `C 28.00 *` is the table alone.
 */
export function parseCell(text: string): Cell | undefined {
  const [, table, row, column] = AS_PRINTED.exec(text) ?? [];
  return table ? { table, row, column } : parseTyped(text);
}

function parseTyped(text: string): Cell | undefined {
  let rest = text
    .trim()
    .replace(/^\{|\}$/g, '')
    .trim();
  const [head, letters = '', major = '', minor = '', variant = ''] = TABLE.exec(rest) ?? [];
  if (!head) return undefined;
  const number = `${major.padStart(2, '0')}.${minor.padStart(2, '0')}`;
  const cell: Cell = { table: `${letters.toUpperCase()} ${number}${variant.toLowerCase().replaceAll('-', '.')}` };
  rest = rest.slice(head.length).replace(SEPARATORS, '');
  while (rest) {
    const [part, letter, code] = PART.exec(rest) ?? [];
    if (!part) return undefined;
    if (letter) {
      const axis = AXES[letter.toLowerCase() as keyof typeof AXES];
      if (cell[axis] !== undefined) return undefined;
      cell[axis] = code;
    }
    rest = rest.slice(part.length).replace(SEPARATORS, '');
  }
  return cell;
}

export function fixedParts(cell: Cell): [letter: string, code: string][] {
  const parts: [string, string][] = [];
  for (const [letter, axis] of LETTERS) {
    const code = cell[axis];
    if (code !== undefined && code !== '*') parts.push([letter, code]);
  }
  return parts;
}

/** `C 01.00 r0020 c0010`. Open parts are left out. */
export function formatCell(cell: Cell): string {
  let text = cell.table;
  for (const [letter, code] of fixedParts(cell)) text += ` ${letter}${code}`;
  return text;
}

/** The same text for every spelling of one cell (`r20`, `r020`, `r0020`), which also sorts in template order. */
export function cellKey(cell: Cell): string {
  let key = cell.table;
  for (const [letter, code] of fixedParts(cell)) key += ` ${letter}${code.replace(/^0+/, '').padStart(5, '0')}`;
  return key;
}

/** `C 02.00` of `C 02.00.a`: the unit that a filing indicator names. */
export function templateOf(table: string): string {
  return /^\S+ \d+\.\d+/.exec(table)?.[0] ?? table;
}

/** Whether every part that `pattern` fixes is the same in `cell`. A template covers all its tables. */
export function coversCell(pattern: Cell, cell: Cell): boolean {
  if (pattern.table !== cell.table && pattern.table !== templateOf(cell.table)) return false;
  return Object.values(AXES).every((axis) => {
    const wanted = pattern[axis];
    return (
      wanted === undefined || wanted === '*' || (cell[axis] !== undefined && Number(wanted) === Number(cell[axis]))
    );
  });
}

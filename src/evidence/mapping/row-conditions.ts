import { parseCell } from '../../format/cell.js';

/** How two spellings of a value are compared: as the code of a cell, or as a key of an open row or sheet. */
export type Comparison = 'code' | 'key';

/** What one column of a long mart holds in the row of a fact. */
export interface RowCondition {
  column: string;
  /** An empty value stands for NULL as well. */
  value: string;
  comparison: Comparison;
  /** A date, or a plain value beside placeholders, such as a scope. It is the same for all the entry's facts. */
  isShared?: boolean;
}

/** `USD` of `eba_CU:USD`. An identifier such as `CP:17` has no prefix to leave out. */
export function memberName(value: string): string | undefined {
  return /^[\w.-]+:([A-Za-z_][\w.-]*)$/.exec(value)?.[1];
}

function comparableCode(code: string): string {
  const [, letter = '', digits] = /^([rcs]?)(\d+)$/i.exec(code) ?? [];
  if (digits) return letter.toLowerCase() + digits.replace(/^0+(?=\d)/, '');
  const cell = parseCell(code);
  return cell && Object.keys(cell).length === 1 ? cell.table : code;
}

/**
 * The same text for every spelling of a value. The code `0010` is `10`, and `C_02.00` is `C 02.00`.
 * A key keeps its zeros, since the counterparties `007` and `7` differ.
 */
export function comparable(value: string | null, comparison: Comparison): string {
  const text = value?.trim() ?? '';
  return comparison === 'code' ? comparableCode(text) : (memberName(text) ?? text);
}

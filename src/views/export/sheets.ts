import type { XlsxColumn, XlsxRow, XlsxSheet } from '../../base/tables/xlsx-sheet.js';
import type { Keys, Notice } from '../../format/generated/types.js';

export type Value = XlsxRow[number];
type Column<T> = (item: T) => Value | undefined;
export type Columns<T> = Record<string, Column<T> | [Column<T>, Omit<XlsxColumn, 'header'>]>;

export const AMOUNT = { type: 'amount', width: 22 } as const;
export const WIDE = { width: 44 };
export const CELL = { width: 24 };
export const WRAPPED = { type: 'wrapped', width: 70 } as const;

/** `items` is called only when the sheet's turn comes. */
export function sheet<T>(name: string, items: () => Iterable<T> | AsyncIterable<T>, columns: Columns<T>): XlsxSheet {
  const all = Object.entries(columns).map(([header, column]) => {
    const [read, look] = Array.isArray(column) ? column : [column, {}];
    return { read, column: { header, ...look } };
  });
  async function* rows(): AsyncIterable<XlsxRow> {
    for await (const item of items()) yield all.map(({ read }) => read(item) ?? null);
  }
  return { name, columns: all.map(({ column }) => column), rows: rows() };
}

// JSON, since a key's value may hold any separator.
export const keysJson = (keys: Keys): string | null => (Object.keys(keys).length > 0 ? JSON.stringify(keys) : null);

export function yesNo(flag: boolean | null): string | null {
  if (flag === null) return null;
  return flag ? 'yes' : 'no';
}

/** Only a fact with a unit is an amount. Any other value, such as a counterparty's code, stays text. */
export function valueColumns<T>(
  header: string,
  factOf: (item: T) => { value: string | null; unit?: string | null },
): Columns<T> {
  return {
    [header]: [(item) => (factOf(item).unit ? factOf(item).value : null), AMOUNT],
    [`${header}_text`]: (item) => (factOf(item).unit ? null : factOf(item).value),
  };
}

export const gapsSheet = (gaps: () => Notice[]): XlsxSheet =>
  sheet('Gaps', gaps, {
    code: [({ code }) => code, CELL],
    subject: [({ subject }) => subject, WIDE],
    message: [({ message }) => message, WRAPPED],
    remedy: [({ remedy }) => remedy, WRAPPED],
  });

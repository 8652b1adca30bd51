import { toDecimal } from '../base/decimal.js';
import type { XlsxColumn, XlsxRow, XlsxSheet } from '../base/tables/xlsx-sheet.js';
import type { FactKind } from '../format/fact.js';
import type { Keys, Notice } from '../format/generated/types.js';

export type Value = XlsxRow[number];
type Column<T> = (item: T) => Value | undefined;
export type Columns<T> = Record<string, Column<T> | [Column<T>, Omit<XlsxColumn, 'header'>]>;

export const AMOUNT = { type: 'amount', width: 22 } as const;
export const WIDE = { width: 44 };
export const NARROW = { width: 11 };
export const TIME = { width: 28 };
export const CELL = { width: 24 };
export const WRAPPED = { type: 'wrapped', width: 70 } as const;

export const MOST_SHEET_ROWS = 50_000;

/** The headers of a sheet, and how an item becomes a row under them. */
function layoutOf<T>(columns: Columns<T>) {
  const all = Object.entries(columns).map(([header, column]) => {
    const [read, look] = Array.isArray(column) ? column : [column, {}];
    return { read, column: { header, ...look } };
  });
  return {
    columns: all.map(({ column }) => column),
    rowOf: (item: T): XlsxRow => all.map(({ read }) => read(item) ?? null),
  };
}

/** A sheet of any length. `items` is called only when the sheet's turn comes. */
export function sheet<T>(name: string, items: () => Iterable<T> | AsyncIterable<T>, columns: Columns<T>): XlsxSheet {
  const layout = layoutOf(columns);
  async function* rows(): AsyncIterable<XlsxRow> {
    for await (const item of items()) yield layout.rowOf(item);
  }
  return { name, columns: layout.columns, rows: rows() };
}

/** A sheet that is filled item by item. Its rows stay in memory, so it stops at a limit. */
export class CappedSheet<T> {
  /** Whether there is more than the sheet holds. */
  cut = false;
  readonly rows: XlsxRow[] = [];
  readonly name: string;
  private readonly layout: ReturnType<typeof layoutOf<T>>;

  constructor(name: string, columns: Columns<T>) {
    this.name = name;
    this.layout = layoutOf(columns);
  }

  add(item: T): void {
    if (this.rows.length < MOST_SHEET_ROWS) this.rows.push(this.layout.rowOf(item));
    else this.cut = true;
  }

  /** A note, where there is one, follows the rows. */
  sheet(note: string): XlsxSheet {
    return { name: this.name, columns: this.layout.columns, rows: note ? [...this.rows, [note]] : this.rows };
  }
}

// JSON, since a key's value may hold any separator.
export const keysJson = (keys: Keys): string | null => (Object.keys(keys).length > 0 ? JSON.stringify(keys) : null);

export function yesNo(flag: boolean | null): string | null {
  if (flag === null) return null;
  return flag ? 'yes' : 'no';
}

/**
 * A filed value for a column of amounts: a number however it was written, and else text. A fact that is known and has
 * no unit is no amount, however much it looks like one. Of an unknown fact, only a leading zero shows that it is a code.
 */
export function filedValue(value: string | null, kind: Pick<FactKind, 'unit' | 'decimals' | 'concept'>): Value {
  if (value === null) return { text: 'nil' };
  const isKnownAmount = kind.unit !== null || kind.decimals !== null;
  const mayBeAmount = isKnownAmount || (kind.concept === null && !/^\s*0\d/.test(value));
  return (mayBeAmount && toDecimal(value)) || { text: value };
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

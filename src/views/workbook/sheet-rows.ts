import type { XlsxColumn, XlsxRow, XlsxSheet } from '../../base/tables/xlsx-sheet.js';

export const MOST_SHEET_ROWS = 50_000;

/** The rows of one sheet of the workbook, up to its limit. */
export class SheetRows {
  /** Whether there is more than the sheet holds. */
  cut = false;
  readonly rows: XlsxRow[] = [];
  readonly name: string;
  private readonly columns: XlsxColumn[];

  /** Each column by its header, with its width and, unless it is text, its type. */
  constructor(name: string, columns: Record<string, number | readonly [number, XlsxColumn['type']]>) {
    this.name = name;
    this.columns = Object.entries(columns).map(([header, shape]) => {
      const [width, type] = typeof shape === 'number' ? [shape] : shape;
      return { header, width, type };
    });
  }

  add(row: XlsxRow): void {
    if (this.rows.length < MOST_SHEET_ROWS) this.rows.push(row);
    else this.cut = true;
  }

  /** A note, where there is one, follows the rows. */
  sheet(note: string): XlsxSheet {
    return { name: this.name, columns: this.columns, rows: note ? [...this.rows, [note]] : this.rows };
  }
}

import { type Cell, parseCell } from './cell.js';
import type { FactNames, Keys, StoredNames, TableHeader, TableLayout } from './generated/types.js';

/** A row, column or sheet, with its place in the hierarchy. */
export interface Header extends TableHeader {
  /** The labels of its ancestors, outermost first. */
  path: string[];
  /** How many ancestors it has. */
  depth: number;
}

/** A table as the taxonomy prints it. */
export interface Layout extends TableLayout {
  rows: Header[];
  columns: Header[];
  sheets: Header[];
}

const FIRST_COLUMN = 10;

function placed(headers: readonly TableHeader[]): Header[] {
  return headers.map((header) => {
    const ancestors: TableHeader[] = [];
    let parent = headers[header.parent ?? -1];
    while (parent && !ancestors.includes(parent)) {
      ancestors.unshift(parent);
      parent = headers[parent.parent ?? -1];
    }
    return { ...header, path: ancestors.flatMap(({ label }) => label ?? []), depth: ancestors.length };
  });
}

/** The row, column or sheet that has a cell's code. `0010` is `10`. */
export function headerAt(headers: readonly Header[] | undefined, code: string | undefined): Header | undefined {
  if (code === undefined) return undefined;
  return headers?.find((header) => !header.abstract && header.code !== null && Number(header.code) === Number(code));
}

/** Labels such as "Of which: SME" repeat, so a label is preceded by the ancestors that tell it from the others. */
function distinctLabel(header: Header, headers: readonly Header[]): string | null {
  const { label, path } = header;
  if (label === null) return null;
  let alike = headers.filter((other) => other !== header && !other.abstract && other.label === label);
  const needed: string[] = [];
  for (let up = 1; alike.length > 0 && up <= path.length; up++) {
    const ancestor = path.at(-up) ?? '';
    const stillAlike = alike.filter((other) => other.path.at(-up) === ancestor);
    if (stillAlike.length < alike.length) needed.unshift(ancestor);
    alike = stillAlike;
  }
  return [...needed, label].join(' › ');
}

/**
 * Reads the names that a bundle holds. The cell directory has them for every filed table, and a fact part for its own
 * facts. Without any, as in format 1, every name is null. It needs nothing of Node, so a page can use it.
 */
export class TemplateNames {
  /** In template order. */
  readonly layouts: Layout[];
  private readonly byTable: Map<string, Layout>;
  private readonly members: Map<string, string>;
  private readonly labels = new Map<Header, string | null>();

  constructor(stored?: StoredNames) {
    this.layouts = (stored?.tables ?? []).map((table) => ({
      ...table,
      rows: placed(table.rows),
      columns: placed(table.columns),
      sheets: placed(table.sheets),
    }));
    this.byTable = new Map(this.layouts.map((layout) => [layout.table, layout]));
    this.members = new Map(Object.entries(stored?.members ?? {}));
  }

  /** The layout of a table such as `C 02.00.a`. */
  layout(table: string): Layout | undefined {
    return this.byTable.get(table);
  }

  /** "US Dollar" of `eba_CU:USD`. A value that the bank chooses, such as a counterparty's code, has no label. */
  member(value: string): string | null {
    return this.members.get(value) ?? null;
  }

  /** The names of a cell, and of a fact's keys in it. */
  of(cell: string | null, keys: Keys = {}): FactNames {
    const { layout, row, column, sheet } = this.headersOf(parseCell(cell ?? ''));
    const keyNames = Object.entries(keys).map(([key, value]) => {
      const name = layout?.keys.find((open) => open.key === key)?.label ?? null;
      return [key, { name, value: this.member(value) }];
    });
    return {
      table: layout?.title ?? null,
      row: row?.label ?? null,
      column: column?.label ?? null,
      sheet: sheet?.label ?? null,
      row_path: row?.path ?? [],
      column_path: column?.path ?? [],
      keys: Object.fromEntries(keyNames),
    };
  }

  /** One line for a cell: its row, column and sheet. A table's only column adds nothing to a named row. */
  label(cell: string | null): string | null {
    const { layout, row, column, sheet } = this.headersOf(parseCell(cell ?? ''));
    if (!layout) return null;
    // The column's name alone would be taken for the name of the cell.
    if (layout.rows.length > 0 && !row?.label) return null;
    // A table whose one column is not the first continues another table of its template.
    const isFirstColumn = Number(column?.code) === FIRST_COLUMN;
    const isOnlyColumn = row && isFirstColumn && layout.columns.filter(({ abstract }) => !abstract).length === 1;
    const parts = [
      this.labelOf(row, layout.rows),
      isOnlyColumn ? null : this.labelOf(column, layout.columns),
      this.labelOf(sheet, layout.sheets),
    ];
    return parts.filter((part) => part !== null).join(' · ') || null;
  }

  private labelOf(header: Header | undefined, headers: readonly Header[]): string | null {
    if (!header) return null;
    if (!this.labels.has(header)) this.labels.set(header, distinctLabel(header, headers));
    return this.labels.get(header) ?? null;
  }

  private headersOf(cell: Cell | undefined) {
    const layout = this.byTable.get(cell?.table ?? '');
    return {
      layout,
      row: headerAt(layout?.rows, cell?.row),
      column: headerAt(layout?.columns, cell?.column),
      sheet: headerAt(layout?.sheets, cell?.sheet),
    };
  }
}

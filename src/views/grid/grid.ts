import { addTo, remembered } from '../../base/collections.js';
import { nameOf } from '../../format/address.js';
import { parseCell } from '../../format/cell.js';
import type { Keys, StoredKind, TableKey } from '../../format/generated/types.js';
import type { Layout, TemplateNames } from '../../format/template-names.js';
import { Axis, type Coordinate, type KeyText, type Line, NO_KEYS } from './axis.js';

/** As much of a fact as is needed to place it. */
export interface GridFact {
  kind: Pick<StoredKind, 'cell' | 'datapoint' | 'concept' | 'label'>;
  keys: Keys;
}

export interface GridRow<Fact> {
  line: Line;
  /** The facts under each column: mostly one or none. Duplicates, and amounts in several currencies, share a place. */
  cells: (readonly Fact[])[];
}

/** One sheet of a table, as the EBA prints it. */
export interface Grid<Fact> {
  /** Headings are no columns: they are in each column's `path`. */
  columns: Line[];
  rows: GridRow<Fact>[];
}

const NO_FACTS = [] as const;

interface Placed<Fact> {
  fact: Fact;
  row: Coordinate;
  column: Coordinate;
}

/** A heading over neighbouring columns, or a column's own header, which reaches down to the last tier. */
export interface ColumnHeading {
  label: string | null;
  columns: number;
  tiers: number;
  /** Set for a column's own header. */
  line?: Line;
}

/** The filed facts of one table, laid out by sheet, row and column. It needs nothing of Node, so a page can use it. */
export class TableGrid<Fact extends GridFact> {
  /** The sheets that hold a fact. A table without sheets has one, whose id is empty. */
  readonly sheets: Line[];
  private readonly bySheet = new Map<string, Placed<Fact>[]>();
  private readonly layout: Layout | undefined;
  private readonly names: TemplateNames;

  constructor(table: string, facts: Iterable<Fact>, names: TemplateNames) {
    this.names = names;
    this.layout = names.layout(table);
    const sheets = this.axis(this.layout?.sheets);
    const cells = new Map<string | null, ReturnType<typeof parseCell>>();
    for (const fact of facts) {
      const { kind } = fact;
      const cell = remembered(cells, kind.cell, () => parseCell(kind.cell ?? ''));
      const keys = this.keysByAxis(fact.keys);
      // Without a cell, each datapoint or concept is a row. Without the taxonomy's names, the mapping's label serves.
      const row = {
        code: cell ? cell.row : nameOf(kind),
        label: cell && !cell.row ? null : kind.label,
        keys: keys.row,
      };
      const column = { code: cell?.column, label: cell && !cell.row ? kind.label : null, keys: keys.column };
      addTo(this.bySheet, sheets.lineAt({ code: cell?.sheet, keys: keys.sheet }).id, { fact, row, column });
    }
    this.sheets = sheets.lines(false);
  }

  factsOf(sheet: Line): Fact[] {
    return (this.bySheet.get(sheet.id) ?? []).map(({ fact }) => fact);
  }

  /** `whole` keeps the headings, and the rows and columns in which nothing was filed. */
  grid(sheet: Line, whole = true): Grid<Fact> {
    const rowAxis = this.axis(this.layout?.rows);
    const columnAxis = this.axis(this.layout?.columns);
    const byRow = new Map<Line, Map<Line, Fact[]>>();
    for (const { fact, row, column } of this.bySheet.get(sheet.id) ?? []) {
      const cells = remembered(byRow, rowAxis.lineAt(row), () => new Map<Line, Fact[]>());
      addTo(cells, columnAxis.lineAt(column), fact);
    }
    const columns = columnAxis.lines(whole).filter(({ abstract }) => !abstract);
    const rowOf = (line: Line) => ({ line, cells: columns.map((column) => byRow.get(line)?.get(column) ?? NO_FACTS) });
    return { columns, rows: rowAxis.lines(whole).map(rowOf) };
  }

  private axis(headers: Layout['rows'] = []): Axis {
    return new Axis(headers, (keys) => this.keyTexts(keys));
  }

  private keyTexts(keys: Keys): KeyText[] {
    return Object.entries(keys).map(([key, value]) => ({
      name: this.openKey(key)?.label ?? key,
      text: this.names.member(value) ?? value,
    }));
  }

  private openKey(key: string): TableKey | undefined {
    return this.layout?.keys.find((open) => open.key === key);
  }

  /** A key that the taxonomy does not place makes a row of its own. */
  private keysByAxis(keys: Keys): Record<TableKey['axis'], Keys> {
    const byAxis: Record<TableKey['axis'], Keys> = { row: NO_KEYS, column: NO_KEYS, sheet: NO_KEYS };
    for (const [key, value] of Object.entries(keys)) {
      const stated = this.openKey(key)?.axis;
      const axis = stated === 'column' || stated === 'sheet' ? stated : 'row';
      if (byAxis[axis] === NO_KEYS) byAxis[axis] = {};
      byAxis[axis][key] = value;
    }
    return byAxis;
  }
}

/** The header rows above some columns, top first, as an HTML table spans them. */
export function columnHeadings(columns: readonly Line[]): ColumnHeading[][] {
  const deepest = Math.max(0, ...columns.map(({ path }) => path.length));
  return Array.from({ length: deepest + 1 }, (_, tier) => {
    const headings: ColumnHeading[] = [];
    let before: string | undefined;
    for (const line of columns) {
      const ancestors = line.path.length > tier ? JSON.stringify(line.path.slice(0, tier + 1)) : undefined;
      const last = headings.at(-1);
      if (last && ancestors && ancestors === before) last.columns++;
      else if (ancestors) headings.push({ label: line.path[tier] ?? null, columns: 1, tiers: 1 });
      else if (line.path.length === tier)
        headings.push({ label: line.label, columns: 1, tiers: deepest + 1 - tier, line });
      before = ancestors;
    }
    return headings;
  });
}

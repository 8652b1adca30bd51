import type { Table } from './tables.js';

/** The views of one figure, in a form that can be run on some rows of the export only. */
export interface Narrowing {
  /** A query for all rows of the export, with the columns that the views read. */
  rows: string;
  /** The names of the views that join, and so may turn one source row into any number. */
  joins: string[];
  /** The views in order, with the table `rows` in the export's place. */
  views(rows: string): [name: string, sql: string][];
}

/** The views that lead from one export to one figure. */
export class ExpandedViews {
  /** False once a window lets other rows of the export decide what becomes of one. */
  isRowByRow = true;
  private readonly queries = new Map<string, string>();
  /** The select lists of the views that read the export itself. */
  private readonly starts = new Map<string, string>();
  private readonly joins = new Set<string>();
  private source: Table | undefined;
  private readonly nameOf: (sql: string) => string;

  constructor(nameOf: (sql: string) => string) {
    this.nameOf = nameOf;
  }

  get names(): string[] {
    return [...this.queries.keys()];
  }

  /** Returns the view's name. */
  add(sql: string, isJoin = false): string {
    const name = this.nameOf(sql);
    this.queries.set(name, sql);
    if (isJoin) this.joins.add(name);
    return name;
  }

  addStart(select: string, source: Table): string {
    const name = this.add(`${select} FROM ${source.sql}`);
    this.starts.set(name, select);
    this.source = source;
    return name;
  }

  narrowing(): Narrowing | undefined {
    const { source, starts, queries } = this;
    if (!source || !this.isRowByRow) return undefined;
    const lists = [...starts.values()].join('\n');
    const read = source.columns.flatMap((column) => (column && lists.includes(column.sql) ? column.sql : []));
    return {
      rows: `SELECT ${[...read, 'source_row']} FROM ${source.sql}`,
      joins: [...this.joins],
      views: (rows) =>
        [...queries].map(([name, sql]) => [name, starts.has(name) ? `${starts.get(name)} FROM ${rows}` : sql]),
    };
  }
}

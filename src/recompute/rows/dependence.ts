import { remembered } from '../../base/collections.js';
import { type Input, type Query, readsIn, type Table } from './tables.js';

/** How the tables of a pipeline depend on one export. */
export class Dependence {
  private readonly loaded: string;
  private readonly reading = new Map<Table, boolean>();
  private readonly oneToOne = new Map<Table, boolean>();
  private readonly varying = new Map<Table, Map<number, boolean>>();

  constructor(loaded: string) {
    this.loaded = loaded;
  }

  reads(table: Table): boolean {
    const isRead = (query: Query) => [...query.from, ...query.subqueries].some((one) => this.reads(one.table));
    return remembered(this.reading, table, () => table.loaded === this.loaded || table.queries.some(isRead));
  }

  /** The tables of a FROM clause that depend on the export. */
  carriers({ from }: Query): Input[] {
    return from.filter(({ table }) => this.reads(table));
  }

  /** Whether each row of the FROM clause comes from at most one row of the export. */
  isFlat(query: Query): boolean {
    const [first, second] = this.carriers(query);
    return !first || (!second && this.isOneToOne(first.table));
  }

  /** Whether each row of the table comes from at most one row of the export. */
  isOneToOne(table: Table): boolean {
    const keepsRows = (query: Query) => this.carriers(query).length === 0 || (!query.groups && this.isFlat(query));
    return remembered(this.oneToOne, table, () => table.queries.every(keepsRows));
  }

  hasSubquery({ subqueries }: Query, sql: string): boolean {
    return subqueries.some((one) => sql.includes(one.sql) && this.reads(one.table));
  }

  /** Whether an expression can change in a row that remains, when rows of the export are left out. */
  varies(query: Query, sql: string): boolean {
    const isReading = [...query.from, ...query.subqueries].some(({ table }) => this.reads(table));
    if (!isReading) return false;
    if ([...query.aggregates, ...query.windows].some((total) => sql.includes(total))) return true;
    if (this.hasSubquery(query, sql)) return true;
    return readsIn(query, sql).some(({ input, position }) => this.columnVaries(input.table, position));
  }

  columnVaries(table: Table, position: number): boolean {
    const known = remembered(this.varying, table, () => new Map<number, boolean>());
    return remembered(known, position, () =>
      table.queries.some((query) => this.varies(query, query.item(position).sql)),
    );
  }
}

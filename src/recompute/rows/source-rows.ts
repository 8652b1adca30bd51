import { toDecimal } from '../../base/decimal.js';
import type { EngineSession, Row } from '../../base/recompute-ports.js';
import type { ColumnProfile, Keys, LeftOutCount, LeftOutRow, SourceRow } from '../../format/generated/types.js';
import { totalledSql } from '../export-profile.js';
import type { LoadedExport } from '../load-export.js';
import { quotedText } from '../sql/tree.js';
import type { Gates } from './gates.js';
import { findLeftOut, type LeftOutQuestion } from './left-out.js';

/** Which rows of a list to give. Without either, all are given, in the order of the file. */
export interface RowChoice {
  /** So many with the largest contributions, or the first so many where there are none. */
  largest?: number;
  sample?: { size: number; seed: string };
}

/** What tracing one export found. */
export interface Traced {
  table: string;
  loaded: LoadedExport;
  /** The export's column of amounts that the figure is calculated from. */
  column: ColumnProfile | undefined;
  /** The database's table of each `source_row` that reaches the figure, with its `part`. */
  shares: string;
  gates: Gates;
  narrowing: LeftOutQuestion['narrowing'];
  rowCount: number;
  /** Null unless the parts and the rest were found to add up to the figure. The rest includes the rounding. */
  sums: { total: string; rest: string; rounding: string } | null;
}

/** The rows that one filter or join left out. `from` lists them in the database, as `source_row`. */
export type LeftOutTotal = LeftOutCount & { from: string };

const PAGE = 100_000;

export const decimalOf = (text: string | null | undefined): string => toDecimal(text ?? '0') ?? '0';

/** The rows of one export that reach a figure, and those that do not. They can be read while the database is open. */
export class SourceRows {
  readonly traced: Traced;
  private readonly session: EngineSession;
  private readonly dropped: string;
  private isDroppedKnown = false;

  constructor(traced: Traced, session: EngineSession, freshName: string) {
    this.traced = traced;
    this.session = session;
    this.dropped = freshName;
  }

  get leftOutCount(): number {
    return this.traced.loaded.profile.rows - this.traced.rowCount;
  }

  /** An export without a declared key is told apart by the number of the row, from 1. */
  get key(): LoadedExport['key'] {
    const { key } = this.traced.loaded;
    return key.length > 0 ? key : [{ name: 'row', sql: 'CAST(source_row + 1 AS VARCHAR)' }];
  }

  async *rows(choice: RowChoice = {}): AsyncIterable<SourceRow[]> {
    const { shares, sums } = this.traced;
    for await (const page of this.pages(shares, 'CAST(part AS VARCHAR)', choice, sums ? 'abs(part) DESC, ' : ''))
      yield page.map((row) => ({ key: this.keyOf(row), contribution: sums && decimalOf(row[0]) }));
  }

  async *leftOut(choice: RowChoice = {}): AsyncIterable<LeftOutRow[]> {
    if (!(await this.findDropped())) return;
    const gates = new Map((await this.byGate('NULL')).map(({ gate, step, reason }) => [gate, { step, reason }]));
    for await (const page of this.pages(this.dropped, 'gate', choice, ''))
      yield page.map((row) => ({ key: this.keyOf(row), step: '', reason: '', ...gates.get(Number(row[0])) }));
  }

  /** How many rows each filter or join left out, and their total, in the order of the pipeline. */
  async leftOutTotals(): Promise<LeftOutTotal[]> {
    if (!(await this.findDropped())) return [];
    const { column } = this.traced;
    return (await this.byGate(column ? totalledSql(column) : 'NULL')).map(({ gate, total, ...counted }) => ({
      ...counted,
      total: column ? total : null,
      from: `${this.dropped} WHERE gate = ${gate}`,
    }));
  }

  private async byGate(amount: string) {
    const { loaded, gates } = this.traced;
    const join = amount === 'NULL' ? '' : `JOIN ${loaded.table} ON ${loaded.table}.rowid = source_row`;
    const rows = await this.session.run(
      `SELECT gate, count(*), CAST(sum(${amount}) AS VARCHAR) FROM ${this.dropped} ${join} GROUP BY gate ORDER BY gate`,
    );
    return rows.map(([number, count, total]) => {
      const gate = gates.all[Number(number)];
      const { step = this.traced.table, reason = () => 'a way to this figure' } = gate ?? {};
      return { gate: Number(number), step, reason: reason(), rows: Number(count), total: decimalOf(total) };
    });
  }

  private async findDropped(): Promise<boolean> {
    if (this.leftOutCount === 0) return false;
    if (this.isDroppedKnown) return true;
    const { gates, loaded, shares, narrowing } = this.traced;
    const question = { table: loaded.table, shares, count: this.leftOutCount, gates, narrowing };
    await findLeftOut(question, this.dropped, this.session);
    this.isDroppedKnown = true;
    return true;
  }

  private keyOf(row: Row): Keys {
    return Object.fromEntries(this.key.map(({ name }, at) => [name, row[at + 1] ?? '']));
  }

  /** Rows of `value` and the key columns. */
  private async *pages(
    list: string,
    value: string,
    { largest, sample }: RowChoice,
    order: string,
  ): AsyncIterable<Row[]> {
    const { table, profile } = this.traced.loaded;
    const keys = this.key.map(({ sql }) => `coalesce(${sql}, '')`);
    const select = (from: string) =>
      `SELECT ${value}, ${keys} FROM ${from} JOIN ${table} ON ${table}.rowid = source_row`;
    if (sample) {
      // Anyone can draw this sample again, with any tool and from the rows in any order.
      const lot = `sha256(concat_ws('|', ${quotedText(sample.seed)}, ${keys}))`;
      yield await this.session.run(`${select(list)} ORDER BY ${lot}, source_row LIMIT ${sample.size}`);
    } else if (largest !== undefined) {
      const first = `(SELECT * FROM ${list} WHERE source_row >= 0 ORDER BY ${order}source_row LIMIT ${largest})`;
      yield await this.session.run(`${select(first)} ORDER BY ${order}source_row`);
    } else
      for (let start = 0; start < profile.rows; start += PAGE) {
        const range = `BETWEEN ${start} AND ${start + PAGE - 1}`;
        yield await this.session.run(`${select(list)} WHERE source_row ${range} ORDER BY source_row`);
      }
  }
}

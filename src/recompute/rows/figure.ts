import { add } from '../../base/decimal.js';
import type { PlannedMart } from '../../format/generated/types.js';
import type { Database } from '../database.js';
import { causeOf } from '../failures.js';
import type { LoadedExport } from '../load-export.js';
import { keyColumns, martColumn } from '../mart-rows.js';
import { Obstacle } from '../sql/obstacle.js';
import { quotedText } from '../sql/tree.js';
import type { TranslatedStep } from '../translate.js';
import { amountColumn } from './amount-column.js';
import { Dependence } from './dependence.js';
import { type Demand, Expander, ROUNDING } from './expansion.js';
import { OWN_MART_ROW } from './gates.js';
import { type Side, withSide } from './ratio.js';
import { SharedViews } from './shared-views.js';
import { decimalOf, SourceRows } from './source-rows.js';
import { type Table, Tables } from './tables.js';

/** One value of a recomputed mart. */
export interface MartCell {
  name: string;
  table: Table;
  position: number;
  /** What tells its row from the others. */
  wanted: Demand['wanted'];
  value: string;
}

/** A value, and the source rows behind it. */
export interface Figure {
  value: string;
  /** Whether every one of `tables` has contributions, which were found to add up to the value. */
  additive: boolean;
  /** Why not. */
  reason: string | null;
  /** The largest export first, and last those of which no row counts. */
  tables: SourceRows[];
  /** Exports that it also depends on, whose rows cannot be listed in the same way. */
  otherTables: { table: string; reason: string }[];
  /** Of those, the ones whose rows are known, and the names of the ones whose rows are not. */
  unlisted: SourceRows[];
  lostTables: string[];
}

interface Attempt {
  table: string;
  rows?: SourceRows;
  reason?: string;
}

const NOT_ADDING_UP = 'The contributions did not add up to the recomputed value, so none is given.';
const NO_SOURCE_ROW = 'No row of an export adds to it.';

/** So many source rows are cheap to store again at every step. */
const FEW_ROWS = 20_000;

export const sourceRowsIn = ({ steps }: Database): number =>
  [...steps.values()].reduce((sum, { loaded }) => sum + (loaded?.profile.rows ?? 0), 0);

function rowCondition({ table, wanted }: MartCell): string {
  const tests = wanted.map(([position, text]) => {
    const column = `CAST(${table.columns[position]?.sql} AS VARCHAR)`;
    return text === null ? `${column} IS NULL` : `${column} = ${quotedText(text)}`;
  });
  return tests.join(' AND ') || 'TRUE';
}

/** Finds the source rows behind the values of a database's marts. */
export class RowTracer {
  private readonly database: Database;
  private readonly tables: Tables;
  private readonly views: SharedViews;
  private readonly fewRows: number;
  private names = 0;

  private constructor(database: Database, tables: Tables, fewRows: number) {
    this.fewRows = fewRows;
    this.database = database;
    this.tables = tables;
    this.views = new SharedViews(database.session, sourceRowsIn(database) <= fewRows);
  }

  static async on(database: Database, fewRows = FEW_ROWS): Promise<RowTracer> {
    const { generate, Dialect } = await import('@polyglot-sql/sdk');
    const print = (tree: unknown): string => generate([tree], Dialect.PostgreSQL).sql?.[0] ?? 'a condition';
    return new RowTracer(database, new Tables(print), fewRows);
  }

  /** `row` is what the mart's columns hold in the value's row. */
  cellOf(mart: PlannedMart, column: string, row: Map<string, string | null>, value: string): MartCell | undefined {
    const relation = this.database.steps.get(mart.step)?.relation;
    if (!relation) return undefined;
    const keys = keyColumns(relation, mart).filter((key) => 'sql' in key && row.has(key.name));
    return {
      name: mart.table,
      table: this.tables.of(relation),
      position: relation.columns.indexOf(martColumn(relation, column, mart.table)),
      wanted: keys.map((key) => [relation.columns.indexOf(key), row.get(key.name) ?? null]),
      value,
    };
  }

  async figure(cell: MartCell): Promise<Figure> {
    const attempts: Attempt[] = [];
    const sizeOf = ({ loaded }: TranslatedStep): number => loaded?.profile.rows ?? 0;
    for (const { planned, loaded } of [...this.database.steps.values()].sort((a, b) => sizeOf(b) - sizeOf(a))) {
      if (!loaded || !new Dependence(loaded.table).reads(cell.table)) continue;
      const { table } = planned;
      const attempt = await this.trace(cell, table, loaded).catch((error: unknown) => {
        const cause = error instanceof Obstacle ? error.message : causeOf(error);
        return { table, reason: `Its rows cannot be followed: ${cause}.` };
      });
      if (attempt) attempts.push(attempt);
    }
    const adding = attempts.flatMap(({ rows }) => (rows?.traced.sums ? rows.traced.rowCount : []));
    const additive = adding.some((count) => count > 0 || adding.length === attempts.length);
    const isListed = ({ rows }: Attempt): boolean => rows !== undefined && Boolean(rows.traced.sums) === additive;
    const listed = attempts.filter(isListed).flatMap(({ rows }) => rows ?? []);
    const others = attempts.filter((attempt) => !isListed(attempt));
    return {
      value: cell.value,
      additive,
      reason: additive ? null : (attempts.find(({ reason }) => reason)?.reason ?? NO_SOURCE_ROW),
      tables: listed.sort((a, b) => Number(a.traced.rowCount === 0) - Number(b.traced.rowCount === 0)),
      otherTables: others.map(({ table, reason = 'None of its rows adds to the figure.' }) => ({ table, reason })),
      unlisted: others.flatMap(({ rows }) => rows ?? []),
      lostTables: others.flatMap(({ table, rows }) => (rows ? [] : table)),
    };
  }

  /** The numerator and the denominator, if the value is a ratio. */
  async sidesOf(cell: MartCell): Promise<[MartCell, MartCell] | undefined> {
    const sideOf = async (side: Side): Promise<MartCell | undefined> => {
      const table = withSide(cell.table, cell.position, side);
      if (!table) return undefined;
      const sql = `SELECT CAST(${table.columns.at(-1)?.sql} AS VARCHAR) FROM ${table.sql} WHERE ${rowCondition(cell)}`;
      const [[value] = [], second] = await this.database.session.run(sql);
      return value && !second
        ? { ...cell, table, position: table.columns.length - 1, value: decimalOf(value) }
        : undefined;
    };
    try {
      const [numerator, denominator] = [await sideOf('left'), await sideOf('right')];
      return numerator && denominator && [numerator, denominator];
    } catch (error) {
      if (!(error instanceof Obstacle)) causeOf(error);
      return undefined;
    }
  }

  private freshName(): string {
    return `"rows ${++this.names}"`;
  }

  /** Undefined where no row of the export can reach the value. */
  private async trace(cell: MartCell, table: string, loaded: LoadedExport): Promise<Attempt | undefined> {
    const { session } = this.database;
    const { position, wanted } = cell;
    const expander = new Expander(loaded.table, (sql) => this.views.nameOf(sql));
    const tested = wanted.map(([key]) => key);
    const { name } = expander.expand(cell.table, { tested, summed: [position], isSummedAgain: false, wanted });
    if (!expander.isReached && !expander.hasDoubts) return undefined;
    const { gates } = expander;
    const gate = gates.add(cell.name, () => OWN_MART_ROW);
    if (wanted.length > 0) gates.arrivals.push(`SELECT source_row, ${gate} FROM ${name}`);
    await this.views.create(expander.views.names);

    const shares = this.freshName();
    await session.run(
      `CREATE TABLE ${shares} AS SELECT source_row, sum(part_${position}) AS part, max(doubt) AS doubt
      FROM ${name} WHERE ${rowCondition(cell)} GROUP BY source_row`,
    );
    const sums = ['source_row >= 0', 'source_row IS NULL', `source_row = ${ROUNDING}`].map(
      (which) => `CAST(sum(part) FILTER (WHERE ${which}) AS VARCHAR)`,
    );
    const [[number, count, ...amounts] = []] = await session.run(
      `SELECT max(doubt), count(*) FILTER (WHERE source_row >= 0), ${sums} FROM ${shares}`,
    );
    const doubt = number ? expander.doubtNumbered(Number(number)) : undefined;
    if (doubt?.isLost) return { table, reason: `${doubt.text}.` };
    if (!doubt && !expander.isReached) return undefined;
    const [total = '0', others = '0', rounding = '0'] = amounts.map(decimalOf);
    const rest = add(others, rounding);
    const reason = doubt ? `${doubt.text}.` : add(total, rest) === decimalOf(cell.value) ? undefined : NOT_ADDING_UP;
    const narrowing = this.views.isStored ? undefined : expander.views.narrowing();
    const traced = {
      table,
      loaded,
      column: amountColumn(cell, loaded),
      shares,
      gates,
      narrowing: narrowing && { ...narrowing, fewRows: this.fewRows },
      rowCount: Number(count),
      sums: reason ? null : { total, rest, rounding },
    };
    return { table, reason, rows: new SourceRows(traced, session, this.freshName()) };
  }
}

import { distinct, remembered } from '../../base/collections.js';
import { asNumeric, numberLiteral, unified, type Value } from '../sql/values.js';
import { Dependence } from './dependence.js';
import { ExpandedViews } from './expanded-views.js';
import { Gates } from './gates.js';
import { type Piece, Splitter, sumOf } from './pieces.js';
import {
  allOf,
  fromClause,
  type Input,
  type Query,
  qualified,
  readsIn,
  selectOf,
  type Table,
  unionOf,
} from './tables.js';

/** What a query needs of a table that it reads, by the positions of the columns. */
export interface Demand {
  /** Columns that must have their true values. */
  tested: number[];
  /** Columns that are to be split among the source rows. */
  summed: number[];
  /** Whether a later query adds up this table's rows. */
  isSummedAgain: boolean;
  /** The text that some columns have in the only rows that matter. */
  wanted: [position: number, text: string | null][];
}

/** A view of a table with a row for each source row behind each of its own. */
export interface Expansion {
  name: string;
  /** The source row's part of each summed column. */
  parts: Map<number, Value>;
}

/** Why a figure is no sum over the source rows. Where rows are `lost`, they cannot be listed either. */
export interface Doubt {
  text: string;
  isLost: boolean;
}

/** In the place of a source row: what rounding a total added. NULL there stands for the other tables. */
export const ROUNDING = -1;

/** A SELECT whose list is not yet written, since the parts must first be given one type. */
interface Branch {
  query: Query;
  parts: Value[];
  row: string;
  doubt: string;
  select(list: string[]): string;
}

const NO_ROW = 'CAST(NULL AS BIGINT)';
const NO_DOUBT = 'CAST(NULL AS INTEGER)';
const ZERO = numberLiteral('0');
/** The doubts that lose rows are numbered from here, so that they outrank the others. */
const LOST = 1_000_000;

const mayBeNull = (input: Input, { from }: Query): boolean =>
  /LEFT|FULL/.test(input.join) || from.slice(from.indexOf(input) + 1).some(({ join }) => /RIGHT|FULL/.test(join));

const isContradicted = (query: Query, { wanted }: Demand): boolean =>
  wanted.some(([position, text]) => {
    const { op, type } = query.item(position);
    return query.from.every(({ alias }) => alias) && op === 'other' && type.kind === 'literal' && type.text !== text;
  });

/**
 * Rewrites a pipeline for one export, so that nothing is added up: where the pipeline has a total, this has each source
 * row's part of it. That is right only while no condition reads a total, so every other case is marked with a doubt.
 */
export class Expander {
  readonly views: ExpandedViews;
  readonly gates = new Gates();
  /** Whether any row of the export can reach the figure. */
  isReached = false;
  private readonly doubts: Doubt[] = [];
  private readonly known = new Map<Table, Map<string, Expansion>>();
  private readonly dependence: Dependence;

  constructor(loaded: string, nameOf: (sql: string) => string) {
    this.dependence = new Dependence(loaded);
    this.views = new ExpandedViews(nameOf);
  }

  get hasDoubts(): boolean {
    return this.doubts.length > 0;
  }

  doubtNumbered(number: number): Doubt | undefined {
    return this.doubts[number % LOST];
  }

  expand(table: Table, demand: Demand): Expansion {
    const known = remembered(this.known, table, () => new Map<string, Expansion>());
    return remembered(known, JSON.stringify(demand), () => {
      const isRead = this.dependence.reads(table);
      this.isReached ||= isRead && table.loaded !== undefined;
      if (!isRead || table.loaded) return this.asItIs(table, demand, isRead ? 'source_row' : NO_ROW, NO_DOUBT);
      if (table.operator === 'UNION ALL') return this.together(table, demand);
      if (table.operator === 'UNION') return this.withoutRepeats(table, demand);
      return this.asItIs(table, demand, NO_ROW, this.doubt(table.queries[0], `uses ${table.operator}`, true));
    });
  }

  private doubt(query: Query | undefined, what: string, isLost = false): string {
    const number = this.doubts.push({ text: `${query?.step || 'A step'} ${what}`, isLost }) - 1;
    return String(isLost ? LOST + number : number);
  }

  private expansion(name: string, summed: number[], parts: Value[]): Expansion {
    const named = summed.flatMap((position, at): [number, Value][] => {
      const part = parts[at];
      return part ? [[position, { sql: `part_${position}`, type: part.type }]] : [];
    });
    return { name, parts: new Map(named) };
  }

  private asItIs(table: Table, { tested, summed }: Demand, row: string, doubt: string): Expansion {
    const { columns } = table;
    const parts = summed.map((position) => asNumeric(columns[position] ?? ZERO));
    const list = [
      ...tested.flatMap((position) => columns[position]?.sql ?? []),
      ...parts.map((part, at) => `${part.sql} AS part_${summed[at]}`),
    ];
    const select = `SELECT ${[...list, `${row} AS source_row`, `${doubt} AS doubt`]}`;
    const name = row === NO_ROW ? this.views.add(`${select} FROM ${table.sql}`) : this.views.addStart(select, table);
    return this.expansion(name, summed, parts);
  }

  /** DISTINCT changes nothing where no row is there twice. */
  private withoutRepeats(table: Table, demand: Demand): Expansion {
    const tested = table.columns.flatMap((column, position) => (column ? position : []));
    const { name, parts } = this.together(table, { ...demand, tested });
    const repeats = `count(*) OVER (PARTITION BY ${tested.map((position) => table.columns[position]?.sql)}) > 1`;
    const doubt = `greatest(doubt, CASE WHEN ${repeats} THEN ${this.doubt(table.queries[0], 'merges equal rows')} END)`;
    const marked = this.views.add(`SELECT * REPLACE (${doubt} AS doubt) FROM ${name}`);
    return this.expansion(marked, demand.summed, [...parts.values()]);
  }

  private together(table: Table, demand: Demand): Expansion {
    const { tested, summed } = demand;
    const branches = table.queries.flatMap((query) => this.branchesOf(query, demand));
    const parts = summed.map((_, at) => unified(branches.map((branch) => asNumeric(branch.parts[at] ?? ZERO))));
    const selects = branches.map(({ query, row, doubt, select }, branch) =>
      select([
        ...tested.map((position) => `${query.item(position).sql} AS ${table.columns[position]?.sql}`),
        ...summed.map((position, at) => `${parts[at]?.[branch]?.sql} AS part_${position}`),
        `${row} AS source_row`,
        `${doubt} AS doubt`,
      ]),
    );
    const types = parts.flatMap(([first]) => first ?? []);
    const isJoin = table.queries.some(({ from }) => from.length > 1);
    return this.expansion(this.views.add(unionOf(selects), isJoin), summed, types);
  }

  /** The query's own rows, which belong to no source row. */
  private whole(query: Query, { summed }: Demand, doubt: string, suffix = ''): Branch[] {
    const parts = summed.map((position) => query.item(position));
    return [{ query, parts, row: NO_ROW, doubt, select: (list) => selectOf(query, list) + suffix }];
  }

  private branchesOf(query: Query, demand: Demand): Branch[] {
    const { dependence } = this;
    if (isContradicted(query, demand)) return this.whole(query, demand, NO_DOUBT, ' LIMIT 0');
    const sqlOf = (positions: number[]) => positions.map((position) => query.item(position).sql).join('\n');
    const conditions = [allOf(query.where), ...query.from.map(({ on }) => on)];
    const tests = [...conditions, query.groups, sqlOf(demand.tested)].join('\n');
    const lost = (what: string) => this.whole(query, demand, this.doubt(query, what, true));
    if (dependence.hasSubquery(query, [tests, query.having, sqlOf(demand.summed)].join('\n')))
      return lost('reads it in a subquery');
    const carriers = dependence.carriers(query);
    if (carriers.length === 0) return this.whole(query, demand, NO_DOUBT);
    const keepsWindows = !query.groups && dependence.isFlat(query);
    const totals = [...query.aggregates, ...(keepsWindows ? [] : query.windows)];

    const splitter = new Splitter(query, dependence);
    const pieces = demand.summed.map((position) => splitter.item(position));
    const all = pieces.flat();
    const parts = all.flatMap((one) => [...one.factors, ...one.conditions, ...(one.kind === 'own' ? [one.value] : [])]);
    const needed = [tests, ...parts.map(({ sql }) => sql)].join('\n');
    if (query.having || totals.some((total) => needed.includes(total))) return lost('has a condition on a total');
    if (query.windows.some((window) => needed.includes(window))) this.views.isRowByRow = false;

    const problem = this.problemOf(query, demand, all, needed);
    const doubt = problem ? this.doubt(query, problem) : undefined;
    const carried = carriers.flatMap((carrier) => this.carried(query, carrier, { demand, pieces, needed, doubt }));
    const others = [false, true].flatMap((isSummed) =>
      (['rest', 'rounding'] as const).flatMap((kind) => this.remainder(query, pieces, kind, isSummed, doubt)),
    );
    const branches = [...carried, ...others];
    return branches.length > 0 ? branches : this.whole(query, demand, doubt ?? NO_DOUBT);
  }

  private problemOf(query: Query, { isSummedAgain }: Demand, pieces: Piece[], needed: string): string | undefined {
    const { dependence } = this;
    const carriers = dependence.carriers(query);
    if (pieces.some(({ kind }) => kind === 'unknown')) return 'calculates it in a way that is not a sum';
    if (dependence.varies(query, needed)) return 'lets one row decide what another adds';
    const single = carriers.filter(({ table }) => dependence.isOneToOne(table));
    if (single.some((carrier) => mayBeNull(carrier, query))) return 'takes it from the optional side of an outer join';
    if (single.length > 0 && carriers.length > 1) return 'joins it with itself';
    // Without its last source row a group is gone, and with it all that was joined to it.
    const isMixed = pieces.some(
      ({ kind, isSummed }) => (isSummed || isSummedAgain) && (kind === 'rest' || carriers.length > 1),
    );
    return isMixed ? 'adds other amounts to its totals, which are then added up' : undefined;
  }

  /** The source rows that come through one table of the FROM clause. */
  private carried(
    query: Query,
    carrier: Input,
    { demand, pieces, needed, doubt }: { demand: Demand; pieces: Piece[][]; needed: string; doubt?: string },
  ): Branch[] {
    const isOwn = (one: Piece) => one.kind === 'own' || (one.kind === 'total' && one.read.input === carrier);
    const own = pieces.flat().filter(isOwn);
    if (!doubt && demand.summed.length > 0 && own.length === 0) return [];
    const positions = (reads: ReturnType<typeof readsIn>) =>
      distinct(reads.filter(({ input }) => input === carrier).map(({ position }) => position)).sort((a, b) => a - b);
    const totals = pieces
      .flat()
      .flatMap((one) => (one.kind === 'total' ? one.read : one.kind === 'unknown' ? one.reads : []));
    const passesOn = query.from.length === 1 && query.windows.length === 0;
    const { name, parts } = this.expand(carrier.table, {
      tested: positions(readsIn(query, needed)),
      summed: positions(totals),
      isSummedAgain: demand.isSummedAgain || query.groups !== undefined,
      wanted: (passesOn ? demand.wanted : []).flatMap(([position, text]): Demand['wanted'] => {
        const { sql } = query.item(position);
        const read = readsIn(query, sql).find((one) => one.sql === sql);
        return read ? [[read.position, text]] : [];
      }),
    });
    const baseOf = (one: Piece): Value | undefined => {
      if (one.kind === 'own') return one.value;
      // A later query drops the rows whose part is NULL, and these must reach the figure with their doubt.
      if (one.kind === 'unknown') return ZERO;
      const part = one.kind === 'total' && one.read.input === carrier ? parts.get(one.read.position) : undefined;
      return part && { ...part, sql: qualified(carrier, part.sql) };
    };
    const drops = demand.summed.length > 0 && !pieces.flat().some(({ kind }) => kind === 'unknown');
    this.gates.ofQuery(query, carrier, name, drops ? own : undefined);
    const counts = ['source_row IS NULL', ...demand.summed.map((position) => `part_${position} IS NOT NULL`)];
    const from = fromClause(query.from, (input) => (input === carrier ? name : input.table.sql));
    const select = (list: string[]): string => {
      const sql = `SELECT ${list.join(', ')}\n${from}\nWHERE ${allOf(query.where)}`;
      return drops ? `SELECT * FROM (${sql}) WHERE ${counts.join(' OR ')}` : sql;
    };
    const before = qualified(carrier, 'doubt');
    return [
      {
        query,
        parts: pieces.map((some) => sumOf(some, baseOf)),
        row: qualified(carrier, 'source_row'),
        doubt: doubt ? `greatest(${before}, ${doubt})` : before,
        select,
      },
    ];
  }

  /** What other tables add, or what rounding does. It is worked out from the true values, apart from the parts. */
  private remainder(
    query: Query,
    pieces: Piece[][],
    kind: 'rest' | 'rounding',
    isSummed: boolean,
    doubt?: string,
  ): Branch[] {
    const baseOf = (one: Piece) => (one.kind === kind && one.isSummed === isSummed ? one.value : undefined);
    if (!pieces.flat().some(baseOf)) return [];
    const shape = isSummed ? { ...query, groups: undefined } : query;
    const parts = pieces.map((some) => sumOf(some, baseOf));
    const row = kind === 'rest' ? NO_ROW : String(ROUNDING);
    return [{ query, parts, row, doubt: doubt ?? NO_DOUBT, select: (list) => selectOf(shape, list) }];
  }
}

import { Dice } from './dice.js';
import { LONG_COLUMNS, LongMart } from './long-marts.js';
import { Queries } from './queries.js';
import {
  BOOKS,
  COLUMNS,
  createTable,
  LAST_QUARTER,
  RATES,
  type SourceRows,
  sourceRows,
  THIS_QUARTER,
} from './sources.js';

export const MART = { table: 'mart.totals', column: 'total' };
const IDS = 24;
const LONG = 'long mart';

export interface PipelineRun {
  job: string;
  statements: string[];
  /** A run that failed was rolled back, and changed nothing. */
  failed?: boolean;
}

export interface Pipeline {
  seed: number;
  /** The constructs that it uses. */
  features: string[];
  sources: SourceRows;
  /** Creates the empty tables that were there before any recorded run. */
  setup: string[];
  runs: PipelineRun[];
}

export const isLong = ({ features }: Pipeline) => features.includes(LONG);

/** A team's night: load staging tables, change them, perhaps build a middle layer, and build the mart. */
class Night {
  readonly setup: string[] = [];
  readonly runs: PipelineRun[] = [];
  readonly queries: Queries;
  private readonly dice: Dice;
  /** The tables that were made, without the views. */
  private readonly tables: string[] = [];
  /** The SQL of the views. PostgreSQL will not drop a table that one of them reads. */
  private readonly views: string[] = [];

  constructor(seed: number) {
    const dice = new Dice(seed);
    this.dice = dice;
    this.queries = new Queries(dice);
    const staged = dice.percent(35) ? ['stg.loans', 'stg.bonds'] : ['stg.loans'];
    for (const [index, table] of staged.entries()) this.load(table, BOOKS[index]);
    for (let left = dice.pick([0, 1, 1, 1, 2, 2, 3]); left > 0; left--) this.change();
    const layered = staged.length > 1 || dice.percent(35);
    if (layered) this.load('core.exposures', staged[0], staged[1]);
    if (layered && dice.percent(40)) this.change();
    const last = layered ? 'core.exposures' : staged[0];
    if (dice.percent(25)) this.longMart(last);
    else this.mart(last);
    if (dice.percent(10)) this.change();
  }

  private run(verb: string, table: string, ...statements: string[]): void {
    this.runs.push({ job: `${verb}_${table.replace('.', '_')}`, statements });
  }

  private insert(table: string, query: string): string {
    return `insert into ${table} ${this.dice.percent(75) ? `(${COLUMNS.join(', ')}) ` : ''}${query}`;
  }

  private load(table: string, from: string, other?: string): void {
    const { queries, dice } = this;
    const query = () => (other ? this.combined(from, other) : queries.rows(from));
    const ways = {
      create: () => this.run('load', table, `drop table if exists ${table}`, `create table ${table} as ${query()}`),
      'create and insert': () => this.run('load', table, createTable(table), this.insert(table, query())),
      'truncate and insert': () => {
        this.setup.push(createTable(table));
        this.run('load', table, `${dice.pick(['truncate', 'delete from'])} ${table}`, this.insert(table, query()));
      },
      view: () => {
        this.views.push(query());
        this.run('define', table, `create or replace view ${table} as ${this.views.at(-1)}`);
      },
      'temporary table': () =>
        this.run(
          'load',
          table,
          `create temporary table work as ${query()}`,
          ...(dice.percent(40) ? [this.update('work')] : []),
          `create table ${table} as ${queries.plain('work')}`,
        ),
      'two dates': () => {
        this.run('create', table, createTable(table));
        const rows = query();
        // A feed is sometimes moved to another source between two dates.
        const earlier = dice.percent(40) ? queries.plain(queries.otherBook(from)) : rows;
        const clears = dice.percent(60);
        for (const [day, source] of Object.entries({ [LAST_QUARTER]: earlier, [THIS_QUARTER]: rows })) {
          const insert = this.insert(table, `select ${COLUMNS.join(', ')} from (${source}) d where day = '${day}'`);
          this.run('load', table, ...(clears ? [`delete from ${table} where day = '${day}'`] : []), insert);
        }
      },
    };
    const way = queries.choose({
      create: 5,
      'create and insert': 1,
      'truncate and insert': 3,
      view: 2,
      'temporary table': 2,
      'two dates': 3,
    });
    ways[way]();
    if (way !== 'view') this.tables.push(table);
  }

  private combined(first: string, second: string): string {
    if (this.dice.percent(50)) return this.queries.rows(first, second);
    this.queries.features.add('union');
    return `${this.queries.plain(first)} union all ${this.queries.plain(second)}`;
  }

  private update(table: string): string {
    const { queries } = this;
    const book = queries.otherBook(table);
    const sameKey = 'c.id = t.id and c.day = t.day';
    const ways = {
      update: `update ${table} set amount = amount * ${queries.factor()} where ccy = 'USD'`,
      'update of every row': `update ${table} set provision = abs(amount) * ${queries.factor()}`,
      'update of a label': `update ${table} set kind = 'bond' where provision > 3000000000`,
      'update from': `update ${table} t set amount = c.amount from ${book} c where ${sameKey}`,
      'update by subquery': `update ${table} t set amount = coalesce((select c.amount from ${book} c where ${sameKey}), t.amount)`,
    };
    return ways[
      queries.choose({
        update: 2,
        'update of every row': 1,
        'update of a label': 1,
        'update from': 3,
        'update by subquery': 1,
      })
    ];
  }

  private merge(table: string, book: string): string {
    const update = `when matched then update set amount = ${this.dice.pick(['s.amount', 't.amount + s.amount'])}`;
    const insert = `when not matched then insert (${COLUMNS.join(', ')}) values (s.${COLUMNS.join(', s.')})`;
    const clauses = this.dice.pick([`${update} ${insert}`, `${update} ${insert}`, update, insert]);
    return `merge into ${table} t using ${book} s on s.id = t.id and s.day = t.day ${clauses}`;
  }

  private swap(table: string, book: string): void {
    const name = table.split('.')[1];
    const build = `create table ${table}_new as ${this.queries.rows(book)}`;
    const swap = this.dice.percent(50)
      ? [`drop table ${table}`, `alter table ${table}_new rename to ${name}`]
      : [
          `drop table if exists ${table}_old`,
          `alter table ${table} rename to ${name}_old`,
          `alter table ${table}_new rename to ${name}`,
        ];
    if (this.dice.percent(60)) this.run('rebuild', table, build, ...swap);
    else {
      this.run('prepare', table, build);
      this.run('publish', table, ...swap);
    }
  }

  private change(): void {
    const { queries, dice } = this;
    if (this.tables.length === 0 || dice.percent(6)) {
      queries.features.add('changed origin');
      this.run('correct', BOOKS[0], dice.percent(50) ? this.update(BOOKS[0]) : this.merge(BOOKS[0], BOOKS[2]));
      return;
    }
    const table = dice.pick(this.tables);
    const book = dice.pick(BOOKS.slice(1));
    const append = () => this.run('append', table, this.insert(table, queries.rows(book)));
    const labelled = (from: string, kind: string) =>
      this.insert(table, queries.plain(from, undefined, { kind: `'${kind}'` }));
    const ways = {
      append,
      'labelled appends': () =>
        this.run('append', table, labelled(book, 'loan'), labelled(queries.otherBook(book), 'bond')),
      'update run': () => this.run('adjust', table, this.update(table)),
      merge: () => this.run('merge', table, this.merge(table, book)),
      delete: () => {
        const where = dice.pick(["kind = 'swap'", 'amount < 0', `id in (select id from ${book} where kind = 'swap')`]);
        this.run('purge', table, `delete from ${table} where ${where}`);
      },
      'delete and reload': () => {
        const where = dice.pick([`day = '${THIS_QUARTER}'`, `day = '${LAST_QUARTER}'`, "kind = 'bond'"]);
        const statements = [`delete from ${table} where ${where}`, this.insert(table, queries.plain(book, where))];
        if (dice.percent(70)) this.run('reload', table, ...statements);
        else for (const [step, statement] of statements.entries()) this.run(`reload${step}`, table, statement);
      },
      'full reload': () => this.run('load', table, `truncate ${table}`, this.insert(table, queries.rows(book))),
      rename: () => this.swap(table, book),
      'failed run': () => {
        append();
        this.runs[this.runs.length - 1].failed = true;
      },
    };
    const way = queries.choose({
      append: 5,
      'labelled appends': 1,
      'update run': 5,
      merge: 4,
      delete: 2,
      'delete and reload': 4,
      'full reload': 1,
      rename: this.views.some((view) => view.includes(table)) ? 0 : 2,
      'failed run': 1,
    });
    ways[way]();
  }

  private longMart(from: string): void {
    const mart = new LongMart(this.dice, this.queries);
    const branches = mart.branches(from);
    const union = branches.join(' union all ');
    const build = (query: string) => this.run('build', MART.table, `create table ${MART.table} as ${query}`);
    this.queries.features.add(LONG);
    const way = this.queries.choose({ 'one query': 3, 'two models': 2, 'appending jobs': 2 });
    if (way === 'one query') build(`with lines as (${union}) ${mart.finished('lines')}`);
    else if (way === 'two models') {
      this.run('build', 'mart.lines', `create table mart.lines as ${union}`);
      build(mart.finished('mart.lines'));
    } else {
      const [first, ...others] = branches;
      build(first);
      for (const [index, query] of others.entries())
        this.run(`add${index}`, MART.table, `insert into ${MART.table} (${LONG_COLUMNS.join(', ')}) ${query}`);
    }
  }

  private mart(from: string): void {
    const { table } = MART;
    const query = this.queries.total(from);
    const way = this.dice.weighted({ table: 6, view: 1, refill: 3 });
    if (way === 'view') this.views.push(query);
    if (way !== 'refill') this.run('build', table, `create ${way} ${table} as ${query}`);
    else {
      this.setup.push(`create table ${table} (day date, total numeric)`);
      const clear = this.dice.pick([`truncate ${table}`, `delete from ${table} where day = '${THIS_QUARTER}'`]);
      this.run('build', table, clear, `insert into ${table} (day, total) ${query}`);
    }
  }
}

/** The pipeline of a seed. Its SQL is PostgreSQL's, and it ends with one figure in the mart. */
export function generatePipeline(seed: number): Pipeline {
  const { setup, runs, queries } = new Night(seed);
  const sql = runs.flatMap((run) => run.statements).join('\n');
  const tables = [...BOOKS, RATES].filter((table) => sql.includes(table));
  return { seed, features: [...queries.features].sort(), sources: sourceRows(seed, tables, IDS), setup, runs };
}

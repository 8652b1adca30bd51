import type { Dice } from './dice.js';
import { BOOKS, COLUMNS, RATES, THIS_QUARTER } from './sources.js';

/** Writes the queries of one pipeline, and notes which constructs it used. */
export class Queries {
  readonly features = new Set<string>();
  private readonly dice: Dice;
  private factors = 0;

  constructor(dice: Dice) {
    this.dice = dice;
  }

  choose<Name extends string>(weights: Record<Name, number>): Name {
    const name = this.dice.weighted(weights);
    this.features.add(name);
    return name;
  }

  /** No two are equal, so a source that arrives by two paths does not cancel itself out. */
  factor(): string {
    return `0.${311 + 14 * this.factors++}`;
  }

  otherBook(table: string): string {
    return this.dice.pick(BOOKS.filter((book) => book !== table));
  }

  /** A condition that leaves some of this quarter's loans, since no team files from an empty table. */
  condition(): string {
    return this.dice.pick(["kind <> 'swap'", "kind in ('loan', 'bond')", 'amount > 0', `day = '${THIS_QUARTER}'`]);
  }

  private amount(): string {
    if (this.dice.percent(55)) return 'amount';
    return this.dice.pick([
      `amount - provision * ${this.factor()}`,
      `round(amount * ${this.factor()}, 2)`,
      `greatest(amount - coalesce(provision, 0) * ${this.factor()}, 0)`,
      `case when ccy = 'EUR' then amount else amount * ${this.factor()} end`,
      `case when provision > 2000000000 then amount * ${this.factor()} else amount end`,
      'cast(amount as numeric(24, 4))',
    ]);
  }

  private list(values: Record<string, string>, alias = ''): string {
    const item = (name: string) => ((values[name] ?? name) === name ? alias + name : `${values[name]} as ${name}`);
    return COLUMNS.map(item).join(', ');
  }

  /** One SELECT from one table. `values` gives expressions for some columns. */
  plain(table: string, where?: string, values: Record<string, string> = {}): string {
    const condition = where ?? (this.dice.percent(35) ? this.condition() : undefined);
    const select = `select ${this.list({ amount: this.amount(), ...values })} from ${table}`;
    return condition ? `${select} where ${condition}` : select;
  }

  /** A query with the usual columns that reads `table`, and perhaps `other` and the rates. */
  rows(table: string, other = this.otherBook(table)): string {
    const sameKey = 'b.id = a.id and b.day = a.day';
    const from = (values: Record<string, string>) => `select ${this.list(values, 'a.')} from ${table} a`;
    const shapes = {
      select: () => this.plain(table),
      star: () => `select * from ${table}`,
      union: () => `${this.plain(table)} ${this.dice.percent(80) ? 'union all' : 'union'} ${this.plain(other)}`,
      'labelled union': () =>
        `${this.plain(table, undefined, { kind: "'loan'" })} union all ${this.plain(other, undefined, { kind: "'bond'" })}`,
      join: () => `${from({ amount: 'a.amount * r.rate' })} join ${RATES} r on r.ccy = a.ccy`,
      'left join': () =>
        `${from({ amount: `a.amount - coalesce(b.amount, 0) * ${this.factor()}` })} left join ${other} b on ${sameKey}`,
      'scalar subquery': () => {
        const query = from({ amount: `a.amount * (select r.rate from ${RATES} r where r.ccy = a.ccy)` });
        return this.dice.percent(30) ? `${query} union all ${this.plain(other)}` : query;
      },
      'filtering subquery': () =>
        this.dice.percent(50)
          ? `${from({})} where not exists (select 1 from ${other} b where ${sameKey} and b.kind = 'swap')`
          : `${from({})} where a.id in (select id from ${other} where amount > 0)`,
      'derived table': () => this.plain(`(${this.plain(table)}) s`),
      cte: () => `with base as (${this.plain(table)}), final as (${this.plain('base')}) select * from final`,
      window: () => {
        const rank = 'row_number() over (partition by id order by day desc, amount desc, provision desc) as n';
        return this.plain(`(select ${this.list({})}, ${rank} from ${table}) s`, 'n = 1');
      },
      'group by': () =>
        `select ${this.list({ amount: 'sum(amount)', provision: 'sum(provision)' })} from ${table} group by id, day, kind, ccy`,
    };
    const shape = this.choose({
      select: 8,
      star: 1,
      union: 2,
      'labelled union': 1,
      join: 3,
      'left join': 2,
      'scalar subquery': 1,
      'filtering subquery': 2,
      'derived table': 1,
      cte: 2,
      window: 1,
      'group by': 1,
    });
    return shapes[shape]();
  }

  /** The mart's one row. */
  total(table: string): string {
    const total = this.dice.weighted({
      'sum(amount)': 5,
      'sum(provision)': 1,
      [`sum(amount - provision * ${this.factor()})`]: 2,
      "sum(case when kind = 'loan' then amount else 0 end)": 2,
    });
    const loans = this.dice.percent(25) ? " and kind = 'loan'" : '';
    return `select day, ${total} as total from ${table} where day = '${THIS_QUARTER}'${loans} group by day`;
  }
}

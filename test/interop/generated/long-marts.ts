import type { Dice } from './dice.js';
import type { Queries } from './queries.js';
import { THIS_QUARTER } from './sources.js';

/** The row whose figure is judged. */
export const ROW = '0020';
export const LONG_COLUMNS = ['day', 'code', 'total'];
const OTHER_ROWS = ['0010', '0030'];

/** Writes the queries of a long mart, which has a row for each code. */
export class LongMart {
  private readonly dice: Dice;
  private readonly queries: Queries;

  constructor(dice: Dice, queries: Queries) {
    this.dice = dice;
    this.queries = queries;
  }

  /** Two or three queries in any order. The one that reads `table` gives the judged row, and the others may. */
  branches(table: string): string[] {
    const { dice, queries } = this;
    const others = Array.from({ length: 1 + dice.below(2) }, () =>
      this.branch(queries.otherBook(table), dice.percent(25) ? ROW : dice.pick(OTHER_ROWS)),
    );
    return others.toSpliced(dice.below(others.length + 1), 0, this.branch(table, ROW));
  }

  private branch(table: string, code: string): string {
    const { dice, queries } = this;
    const other = dice.pick([ROW, ...OTHER_ROWS].filter((one) => one !== code));
    const [first, second] = dice.percent(50) ? [code, other] : [other, code];
    const select = (key: string, value: string, join = '') =>
      `select t.day, ${key} as code, sum(${value}) as total from ${table} t ${join} where t.day = '${THIS_QUARTER}' group by 1, 2`;
    const shapes = {
      'constant key': () => select(`'${code}'`, dice.pick(['t.amount', 't.provision'])),
      'key from a CASE': () => select(`case when t.kind = 'loan' then '${first}' else '${second}' end`, 't.amount'),
      'key from data': () => select("'00' || (t.id % 3 + 1) || '0'", 't.amount'),
      'key from VALUES': () =>
        select(
          'v.code',
          'v.x',
          `cross join lateral (values ('${first}', t.amount), ('${second}', t.provision)) v(code, x)`,
        ),
      'CASE on the key': () =>
        select(
          'c.code',
          `case c.code when '${first}' then t.amount else t.provision * ${queries.factor()} end`,
          `cross join (values ('${first}'), ('${second}')) c(code)`,
        ),
      'key from a join': () =>
        select(
          'm.code',
          't.amount',
          `join (values ('EUR', '${first}'), ('USD', '${second}')) m(ccy, code) on m.ccy = t.ccy`,
        ),
    };
    const shape = queries.choose({
      'constant key': 6,
      'key from a CASE': 1,
      'key from data': 1,
      'key from VALUES': 1,
      'CASE on the key': 1,
      'key from a join': 1,
    });
    return shapes[shape]();
  }

  /** A last step over the rows of `from`, which keeps the judged row. */
  finished(from: string): string {
    const other = this.dice.pick(OTHER_ROWS);
    const select = (total: string, rest = '') => `select u.day, u.code, ${total} as total from ${from} u ${rest}`;
    const shapes = {
      'rows as they are': select('u.total'),
      'sum by key': select('sum(u.total)', 'group by u.day, u.code'),
      'WHERE on the key': select(
        'u.total',
        `where ${this.dice.pick([`u.code <> '${other}'`, `u.code in ('${ROW}', '${other}')`])}`,
      ),
      'window over keys': select(`sum(u.total) over (partition by ${this.dice.pick(['u.day', 'u.code'])})`),
      'keys joined into one': `select u.day, case when u.code = '${other}' then '${ROW}' else u.code end as code, sum(u.total) as total from ${from} u group by 1, 2`,
      'join to another row': select(
        `u.total + coalesce(o.total, 0) * ${this.queries.factor()}`,
        `left join ${from} o on o.day = u.day and o.code = '${other}'`,
      ),
    };
    return shapes[
      this.queries.choose({
        'rows as they are': 3,
        'sum by key': 3,
        'WHERE on the key': 2,
        'window over keys': 1,
        'keys joined into one': 1,
        'join to another row': 1,
      })
    ];
  }
}

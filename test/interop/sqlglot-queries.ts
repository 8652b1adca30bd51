/** Queries for comparison with sqlglot. Every name in them is unambiguous under `SCHEMA`. */
export const SCHEMA: Record<string, string[]> = {
  loans: ['id', 'party', 'amount', 'rate', 'days'],
  bonds: ['id', 'issuer', 'nominal', 'coupon', 'amount'],
  parties: ['party', 'rating', 'weight', 'country'],
  fx: ['id', 'currency', 'spot', 'Forward Rate'],
  limits: ['country', 'ceiling_eur', 'used'],
};

export interface GeneratedQuery {
  sql: string;
  dialect: 'postgres' | 'trino';
  columns: string[];
}

interface Rows {
  sql: string;
  columns: string[];
}

const quote = (name: string) => (name.includes(' ') ? `"${name}"` : name);

class Generator {
  private state: number;
  private names = 0;
  private ctes: Rows[] = [];

  constructor(seed: number) {
    this.state = seed;
  }

  statement(dialect: GeneratedQuery['dialect']): GeneratedQuery {
    this.names = 0;
    this.ctes = [];
    const definitions = Array.from({ length: this.below(5) }, () => {
      const [name, query] = [this.name('step'), this.query(1)];
      const renames = this.below(5) === 0;
      const columns = renames ? query.columns.map(() => this.name('r')) : query.columns;
      this.ctes.push({ sql: name, columns });
      return `${name}${renames ? ` (${columns.join(', ')})` : ''} as (${query.sql})`;
    });
    const last = this.ctes.at(-1);
    const body = last && this.below(3) === 0 ? { ...last, sql: `select * from ${last.sql}` } : this.query(2);
    return { sql: (last ? `with ${definitions.join(',\n')}\n` : '') + body.sql, dialect, columns: body.columns };
  }

  private below(limit: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * limit);
  }

  private pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)] as T;
  }

  private name(prefix: string): string {
    return `${prefix}${++this.names}`;
  }

  private table(depth: number): Rows {
    if (this.ctes.length > 0 && this.below(3) > 0) return this.pick(this.ctes.slice(-3));
    if (depth > 0 && this.below(3) === 0) {
      const query = this.query(depth - 1);
      return { ...query, sql: `(${query.sql})` };
    }
    const [name, columns] = this.pick(Object.entries(SCHEMA));
    return { sql: this.pick([`bank.raw.${name}`, `"bank"."raw"."${name}"`]), columns };
  }

  private query(depth: number): Rows {
    const left = this.select(depth);
    if (this.below(5) > 0) return left;
    const operator = this.pick(['union all', 'union all', 'union', 'except', 'intersect']);
    return { ...left, sql: `${left.sql} ${operator} ${this.select(depth, left.columns.length).sql}` };
  }

  /** FROM, the ways to name its columns, and what `*` gives if that repeats no name. */
  private from(depth: number): { sql: string; references: string[]; qualified: string[]; star?: Rows } {
    const [a, left] = [this.name('t'), this.table(depth)];
    const of = (alias: string, { columns }: Rows) => columns.map((column) => `${alias}.${quote(column)}`);
    if (this.below(2) === 0) {
      const references = [...of(a, left), ...left.columns.map(quote)];
      return { sql: `${left.sql} ${a}`, references, qualified: of(a, left), star: { ...left, sql: '*' } };
    }
    const [b, right] = [this.name('t'), this.table(depth)];
    const shared = left.columns.filter((column) => right.columns.includes(column));
    const own = [...left.columns, ...right.columns].filter((column) => !shared.includes(column));
    const keys = this.below(2) === 0 ? shared : [];
    const test =
      keys.length > 0 ? `using (${keys.map(quote)})` : `on ${this.pick(of(a, left))} = ${this.pick(of(b, right))}`;
    const qualified = [...of(a, left), ...of(b, right)];
    return {
      sql: `${left.sql} as ${a} ${this.pick(['join', 'left join', 'right join', 'full join'])} ${right.sql} ${b} ${test}`,
      references: [...qualified, ...[...keys, ...own].map(quote)],
      qualified,
      star: keys.length === shared.length ? { sql: '*', columns: [...keys, ...own] } : { ...right, sql: `${b}.*` },
    };
  }

  private select(depth: number, width?: number): Rows {
    const { sql, references, qualified, star } = this.from(depth);
    const column = () => this.pick(references);
    const tail = `from ${sql}${this.below(3) === 0 ? ` where ${column()} > ${this.below(100)}` : ''}`;
    const style = width === undefined ? this.below(6) : 2 + this.below(4);
    if (star && style === 0) return { sql: `select ${star.sql} ${tail}`, columns: star.columns };
    const columns = Array.from({ length: width ?? 2 + this.below(3) }, () => this.name('c'));
    if (style === 2) {
      const items = columns.map((name, at) => `${at === 0 ? column() : this.aggregate(column)} as ${name}`);
      return { sql: `select ${items.join(', ')} ${tail} group by 1`, columns };
    }
    const items = columns.map((name) => `${this.item(column, qualified)} as ${name}`);
    if (star && style === 1)
      return { sql: `select ${star.sql}, ${items.join(', ')} ${tail}`, columns: [...star.columns, ...columns] };
    return { sql: `select ${this.below(8) === 0 ? 'distinct ' : ''}${items.join(', ')} ${tail}`, columns };
  }

  private item(column: () => string, outer: string[]): string {
    const kind = this.below(10);
    if (kind === 0)
      return `${this.pick(['sum', 'lag', 'max'])}(${column()}) over (partition by ${column()} order by ${column()})`;
    if (kind > 1) return this.scalar(column, 2);
    const [alias, table] = [this.name('s'), this.table(0)];
    const inner = () => `${alias}.${quote(this.pick(table.columns))}`;
    return `(select max(${this.scalar(inner, 1)}) from ${table.sql} ${alias} where ${inner()} = ${this.pick(outer)})`;
  }

  private aggregate(column: () => string): string {
    return this.pick([
      () => `${this.pick(['sum', 'avg', 'min'])}(${this.scalar(column, 1)})`,
      () => `sum(${column()}) filter (where ${column()} > 0)`,
      () => `count(distinct ${column()})`,
      () => `sum(${column()}) / count(*)`,
    ])();
  }

  private scalar(column: () => string, depth: number): string {
    if (depth === 0 || this.below(3) === 0) return column();
    const part = () => this.scalar(column, depth - 1);
    return this.pick([
      () => `(${part()} ${this.pick(['+', '-', '*'])} ${part()})`,
      () => `${part()} / nullif(${part()}, 0)`,
      () => `nullif(${part()}, ${column()})`,
      () => `${this.pick(['coalesce', 'greatest', 'least'])}(${part()}, ${part()})`,
      () => `round(cast(${part()} as decimal(18, 4)), 2)`,
      () => `abs(${part()})`,
      () => `case when ${column()} > 0 then ${part()} else ${part()} end`,
      () => `case ${column()} when 1 then ${part()} when 2 then 0 end`,
    ])();
  }
}

export function generateQueries(seed: number, count: number): GeneratedQuery[] {
  const generator = new Generator(seed);
  return Array.from({ length: count }, (_, at) => generator.statement(at % 2 === 0 ? 'postgres' : 'trino'));
}

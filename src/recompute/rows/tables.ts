import { remembered } from '../../base/collections.js';
import { asArray, asObject, asObjects } from '../../base/json.js';
import { conjunctsOf } from '../../evidence/lineage/sql/constants.js';
import { innerNode, nodesIn } from '../../evidence/lineage/sql/syntax-tree.js';
import { AGGREGATES } from '../sql/aggregates.js';
import { fromSql, type Relation, type Shape } from '../sql/relation.js';
import { bareNode, identifier, identifiers } from '../sql/tree.js';
import { isNumber, type Value } from '../sql/values.js';
import { type Condition, conditionOf, NULL_TERM, type Term, termOf, type Wording } from './terms.js';

/** One table of a FROM clause. */
export interface Input {
  table: Table;
  /** Empty where the query names the columns without one. */
  alias: string;
  join: string;
  on?: string;
  /** What a row lacks that the join drops. */
  text(): string;
}

/** One SELECT, or one branch of a set operation. */
export interface Query {
  /** The table whose SQL this is part of. */
  step: string;
  from: Input[];
  where: Condition[];
  groups?: string[];
  having?: string;
  /** The SQL of its aggregates and of its windows. */
  aggregates: string[];
  windows: string[];
  subqueries: { sql: string; table: Table }[];
  item(position: number): Term;
}

/** A translated relation, in the one form that tracing rows needs. */
export interface Table {
  /** As it stands after FROM. */
  sql: string;
  columns: (Value | undefined)[];
  /** The database's table, if this is an export. */
  loaded?: string;
  /** What puts its queries together. `UNION` also stands for SELECT DISTINCT. */
  operator: string;
  queries: Query[];
}

/** A column that an expression reads. */
export interface Read {
  input: Input;
  position: number;
  sql: string;
}

export const qualified = ({ alias }: Input, name: string): string => (alias ? `${alias}.${name}` : name);

/** Every column has a quoted name of its own, so the text of the SQL shows which are read. */
export function readsIn({ from }: Query, sql: string): Read[] {
  return from.flatMap((input) =>
    input.table.columns.flatMap((column, position) => {
      const name = column && qualified(input, column.sql);
      return name && sql.includes(name) ? { input, position, sql: name } : [];
    }),
  );
}

/** The FROM clause, where `sqlOf` may put other rows in a table's place. */
export function fromClause(from: Input[], sqlOf = (input: Input): string => input.table.sql): string {
  const tables = from.map((input) =>
    [input.join, sqlOf(input), input.alias && `AS ${input.alias}`, input.on && `ON ${input.on}`]
      .filter(Boolean)
      .join(' '),
  );
  return tables.length > 0 ? `FROM ${tables.join('\n')}` : '';
}

export const allOf = (conditions: { sql: string }[]): string =>
  conditions.map(({ sql }) => sql).join(' AND ') || 'TRUE';

export const unionOf = (queries: string[]): string => queries.map((sql) => `(${sql})`).join('\nUNION ALL\n');

/** The query as the pipeline ran it, with another select list. */
export function selectOf(query: Query, list: string[]): string {
  const { from, where, groups, having } = query;
  const rest = [groups && `GROUP BY ${groups.join(', ') || '()'}`, having && `HAVING ${having}`].filter(Boolean);
  return [`SELECT ${list.join(', ')}`, fromClause(from), `WHERE ${allOf(where)}`, ...rest].join('\n');
}

function joinText(join: unknown, { print }: Wording): string {
  const { this: table, on, using } = asObject(join);
  const { name, alias } = bareNode(table ?? join).body;
  const columns = identifiers(using).join(', ');
  const condition = on ? ` on ${print(on)}` : columns && ` on ${columns}`;
  return `a match in the join with ${name || alias ? identifier(name ?? alias) : 'a subquery'}${condition}`;
}

/** Turns translated relations into tables, each once. */
export class Tables {
  private readonly known = new Map<Shape | Relation, Table>();
  private readonly print: Wording['print'];

  constructor(print: Wording['print']) {
    this.print = print;
  }

  of(relation: Relation): Table {
    return remembered(this.known, relation.shape ?? relation, () => {
      const { shape } = relation;
      const columns = relation.columns.map((column) => ('sql' in column ? column : undefined));
      const table = { sql: fromSql(relation), columns, operator: 'UNION ALL', queries: [] };
      if (shape?.kind === 'export') return { ...table, loaded: shape.table };
      if (shape?.kind === 'select')
        return { ...table, operator: shape.distinct ? 'UNION' : 'UNION ALL', queries: [this.select(shape, table)] };
      if (shape?.kind !== 'set') return table;
      return {
        ...table,
        operator: shape.operator,
        queries: shape.branches.map((branch) => this.branch(branch, table)),
      };
    });
  }

  private branch(
    { relation, items }: { relation: Relation; items: (string | undefined)[] },
    { columns }: Table,
  ): Query {
    const table = this.of(relation);
    const query: Query = {
      step: table.queries[0]?.step ?? '',
      from: [{ table, alias: '', join: '', text: () => '' }],
      where: [],
      aggregates: [],
      windows: [],
      subqueries: [],
      item(position) {
        const [sql, type] = [items[position], columns[position]?.type];
        if (sql === undefined || !type) return NULL_TERM;
        // A branch only casts its columns, and an INSERT may round them.
        const inner = table.columns[readsIn(query, sql)[0]?.position ?? -1];
        if (!inner || inner.sql === sql || !isNumber(type)) return { op: 'other', sql, type };
        return { op: sql.includes('round(') ? 'round' : 'same', inner: { ...inner, op: 'other' }, sql, type };
      },
    };
    return query;
  }

  private select(shape: Extract<Shape, { kind: 'select' }>, { columns }: Table): Query {
    const { table: step, select, trees, notes } = shape.written;
    const wording = { values: notes.values, print: this.print };
    const joins = [...asArray(asObject(select.from).expressions), ...asObjects(select.joins)];
    const nodes = nodesIn([select.expressions, select.having]);
    const sqlOf = (kinds: string[]): string[] =>
      nodes.flatMap(({ kind, body }) => (kinds.includes(kind) && notes.values.get(body)?.sql) || []);
    const written = asObject(select.where_clause).this;
    const parts = conjunctsOf(written).map((tree) => conditionOf(tree, wording));
    const whole = { sql: shape.where ?? 'TRUE', text: () => this.print(written) };
    const terms = new Map<number, Term>();
    return {
      step,
      from: shape.from.map(({ relation, ...joined }, at) => ({
        ...joined,
        table: this.of(relation),
        text: () => joinText(joins[at], wording),
      })),
      where: parts.includes(undefined) ? [whole] : parts.flatMap((part) => part ?? []),
      groups: shape.groups,
      having: shape.having,
      aggregates: sqlOf(AGGREGATES),
      windows: sqlOf(['window_function']),
      subqueries: notes.subqueries.map((relation) => ({
        sql: relation.view ?? relation.sql ?? '',
        table: this.of(relation),
      })),
      item: (position) =>
        remembered(terms, position, () => {
          const [sql, type, tree] = [shape.items[position], columns[position]?.type, trees[position]];
          if (sql === undefined || !type) return NULL_TERM;
          return tree && innerNode(tree).kind !== 'column' ? termOf(tree, wording) : { op: 'other', sql, type };
        }),
    };
  }
}

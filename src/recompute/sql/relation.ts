import type { JsonObject } from '../../base/json.js';
import { Obstacle } from './obstacle.js';
import type { Value } from './values.js';

/** A column by its name in the pipeline: how the translated SQL names it, or why it cannot be had. */
export type Column = { name: string } & (Value | { obstacle: string });

/** Rows that a relation may have and that cannot be computed. */
export interface MissingRows {
  obstacle: string;
  /** By column: a query for every value but NULL that those rows can hold there, if that is known. */
  domains: (string | undefined)[];
}

/** One table of a FROM clause. */
export interface Joined {
  alias: string;
  relation: Relation;
  /** Such as `LEFT JOIN`. Empty for the first. */
  join: string;
  on?: string;
}

/** What the translation of one SELECT met, which tracing its rows needs. */
export interface Notes {
  /** Each expression's translation, by the body of its node. */
  values: Map<JsonObject, Value>;
  subqueries: Relation[];
}

/** How a relation's query is put together, in DuckDB's SQL. */
export type Shape =
  | { kind: 'export'; table: string }
  | { kind: 'values' }
  | { kind: 'set'; operator: string; branches: { relation: Relation; items: (string | undefined)[] }[] }
  | {
      kind: 'select';
      from: Joined[];
      where: string | undefined;
      /** Undefined where it does not aggregate, and empty where it makes one row of all. */
      groups: string[] | undefined;
      having: string | undefined;
      distinct: boolean;
      /** The expression of each column that can be had. */
      items: (string | undefined)[];
      /** The SELECT as it was parsed, with the step that it is in. `trees` has each column's expression. */
      written: { table: string; select: JsonObject; trees: unknown[]; notes: Notes };
    };

/** A table or a query, translated. */
export interface Relation {
  /** A query for the rows that can be computed. Null if there are none such. */
  sql: string | null;
  /** The view that holds those rows, if one does. */
  view?: string;
  columns: Column[];
  /** Set where it may have further columns: why one of those cannot be had. */
  lacks?: (name: string) => string;
  missing: MissingRows[];
  shape?: Shape;
}

export function unavailable(obstacle: string): Relation {
  return { sql: null, columns: [], lacks: () => obstacle, missing: [{ obstacle, domains: [] }] };
}

export function available(column: Column): Value {
  if ('obstacle' in column) throw new Obstacle(column.obstacle, true);
  return column;
}

/** `item AS name` for each column that can be had. */
export function selectList(columns: Column[], items: (string | undefined)[]): string[] {
  return columns.flatMap((column, at) => ('sql' in column ? `${items[at]} AS ${column.sql}` : []));
}

/** The relation as it stands in a FROM clause. */
export const fromSql = ({ sql, view }: Relation): string => view ?? `(${sql})`;

/** A query for every value but NULL that a column can hold, in the computed rows or the missing ones. */
export function domainOf(relation: Relation, position: number): string | undefined {
  const column = relation.columns[position];
  const domains = relation.missing.map(({ domains }) => domains[position]);
  if (relation.sql !== null) {
    const isText = column && 'sql' in column && ['text', 'literal', 'unstated', 'integer'].includes(column.type.kind);
    domains.push(isText ? `SELECT CAST(${column.sql} AS VARCHAR) FROM ${fromSql(relation)}` : undefined);
  }
  return domains.includes(undefined) ? undefined : domains.join(' UNION ');
}

import { Obstacle, refuse } from './obstacle.js';
import type { Column, Notes, Relation } from './relation.js';
import type { Assume } from './values.js';

/** What the translation of one step needs. */
export interface Context {
  /** The table that the step writes. */
  table: string;
  assume: Assume;
  /** A name that nothing else in the translation has. */
  freshName(hint: string): string;
  /** Puts a relation's rows under a name of their own, so that its SQL is written once. */
  named(hint: string, relation: Relation): Relation;
  tableNamed(parts: string[]): Relation;
  /** Translates a query. It is passed along so that expressions and queries need not import each other. */
  query(tree: unknown, context: Context, outer?: Scope): Relation;
}

/** A column as a query's expressions see it. */
export type Visible = Column & { origin?: { relation: Relation; position: number }; tree?: unknown };

export interface ScopeTable {
  name: string;
  columns: Visible[];
  lacks: Relation['lacks'];
}

/** The names that an expression can use. */
export interface Scope {
  context: Context;
  tables: ScopeTable[];
  /** What `*` stands for. A column of USING is there once. */
  columns: Visible[];
  outer: Scope | undefined;
  notes: Notes;
  /** In a subtotal's row: the names as its aggregates see them. */
  ungrouped?: Scope;
}

function theOne(columns: Visible[], name: string): Visible | undefined {
  const [found, second] = columns.filter((column) => column.name === name);
  return second ? refuse(`the name ${name} for several columns`) : found;
}

export function columnOfTable({ columns, lacks }: Omit<ScopeTable, 'name'>, name: string): Visible {
  const found = theOne(columns, name) ?? (lacks && { name, obstacle: lacks(name) });
  if (!found) throw new Obstacle(`its SQL reads a column ${name} that is not there`);
  return found;
}

export function tableIn(scope: Scope | undefined, name: string): ScopeTable {
  if (!scope) return refuse(`the name ${name}`);
  return scope.tables.find((table) => table.name === name) ?? tableIn(scope.outer, name);
}

/** Why a column that no table is known to have cannot be had, if one of them may have it. */
export function lacksIn({ tables }: Scope): Relation['lacks'] {
  const open = tables.flatMap(({ lacks }) => lacks ?? []);
  return open.length > 0 ? (name) => [...new Set(open.map((lacks) => lacks(name)))].join(' Or: ') : undefined;
}

export function columnIn(scope: Scope, name: string, table?: string): Visible {
  if (table !== undefined) return columnOfTable(tableIn(scope, table), name);
  const lacks = lacksIn(scope);
  // An export may leave out a column, which must not then be taken from the outer query.
  if (scope.outer && !lacks && !theOne(scope.columns, name)) return columnIn(scope.outer, name);
  return columnOfTable({ columns: scope.columns, lacks }, name);
}

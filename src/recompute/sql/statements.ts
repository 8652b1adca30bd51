import { asArray, asObject, asObjects, type JsonObject } from '../../base/json.js';
import { mayBeSameTable } from '../../base/names.js';
import { words } from '../../base/wording.js';
import { isQuery } from '../../evidence/lineage/sql/syntax-tree.js';
import { cast, type NamedType, namedType, typeInTree } from './casts.js';
import { BY_POSITION, renamed } from './from-clause.js';
import { attempt, Obstacle, refuse, stepReason } from './obstacle.js';
import { combined, constantRows, translateQuery } from './queries.js';
import { available, type Column, fromSql, type Relation, selectList, unavailable } from './relation.js';
import type { Context } from './scope.js';
import { bareNode, identifier, identifiers, only, tableParts } from './tree.js';

const CHANGE_NO_ROW = [
  'transaction',
  'commit',
  'create_index',
  'analyze',
  'grant',
  'revoke',
  'comment',
  'create_schema',
];

/** A column that the evidence or the script defines. Its type is unknown, known, or one that is not translated. */
interface Defined {
  name: string;
  type: NamedType | { obstacle: string } | undefined;
}

/** A table as the script has left it so far. Without `rows` it is empty. */
interface Held {
  name: string;
  rows?: Relation;
  defined?: Defined[];
}

/** Rows as a table stores them: under its columns' names, and rounded to their types. */
function stored(rows: Relation, names: string[], defined: Defined[], context: Context): Relation {
  if (rows.lacks) context.assume(BY_POSITION);
  const all = [...new Set([...defined.map(({ name }) => name), ...names])];
  const positions = all.map((name) => names.indexOf(name));
  const values = all.map((name, at) =>
    attempt(context.table, () => {
      const value = available(rows.columns[positions[at] ?? -1] ?? refuse(`the default of ${name}`));
      const type = defined.find((column) => column.name === name)?.type;
      if (type && 'obstacle' in type) throw new Obstacle(type.obstacle, true);
      if (!type) context.assume(`${context.table} was taken to store what is inserted without rounding it`);
      return type ? cast(value, type) : value;
    }),
  );
  const columns = values.map((value, at): Column => {
    const name = all[at] ?? '';
    return 'obstacle' in value ? { name, ...value } : { name, sql: context.freshName(name), type: value.type };
  });
  const items = values.map((value) => ('sql' in value ? value.sql : undefined));
  const list = selectList(columns, items);
  return {
    sql: rows.sql && `SELECT ${list.join(', ') || '1 AS filler'} FROM ${fromSql(rows)}`,
    columns,
    missing: rows.missing.map(({ obstacle, domains }) => ({ obstacle, domains: positions.map((at) => domains[at]) })),
    shape: { kind: 'set', operator: 'UNION ALL', branches: [{ relation: rows, items }] },
  };
}

/** A model with a contract is stored in the types that it states, which its query does not show. */
function wouldRound(column: Column, type: Defined['type']): boolean {
  if (!type || !('sql' in column) || column.type.kind !== 'numeric') return false;
  if ('obstacle' in type || type.kind === 'integer') return true;
  return type.kind === 'numeric' && (type.scale ?? Number.POSITIVE_INFINITY) < column.type.scale;
}

/** Follows a run's statements, and keeps what each table holds. */
class Script {
  private held: Held[] = [];
  private readonly context: Context;
  private readonly stated: Defined[];

  constructor(context: Context, stated: Defined[]) {
    this.stated = stated;
    this.context = { ...context, tableNamed: (parts) => this.rowsOf(parts.join('.')) ?? context.tableNamed(parts) };
  }

  rowsOf(name: string): Relation | undefined {
    const table = this.find(name);
    return table && (table.rows ?? refuse('a table that it has emptied'));
  }

  query(tree: unknown): Relation {
    return translateQuery(tree, this.context);
  }

  /** The table that the step writes, which the script may name with fewer parts than the lineage does. */
  result(): Relation {
    const [table, second] = this.held.filter(({ name }) => mayBeSameTable(name, this.context.table));
    if (!table?.rows || second) throw new Obstacle('no one statement of its SQL is known to fill it');
    return table.rows;
  }

  run(tree: unknown): void {
    const { kind, body } = bareNode(tree);
    if (kind === 'create_table') this.createTable(body);
    else if (kind === 'create_view') this.createView(body);
    else if (kind === 'insert') this.insert(body);
    else if (kind === 'truncate' || kind === 'delete') this.empty(body);
    else if (kind === 'alter_table') this.rename(body);
    else if (kind === 'drop_table') for (const name of asArray(body.names)) this.forget(nameIn(name));
    else if (kind === 'drop_view') this.forget(nameIn(body.name));
    else if (!CHANGE_NO_ROW.includes(kind)) refuse(`the statement "${words(kind)}"`);
  }

  private find(name: string): Held | undefined {
    const found = this.held.find((table) => table.name === name);
    // Whether `orders` is `mart.orders` depends on the session's search path.
    const isUnclear = !found && this.held.some((table) => mayBeSameTable(table.name, name));
    return isUnclear ? refuse(`two names that may both mean ${name}`) : found;
  }

  private forget(name: string): void {
    this.held = this.held.filter((table) => table.name !== name);
  }

  private hold(table: Held): void {
    this.forget(table.name);
    this.held.push({ ...table, rows: table.rows && this.context.named(table.name, table.rows) });
  }

  private createTable(body: JsonObject): void {
    only(body, 'name', 'columns', 'as_select', 'as_select_parenthesized', 'temporary', 'if_not_exists', 'constraints');
    // The table may have been there, with rows and types of its own.
    if (body.if_not_exists && body.as_select) refuse('CREATE TABLE IF NOT EXISTS with a query');
    if (body.if_not_exists) return;
    const name = nameIn(body.name);
    const columns = asObjects(body.columns);
    if (body.as_select) {
      const names = columns.map((column) => identifier(column.name));
      this.hold({ name, rows: renamed(this.query(body.as_select), names, this.context) });
      return;
    }
    const defined = columns.map((column) => ({
      name: identifier(column.name),
      type: attempt(this.context.table, () => typeInTree(column.data_type)),
    }));
    this.hold({ name, defined });
  }

  private createView(body: JsonObject): void {
    only(body, 'name', 'columns', 'query', 'or_replace', 'materialized', 'temporary');
    const names = asObjects(body.columns).map((column) => identifier(column.name));
    this.hold({ name: nameIn(body.name), rows: renamed(this.query(body.query), names, this.context) });
  }

  private rename(body: JsonObject): void {
    const [action, second] = asObjects(only(body, 'name', 'actions').actions);
    if (!action?.RenameTable || second) refuse('an ALTER TABLE that does more than rename');
    const from = tableParts(asObject(body.name));
    const name = [...from.slice(0, -1), nameIn(action.RenameTable)].join('.');
    const table = this.find(from.join('.')) ?? { rows: this.context.tableNamed(from) };
    this.forget(from.join('.'));
    this.hold({ ...table, name });
  }

  private empty(body: JsonObject): void {
    const name = nameIn(only(body, 'table', 'target').table);
    const isOwn = mayBeSameTable(name, this.context.table);
    this.hold({ name, defined: this.find(name)?.defined ?? (isOwn ? this.stated : []) });
  }

  private insert(body: JsonObject): void {
    const name = nameIn(only(body, 'table', 'columns', 'query', 'values').table);
    const table = this.find(name);
    if (!table?.defined) {
      const obstacle = stepReason(this.context.table, `its SQL adds to the rows that ${name} had before`);
      this.hold({ name, rows: unavailable(obstacle) });
      return;
    }
    const rows = body.query ? this.query(body.query) : constantRows(asArray(body.values).map(asArray), this.context);
    const listed = identifiers(body.columns);
    const names = listed.length > 0 ? listed : table.defined.map((column) => column.name);
    if (names.length === 0) refuse('an INSERT without a list of columns');
    // A facet or a catalog need not list the columns as the table had them.
    if (listed.length === 0 && table.defined === this.stated)
      this.context.assume(`${name} was taken to have its columns in the order that the lineage lists`);
    const added = stored(rows, names, table.defined, this.context);
    if (table.rows?.columns.some((column, at) => column.name !== added.columns[at]?.name))
      refuse('INSERTs with different lists of columns');
    this.hold({ ...table, rows: table.rows ? combined('UNION ALL', [table.rows, added], this.context) : added });
  }
}

const nameIn = (table: unknown): string => tableParts(asObject(table)).join('.');

/** The table that a run's statements leave. `types` are those that the evidence states for its columns. */
export function translateStatements(trees: unknown[], types: Record<string, string>, context: Context): Relation {
  const stated = Object.entries(types).map(([name, written]) => ({
    name,
    type: written ? attempt(context.table, () => namedType(written) ?? refuse(`the type ${written}`)) : undefined,
  }));
  const script = new Script(context, stated);
  // A dbt model is a bare query.
  const isModel = isQuery(trees.at(-1)) && trees.filter(isQuery).length === 1;
  for (const tree of isModel ? trees.slice(0, -1) : trees) script.run(tree);
  if (!isModel) return script.result();
  const model = script.query(trees.at(-1));
  for (const column of model.columns)
    if (wouldRound(column, stated.find(({ name }) => name === column.name)?.type))
      context.assume(`${column.name} was taken not to be rounded to the type that is stated for it`);
  return model;
}

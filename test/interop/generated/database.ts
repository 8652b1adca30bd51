import type { Session } from '../servers/postgres.js';
import { ROW } from './long-marts.js';
import { isLong, MART, type Pipeline } from './pipelines.js';
import { columnsOf, createTable, type SourceRows } from './sources.js';

/** A new value for every row of one source column, as SQL. */
export interface Change {
  table: string;
  column: string;
  to: string;
}

function loading([table, rows]: [string, SourceRows[string]]): string[] {
  const values = rows.map((row) => `(${columnsOf(table).map(({ name }) => `'${row[name]}'`)})`);
  return [createTable(table), `insert into ${table} values ${values}`];
}

/**
 * The mart's value as PostgreSQL works it out: first from the rows as they are, then after each change alone. It is a
 * decimal, or empty where the mart has none. The database is left as it was.
 */
export function martValues(
  session: Session,
  pipeline: Pipeline,
  changes: Change[] = [],
  sources = pipeline.sources,
): Promise<string[]> {
  // Each run has a connection of its own in real life, so its temporary tables end with it.
  const runs = pipeline.runs.flatMap(({ statements, failed }) => (failed ? [] : [...statements, 'discard temp']));
  const row = isLong(pipeline) ? `where code = '${ROW}'` : '';
  const read = `select string_agg(trim_scale(${MART.column})::text, ' ' order by ${MART.column}) from ${MART.table} ${row}`;
  const trial = [...runs, read, 'rollback to loaded'];
  return session.ask([
    'begin',
    ...['raw', 'stg', 'core', 'mart'].map((schema) => `create schema ${schema}`),
    ...Object.entries(sources).flatMap(loading),
    ...pipeline.setup,
    'savepoint loaded',
    ...trial,
    ...changes.flatMap(({ table, column, to }) => [`update ${table} set ${column} = ${to}`, ...trial]),
    'rollback',
  ]);
}

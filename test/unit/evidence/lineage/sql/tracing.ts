import { loadSqlParser } from '../../../../../src/evidence/lineage/sql/parser.js';
import type { SqlColumn, SqlOutput, SqlStatement } from '../../../../../src/evidence/lineage/sql/statement.js';

export const parse = await loadSqlParser();

/** Column names by table name. A list that ends in `…` is partial. */
export type Schemas = Record<string, string>;
export interface Setting {
  dialect?: string;
  schemas?: Schemas;
}

export function statementsOf(sql: string, dialect = 'postgres'): SqlStatement[] {
  const parsed = parse(sql, dialect);
  if (parsed.status !== 'parsed') throw new Error(parsed.reason);
  return parsed.statements;
}

export function outputOf(sql: string, { dialect, schemas = {} }: Setting = {}): SqlOutput {
  return statementsOf(sql, dialect)[0].resolve(({ parts }) => {
    const names = (schemas[parts.at(-1) ?? ''] ?? '…').split(' ');
    return { names: names.filter((name) => name !== '…'), complete: !names.includes('…') };
  });
}

export function resolved(sql: string, name: string, setting?: Setting): Extract<SqlColumn, { status: 'resolved' }> {
  const column = outputOf(sql, setting).column(name);
  if (column.status !== 'resolved') throw new Error(JSON.stringify(column));
  return column;
}

/** `t.a t.b:filter t.*`: value inputs have no suffix, and `*` is the table's rows. */
export function inputs(sql: string, name: string, setting?: Setting): string {
  return resolved(sql, name, setting)
    .inputs.map(
      ({ relation, column, role }) => `${relation.parts.at(-1)}.${column ?? '*'}${role === 'value' ? '' : `:${role}`}`,
    )
    .join(' ');
}

export function reason(sql: string, name: string, setting?: Setting): string {
  const column = outputOf(sql, setting).column(name);
  if (column.status !== 'unresolved') throw new Error(JSON.stringify(column));
  return column.reason;
}

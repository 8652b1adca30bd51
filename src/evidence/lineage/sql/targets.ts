import { asArray, asObject, asObjects, type JsonObject } from '../../../base/json.js';
import { type Dialect, nameKey } from './dialects.js';
import { isPlainStar } from './select-list.js';
import type { Slot } from './slots.js';
import { innerNode, isPresent, membersOf, nameOf, namesOf, nodeOf } from './syntax-tree.js';
import { isField } from './tables.js';

/** The entry of FROM that the target of an UPDATE or DELETE names, by its alias or else by its table. */
export function entryCalled(target: JsonObject, entries: readonly unknown[], dialect: Dialect): JsonObject | undefined {
  const key = (...parts: unknown[]) => nameKey(namesOf(parts, dialect).join('.'), dialect);
  const tables = entries.map(nodeOf).flatMap(({ kind, body }) => (kind === 'table' ? [body] : []));
  const byAlias = tables.find(({ alias }) => alias && key(alias) === key(target.schema, target.name));
  const sameSchema = ({ schema }: JsonObject) => !schema || !target.schema || key(schema) === key(target.schema);
  const byName = tables.filter((table) => key(table.name) === key(target.name) && sameSchema(table));
  return byAlias ?? (byName.length === 1 ? byName[0] : byName.find(({ alias }) => !alias));
}

/** SQL Server and Teradata may name an UPDATE's target again in FROM. Elsewhere FROM holds only other entries. */
export function repeatedTarget(update: JsonObject, dialect: Dialect): JsonObject | undefined {
  if (!['tsql', 'teradata'].includes(dialect.grammar)) return undefined;
  const joined = asObjects(update.from_joins).map((join) => join.this);
  return entryCalled(asObject(update.table), [...membersOf(update.from_clause), ...joined], dialect);
}

/** A view or CTE through which an UPDATE changes a table. */
export interface PlainView {
  table: JsonObject;
  /** It shows every row of the table. */
  isWhole: boolean;
  /** The assigned columns under the names that the table has for them. */
  renamed(slots: readonly Slot[]): Slot[];
}

/** Undefined unless the query lists plain columns of one table. */
export function plainViewOf(query: unknown, names: readonly string[], dialect: Dialect): PlainView | undefined {
  const { kind, body } = innerNode(query);
  if (kind === 'subquery') return plainViewOf(body.this, names, dialect);
  const [entry, ...others] = membersOf(body.from).map(nodeOf);
  if (kind !== 'select' || entry?.kind !== 'table' || others.length > 0) return undefined;
  if ([body.joins, body.with, body.group_by, entry.body.column_aliases].some(isPresent)) return undefined;
  const columns = new Map<string, string>();
  for (const [at, item] of asArray(body.expressions).entries()) {
    if (isPlainStar(item) && names.length === 0) continue;
    const outer = nodeOf(item);
    const column = outer.kind === 'alias' ? nodeOf(outer.body.this) : outer;
    const name = column.kind === 'column' ? nameOf(column.body.name, dialect) : undefined;
    // A computed column cannot be assigned.
    if (column.kind === 'star' || column.kind === 'paren' || column.kind === 'dot') return undefined;
    if (name) columns.set(nameKey(names[at] ?? nameOf(outer.body.alias, dialect) ?? name, dialect), name);
  }
  const renamed = (slot: Slot) =>
    isField(slot) ? { ...slot, name: columns.get(nameKey(slot.name ?? '', dialect)) ?? slot.name } : slot;
  const isWhole = ![body.where_clause, body.top, body.limit, body.offset, body.fetch, body.qualify].some(isPresent);
  return { table: entry.body, isWhole, renamed: (slots) => slots.map(renamed) };
}

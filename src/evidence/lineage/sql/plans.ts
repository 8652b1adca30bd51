import { asArray, asObject, asObjects, isObject, type JsonObject } from '../../../base/json.js';
import { mergedTable, remainingTable, updatedTable } from './changes.js';
import type { Effect } from './contents.js';
import type { Dialect } from './dialects.js';
import { insertedTable, type StatementText } from './inserts.js';
import type { Context } from './scope.js';
import type { SqlStatement } from './statement.js';
import { innerNode, isQuery, namesOf, nodeOf } from './syntax-tree.js';
import { type Table, withColumnNames } from './tables.js';

/** What a statement that carries values does. */
export interface Plan {
  target?: JsonObject;
  writes: SqlStatement['writes'];
  table(context: Context): Table;
  /** The part of the statement that reads, where it is not the whole. */
  reading?: unknown;
  /** For a statement that keeps rows of its target. */
  effect?: Effect;
  temporary?: boolean;
  renames?: boolean;
}

export function planOf(tree: unknown, text: StatementText, dialect: Dialect): Plan | undefined {
  const { kind, body } = innerNode(tree);
  const reference = asObject(body.table);
  const filled = (target: JsonObject, writes: Plan['writes'], query: unknown): Plan => {
    const names = namesOf(
      asObjects(body.columns).map(({ name }) => name),
      dialect,
    );
    const table = (context: Context) => withColumnNames(context.query(query, undefined), names);
    const reading = kind === 'create_table' ? { query, with: body.with_cte } : query;
    return { target, writes, table, reading, temporary: Boolean(body.temporary ?? asObject(body.into).temporary) };
  };
  const copied = (target: JsonObject, source: JsonObject): Plan => ({
    target,
    writes: 'replace',
    table: (context) => context.stored(context.relations.relationOf(source)),
    reading: source,
  });
  if (isQuery(tree)) {
    const into = selectInto(tree);
    return into ? filled(into, 'replace', tree) : { writes: null, table: (context) => context.query(tree, undefined) };
  }
  switch (kind) {
    case 'create_table': {
      if (isObject(body.clone_source) && !body.clone_at_clause) return copied(asObject(body.name), body.clone_source);
      if (!body.as_select || body.with_data === false) return undefined;
      const plan = filled(asObject(body.name), 'replace', body.as_select);
      // Where the table exists already, its rows stay.
      return body.if_not_exists && !plan.temporary ? { ...plan, writes: 'append', effect: 'adds rows' } : plan;
    }
    case 'create_view':
      return filled(asObject(body.name), body.materialized ? 'replace' : 'view', body.query);
    case 'alter_table': {
      const [old, renamed] = [asObject(body.name), asObjects(body.actions)[0]?.RenameTable];
      if (!isObject(renamed)) return undefined;
      return { ...copied(renamed.schema ? renamed : { ...old, name: renamed.name }, old), renames: true };
    }
    case 'insert': {
      // Overwriting some partitions leaves the rows of the others.
      const replaces = body.overwrite && asArray(body.partition).length === 0;
      const writes = body.on_conflict ? 'merge' : replaces ? 'replace' : 'append';
      return { target: reference, writes, effect: 'adds rows', table: (context) => insertedTable(body, text, context) };
    }
    case 'merge': {
      const target = nodeOf(body.this).kind === 'alias' ? nodeOf(nodeOf(body.this).body.this) : nodeOf(body.this);
      return {
        target: target.body,
        writes: 'merge',
        effect: 'changes some rows',
        table: (context) => mergedTable(body, text, context),
      };
    }
    case 'update': {
      const effect = body.where_clause || body.from_clause ? 'changes some rows' : 'changes every row';
      return { target: reference, writes: 'merge', effect, table: (context) => updatedTable(body, text, context) };
    }
    case 'delete':
      return {
        target: reference,
        writes: 'merge',
        effect: 'removes rows',
        table: (context) => remainingTable(body, text, context),
      };
    default:
      return undefined;
  }
}

function selectInto(query: unknown): JsonObject | undefined {
  const { body } = innerNode(query);
  if (body.left) return selectInto(body.left);
  const into = nodeOf(asObject(body.into).this);
  return into.kind === 'table' ? into.body : undefined;
}

import { remembered } from '../../../base/collections.js';
import { asObject, asObjects, asText, isObject, type JsonObject } from '../../../base/json.js';
import { type Dialect, nameKey } from './dialects.js';
import type { SqlRelation } from './statement.js';
import { innerNode, nameOf, namesOf, nodeOf } from './syntax-tree.js';

/** What each table name of a statement means. This needs no schema. */
export interface Relations {
  /** One object for each real table, however often and in whatever case it is named. */
  relationOf(reference: JsonObject): SqlRelation;
  cteOf: Map<JsonObject, JsonObject>;
  recursive: Set<JsonObject>;
  reads: SqlRelation[];
  /** Whether a CTE inserts, updates or deletes. */
  writesInCte: boolean;
}

interface Visible {
  /** Positions of the CTEs by name. Only the first `count` can be seen. */
  positions: Map<string, number>;
  ctes: JsonObject[];
  count: number;
  outer: Visible | undefined;
}

export function ctesOf(body: JsonObject): JsonObject[] {
  return asObjects(withClauseOf(body).ctes);
}

function withClauseOf(body: JsonObject): JsonObject {
  return isObject(body.with) ? body.with : nodeOf(body.with_).body;
}

function findCte(visible: Visible | undefined, key: string): JsonObject | undefined {
  for (let level = visible; level; level = level.outer) {
    const position = level.positions.get(key);
    if (position !== undefined && position < level.count) return level.ctes[position];
  }
  return undefined;
}

/** The one-row table of no content that some dialects need for a SELECT of constants. */
export function isDual({ schema, name }: JsonObject, dialect: Dialect): boolean {
  const path = namesOf([schema, name], dialect).join('.');
  return ['oracle', 'snowflake', 'mysql'].includes(dialect.grammar) && /^(sys\.)?dual$/i.test(path);
}

/** A temporary table has the same name with or without these. */
const SESSION_SCHEMAS = /^(pg_temp|_session)$/i;

export function relationCache(dialect: Dialect): Relations['relationOf'] {
  const relations = new Map<string, SqlRelation>();
  return (reference) => {
    const isSessions = SESSION_SCHEMAS.test(asText(asObject(reference.schema).name) ?? '');
    const { catalog, schema, name }: JsonObject = isSessions ? { name: reference.name } : reference;
    const written = [catalog, schema, name].flatMap((part) => asText(asObject(part).name) ?? []);
    // BigQuery quotes a whole path at once.
    const parts = dialect.grammar === 'bigquery' ? written.flatMap((part) => part.split('.')) : written;
    const key = nameKey(namesOf([catalog, schema, name], dialect).join('.'), dialect);
    return remembered(relations, key, () => ({ parts }));
  };
}

/** `written` is the reference that names the statement's target, which is not thereby read. */
export function bindRelations(
  statement: unknown,
  written: JsonObject | undefined,
  relationOf: Relations['relationOf'],
  dialect: Dialect,
): Relations {
  const cteOf = new Map<JsonObject, JsonObject>();
  const recursive = new Set<JsonObject>();
  const defining = new Set<JsonObject>();
  const reads = new Set<SqlRelation>();
  const keyOf = (identifier: unknown) => nameKey(nameOf(identifier, dialect) ?? '', dialect);
  let writesInCte = false;

  function visit(value: unknown, outer: Visible | undefined): void {
    if (typeof value !== 'object' || value === null) return;
    const body = asObject(value);
    // Only a table reference has this field, with or without a node around it.
    if ('only' in body && 'schema' in body) {
      const mayBeCte = !body.schema && (body !== written || dialect.grammar === 'tsql');
      const cte = !mayBeCte ? undefined : findCte(outer, keyOf(body.name));
      if (cte) cteOf.set(body, cte);
      else if (body !== written && !isDual(body, dialect)) reads.add(relationOf(body));
      if (cte && defining.has(cte)) recursive.add(cte);
    }
    const visible = visitCtes(body, outer);
    for (const [key, child] of Object.entries(value)) if (key !== 'with' && key !== 'with_') visit(child, visible);
  }

  function visitCtes(body: JsonObject, outer: Visible | undefined): Visible | undefined {
    const ctes = body.with || body.with_ ? ctesOf(body) : [];
    if (ctes.length === 0) return outer;
    const positions = new Map(ctes.map((cte, at) => [keyOf(cte.alias), at]));
    const first = (count: number): Visible => ({ positions, ctes, count, outer });
    ctes.forEach((cte, at) => {
      const query = innerNode(cte.this);
      writesInCte ||= ['insert', 'update', 'delete', 'merge'].includes(query.kind);
      defining.add(cte);
      if (withClauseOf(body).recursive) visit(cte.this, first(ctes.length));
      else if (dialect.recursesUnmarked && query.kind === 'union' && !query.body.with) {
        visit(query.body.left, first(at));
        visit({ ...query.body, left: null }, first(at + 1));
      } else visit(cte.this, first(at));
      defining.delete(cte);
    });
    return first(ctes.length);
  }

  visit(statement, undefined);
  return { relationOf, cteOf, recursive, reads: [...reads], writesInCte };
}

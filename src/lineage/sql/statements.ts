import { asArray, asObject, asObjects, isObject, type JsonObject } from '../../model/json.js';
import type { SqlRelation, SqlStatement } from '../../model/sql.js';
import { mergedSlots, remainingSlots, updatedSlots } from './changes.js';
import type { Dialect } from './dialects.js';
import { insertedSlots, type StatementText } from './inserts.js';
import { WRITING_NO_VALUES } from './node-kinds.js';
import type { Outline } from './outline.js';
import { outputOf } from './output.js';
import { createContext, defineCtes } from './queries.js';
import { bindRelations, relationCache } from './relations.js';
import type { Context } from './scope.js';
import { innerNode, isQuery, namesOf, nodeOf } from './syntax-tree.js';
import { type Slot, withColumnNames } from './tables.js';

interface Plan {
  target?: JsonObject;
  writes: SqlStatement['writes'];
  slots(context: Context): readonly Slot[];
  /** The part of the statement that reads, where it is not the whole. */
  reading?: unknown;
}

export type Reading =
  | { status: 'traced'; statement: SqlStatement }
  | { status: 'empties'; table: SqlRelation }
  | { status: 'no values' }
  | { status: 'unknown'; what: string };

const HARMLESS_ALTERATIONS = [
  'AddColumn',
  'AddColumns',
  'DropColumn',
  'DropColumns',
  'AddConstraint',
  'DropConstraint',
];

export function readStatement(
  tree: unknown,
  text: StatementText,
  outlines: readonly Outline[],
  dialect: Dialect,
): Reading {
  const { kind, body } = innerNode(tree);
  const emptiesTable =
    kind === 'truncate' ? !text.tokens.some(({ word }) => word === 'PARTITION') : kind === 'delete' && isBare(text);
  if (emptiesTable) return { status: 'empties', table: relationCache(dialect)(asObject(body.table)) };
  const plan = planOf(tree, text, dialect);
  if (!plan)
    return writesNoValues(kind, body)
      ? { status: 'no values' }
      : { status: 'unknown', what: text.tokens[0]?.word ?? kind };
  const relations = bindRelations(plan.reading ?? tree, plan.target, dialect);
  if (relations.writesInCte) return { status: 'unknown', what: 'a CTE that changes a table' };
  const known = { dialect, relations, outlines: new Map(outlines.map((outline) => [outline.markAt, outline])) };
  const resolve: SqlStatement['resolve'] = (columnsOf) => {
    const context = createContext(known, columnsOf);
    const build = () => {
      defineCtes(body, context, undefined);
      return plan.slots(context);
    };
    return outputOf(build, plan.writes !== 'append' && plan.writes !== 'merge', dialect);
  };
  const target = plan.target ? relations.relationOf(plan.target) : null;
  return { status: 'traced', statement: { target, writes: plan.writes, reads: relations.reads, resolve } };
}

/** `DELETE FROM` and a name, with nothing after it. */
function isBare({ tokens }: StatementText): boolean {
  return tokens[1]?.word === 'FROM' && tokens.slice(3).every(({ word }, at) => at % 2 === 1 || word === '.');
}

function writesNoValues(kind: string, body: JsonObject): boolean {
  const isHarmless = (action: unknown) =>
    Object.keys(asObject(action)).some((name) => HARMLESS_ALTERATIONS.includes(name));
  if (kind === 'alter_table') return asArray(body.actions).every(isHarmless);
  return kind === 'create_table' || WRITING_NO_VALUES.has(kind);
}

function planOf(tree: unknown, text: StatementText, dialect: Dialect): Plan | undefined {
  const { kind, body } = innerNode(tree);
  const table = asObject(body.table);
  const filled = (target: JsonObject, writes: Plan['writes'], query: unknown): Plan => {
    const names = namesOf(
      asObjects(body.columns).map(({ name }) => name),
      dialect,
    );
    const slots = (context: Context) => withColumnNames(context.query(query, undefined), names).slots;
    return { target, writes, slots, reading: kind === 'create_table' ? { query, with: body.with_cte } : query };
  };
  const copied = (target: JsonObject, source: JsonObject): Plan => ({
    target,
    writes: 'replace',
    slots: (context) => context.stored(context.relations.relationOf(source)).slots,
    reading: source,
  });
  if (isQuery(tree)) {
    const into = selectInto(tree);
    return into
      ? filled(into, 'replace', tree)
      : { writes: null, slots: (context) => context.query(tree, undefined).slots };
  }
  switch (kind) {
    case 'create_table':
      if (isObject(body.clone_source) && !body.clone_at_clause) return copied(asObject(body.name), body.clone_source);
      return body.as_select && body.with_data !== false
        ? filled(asObject(body.name), 'replace', body.as_select)
        : undefined;
    case 'create_view':
      return filled(asObject(body.name), body.materialized ? 'replace' : 'view', body.query);
    case 'alter_table': {
      const [old, renamed] = [asObject(body.name), asObjects(body.actions)[0]?.RenameTable];
      if (!isObject(renamed)) return undefined;
      return copied(renamed.schema ? renamed : { ...old, name: renamed.name }, old);
    }
    case 'insert': {
      // Overwriting some partitions leaves the rows of the others.
      const replaces = body.overwrite && asArray(body.partition).length === 0;
      const writes = body.on_conflict ? 'merge' : replaces ? 'replace' : 'append';
      return { target: table, writes, slots: (context) => insertedSlots(body, text, context) };
    }
    case 'merge': {
      const target = nodeOf(body.this).kind === 'alias' ? nodeOf(nodeOf(body.this).body.this) : nodeOf(body.this);
      return { target: target.body, writes: 'merge', slots: (context) => mergedSlots(body, text, context) };
    }
    case 'update':
      return { target: table, writes: 'merge', slots: (context) => updatedSlots(body, text, context) };
    case 'delete':
      return { target: table, writes: 'merge', slots: (context) => remainingSlots(body, text, context) };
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

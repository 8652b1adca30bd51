import { asArray, asObject, asObjects, isObject, type JsonObject } from '../../../base/json.js';
import { mergedTable, remainingTable, updatedTable } from './changes.js';
import { withColumnNames } from './column-names.js';
import type { Effect } from './contents.js';
import { type Dialect, nameKey } from './dialects.js';
import { insertedTable, type StatementText } from './inserts.js';
import { intosOf, intoTable } from './multi-inserts.js';
import { ctesOf } from './relations.js';
import type { Context } from './scope.js';
import type { SqlStatement } from './statement.js';
import { innerNode, isPresent, isQuery, nameOf, namesOf, nodeOf } from './syntax-tree.js';
import type { Table } from './tables.js';
import { entryCalled, type PlainView, plainViewOf, repeatedTarget } from './targets.js';

/** What a statement that carries values does to one table. */
export interface Plan {
  target?: JsonObject;
  writes: SqlStatement['writes'];
  table(context: Context): Table;
  /** The part of the statement that reads, where it is not the whole. */
  reading?: unknown;
  /** For a statement that keeps rows of its target. */
  effect?: Effect;
  temporary?: boolean;
  /** The table whose rows it moves to the target's name. */
  renames?: JsonObject;
  /** For a view through which an UPDATE can change a table. */
  plainView?: PlainView;
  /** For a view whose rows Spark keeps. */
  cached?: boolean;
  /** For an UPDATE, which can go through a view. */
  updates?: boolean;
}

function copied(target: JsonObject, source: JsonObject): Plan {
  const table = (context: Context) => context.stored(context.relations.relationOf(source));
  return { target, writes: 'replace', table, reading: source };
}

/** The plan of an UPDATE whose target is a view or CTE, as it changes the table beneath. */
export function throughView(plan: Plan, view: PlainView): Plan {
  const table = (context: Context): Table => {
    const assigned = plan.table(context);
    return { ...assigned, slots: view.renamed(assigned.slots) };
  };
  return { ...plan, target: view.table, effect: view.isWhole ? plan.effect : 'changes some rows', table };
}

function updatePlans(body: JsonObject, text: StatementText, dialect: Dialect): Plan[] {
  const repeated = repeatedTarget(body, dialect);
  const target = repeated ?? asObject(body.table);
  const plan: Plan = {
    target,
    writes: 'merge',
    effect: body.where_clause || body.from_clause ? 'changes some rows' : 'changes every row',
    table: (context) => updatedTable(body, text, context),
    reading: repeated && { ...body, table: null },
    updates: true,
  };
  const cte = cteCalled(target, body, dialect);
  if (!cte) return [plan];
  const view = plainViewOf(cte.this, namesOf(cte.columns, dialect), dialect);
  return view && !cteCalled(view.table, body, dialect) ? [throughView(plan, view)] : [];
}

/** SQL Server alone lets a CTE be a statement's target. */
export function cteCalled(target: JsonObject, statement: JsonObject, dialect: Dialect): JsonObject | undefined {
  if (dialect.grammar !== 'tsql' || target.schema) return undefined;
  const key = (name: unknown) => nameKey(nameOf(name, dialect) ?? '', dialect);
  return ctesOf(statement).find(({ alias }) => key(alias) === key(target.name));
}

function deletePlans(body: JsonObject, text: StatementText, dialect: Dialect): Plan[] {
  const first = asObject(body.table);
  const [named, ...others] = asObjects(body.tables);
  // `DELETE a FROM t a JOIN …` is followed only where it names the first table.
  const isFirst = !named || entryCalled(named, [{ table: { ...first, alias: body.alias } }], dialect);
  if (!isFirst || others.length > 0) return [];
  const table = (context: Context) => remainingTable(body, text, context);
  return [{ target: first, writes: 'merge', effect: 'removes rows', table, reading: { ...body, tables: null } }];
}

function renamePlans(body: JsonObject): Plan[] {
  const old = asObject(body.name);
  const [{ RenameTable: renamed, SwapWith: swapped } = {}, ...others] = asObjects(body.actions);
  const moved = (target: JsonObject, source: JsonObject): Plan => ({ ...copied(target, source), renames: source });
  if (others.length > 0) return [];
  if (isObject(swapped)) return [moved(old, swapped), moved(swapped, old)];
  return isObject(renamed) ? [moved(renamed.schema ? renamed : { ...old, name: renamed.name }, old)] : [];
}

/** One plan for each table that the statement writes. None where it carries no values, or is not understood. */
export function plansOf(tree: unknown, text: StatementText, dialect: Dialect): Plan[] {
  const { kind, body } = innerNode(tree);
  const names = namesOf(
    asObjects(body.columns).map(({ name }) => name),
    dialect,
  );
  const filled = (target: JsonObject, writes: Plan['writes'], query: unknown): Plan => {
    const table = (context: Context) => withColumnNames(context.query(query, undefined), names);
    const reading = kind === 'create_table' ? { query, with: body.with_cte } : query;
    return { target, writes, table, reading, temporary: Boolean(body.temporary ?? intoOf(tree).temporary) };
  };
  if (isQuery(tree)) {
    const into = selectInto(tree);
    return [
      into ? filled(into, 'replace', tree) : { writes: null, table: (context) => context.query(tree, undefined) },
    ];
  }
  switch (kind) {
    case 'create_table': {
      const target = asObject(body.name);
      const source = isObject(body.clone_source) ? body.clone_source : undefined;
      if (body.with_data === false || (!source && !body.as_select)) return [];
      const made = source ? copied(target, source) : filled(target, 'replace', body.as_select);
      const plan = { ...made, temporary: Boolean(body.temporary) };
      // Where the table exists already, its rows stay.
      return [body.if_not_exists && !plan.temporary ? { ...plan, writes: 'append', effect: 'adds rows' } : plan];
    }
    case 'create_view':
      if (body.materialized) return [filled(asObject(body.name), 'replace', body.query)];
      return [
        { ...filled(asObject(body.name), 'view', body.query), plainView: plainViewOf(body.query, names, dialect) },
      ];
    case 'cache':
      return body.query ? [{ ...filled({ name: body.table }, 'view', body.query), temporary: true, cached: true }] : [];
    case 'alter_table':
      return renamePlans(body);
    case 'insert': {
      // Overwriting some partitions leaves the rows of the others.
      const replaces = body.overwrite && asArray(body.partition).length === 0;
      const writes = body.on_conflict ? 'merge' : replaces ? 'replace' : 'append';
      const table = (context: Context) => insertedTable(body, text, context);
      return [{ target: asObject(body.table), writes, effect: 'adds rows', table }];
    }
    case 'multitable_inserts':
      return intosOf(body).map((into, at) => ({
        target: asObject(into.table),
        writes: 'append',
        effect: 'adds rows',
        table: (context) => intoTable(body, at, text, context),
        reading: [
          body.source,
          into.values,
          asObjects(body.expressions).map((branch) => nodeOf(branch).body.expression),
        ],
      }));
    case 'merge': {
      const target = nodeOf(body.this).kind === 'alias' ? nodeOf(nodeOf(body.this).body.this) : nodeOf(body.this);
      if (target.kind !== 'table' || isPresent(target.body.column_aliases)) return [];
      const table = (context: Context) => mergedTable(body, text, context);
      return [{ target: target.body, writes: 'merge', effect: 'changes some rows', table }];
    }
    case 'update':
      return updatePlans(body, text, dialect);
    case 'delete':
      return deletePlans(body, text, dialect);
    default:
      return [];
  }
}

/** The INTO clause of a query, which in a UNION stands in the first SELECT. */
function intoOf(query: unknown): JsonObject {
  const { body } = innerNode(query);
  return body.left ? intoOf(body.left) : asObject(body.into);
}

function selectInto(query: unknown): JsonObject | undefined {
  const into = nodeOf(intoOf(query).this);
  return into.kind === 'table' ? into.body : undefined;
}

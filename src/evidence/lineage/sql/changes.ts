import { asArray, asObject, asObjects, type JsonObject } from '../../../base/json.js';
import { assignedFields, type Branch, mergedFields, valueStep } from './assignments.js';
import { linksOf } from './expressions.js';
import { beside, readFrom, scopeOf } from './from-clause.js';
import { placed, type StatementText } from './inserts.js';
import { conditionsOf, joinsOf } from './outline.js';
import { notUnderstood } from './problems.js';
import type { Context, Scope } from './scope.js';
import { afterRows } from './select-list.js';
import type { Slot } from './slots.js';
import type { SqlFilter } from './statement.js';
import { allOf, link, step } from './steps.js';
import { membersOf, namesOf, nodeOf, pathOf } from './syntax-tree.js';
import { opaqueTable, type Table, withFixedRows } from './tables.js';
import { repeatedTarget } from './targets.js';
import { type Clause, clausesOf, excerptOf, splitAt } from './tokens.js';

const CHANGE_WORDS = new Set(['SET', 'FROM', 'USING', 'WHERE', 'RETURNING']);
const MERGE_WORDS = new Set(['ON', 'WHEN']);
const ACTION_WORDS = new Set(['THEN', 'SET', 'VALUES', 'WHERE']);

const refused = (what: string) => opaqueTable(notUnderstood(`this form of ${what}`));

export function updatedTable(update: JsonObject, { sql, tokens }: StatementText, context: Context): Table {
  const repeated = repeatedTarget(update, context.dialect);
  const entries = [...(repeated ? [] : [{ table: update.table }]), ...membersOf(update.from_clause)];
  const from = readFrom({ entries, joins: update.from_joins }, context, undefined);
  const scope = scopeOf(from, context, undefined);
  const clauses = clausesOf(tokens, CHANGE_WORDS);
  const joins = joinsOf(sql, clauses.find(({ word }) => word === 'FROM')?.tokens ?? []);
  const filters = [...joins, ...conditionsOf(sql, clauses)];
  const rows = step(() => [...from.rows, ...linksOf(update.where_clause, { ...scope, inCondition: true }, 'filter')], {
    selectsRows: true,
    filters,
  });
  const targetNames = namesOf(
    [asObject(update.table).name, asObject(update.table).alias, repeated?.alias],
    context.dialect,
  );
  const assigned = assignedFields(asArray(update.set).map(asArray), sql, clauses, scope, targetNames);
  // An UPDATE neither adds nor removes a row.
  return withFixedRows(afterRows(assigned, rows, context.dialect));
}

/** What a DELETE leaves: the target's own columns, with fewer rows. */
export function remainingTable(remove: JsonObject, { sql, tokens }: StatementText, context: Context): Table {
  const target = { alias: { this: { table: remove.table }, alias: remove.alias } };
  const from = readFrom(
    { entries: [target, ...asObjects(remove.using).map((table) => ({ table }))], joins: remove.joins },
    context,
    undefined,
  );
  const scope = scopeOf(from, context, undefined);
  // The whole statement is quoted, since its condition names the rows that go, not those that stay.
  const filters: SqlFilter[] = [{ kind: 'where', text: excerptOf(sql, tokens).text }];
  const rows = step(() => [...from.rows, ...linksOf(remove.where_clause, { ...scope, inCondition: true }, 'filter')], {
    selectsRows: true,
    filters,
  });
  const { slots, count } = from.sources[0]?.table ?? refused('DELETE');
  return { slots: afterRows(slots, rows, context.dialect), rows, count };
}

export function mergedTable(merge: JsonObject, { sql, tokens }: StatementText, context: Context): Table {
  const clauses = clausesOf(tokens, MERGE_WORDS);
  const texts = clauses.filter(({ word }) => word === 'WHEN').map((when) => clausesOf(when.tokens, ACTION_WORDS));
  const whens = membersOf(merge.whens).map((when) => nodeOf(when).body);
  if (texts.length !== whens.length) return refused('MERGE');
  const target = readFrom({ entries: [merge.this] }, context, undefined);
  const source = readFrom({ entries: [merge.using] }, context, undefined);
  const both = beside(target, source);
  const scopeFor = (when: JsonObject) => {
    const unmatched = nodeOf(when.source).body.value ? target : source;
    return scopeOf(nodeOf(when.matched).body.value ? both : unmatched, context, undefined);
  };
  const on = clauses.find(({ word }) => word === 'ON')?.tokens.slice(1) ?? [];
  // Each condition also keeps rows from the branches after it, so all count for every column.
  const conditions = texts.flatMap(([head], at): SqlFilter[] =>
    head && (whens[at]?.condition || actionOf(whens[at] ?? {}) === 'DELETE')
      ? [{ kind: 'where', text: excerptOf(sql, [...head.tokens, ...(texts[at]?.[1]?.tokens.slice(0, 2) ?? [])]).text }]
      : [],
  );
  const rows = step(
    () => [
      ...both.rows,
      link(
        step(() => linksOf(merge.on, scopeOf(both, context, undefined))),
        'join',
      ),
      ...whens.flatMap((when) => linksOf([when.condition, whereOf(when)], scopeFor(when), 'filter')),
    ],
    {
      selectsRows: true,
      filters: [{ kind: 'join', text: excerptOf(sql, on).text }, ...conditions, ...conditionsOf(sql, texts.flat())],
    },
  );
  const sides = { target: target.slots, source: source.slots };
  const branches = whens.map(
    (when, at): Branch => ({ slots: writtenBy(when, sql, texts[at] ?? [], scopeFor(when), sides), rows }),
  );
  const adding = whens.some((when) => actionOf(when) === 'INSERT') ? source.sources : [];
  return { slots: mergedFields(branches, context.dialect), rows, count: allOf(adding.map(({ table }) => table.count)) };
}

function actionOf(when: JsonObject): string {
  return String(nodeOf(membersOf(when.then)[0] ?? when.then).body.this).toUpperCase();
}

/** Oracle writes a branch's condition after its action. */
function whereOf(when: JsonObject): unknown[] {
  return membersOf(when.then).flatMap((part) => (nodeOf(part).kind === 'where' ? [nodeOf(part).body.this] : []));
}

function writtenBy(
  when: JsonObject,
  sql: string,
  clauses: readonly Clause[],
  scope: Scope,
  sides: { target: readonly Slot[]; source: readonly Slot[] },
): readonly Slot[] {
  const action = actionOf(when);
  const parts = membersOf(when.then).filter((part, at) => at > 0 && nodeOf(part).kind !== 'where');
  if (action === 'DELETE' || action === 'DO NOTHING') return [];
  if (parts.length === 1 && nodeOf(parts[0]).kind === 'star') return sides.source;
  // BigQuery's INSERT ROW takes the source's columns in order.
  if (parts.length === 1 && nodeOf(parts[0]).body.this === 'ROW')
    return placed(sides.source, [], sides.target, scope.context);
  if (parts.length === 0 || parts.some((part) => nodeOf(part).kind !== 'tuple')) return refused('MERGE').slots;
  if (action === 'UPDATE' && parts.length === 1) {
    const pairs = membersOf(parts[0]).map((pair) => [nodeOf(pair).body.left, nodeOf(pair).body.right]);
    return assignedFields(pairs, sql, clauses, scope);
  }
  const texts = splitAt(clauses.find(({ word }) => word === 'VALUES')?.tokens[1]?.inside ?? [], ',');
  const values = membersOf(parts.at(-1));
  if (action !== 'INSERT' || texts.length !== values.length) return refused('MERGE').slots;
  const columns = (parts.length > 1 ? membersOf(parts[0]) : []).map(nodeOf);
  const names = namesOf(
    columns.map(({ kind, body }) => (kind === 'column' ? body.name : body)),
    scope.context.dialect,
  );
  const fields = values.map((value, at) => ({
    name: pathOf(nodeOf(value), scope.context.dialect)?.at(-1) ?? null,
    step: valueStep(value, sql, texts[at] ?? [], scope),
  }));
  return placed(fields, names, sides.target, scope.context);
}

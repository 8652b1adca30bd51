import { remembered } from '../../../base/collections.js';
import { EvidenceError } from '../../../base/errors.js';
import { asObject, type JsonObject } from '../../../base/json.js';
import { withColumnNames } from './column-names.js';
import { strangeKey } from './node-keys.js';
import { notUnderstood } from './problems.js';
import { ctesOf } from './relations.js';
import type { Context, Scope } from './scope.js';
import { limitLinks, selectTable } from './select.js';
import { afterRows } from './select-list.js';
import { combineTables } from './set-operations.js';
import type { SqlRelation } from './statement.js';
import { allOf, link, step } from './steps.js';
import { innerNode, isPresent, isQuery, membersOf, namesOf, type SyntaxNode } from './syntax-tree.js';
import { isField, opaqueTable, stepAt, type Table } from './tables.js';
import { valuesTable } from './values-table.js';

const MAX_COLUMNS = 1_000_000;

export function createContext(
  statement: Pick<Context, 'dialect' | 'relations' | 'outlines' | 'variable'>,
  stored: Context['stored'],
): Context {
  const tables = new Map<object, Table>();
  const shared = {
    ...statement,
    ctes: new Map(),
    stored: (relation: SqlRelation) => remembered(tables, relation, () => stored(relation)),
  };
  return withOwnQueries(shared, () => undefined);
}

/** `resolved` gives the queries that need not be resolved again. */
function withOwnQueries(
  shared: Omit<Context, 'query' | 'spend' | 'inside'>,
  resolved: (query: unknown, outer: Scope | undefined) => Table | undefined,
): Context {
  const tables = new Map<object, Table>();
  let columns = 0;
  const context: Context = {
    ...shared,
    query: (query, outer) =>
      resolved(query, outer) ??
      remembered(tables, innerNode(query).body, () => queryTable(innerNode(query), context, outer)),
    inside: (own) =>
      withOwnQueries(shared, (query, outer) => {
        const seesSources = outer !== own && !(outer?.sources.length === 0 && outer.outer === own);
        return seesSources ? undefined : context.query(query, outer);
      }),
    spend(count) {
      columns += count;
      if (columns > MAX_COLUMNS) throw new EvidenceError('LIMIT_EXCEEDED', 'its steps have over a million columns');
    },
  };
  return context;
}

function queryTable(node: SyntaxNode, context: Context, outer: Scope | undefined): Table {
  const { kind, body } = node;
  if (!isQuery({ [kind]: body })) return opaqueTable(notUnderstood(`"${kind}" as a query`));
  const strange = strangeKey(kind, body) ?? strangeKey('with', asObject(body.with));
  if (strange) return opaqueTable(notUnderstood(strange));
  defineCtes(body, context, outer);
  if (kind === 'select') return selectTable(body, context, outer);
  if (kind === 'values') return valuesTable(membersOf(body).map(membersOf), context, outer);
  if (kind === 'subquery') return limited(context.query(body.this, outer), body, context, outer);
  const [left, right] = [context.query(body.left, outer), context.query(body.right, outer)];
  context.spend(left.slots.length);
  return limited(combineTables(node, left, right, context.dialect), body, context, outer);
}

/** A limit after brackets or after a set operation. Its text is with the last SELECT. */
function limited(table: Table, query: JsonObject, context: Context, outer: Scope | undefined): Table {
  if (![query.limit, query.offset].some(isPresent)) return table;
  const scope = { context, sources: [], slots: table.slots, outer };
  const rows = step(() => [link(table.rows), ...limitLinks(query, table.slots, scope)], { selectsRows: true });
  return { ...table, slots: afterRows(table.slots, rows, context.dialect), rows };
}

/** In order, so that each CTE finds those before it ready and a long chain needs no deep stack. */
export function defineCtes(query: JsonObject, context: Context, outer: Scope | undefined): void {
  for (const cte of ctesOf(query)) {
    if (context.ctes.has(cte)) continue;
    const names = namesOf(cte.columns, context.dialect);
    const strange = strangeKey('cte', cte);
    const define = () =>
      strange ? opaqueTable(notUnderstood(strange)) : withColumnNames(context.query(cte.this, outer), names);
    if (context.relations.recursive.has(cte)) {
      const anchor = withColumnNames(anchorOf(cte.this, context, outer), names);
      context.ctes.set(cte, standIn(anchor, define));
    }
    context.ctes.set(cte, define());
  }
}

function anchorOf(query: unknown, context: Context, outer: Scope | undefined): Table {
  const { kind, body } = innerNode(query);
  if (kind !== 'union') return context.query(query, outer);
  defineCtes(body, context, outer);
  return anchorOf(body.left, context, outer);
}

/** What a recursive CTE sees of itself: the anchor's names, each leading to the finished column. */
function standIn(anchor: Table, finished: () => Table): Table {
  const use = 'A recursive CTE with *';
  const slots = anchor.slots.map((slot, at) => {
    const later = step(() => [link(stepAt(finished().slots, at, use))]);
    return isField(slot) ? { ...slot, step: later } : { ...slot, find: () => later, all: allOf([later]) };
  });
  return { slots, rows: step(() => [link(finished().rows)]), count: step(() => [link(finished().count)]) };
}

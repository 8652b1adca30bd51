import { asArray, asObject, asObjects, type JsonObject } from '../../../base/json.js';
import type { Role } from '../../../format/generated/types.js';
import { nameKey } from './dialects.js';
import { linksOf } from './expressions.js';
import type { EntryPicks } from './from-clause.js';
import { readFrom, scopeOf } from './from-clause.js';
import { ROW_MAKERS } from './known-functions.js';
import { AGGREGATES } from './node-kinds.js';
import { markOf, type Outline } from './outline.js';
import { pickSelect } from './pick-select.js';
import { pickable } from './picking.js';
import { notUnderstood } from './problems.js';
import type { Choices, Context, Scope } from './scope.js';
import { afterRows, type Item, isItem, isPlainStar, slotsOfItem } from './select-list.js';
import { type SelectTraits, traitsOf } from './select-traits.js';
import type { Slot } from './slots.js';
import { type Link, link, step } from './steps.js';
import { containsNode, functionName, innerNode, isPresent, membersOf, nodesIn, pathOf } from './syntax-tree.js';
import { everyColumn, fieldsNamed, opaqueTable, stepAt, type Table } from './tables.js';

export function selectTable(select: JsonObject, context: Context, outer: Scope | undefined): Table {
  const outline = context.outlines.get(markOf(select));
  if (!outline || !agrees(outline, select)) return opaqueTable(notUnderstood('a SELECT of an unusual form'));

  const whole = resolveSelect(select, outline, context, outer);
  const again = (picks: EntryPicks, choices: Choices): Table =>
    resolveSelect(select, outline, context.inside(outer), outer, { picks, choices }).table;
  let traits: SelectTraits | undefined;
  return pickable(whole.table, (pick) => {
    traits ??= traitsOf(select);
    return pickSelect({ ...whole, select, traits, again }, pick);
  });
}

function resolveSelect(
  select: JsonObject,
  outline: Outline,
  context: Context,
  outer: Scope | undefined,
  { picks, choices }: { picks?: EntryPicks; choices?: Choices } = {},
): { table: Table; scope: Scope; slots: readonly Slot[] } {
  const entries = membersOf(select.from);
  const from = readFrom(
    { entries, joins: select.joins, views: select.lateral_views, calls: outline.rowMakers, picks },
    context,
    outer,
  );
  const list = asArray(select.expressions);
  const evident = aggregatedNames(list, context, outer);
  const scope = { ...scopeOf(from, context, outer), windows: asObjects(select.windows), evident, choices };
  const slots: Slot[] = [];
  outline.items.forEach((text, at) => {
    const added = slotsOfItem(list[at], text, seeingAliases(scope, slots, 'rows', slots.length));
    context.spend(added.length);
    for (const slot of added) slots.push(slot);
  });
  const rows = step(() => [...from.rows, ...rowLinks(select, slots, scope)], {
    selectsRows: true,
    filters: outline.filters,
  });
  const [only] = from.sources.length === 1 && list.length === 1 && isPlainStar(list[0]) ? from.sources : [];
  const table = {
    slots: afterRows(slots, rows, context.dialect),
    rows,
    count: step(() => from.sources.map(({ table }) => link(table.count))),
    layout: only?.table.slots.every((slot, at) => slot === slots[at]) ? only.table.layout : undefined,
  };
  return { table, scope, slots };
}

// The text is cut without the parser's help, so it is used only where both see the same clauses.
function agrees({ items, filters }: Outline, select: JsonObject): boolean {
  const clauses = { where: select.where_clause, having: select.having, qualify: select.qualify };
  return (
    items.length === asArray(select.expressions).length &&
    Object.entries(clauses).every(
      ([kind, clause]) => filters.some((filter) => filter.kind === kind) === Boolean(clause),
    )
  );
}

/**
 * In `where day = (select max(day) from rates)`, the aggregated column is the subquery's own. An aggregate of an outer
 * column would belong to the outer query, and no database allows one in a condition.
 */
function aggregatedNames(list: readonly unknown[], { dialect }: Context, outer: Scope | undefined): Set<string> {
  const names = new Set<string>();
  for (let level = outer; level; level = level.outer) if (!level.inCondition) return names;
  if (!outer || containsNode(list, ({ kind }) => kind === 'window_function')) return names;
  for (const { body } of nodesIn(list).filter(({ kind }) => AGGREGATES.has(kind))) {
    const [path, ...others] = nodesIn(Object.values(body)).flatMap((node) =>
      node.kind === 'column' ? [pathOf(node, dialect)] : [],
    );
    if (path?.length === 1 && others.length === 0) names.add(nameKey(path.join(), dialect));
  }
  return names;
}

function isAggregate(expression: unknown): boolean {
  return containsNode(expression, ({ kind }) => AGGREGATES.has(kind) || kind === 'window_function');
}

/** The scope in which the aliases among the first `count` columns can be named, if the dialect lets them. */
function seeingAliases(
  scope: Scope,
  slots: readonly Slot[],
  place: 'rows' | 'keys' | 'groups' | 'order',
  count?: number,
): Scope {
  const { dialect } = scope.context;
  const allowed = {
    rows: dialect.aliasesIn === 'everywhere',
    keys: dialect.aliasesIn !== 'nowhere',
    groups: dialect.aliasesIn !== 'nowhere' && dialect.grammar !== 'postgresql',
    order: dialect.grammar !== 'postgresql',
  };
  if (!allowed[place]) return scope;
  // `round(a) as a` shows that FROM has an `a`, and the column comes before the alias.
  const readsItself = ({ name, expression }: Item) =>
    containsNode(
      expression,
      (node) => nameKey(pathOf(node, dialect)?.at(-1) ?? '', dialect) === nameKey(name ?? '', dialect),
    );
  return {
    ...scope,
    alias(name) {
      const [item] = fieldsNamed(slots.slice(0, count), name, dialect).filter(isItem);
      if (!item || readsItself(item) || (place === 'keys' && isAggregate(item.expression))) return undefined;
      return { step: item.step, wins: place !== 'rows' };
    },
  };
}

function rowLinks(select: JsonObject, slots: readonly Slot[], scope: Scope): Link[] {
  const items = slots.filter(isItem);
  const makesRows = ({ expression }: Item) =>
    containsNode(
      expression,
      (node) => ROW_MAKERS.has(functionName(node)) && !['flatten', 'stack'].includes(functionName(node)),
    );
  const distinctOn = asArray(select.distinct_on);
  const ordering = seeingAliases(scope, slots, 'order');
  const grouping = seeingAliases(scope, slots, 'keys');
  const groupsByAll = asObject(select.group_by).all === true && membersOf(select.group_by).length === 0;
  const keys = groupsByAll ? slots.filter((slot) => !isItem(slot) || !isAggregate(slot.expression)) : [];
  return [
    ...linksOf(select.where_clause, { ...seeingAliases(scope, slots, 'rows'), inCondition: true }, 'filter'),
    ...membersOf(select.group_by).flatMap((key) => groupLinks(key, slots, grouping)),
    link(everyColumn(select.distinct && distinctOn.length === 0 ? slots : keys), 'group'),
    ...distinctOn.flatMap((key) => outputLinks(key, slots, ordering, 'group')),
    ...linksOf([select.having, select.qualify], seeingAliases(scope, slots, 'groups'), 'filter'),
    ...limitLinks(select, slots, ordering),
    ...items.filter(makesRows).map((item) => link(item.step, 'join')),
  ];
}

function positionOf(key: unknown): number | undefined {
  const { kind, body } = innerNode(key);
  return kind === 'literal' && body.literal_type === 'number' ? Number(body.value) - 1 : undefined;
}

function groupLinks(key: unknown, slots: readonly Slot[], scope: Scope): Link[] {
  const node = innerNode(key);
  if (['tuple', 'rollup', 'cube', 'grouping sets'].includes(functionName(node)))
    return asArray(node.body.args ?? node.body.expressions).flatMap((part) => groupLinks(part, slots, scope));
  const position = positionOf(key);
  return position === undefined ? linksOf(key, scope, 'group') : [link(stepAt(slots, position, 'GROUP BY'), 'group')];
}

/** A key of ORDER BY or DISTINCT ON, where a position or a bare name means an output column first. */
function outputLinks(key: unknown, slots: readonly Slot[], scope: Scope, role: Role): Link[] {
  const { dialect } = scope.context;
  const position = positionOf(key);
  if (position !== undefined) return [link(stepAt(slots, position, 'ORDER BY'), role)];
  const [name, ...more] = pathOf(innerNode(key), dialect) ?? [];
  const fields = name !== undefined && more.length === 0 ? fieldsNamed(slots, name, dialect) : [];
  return fields.length > 0 ? fields.map((field) => link(field.step, role)) : linksOf(key, scope, role);
}

/** ORDER BY changes no value, and selects rows only where some are cut off. */
export function limitLinks(query: JsonObject, slots: readonly Slot[], scope: Scope): Link[] {
  // The parser takes the ALL of LIMIT ALL for a column.
  const limit = containsNode(query.limit, (node) => pathOf(node, scope.context.dialect)?.join().toLowerCase() === 'all')
    ? undefined
    : query.limit;
  const limits = [limit, query.offset, query.fetch, query.top];
  if (![...limits, query.distinct_on].some(isPresent)) return [];
  const keys = asObjects(membersOf(query.order_by)).flatMap((key) => outputLinks(key.this, slots, scope, 'filter'));
  return [...keys, ...linksOf(limits, scope, 'filter')];
}

import { asArray, asObject, asObjects, type JsonObject } from '../../../base/json.js';
import { type Dialect, nameKey } from './dialects.js';
import { linksOf } from './expressions.js';
import { strangeKey } from './node-keys.js';
import type { ItemText } from './outline.js';
import { missingColumn, notUnderstood } from './problems.js';
import { stackedOperands } from './row-makers.js';
import { type Scope, sourcesCalled } from './scope.js';
import type { Field, Slot } from './slots.js';
import { link, quoting, type Step, step } from './steps.js';
import { innerNode, isPresent, nameOf, namesOf, nodeOf, pathOf } from './syntax-tree.js';
import { fieldsNamed, findColumn, isField, isRest, mergedRest, opaqueTable } from './tables.js';

/** An expression of the select list. */
export interface Item extends Field {
  expression: unknown;
}

export function isItem(slot: Slot): slot is Item {
  return 'expression' in slot;
}

/** The columns that one entry of the select list gives, before the query's rows are chosen. */
export function slotsOfItem(item: unknown, text: ItemText, scope: Scope): readonly Slot[] {
  const { dialect } = scope.context;
  const { kind, body } = innerNode(item);
  if (kind === 'star') return expandStar(body, text, scope);
  if (asObject(body.field).name === '*' || String(body.name).toLowerCase() === 'columns')
    return opaqueTable(notUnderstood(`the expansion ${text.whole.text}`)).slots;
  // SQL Server writes an alias as `name = expression`.
  const assigned = dialect.grammar === 'tsql' && kind === 'eq' ? nodeOf(body.left).body.name : undefined;
  const expression = kind === 'alias' ? body.this : assigned ? body.right : item;
  const aliases =
    kind === 'alias' ? namesOf([body.alias, ...asArray(body.column_aliases)], dialect) : namesOf([assigned], dialect);
  const column = pathOf(innerNode(expression), dialect)?.at(-1);
  const isColumn = innerNode(expression).kind === 'column';
  const copies = isColumn && aliases.every((alias) => nameKey(alias, dialect) === nameKey(column ?? '', dialect));
  const written = { whole: text.whole, expression: kind === 'alias' ? text.beforeAlias : text.whole.text, copies };
  const names = aliases.length > 0 ? aliases : [column ?? impliedName(expression, dialect)];
  return names.map((name, at): Item => {
    const operands = stackedOperands(innerNode(expression), names.length)?.[at] ?? expression;
    const computed = step(() => linksOf(operands, scope), { written, filters: text.filters });
    return { name, step: computed, text: text.whole.text, expression };
  });
}

// PostgreSQL names a cast after its column and a call after its function.
function impliedName(expression: unknown, dialect: Dialect): string | null {
  if (dialect.grammar !== 'postgresql') return null;
  const { kind, body } = innerNode(expression);
  if (kind === 'cast') return pathOf(innerNode(body.this), dialect)?.at(-1) ?? impliedName(body.this, dialect);
  if (kind === 'window_function') return impliedName(body.this, dialect);
  const called = kind === 'coalesce' ? kind : (body.original_name ?? body.name);
  return typeof called === 'string' ? called.toLowerCase() : null;
}

function starSlots(star: JsonObject, scope: Scope): readonly Slot[] {
  const qualifier = nameOf(star.table, scope.context.dialect);
  if (qualifier === undefined) return scope.slots;
  const sources = sourcesCalled(scope, qualifier.split('.'));
  const [source] = sources.length === 1 ? sources : [];
  return (source?.table ?? opaqueTable(notUnderstood(`the expansion ${qualifier}.*`))).slots;
}

export function isPlainStar(item: unknown): boolean {
  const { kind, body } = innerNode(item);
  return kind === 'star' && ![body.except, body.replace, body.rename].some(isPresent);
}

function expandStar(star: JsonObject, text: ItemText, scope: Scope): readonly Slot[] {
  const { dialect } = scope.context;
  const strange = strangeKey('star', star);
  if (strange) return opaqueTable(notUnderstood(strange)).slots;
  const all = starSlots(star, scope);
  const written = quoting(text.whole);
  const changes = new Map<string, Field | undefined>(namesOf(star.except, dialect).map((name) => [name, undefined]));
  if ([...changes.keys()].some((name) => name.includes('.')))
    return opaqueTable(notUnderstood(`the expansion ${text.whole.text}`)).slots;
  for (const { alias, this: expression } of asObjects(star.replace)) {
    const name = nameOf(alias, dialect) ?? '';
    changes.set(name, { name, step: step(() => linksOf(expression, scope), { written }) });
  }
  for (const [from = '', name = ''] of asArray(star.rename).map((pair) => namesOf(pair, dialect))) {
    const source = changes.get(from)?.step ?? findColumn(all, from, dialect)?.step ?? missingColumn(from);
    changes.set(from, { name, step: step(() => [link(source)], { written }) });
  }
  let slots = all;
  for (const [name, field] of changes) slots = replaced(slots, name, field, dialect);
  return slots;
}

/** The columns with `field` in place of the named one, or without that one. */
export function replaced(slots: readonly Slot[], name: string, field: Field | undefined, dialect: Dialect): Slot[] {
  const old: Slot[] = fieldsNamed(slots, name, dialect);
  const kept = slots.flatMap((slot): Slot | Slot[] => {
    if (isField(slot)) return old.includes(slot) ? (field ?? []) : slot;
    return { ...slot, hides: [...slot.hides, name.toLowerCase()] };
  });
  return field && old.length === 0 ? [...kept, field] : kept;
}

/** The same columns after `rows` has chosen among their rows. All unknown columns become one slot. */
export function afterRows(slots: readonly Slot[], rows: Step, dialect: Dialect): Slot[] {
  const chosen = (source: Step) => step(() => [link(source), link(rows)]);
  const unknown = slots.filter(isRest);
  const find = (name: string) => {
    const match = findColumn(unknown, name, dialect);
    return match && chosen(match.step);
  };
  const first = slots.findIndex(isRest);
  return slots.flatMap((slot, at): Slot | Slot[] => {
    if (isRest(slot))
      return at === first ? mergedRest(unknown, find).map((all) => ({ ...all, all: chosen(all.all) })) : [];
    return { name: slot.name, step: chosen(slot.step), fromSchema: slot.fromSchema, text: slot.text };
  });
}

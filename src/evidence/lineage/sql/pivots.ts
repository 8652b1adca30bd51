import { asArray, asText, type JsonObject } from '../../../base/json.js';
import type { Dialect } from './dialects.js';
import { linksOf } from './expressions.js';
import type { Joined } from './joined.js';
import { notUnderstood, unknownGroups } from './problems.js';
import type { Scope } from './scope.js';
import { afterRows, replaced } from './select-list.js';
import type { Slot } from './slots.js';
import { allOf, type Link, link, quoting, step } from './steps.js';
import { nameOf, nodeOf, nodesIn, pathOf } from './syntax-tree.js';
import { everyColumn, isRest, opaqueTable, type Table } from './tables.js';
import type { Excerpt } from './tokens.js';

/** The source's columns, less those that the expressions name. */
export function others(source: Joined, used: unknown, dialect: Dialect): readonly Slot[] {
  const names = nodesIn(used).flatMap((node) => pathOf(node, dialect)?.at(-1) ?? []);
  return names.reduce((slots, name) => replaced(slots, name, undefined, dialect), source.slots);
}

export function tableFrom(source: Joined, slots: Slot[], selecting: () => Link[], dialect: Dialect): Table {
  const rows = step(() => [...source.rows, ...selecting()], { selectsRows: true });
  return { slots: afterRows(slots, rows, dialect), rows, count: allOf(source.sources.map(({ table }) => table.count)) };
}

/** The name of the column for one entry of `IN (…)`. Null where the database makes one up. */
function headingOf(entry: unknown, dialect: Dialect): string | null {
  const { kind, body } = nodeOf(entry);
  if (kind === 'pivot_alias') return pathOf(nodeOf(body.alias), dialect)?.at(-1) ?? null;
  if (kind === 'column') return nameOf(body.name, dialect) ?? null;
  const value = kind === 'literal' ? (asText(body.value) ?? null) : null;
  // Snowflake and Oracle keep a text's quotes in the name.
  return dialect.folds === 'upper' && body.literal_type === 'string' ? `'${value}'` : value;
}

function pivotedName(heading: string | null, aggregate: unknown, count: number, dialect: Dialect): string | null {
  const suffix = nameOf(nodeOf(aggregate).body.alias, dialect);
  if (count === 1 && (!suffix || ['spark', 'databricks'].includes(dialect.grammar))) return heading;
  if (!heading || !suffix) return null;
  return dialect.grammar === 'bigquery' ? `${suffix}_${heading}` : `${heading}_${suffix}`;
}

/** One column for each listed value and aggregate. Every other column of the source is a key of the groups. */
export function pivotTable(pivot: JsonObject, source: Joined, text: Excerpt | undefined, scope: Scope): Table {
  const { dialect } = scope.context;
  const [field, ...moreFields] = asArray(pivot.fields).map(nodeOf);
  const entries = asArray(field?.body.expressions);
  const isListed = entries.length > 0 && !entries.some((entry) => nodeOf(entry).kind === 'pivot_any');
  if (field?.kind !== 'in' || !isListed || moreFields.length > 0)
    return opaqueTable(notUnderstood('a PIVOT that does not list its values'));
  if (source.slots.some(isRest)) return opaqueTable(unknownGroups(source.slots));
  const aggregates = asArray(pivot.expressions);
  const keys = others(source, [aggregates, field.body.this], dialect);
  const columns = entries.flatMap((entry) =>
    aggregates.map((aggregate) => ({
      name: pivotedName(headingOf(entry, dialect), aggregate, aggregates.length, dialect),
      step: step(
        () => [...linksOf([aggregate, pivot.default_on_null], scope), ...linksOf(field.body.this, scope, 'condition')],
        { written: text && quoting(text) },
      ),
    })),
  );
  return tableFrom(source, [...keys, ...columns], () => [link(everyColumn(keys), 'group')], dialect);
}

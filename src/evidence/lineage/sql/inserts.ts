import { distinct } from '../../../base/collections.js';
import { asArray, asObject, type JsonObject } from '../../../base/json.js';
import { assignedFields, mergedFields } from './assignments.js';
import { linksOf } from './expressions.js';
import { readFrom, scopeOf } from './from-clause.js';
import { conditionsOf } from './outline.js';
import { renamedTable } from './picking.js';
import { countsDiffer, notUnderstood, unknownPositions } from './problems.js';
import type { Context } from './scope.js';
import type { Field, Slot } from './slots.js';
import { leaf, link, type Step, step } from './steps.js';
import { membersOf, namesOf, nodeOf } from './syntax-tree.js';
import {
  fieldsNamed,
  isField,
  isRest,
  opaqueTable,
  placedFields,
  restOf,
  stepAt,
  type Table,
  withFixedRows,
} from './tables.js';
import { clausesOf, type Token } from './tokens.js';
import { valuesTable } from './values-table.js';

/** One statement's text. */
export interface StatementText {
  sql: string;
  tokens: readonly Token[];
}

const UPSERT_WORDS = new Set(['CONFLICT', 'SET', 'WHERE', 'RETURNING']);

export function insertedTable(insert: JsonObject, text: StatementText, context: Context): Table {
  const source = insert.query
    ? context.query(insert.query, undefined)
    : valuesTable(asArray(insert.values).map(asArray), context, undefined);
  const inserted = (rows: Table): Table => insertedRows(insert, rows, text, context);
  // On a conflict a row can change one with other keys.
  return insert.on_conflict ? inserted(source) : renamedTable(source, inserted);
}

function insertedRows(insert: JsonObject, source: Table, text: StatementText, context: Context): Table {
  const target = context.stored(context.relations.relationOf(asObject(insert.table)));
  const fixed = fixedPartitions(insert, source, context);
  const names = listedColumns(insert, context);
  const fixedColumns: Slot[] = fixed.flatMap(({ name }) => fieldsNamed(target.slots, name ?? '', context.dialect));
  const open = target.slots.filter((slot) => !fixedColumns.includes(slot));
  const slots = [...(insert.by_name ? source.slots : placed(source.slots, names, open, context)), ...fixed];
  return {
    slots: insert.on_conflict ? upserted(slots, insert, text, context) : slots,
    rows: source.rows,
    count: source.count,
  };
}

/** Values under the names of the columns that receive them: those listed, else the target's in order. */
export function placed(
  values: readonly Slot[],
  names: readonly string[],
  target: readonly Slot[],
  context: Context,
): Slot[] {
  const use = 'The INSERT';
  const count = names.length > 0 ? names.length : target.length;
  const refuse = (problem: Step) =>
    names.length > 0 ? names.map((name) => ({ name, step: problem })) : [restOf(problem)];
  if (names.length === 0 && target.some(isRest))
    return byAgreeingNames(values, target) ?? refuse(unknownPositions(use, [...values, ...target]));
  const listed = names.map((name) => ({ name, step: leaf({}) }));
  const agreeing = names.length > 0 && values.some(isRest) ? byAgreeingNames(values, listed) : undefined;
  if (agreeing) return agreeing.filter(isField);
  // PostgreSQL alone gives the last columns their defaults. Otherwise another count means that a schema is out of date.
  const mayEndEarly = values.some(isRest) || (names.length === 0 && context.dialect.grammar === 'postgresql');
  if (values.filter(isField).length > count || (values.length < count && !mayEndEarly))
    return refuse(countsDiffer(use));
  if (names.length > 0) return names.map((name, at) => ({ name, step: stepAt(values, at, use) }));
  const columns = placedFields(target).slice(0, values.some(isRest) ? undefined : values.length);
  return columns.map((column, at) => ({ ...column, step: stepAt(values, at, use) }));
}

/**
 * A schema facet may be incomplete, so it does not show positions by itself.
 * It does where the values have its names, in its order. One value may be without a name.
 */
function byAgreeingNames(values: readonly Slot[], target: readonly Slot[]): Slot[] | undefined {
  const [given, columns] = [values.filter(isField), target.filter(isField)];
  const unknown = values.filter(isRest);
  const unnamed = given.filter(({ name }) => name === null).length;
  if (given.length !== columns.length || given.length === unnamed || unnamed + unknown.length > 1) return undefined;
  if (unknown.some((rest) => rest.of.length !== 1)) return undefined;
  const agree = given.every(({ name }, at) => name === null || name.toLowerCase() === columns[at]?.name?.toLowerCase());
  if (!agree) return undefined;
  const others = unknown.map(() => restOf(unknownPositions('The INSERT', [...values, ...target])));
  return [...others, ...columns.map((column, at) => ({ ...column, step: given[at]?.step ?? column.step }))];
}

// A partition without a value takes the next value of each row.
function listedColumns(insert: JsonObject, { dialect }: Context): string[] {
  const names = namesOf(insert.columns, dialect);
  const partitions = asArray(insert.partition)
    .map(asArray)
    .flatMap(([name, value]) => (value ? [] : [name]));
  return names.length > 0 ? distinct([...names, ...namesOf(partitions, dialect)]) : [];
}

function fixedPartitions(insert: JsonObject, source: Table, context: Context): Field[] {
  return asArray(insert.partition).flatMap((pair) => {
    const [name, value] = asArray(pair);
    if (!value) return [];
    const [field] = valuesTable([[value]], context, undefined).slots.filter(isField);
    const written = step(() => [link(field?.step ?? leaf({})), link(source.rows)]);
    return namesOf([name], context.dialect).map((column) => ({ name: column, step: written }));
  });
}

function upserted(slots: Slot[], insert: JsonObject, { sql, tokens }: StatementText, context: Context): Slot[] {
  const conflict = nodeOf(insert.on_conflict).body;
  if (conflict.duplicate) return [...opaqueTable(notUnderstood('ON DUPLICATE KEY')).slots];
  const reference = asObject(insert.table);
  const target = readFrom(
    { entries: [{ alias: { this: { table: reference }, alias: insert.alias } }] },
    context,
    undefined,
  );
  const excluded = { path: namesOf(['excluded'], context.dialect), table: withFixedRows(slots) };
  const scope = { ...scopeOf(target, context, undefined), sources: [...target.sources, excluded] };
  const actionAt = tokens.findLastIndex(({ word }) => word === 'DO');
  const all = clausesOf(tokens.slice(actionAt), UPSERT_WORDS);
  const keyLinks = () =>
    membersOf(conflict.conflict_keys).flatMap((key) => [
      ...linksOf(key, scope, 'join'),
      ...linksOf(key, { ...scope, slots }, 'join'),
    ]);
  const rows = step(() => [...keyLinks(), ...linksOf(conflict.where_, scope, 'filter')], {
    selectsRows: true,
    filters: conditionsOf(sql, all),
  });
  const pairs = membersOf(conflict.action).map((pair) => [nodeOf(pair).body.left, nodeOf(pair).body.right]);
  const updated = assignedFields(pairs, sql, all, scope);
  const branches = [slots, updated].map((written) => ({ slots: written, rows }));
  return mergedFields(branches, context.dialect);
}

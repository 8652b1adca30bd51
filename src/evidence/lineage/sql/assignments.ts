import { type Dialect, nameKey } from './dialects.js';
import { linksOf } from './expressions.js';
import { notUnderstood } from './problems.js';
import type { Scope } from './scope.js';
import { afterRows } from './select-list.js';
import type { Field, Slot } from './slots.js';
import { allOf, quoting, type Step, step } from './steps.js';
import { nameOf, nodeOf } from './syntax-tree.js';
import { findColumn, isField, mergedRest, opaqueTable } from './tables.js';
import { type Clause, excerptOf, splitAt, type Token } from './tokens.js';

/** One way in which a statement writes rows: a WHEN of MERGE, or either half of an upsert. */
export interface Branch {
  slots: readonly Slot[];
  rows: Step;
}

export function valueStep(expression: unknown, sql: string, tokens: readonly Token[], scope: Scope): Step {
  return step(() => linksOf(expression, scope), { written: quoting(excerptOf(sql, tokens)) });
}

/** The columns of `SET a = …, b = …`, given as pairs of name and value. */
export function assignedFields(
  pairs: readonly unknown[][],
  sql: string,
  clauses: readonly Clause[],
  scope: Scope,
): readonly Slot[] {
  const texts = splitAt(clauses.find(({ word }) => word === 'SET')?.tokens.slice(1) ?? [], ',');
  const fields = pairs.flatMap(([column, value], at): Field[] => {
    const { kind, body } = nodeOf(column);
    const name = nameOf(kind === 'column' ? body.name : kind === 'identifier' ? body : column, scope.context.dialect);
    const text = texts[at] ?? [];
    const equals = text.findIndex(({ word }) => word === '=');
    // A dot can also set one field of a structure, unless it follows the target's name.
    const isPlain = equals === 1 || (equals === 3 && text[0]?.word === scope.sources[0]?.path.at(-1)?.toUpperCase());
    if (name === undefined || !isPlain) return [];
    return [
      {
        name: equals === 3 ? (name.split('.').at(-1) ?? name) : name,
        step: valueStep(value, sql, text.slice(equals + 1), scope),
      },
    ];
  });
  const understood = fields.length === pairs.length && texts.length === pairs.length;
  return understood ? fields : opaqueTable(notUnderstood('this form of SET')).slots;
}

/** Each column with every value that some branch gives it. */
export function mergedFields(branches: readonly Branch[], dialect: Dialect): Slot[] {
  const chosen = branches.map(({ slots, rows }) => afterRows(slots, rows, dialect));
  const find = (name: string) => {
    const steps = chosen.flatMap((slots) => findColumn(slots, name, dialect)?.step ?? []);
    return steps.length > 0 ? allOf(steps) : undefined;
  };
  const byName = new Map(
    chosen
      .flat()
      .filter(isField)
      .map((field) => [nameKey(field.name ?? '', dialect), field]),
  );
  const fields = [...byName.values()].map((field) => ({ ...field, step: find(field.name ?? '') ?? field.step }));
  return [...mergedRest(chosen.flat(), find), ...fields];
}

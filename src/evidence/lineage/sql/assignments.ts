import { type Dialect, nameKey } from './dialects.js';
import { linksOf } from './expressions.js';
import { notUnderstood } from './problems.js';
import type { Scope } from './scope.js';
import { afterRows } from './select-list.js';
import type { Field, Slot } from './slots.js';
import { allOf, link, quoting, type Step, step } from './steps.js';
import { isQuery, membersOf, nameOf, nodeOf } from './syntax-tree.js';
import { findColumn, isField, mergedRest, opaqueTable, stepAt } from './tables.js';
import { type Clause, excerptOf, holdsWord, splitAt, type Token } from './tokens.js';

/** One way in which a statement writes rows: a WHEN of MERGE, or either half of an upsert. */
export interface Branch {
  slots: readonly Slot[];
  rows: Step;
}

export function valueStep(expression: unknown, sql: string, tokens: readonly Token[], scope: Scope): Step {
  return step(() => linksOf(expression, scope), { written: quoting(excerptOf(sql, tokens)) });
}

/** The columns of `SET (a, b) = (…)`, which take a row or a subquery's columns in order. */
function listedFields(list: Token, value: unknown, written: Step['written'], scope: Scope): Field[] | undefined {
  const names = splitAt(list.inside, ',').map(([token, ...more]) => {
    if (!token || more.length > 0) return undefined;
    const identifier = token.word ? token.text : { name: token.text.slice(1, -1), quoted: true };
    return nameOf(identifier, scope.context.dialect);
  });
  const members = nodeOf(value).kind === 'tuple' ? membersOf(value) : [value];
  if (!names.every((name) => name !== undefined) || (!isQuery(value) && members.length !== names.length))
    return undefined;
  const linksAt = (at: number) =>
    isQuery(value) ? [link(stepAt(scope.context.query(value, scope).slots, at, 'SET'))] : linksOf(members[at], scope);
  return names.map((name, at) => ({ name, step: step(() => linksAt(at), { written }) }));
}

/** The columns of `SET a = …, b = …`, given as pairs of name and value. `targetNames` may stand before a column. */
export function assignedFields(
  pairs: readonly unknown[][],
  sql: string,
  clauses: readonly Clause[],
  scope: Scope,
  targetNames: readonly string[] = scope.sources[0]?.path.slice(-1) ?? [],
): readonly Slot[] {
  const { dialect } = scope.context;
  const refused = opaqueTable(notUnderstood('this form of SET')).slots;
  const texts = splitAt(clauses.find(({ word }) => word === 'SET')?.tokens.slice(1) ?? [], ',');
  if (texts.length !== pairs.length) return refused;
  const fields: Field[] = [];
  for (const [at, [column, value]] of pairs.entries()) {
    const text = texts[at] ?? [];
    const equals = text.findIndex(({ word }) => word === '=');
    const valueText = text.slice(equals + 1);
    // MySQL alone lets a value see the assignments before it.
    const earlier = fields.map(({ name }) => name?.toUpperCase() ?? '');
    if (['mysql', 'generic'].includes(dialect.grammar) && earlier.length > 0 && holdsWord(valueText, earlier))
      return refused;
    if (text[0]?.word === '(') {
      const listed = listedFields(text[0], value, quoting(excerptOf(sql, text)), scope);
      if (!listed) return refused;
      fields.push(...listed);
      continue;
    }
    const { kind, body } = nodeOf(column);
    const name = nameOf(kind === 'column' ? body.name : kind === 'identifier' ? body : column, dialect);
    // A dot can also set one field of a structure, unless it follows the target's name.
    const first = text[0]?.text.replace(/^["`[]|["`\]]$/g, '').toUpperCase();
    const isQualified = equals === 3 && targetNames.some((target) => target.toUpperCase() === first);
    if (name === undefined || (equals !== 1 && !isQualified)) return refused;
    fields.push({
      name: isQualified ? (name.split('.').at(-1) ?? name) : name,
      step: valueStep(value, sql, valueText, scope),
    });
  }
  return fields;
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

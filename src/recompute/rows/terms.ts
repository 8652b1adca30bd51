import { asArray, type JsonObject } from '../../base/json.js';
import { innerNode } from '../../evidence/lineage/sql/syntax-tree.js';
import { ARITHMETIC } from '../sql/arithmetic.js';
import { callName } from '../sql/tree.js';
import { asKind, isNumber, NULL, type Value } from '../sql/values.js';

/** A condition in DuckDB's SQL, and as the pipeline wrote it. */
export interface Condition {
  sql: string;
  text(): string;
}

/** A result of a CASE, with all that must hold for it to be chosen. */
export interface Choice {
  conditions: Condition[];
  result: Term;
}

type Form =
  /** A column, or anything that is not listed here. */
  | { op: 'other' }
  /** A number as written, or NULL. */
  | { op: 'constant'; number: string | null }
  | { op: 'add'; terms: { term: Term; isNegative: boolean }[] }
  | { op: 'mul' | 'div'; left: Term; right: Term }
  /** `same` keeps every number as it is. `guard` is NULLIF. */
  | { op: 'same' | 'round' | 'guard'; inner: Term }
  | { op: 'case'; choices: Choice[] }
  | { op: 'sum'; inner: Term; conditions: Condition[] }
  | { op: 'count'; conditions: Condition[] };

/** An expression, taken apart as far as that shows what adds up. */
export type Term = Value & Form;

/** The translation of each expression of a query, and a way to print one. */
export interface Wording {
  values: Map<JsonObject, Value>;
  print(tree: unknown): string;
}

export const NULL_TERM: Term = { op: 'constant', number: null, ...NULL };

export const isNothing = (term: Term): boolean => term.op === 'constant' && Number(term.number) === 0;

export function conditionOf(tree: unknown, { values, print }: Wording): Condition | undefined {
  const value = values.get(innerNode(tree).body);
  return value && { sql: asKind(value, 'boolean').sql, text: () => print(tree) };
}

function addends(tree: unknown, isNegative: boolean, wording: Wording): { term: Term; isNegative: boolean }[] {
  const { kind, body } = innerNode(tree);
  if (kind === 'neg') return addends(body.this, !isNegative, wording);
  if (kind !== 'add' && kind !== 'sub') return [{ term: termOf(tree, wording), isNegative }];
  return [...addends(body.left, isNegative, wording), ...addends(body.right, isNegative !== (kind === 'sub'), wording)];
}

function choicesOf({ operand, whens, else_: otherwise }: JsonObject, wording: Wording): Choice[] | undefined {
  const choices: Choice[] = [];
  const failed: Condition[] = [];
  for (const [test, result] of asArray(whens).map(asArray)) {
    const condition = operand ? undefined : conditionOf(test, wording);
    if (!condition) return undefined;
    choices.push({ conditions: [...failed, condition], result: termOf(result, wording) });
    failed.push({ sql: `(${condition.sql} IS NOT TRUE)`, text: () => `NOT (${condition.text()})` });
  }
  return otherwise ? [...choices, { conditions: failed, result: termOf(otherwise, wording) }] : choices;
}

function aggregateForm(name: string, body: JsonObject, wording: Wording): Form | undefined {
  const filter = body.filter ? conditionOf(body.filter, wording) : undefined;
  if (body.distinct || (body.filter && !filter)) return undefined;
  const conditions = filter ? [filter] : [];
  if (body.star) return { op: 'count', conditions };
  const inner = termOf(body.this, wording);
  if (name === 'sum') return { op: 'sum', inner, conditions };
  const isThere = { sql: `(${inner.sql} IS NOT NULL)`, text: () => `${wording.print(body.this)} IS NOT NULL` };
  return { op: 'count', conditions: [...conditions, isThere] };
}

function formOf(tree: unknown, value: Value, wording: Wording): Form | undefined {
  const node = innerNode(tree);
  const { body } = node;
  const name = callName(node);
  const term = (inner: unknown): Term => termOf(inner, wording);
  const [first = body.this, ...others] = asArray(body.args ?? body.expressions);
  if (name === 'literal' && body.literal_type === 'number') return { op: 'constant', number: String(body.value) };
  if (name === 'add' || name === 'sub' || name === 'neg') return { op: 'add', terms: addends(tree, false, wording) };
  if (name === 'mul' || name === 'div') return { op: name, left: term(body.left), right: term(body.right) };
  if (name === 'round') return { op: 'round', inner: term(first) };
  if (name === 'cast') return { op: value.sql.includes('round(') ? 'round' : 'same', inner: term(first) };
  if (name === 'nullif' && isNothing(term(others[0]))) return { op: 'guard', inner: term(first) };
  if (name === 'coalesce' && others.map(term).every(isNothing)) return { op: 'same', inner: term(first) };
  if (name === 'sum' || name === 'count') return aggregateForm(name, body, wording);
  const choices = name === 'case' ? choicesOf(body, wording) : undefined;
  return choices && { op: 'case', choices };
}

/** A quotient that is rounded at once has no translation of its own, so its SQL only names what it reads. */
function unroundedQuotient(body: JsonObject, wording: Wording): Term {
  const [left, right] = [termOf(body.left, wording), termOf(body.right, wording)];
  return { op: 'div', left, right, sql: `${left.sql} ${ARITHMETIC.div} ${right.sql}`, type: { kind: 'text' } };
}

export function termOf(tree: unknown, wording: Wording): Term {
  const { kind, body } = innerNode(tree);
  const value = wording.values.get(body);
  if (kind === 'null') return NULL_TERM;
  if (!value)
    return kind === 'div' ? unroundedQuotient(body, wording) : { op: 'other', sql: '', type: { kind: 'text' } };
  return { ...value, ...((isNumber(value.type) && formOf(tree, value, wording)) || { op: 'other' }) };
}

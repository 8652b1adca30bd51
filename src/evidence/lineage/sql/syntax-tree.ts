import { asArray, asObject, asText, isObject, type JsonObject } from '../../../base/json.js';
import type { Dialect } from './dialects.js';
import { CLOCK_WORDS, SESSION_VALUES } from './node-kinds.js';

/** The parser writes each node as an object with one key: `{ add: { left, right } }`. */
export interface SyntaxNode {
  kind: string;
  body: JsonObject;
}

const NO_NODE: SyntaxNode = { kind: '', body: {} };
const QUERY_KINDS = new Set(['select', 'union', 'intersect', 'except', 'subquery', 'values']);

export function nodeOf(value: unknown): SyntaxNode {
  if (!isObject(value)) return NO_NODE;
  const keys = Object.keys(value);
  const kind = keys.length === 1 ? keys[0] : undefined;
  // Plain records with a single field, such as `{ this }` and `{ Preceding }`, are not nodes.
  if (kind === undefined || kind === 'this' || !/^[a-z]/.test(kind)) return NO_NODE;
  const body = value[kind];
  return isObject(body) || body === null || body === undefined ? { kind, body: asObject(body) } : NO_NODE;
}

/** The node inside any parentheses, which may also be a comment's holder. */
export function innerNode(value: unknown): SyntaxNode {
  const node = nodeOf(value);
  return node.kind === 'paren' || node.kind === 'annotated' ? innerNode(node.body.this) : node;
}

export function isQuery(value: unknown): boolean {
  return QUERY_KINDS.has(innerNode(value).kind);
}

/** The members of a list that the parser wraps: `{ expressions }`, `{ tuple: { expressions } }`. */
export function membersOf(value: unknown): unknown[] {
  return asArray(asObject(value).expressions ?? nodeOf(value).body.expressions);
}

export function isPresent(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}

/** An identifier as the database stores it. */
export function nameOf(identifier: unknown, dialect: Dialect): string | undefined {
  const { name, quoted } = asObject(identifier);
  const text = asText(name) ?? asText(identifier);
  if (text === undefined || quoted || !dialect.folds) return text;
  return dialect.folds === 'lower' ? text.toLowerCase() : text.toUpperCase();
}

export function namesOf(identifiers: unknown, dialect: Dialect): string[] {
  const names = asArray(identifiers).map((identifier) => nameOf(identifier, dialect));
  return names.filter((name) => name !== undefined);
}

/** The parser takes words such as `sysdate` for calls in every dialect, though most dialects have only columns so named. */
function isClock(name: unknown, { grammar }: Dialect): boolean {
  const word = String(name).toLowerCase();
  return SESSION_VALUES.has(word) || Boolean(CLOCK_WORDS.get(word)?.includes(grammar));
}

/** The parts of `a`, `t.a` or `s.t.a.field`; undefined for any other expression. */
export function pathOf({ kind, body }: SyntaxNode, dialect: Dialect): string[] | undefined {
  if (kind === 'column') return namesOf([body.table, body.name], dialect);
  if (kind === 'function' && body.no_parens && !isClock(body.name, dialect)) return namesOf([body.name], dialect);
  const start = kind === 'dot' ? pathOf(nodeOf(body.this), dialect) : undefined;
  return start && [...start, ...namesOf([body.field], dialect)];
}

/** A function's name in lower case, whether or not the parser has a node of its own for it. */
export function functionName({ kind, body }: SyntaxNode): string {
  return kind === 'function' || kind === 'aggregate_function' ? (asText(body.name) ?? '').toLowerCase() : kind;
}

/** Whether any node at or below `value` passes the test. Subqueries are not entered. */
export function containsNode(value: unknown, test: (node: SyntaxNode) => boolean): boolean {
  if (typeof value !== 'object' || value === null) return false;
  const node = nodeOf(value);
  if (QUERY_KINDS.has(node.kind)) return false;
  if (node.kind !== '' && test(node)) return true;
  for (const child of Array.isArray(value) ? value : Object.values(value)) if (containsNode(child, test)) return true;
  return false;
}

/** The nodes at or below `value`. Subqueries are not entered. */
export function nodesIn(value: unknown): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  containsNode(value, (node) => {
    nodes.push(node);
    return false;
  });
  return nodes;
}

import { asObject, asText } from '../../../base/json.js';
import type { Dialect } from './dialects.js';
import { KNOWN_FUNCTIONS } from './known-functions.js';
import { SESSION_VALUES } from './node-kinds.js';
import { functionName, nodeOf, pathOf, type SyntaxNode } from './syntax-tree.js';

const BUILT_IN_SCHEMAS = ['pg_catalog', 'sysibm', 'td_sysfnlib'];
/** Words of the grammar that the parser gives as calls. */
const SYNTAX = ['table', 'grouping sets', 'values'];

/** The name of the function that a node calls, unless it is a known built-in one. */
export function unknownCall(node: SyntaxNode, dialect: Dialect): string | undefined {
  const { kind, body } = node;
  if (kind === 'method_call') {
    const schema = pathOf(nodeOf(body.this), dialect)?.join('.').toLowerCase();
    const name = asText(asObject(body.method).name)?.toLowerCase() ?? '';
    if (BUILT_IN_SCHEMAS.includes(schema ?? '') && KNOWN_FUNCTIONS.has(name)) return undefined;
    return schema ? `${schema}.${name}` : name;
  }
  if (kind !== 'function' && kind !== 'aggregate_function') return undefined;
  // BigQuery's `SAFE.` only turns an error into null.
  const name = functionName(node).replace(/^safe\./, '');
  if (body.quoted && dialect.folds === 'lower' && body.name !== name) return String(body.name);
  return KNOWN_FUNCTIONS.has(name) || SESSION_VALUES.has(name) || SYNTAX.includes(name) ? undefined : name;
}

/** The first function anywhere in a statement that may change a table or a setting. */
export function mayWrite(value: unknown, dialect: Dialect): string | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  const name = unknownCall(nodeOf(value), dialect);
  if (name && name !== 'current_setting' && name !== 'nextval') return name;
  for (const child of Object.values(value)) {
    const inner = mayWrite(child, dialect);
    if (inner) return inner;
  }
  return undefined;
}

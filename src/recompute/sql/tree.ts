import { asArray, asObject, isObject, type JsonObject } from '../../base/json.js';
import { words } from '../../base/wording.js';
import { dialectNamed } from '../../evidence/lineage/sql/dialects.js';
import { innerNode, isPresent, nameOf, nodeOf, type SyntaxNode } from '../../evidence/lineage/sql/syntax-tree.js';
import { refuse } from './obstacle.js';

const POSTGRESQL = dialectNamed('postgresql');
/** Keys that record only how the SQL was spelled. */
const SPELLING =
  /comments$|^(?:span|original_name|double_colon_syntax|alias_first|alias_explicit_as|alias_keyword|nesting_group|use_inner_keyword|use_outer_keyword|explicit_asc|inferred_type)$/;

/** The body, if it has nothing but the keys that the caller translates. */
export function only(value: unknown, ...known: string[]): JsonObject {
  const body = asObject(value);
  for (const [key, inner] of Object.entries(body))
    if (!known.includes(key) && !SPELLING.test(key) && (isPresent(inner) || inner === 0)) refuse(`"${words(key)}"`);
  return body;
}

/** A node without the comments around it. Its parentheses stay. */
export function bareNode(value: unknown): SyntaxNode {
  const node = nodeOf(value);
  return node.kind === 'annotated' ? bareNode(node.body.this) : node;
}

export function identifier(value: unknown): string {
  return nameOf(value, POSTGRESQL) ?? refuse('a name of an unknown form');
}

export const identifiers = (values: unknown): string[] => asArray(values).map(identifier);

/** The parts of a table's name. */
export function tableParts({ catalog, schema, name }: JsonObject): string[] {
  return [catalog, schema, name].filter(isObject).map(identifier);
}

/** The value of a literal such as `2`, if the node is one. */
export function wholeLiteral(value: unknown): number | undefined {
  const { kind, body } = innerNode(value);
  const isWhole = kind === 'literal' && body.literal_type === 'number' && /^\d{1,9}$/.test(String(body.value));
  return isWhole ? Number(body.value) : undefined;
}

/** A function's name in lower case, or the kind of any other node. */
export function callName({ kind, body }: SyntaxNode): string {
  return kind === 'function' ? String(body.name).toLowerCase() : kind;
}

export function quotedText(text: string): string {
  if (text.includes('\0')) refuse('a zero byte');
  return `'${text.replaceAll("'", "''")}'`;
}

/** A name for the translated SQL. The number makes it unique, and nothing of the evidence's own quoting survives. */
export function plainName(name: string, number: number): string {
  return `"${name.replace(/\W+/g, '_').slice(-40)}_${number}"`;
}

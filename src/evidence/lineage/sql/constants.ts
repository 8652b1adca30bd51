import { REMOVED } from '../../../base/credentials.js';
import { asArray, asObject, asText } from '../../../base/json.js';
import { functionName, innerNode, type SyntaxNode } from './syntax-tree.js';

const PLAIN_LITERALS = ['string', 'national_string', 'number', 'date'];
const KEEPS_CODES = /^(?:text|string|n?var_?char2?(?:\(\w+\))?|(?:small_|big_)?int|date)$/i;

/** The expression inside brackets, and inside casts that leave a code as it is. */
export function uncast(expression: unknown): SyntaxNode {
  const node = innerNode(expression);
  const type = asObject(node.body.to);
  const keepsCodes = node.kind === 'cast' && !node.body.format && KEEPS_CODES.test(String(type.name ?? type.data_type));
  return keepsCodes ? uncast(node.body.this) : node;
}

/** The text of a literal, which is empty for NULL. A literal that screening took out is not known. */
export function constantOf(expression: unknown): string | undefined {
  const { kind, body } = uncast(expression);
  if (kind === 'null') return '';
  const text =
    kind === 'literal' && PLAIN_LITERALS.includes(String(body.literal_type)) ? asText(body.value) : undefined;
  if (kind === 'literal' && body.value === '') return '';
  return text?.includes(REMOVED) || text?.includes('\\') ? undefined : text;
}

/** One way out of a CASE. The last has no condition, and its result is undefined where there is no ELSE. */
export interface Arm {
  condition?: unknown;
  result: unknown;
}

const equality = (left: unknown, right: unknown): unknown => ({ eq: { left, right } });

function decodedArms([operand, ...rest]: unknown[]): Arm[] | undefined {
  const pairs = Array.from({ length: Math.floor(rest.length / 2) }, (_, at) => rest.slice(2 * at, 2 * at + 2));
  // DECODE takes NULL for equal to NULL, which `=` does not.
  if (pairs.some(([match]) => constantOf(match) === '')) return undefined;
  const arms = pairs.map(([match, result]) => ({ condition: equality(operand, match), result }));
  return [...arms, { result: rest.length % 2 === 1 ? rest.at(-1) : undefined }];
}

/** The arms of a CASE, or of a function that means one. */
export function armsOf(node: SyntaxNode): Arm[] | undefined {
  const { kind, body } = node;
  if (kind === 'if_func') return [{ condition: body.condition, result: body.true_value }, { result: body.false_value }];
  if (kind === 'case') {
    const arms = asArray(body.whens)
      .map(asArray)
      .map(([test, result]) => ({ condition: body.operand ? equality(body.operand, test) : test, result }));
    return [...arms, { result: body.else_ ?? undefined }];
  }
  if (kind !== 'function') return undefined;
  const args = asArray(body.args);
  const name = functionName(node);
  if (['if', 'iff', 'iif'].includes(name)) return [{ condition: args[0], result: args[1] }, { result: args[2] }];
  return name === 'decode' && args.length > 2 ? decodedArms(args) : undefined;
}

/** The conditions that AND joins. */
export function conjunctsOf(condition: unknown): unknown[] {
  const conjuncts: unknown[] = [];
  const open = condition ? [condition] : [];
  for (let next = open.pop(); next; next = open.pop()) {
    const { kind, body } = innerNode(next);
    if (kind === 'and') open.push(asObject(body.right), asObject(body.left));
    else conjuncts.push(next);
  }
  return conjuncts;
}

/** For `x = 'a'` and `x IN ('a', 'b')`: the operand, and the constants of which it must be one. */
export function membershipOf({ kind, body }: SyntaxNode): { operand: unknown; values: string[] } | undefined {
  const isList = kind === 'in' && !body.query && !body.unnest;
  if (!isList && kind !== 'eq') return undefined;
  const sides = constantOf(body.left) === undefined ? [body.left, body.right] : [body.right, body.left];
  const [operand, ...listed] = isList ? [body.this, ...asArray(body.expressions)] : sides;
  // Whether an empty text is NULL depends on the database, so neither is compared.
  const values = listed.flatMap((value) => constantOf(value) || []);
  return values.length > 0 && values.length === listed.length ? { operand, values } : undefined;
}

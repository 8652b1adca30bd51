import { notUnderstood } from './problems.js';
import { type Link, link, type Step, step } from './steps.js';
import { functionName, isQuery, nodesIn, type SyntaxNode } from './syntax-tree.js';

// A value that is packed from several columns has them all as inputs. One part of it has only some.

const RECORDS =
  /^(struct|struct_func|named_struct|row|tuple|map|map_func|map_agg|map_from_\w+|object_(construct|agg)|(json|jsonb|j_s_o_n)_(build_)?object(_agg)?|arrays_zip|zip)$/;
const LISTS = /^(array|array_func|array_construct|(json|jsonb|j_s_o_n)_(build_)?array)$/;
const PICKS =
  /^(dot|subscript|element_at|try_element_at|get|get_path|get_json_object|struct_extract|map_keys|map_values|(json|jsonb|j_s_o_n|j_s_o_n_b)_(extract\w*|value|query))$/;

/** What the node packs, if it may put several columns into one value. */
export function packedBy(node: SyntaxNode): Step['packs'] {
  const name = functionName(node);
  const packs = RECORDS.test(name) ? 'record' : LISTS.test(name) ? 'list' : undefined;
  if (!packs) return undefined;
  const operands = Object.values(node.body);
  const columns = nodesIn(operands).filter(({ kind }) => kind === 'column');
  return columns.length > 1 || operands.flat().some(isQuery) ? packs : undefined;
}

export const picksPart = (node: SyntaxNode): boolean => PICKS.test(functionName(node));

/** A part of a value. It is unresolved where the statement packed that value in one of the given ways. */
export function partOf(whole: readonly Link[], ways: readonly Step['packs'][] = ['record', 'list']): Step {
  return step(
    () => {
      const steps = new Set(whole.map(({ to }) => to));
      for (const each of steps) {
        if (each.packs && ways.includes(each.packs))
          return [link(notUnderstood('a part of a value that it packs from several columns'))];
        for (const { to, role } of each.whole ?? each.links()) if (role === 'value' && !to.selectsRows) steps.add(to);
      }
      return whole;
    },
    { whole },
  );
}

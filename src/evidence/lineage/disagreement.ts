import { distinct } from '../../base/collections.js';
import { listed } from '../../base/wording.js';
import type { Role } from '../../format/generated/types.js';
import { type Finding, finding } from '../../format/notices.js';
import { type Hop, type HopInput, type LineageNode, ROWS } from './graph.js';

const nameOf = ({ node, column }: HopInput): string => `${node.table}.${column}`;

/** The columns that a hop reads in any of these roles, or in any at all. */
function namesIn(hop: Hop, roles?: Role[]): string[] {
  const inputs = hop.inputs.filter(({ role, column }) => column !== ROWS && (!roles || roles.includes(role)));
  return distinct(inputs.map(nameOf)).sort();
}

/** A missing edge proves nothing, and dbt does not tell a CASE test from a value. So only contradictions count. */
export function disagreement(node: LineageNode, column: string, parsed: Hop, emitted: Hop): Finding[] {
  const values = namesIn(parsed, ['value']);
  const anyRole = namesIn(parsed);
  const claimed = namesIn(emitted, ['value', 'unknown']);
  const statesRoles = emitted.gaps.length === 0 && namesIn(emitted, ['unknown']).length === 0;
  const differs =
    claimed.some((name) => !anyRole.includes(name)) || (statesRoles && values.some((name) => !claimed.includes(name)));
  if (!differs) return [];
  const message = `The SQL takes the value from ${listed(values) || 'no column'}; the emitted column lineage says ${listed(claimed) || 'no column'}. The trace follows the SQL, and shows as possible what a facet with roles disputes.`;
  return [
    finding(
      'LINEAGE_DISAGREES',
      `${node.table}.${column}`,
      message,
      'Check the SQL, and correct the emitter or qualify the columns.',
    ),
  ];
}

/**
 * Where the two accounts contradict each other, a value that only one of them names is possible.
 * A facet without roles is a guess from the same SQL, and adds nothing.
 */
export function eitherAccount(parsed: Hop, emitted: Hop): HopInput[] {
  if (namesIn(emitted, ['unknown']).length > 0) return parsed.inputs;
  const [bySql, byFacet] = [namesIn(parsed, ['value']), namesIn(emitted, ['value'])];
  const isDisputed = (input: HopInput): boolean =>
    input.role === 'value' && bySql.includes(nameOf(input)) !== byFacet.includes(nameOf(input));
  const inputs = [...parsed.inputs, ...emitted.inputs.filter(isDisputed)];
  return inputs.map((input) => (isDisputed(input) ? { ...input, possible: true } : input));
}

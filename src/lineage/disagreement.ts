import type { Role } from '../model/generated/types.js';
import { type Finding, finding } from '../model/notices.js';
import { listed } from '../model/wording.js';
import { type Hop, type HopInput, type LineageNode, ROWS } from './graph.js';

const nameOf = ({ node, column }: HopInput): string => `${node.table}.${column}`;

/** A missing edge proves nothing, and dbt does not tell a CASE test from a value. So only contradictions count. */
export function disagreement(node: LineageNode, column: string, parsed: Hop, emitted: Hop): Finding[] {
  const names = (hop: Hop, ...roles: Role[]): string[] =>
    [
      ...new Set(
        hop.inputs
          .filter(({ role, column: name }) => name !== ROWS && (roles.length === 0 || roles.includes(role)))
          .map(nameOf),
      ),
    ].sort();
  const [values, anyRole, claimed] = [names(parsed, 'value'), names(parsed), names(emitted, 'value', 'unknown')];
  const statesRoles = emitted.gaps.length === 0 && names(emitted, 'unknown').length === 0;
  const differs =
    claimed.some((name) => !anyRole.includes(name)) || (statesRoles && values.some((name) => !claimed.includes(name)));
  if (!differs) return [];
  const message = `The SQL takes the value from ${listed(values) || 'no column'}; the emitted column lineage says ${listed(claimed) || 'no column'}. The trace follows the SQL.`;
  return [
    finding(
      'LINEAGE_DISAGREES',
      `${node.table}.${column}`,
      message,
      'Check the SQL, and correct the emitter or qualify the columns.',
    ),
  ];
}

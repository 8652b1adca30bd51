import { remembered } from '../../base/collections.js';
import { compareText } from '../../base/json.js';
import type { LineageInput, LineageSource, LineageStep, Role } from '../../format/generated/types.js';
import { compareRoles, strongerRole } from '../../format/roles.js';
import { datasetKey, type PathTable, type PinnedTable } from '../trace-path.js';
import { layerOf } from './dataset-traits.js';
import { type Hop, type LineageNode, ROWS } from './graph.js';
import type { PinnedColumn } from './pinned-columns.js';
import type { Run } from './runs.js';

function byRoleThenKey<T extends { role: Role }>(items: Map<string, T>): T[] {
  const sorted = [...items].sort(([keyA, a], [keyB, b]) => compareRoles(a.role, b.role) || compareText(keyA, keyB));
  return sorted.map(([, item]) => item);
}

function inputsOf(hop: Hop): LineageInput[] {
  const inputs = new Map<string, LineageInput>();
  for (const { node, column, role } of hop.inputs) {
    const input = { namespace: node.namespace, table: node.table, column, role, run_id: node.write?.run.id ?? null };
    inputs.set(`${datasetKey(node)}\0${column}\0${role}`, input);
  }
  return byRoleThenKey(inputs);
}

export function stepOf({ node, column }: PinnedColumn, hop: Hop, mappingMember: string): LineageStep {
  return {
    layer: layerOf(node),
    namespace: node.namespace,
    table: node.table,
    column,
    run_id: node.write?.run.id ?? null,
    job: node.write?.run.job ?? null,
    transform: hop.transform,
    basis: hop.basis,
    inputs: inputsOf(hop),
    filters: hop.filters,
    materialization: node.materialization,
    member: hop.basis === 'declared' || !node.write ? mappingMember : node.write.run.member,
  };
}

export function sourcesOf(roles: ReadonlyMap<PinnedColumn, Role>): LineageSource[] {
  const sources = new Map<string, LineageSource>();
  for (const [{ node, column, hop }, role] of roles) {
    if (hop && (hop.basis !== 'table_level' || hop.inputs.length > 0)) continue;
    const key = `${datasetKey(node)}\0${column}`;
    const { namespace, table, origin } = node;
    sources.set(key, { namespace, table, column, role: strongerRole(sources.get(key)?.role, role), origin });
  }
  return byRoleThenKey(sources);
}

/** One entry for each table and the run that wrote it. */
export function tablesOf(
  roles: ReadonlyMap<PinnedColumn, Role>,
  pinned: (node: LineageNode) => PinnedTable,
): PathTable[] {
  const tables = new Map<Run | undefined, Map<string, PathTable>>();
  for (const [{ node, column }, role] of roles) {
    const ofRun = remembered(tables, node.write?.run, () => new Map<string, PathTable>());
    const table = remembered(ofRun, datasetKey(node), () => ({
      ...pinned(node),
      columns: [],
      columnsKnown: true,
      role,
    }));
    table.role = strongerRole(table.role, role);
    const known = table.columns.find(({ name }) => name === column);
    if (column === null) table.columnsKnown = false;
    else if (known) known.role = strongerRole(known.role, role);
    else if (column !== ROWS) table.columns.push({ name: column, role });
  }
  return [...tables.values()].flatMap((ofRun) => [...ofRun.values()]);
}

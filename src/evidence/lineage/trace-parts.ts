import { remembered } from '../../base/collections.js';
import { compareText } from '../../base/json.js';
import type { LineageInput, LineageSource, LineageStep, Role } from '../../format/generated/types.js';
import { compareRoles } from '../../format/roles.js';
import { type DatasetName, datasetKey, type PathTable, type PinnedTable } from '../trace-path.js';
import { fullName } from './dataset-names.js';
import { layerOf } from './dataset-traits.js';
import { type Hop, type LineageNode, ROWS } from './graph.js';
import { isPossible, type PinnedColumn, type Reach, strongerReach } from './pinned-columns.js';
import type { Run } from './runs.js';

function byRoleThenKey<T extends { role: Role }>(items: Map<string, T>): T[] {
  const sorted = [...items].sort(([keyA, a], [keyB, b]) => compareRoles(a.role, b.role) || compareText(keyA, keyB));
  return sorted.map(([, item]) => item);
}

function inputsOf(hop: Hop): LineageInput[] {
  const inputs = new Map<string, LineageInput>();
  for (const { node, column, role, possible } of hop.inputs) {
    const input = { namespace: node.namespace, table: node.table, column, role, run_id: node.write?.run.id ?? null };
    const key = `${datasetKey(node)}\0${column}\0${role}`;
    if (!possible) inputs.set(key, input);
    else if (!inputs.has(key)) inputs.set(key, { ...input, possible });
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

/** The mapping's word that another name is this table, as a step of its own. */
export function aliasStep({ node, column }: PinnedColumn, alias: DatasetName, mappingMember: string): LineageStep {
  const { namespace, table } = node;
  return {
    layer: layerOf(alias),
    namespace: alias.namespace,
    table: alias.table,
    column,
    run_id: null,
    job: null,
    transform: `${fullName(alias)} is another name for ${fullName(node)}`,
    basis: 'declared',
    inputs: [{ namespace, table, column, role: 'value', run_id: node.write?.run.id ?? null }],
    filters: null,
    materialization: null,
    member: mappingMember,
  };
}

function marked(reach: Reach): { role: Role; possible?: true } {
  return isPossible(reach) ? { role: reach.role, possible: true } : { role: reach.role };
}

export function sourcesOf(reached: ReadonlyMap<PinnedColumn, Reach>): LineageSource[] {
  const reaches = new Map<string, Reach>();
  const sources = new Map<string, LineageSource>();
  for (const [{ node, column, hop }, reach] of reached) {
    if (hop && (hop.basis !== 'table_level' || hop.inputs.length > 0)) continue;
    const key = `${datasetKey(node)}\0${column}`;
    const { namespace, table, origin, feed } = node;
    const strongest = strongerReach(reaches.get(key), reach);
    reaches.set(key, strongest);
    sources.set(key, { namespace, table, column, ...marked(strongest), origin, ...(feed && { feed }) });
  }
  return byRoleThenKey(sources);
}

interface TableReach {
  node: LineageNode;
  reach: Reach;
  /** Whether any of its columns is certain, in whatever role. */
  certain: boolean;
  columns: Map<string | null, Reach>;
}

/** One entry for each table and the run that wrote it. */
export function tablesOf(
  reached: ReadonlyMap<PinnedColumn, Reach>,
  pinned: (node: LineageNode) => PinnedTable,
): PathTable[] {
  const tables = new Map<Run | undefined, Map<string, TableReach>>();
  for (const [{ node, column }, reach] of reached) {
    const ofRun = remembered(tables, node.write?.run, () => new Map<string, TableReach>());
    const table = remembered(ofRun, datasetKey(node), () => ({ node, reach, certain: false, columns: new Map() }));
    table.reach = strongerReach(table.reach, reach);
    table.certain ||= !isPossible(reach);
    table.columns.set(column, strongerReach(table.columns.get(column), reach));
  }
  return [...tables.values()]
    .flatMap((ofRun) => [...ofRun.values()])
    .map(({ node, reach, certain, columns }) => ({
      ...pinned(node),
      columns: [...columns].flatMap(([name, own]) => (name === null || name === ROWS ? [] : { name, ...marked(own) })),
      columnsKnown: !columns.has(null),
      role: reach.role,
      ...(!certain && { possible: true as const }),
    }));
}

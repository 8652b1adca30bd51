import { distinctValues } from '../model/collections.js';
import type { ColumnLineage, LineageInput, LineageSource, LineageStep, Role } from '../model/generated/types.js';
import { compareText } from '../model/json.js';
import { MEMBERS } from '../model/members.js';
import { type Gap, gap, mergeRemarks, type Remarks } from '../model/notices.js';
import { compareRoles, roleThrough, strongerRole } from '../model/roles.js';
import type { PathTable, TracePath } from '../model/trace-path.js';
import { layerOf } from './dataset-kinds.js';
import { type Hop, type LineageNode, ROWS } from './graph.js';
import { hopOf } from './hop.js';
import { NodeColumns } from './node-columns.js';
import type { Lineage } from './resolve.js';
import type { Run } from './runs.js';
import { pinnedTable } from './scope.js';

export interface ColumnTrace extends Remarks {
  lineage: ColumnLineage;
  path: TracePath;
  /** The runs in the chain. */
  runs: Run[];
}

/** One column of one pinned table. `hop` is null where the chain ends. */
interface Place {
  node: LineageNode;
  column: string | null;
  hop: Hop | null;
}

export function lostProducer(node: LineageNode): Gap[] {
  if (node.write || node.origin || node.declared.length > 0) return [];
  const message = `No completed run is recorded as writing ${node.table} before it was read. Its events may be lost.`;
  const remedy =
    "Supply the events of that run and those upstream of it. If the data starts here, add dbt's manifest or list the table under `origins` in the mapping.";
  return [gap('PRODUCER_UNKNOWN', node.table, message, remedy)];
}

function inputsOf(hop: Hop): LineageInput[] {
  const inputs = hop.inputs.map(({ node, column, role }): [string, LineageInput] => [
    `${node.namespace}\0${node.table}\0${column}\0${role}`,
    { namespace: node.namespace, table: node.table, column, role, run_id: node.write?.run.id ?? null },
  ]);
  const sorted = [...new Map(inputs)].sort(([a, x], [b, y]) => compareRoles(x.role, y.role) || compareText(a, b));
  return sorted.map(([, input]) => input);
}

function stepOf({ node, column }: Place, hop: Hop, mappingMember: string): LineageStep {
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
    member: hop.basis === 'declared' || !node.write ? mappingMember : MEMBERS.events,
  };
}

/** Follows mart columns upstream. Hops are worked out once, since marts share most of their ancestors. */
export class ColumnTracer {
  private readonly places = new Map<LineageNode, Map<string | null, Place>>();
  private readonly lineage: Lineage;
  private readonly columns: NodeColumns;
  private readonly mappingMember: string;

  constructor(lineage: Lineage, mappingMember: string) {
    this.lineage = lineage;
    this.columns = new NodeColumns(lineage);
    this.mappingMember = mappingMember;
  }

  trace(table: string, typedColumn: string): ColumnTrace {
    const { node, gaps: martGaps = [] } = this.lineage.marts.get(table) ?? {};
    const column = node ? this.columns.spelled(node, typedColumn) : typedColumn;
    const roles = node ? this.walk(this.placeOf(node, column)) : new Map<Place, Role>();
    const places = [...roles.keys()];
    const nodes = [...new Set(places.map((place) => place.node))];
    const hops = places.flatMap(({ hop }) => hop ?? []);
    const lost = [...nodes.flatMap(lostProducer), ...this.circles(places), ...this.unconfirmed(places)];
    const complete =
      hops.length > 0 && lost.length === 0 && hops.every((hop) => hop.basis !== 'table_level' && hop.gaps.length === 0);
    const endsAtMart = node?.origin !== null && places.length === 1 && hops.length === 0;
    const chain = places.flatMap((place) => (place.hop ? stepOf(place, place.hop, this.mappingMember) : []));
    const status = complete || endsAtMart ? 'traced' : node ? 'partial' : 'none';
    return {
      // A view that two runs read is pinned twice, and both versions are often the same.
      lineage: { lineage_status: status, lineage_chain: distinctValues(chain), sources: this.sourcesOf(roles) },
      path: {
        martTable: node?.table ?? table,
        martColumn: column,
        tables: this.tablesOf(roles),
        complete: status === 'traced',
      },
      runs: [...new Set(nodes.flatMap((one) => one.write?.run ?? []))],
      ...mergeRemarks([
        { gaps: [...martGaps, ...lost] },
        ...hops,
        ...nodes,
        ...nodes.flatMap((one) => this.lineage.writers.get(one) ?? []),
      ]),
    };
  }

  private placeOf(node: LineageNode, column: string | null): Place {
    const known = this.places.get(node) ?? new Map<string | null, Place>();
    const ends = node.origin !== null || (!node.write && node.declared.length === 0);
    const place = known.get(column) ?? { node, column, hop: ends ? null : hopOf(node, column, this.columns) };
    this.places.set(node, known.set(column, place));
    return place;
  }

  /** Each place on the path, nearest first, with its strongest role in the mart column. */
  private walk(mart: Place): Map<Place, Role> {
    const roles = new Map<Place, Role>([[mart, 'value']]);
    const queue = [mart];
    for (const place of queue) {
      for (const input of place.hop?.inputs ?? []) {
        const next = this.placeOf(input.node, input.column);
        const role = strongerRole(roles.get(next), roleThrough(roles.get(place) ?? 'unknown', input.role));
        if (role !== roles.get(next)) queue.push(next);
        roles.set(next, role);
      }
    }
    return roles;
  }

  /** `select *` passes on any name, so a mistyped column would be traced all the way. */
  private unconfirmed(places: readonly Place[]): Gap[] {
    const [mart] = places;
    if (mart?.hop?.basis !== 'parsed') return [];
    const name = mart.column?.toLowerCase();
    const alike = places.filter(({ column }) => column?.toLowerCase() === name);
    const isNamed = ({ node, hop }: Place): boolean =>
      (hop !== null && hop.basis !== 'parsed') ||
      this.columns.of(node).names.some((known) => known.toLowerCase() === name);
    if (alike.some(isNamed)) return [];
    const message = `No SQL, schema or catalog names the column ${mart.column}. It is followed through \`select *\` on the mapping's word alone.`;
    return [
      gap(
        'COLUMN_UNCONFIRMED',
        `${mart.node.table}.${mart.column}`,
        message,
        "Check its spelling, and supply dbt's catalog or a schema facet.",
      ),
    ];
  }

  /** Views and declared hops can lead back to themselves, and so to no origin. */
  private circles(places: readonly Place[]): Gap[] {
    const inputsOfPlace = (place: Place): Place[] =>
      place.hop?.inputs.map((input) => this.placeOf(input.node, input.column)) ?? [];
    const readers = new Map(places.map((place) => [place, 0]));
    for (const input of places.flatMap(inputsOfPlace)) readers.set(input, (readers.get(input) ?? 0) + 1);
    const free = places.filter((place) => readers.get(place) === 0);
    for (const place of free)
      for (const input of inputsOfPlace(place))
        if (readers.set(input, (readers.get(input) ?? 0) - 1).get(input) === 0) free.push(input);
    const [caught] = places.filter((place) => readers.get(place) !== 0);
    if (!caught) return [];
    const message = `The recorded and declared hops lead from ${caught.node.table} round in a circle.`;
    return [
      gap('LINEAGE_CIRCULAR', caught.node.table, message, 'Correct the declared hops, or emit one run for each table.'),
    ];
  }

  private sourcesOf(roles: Map<Place, Role>): LineageSource[] {
    const sources = new Map<string, LineageSource>();
    for (const [{ node, column, hop }, role] of roles) {
      if (hop && (hop.basis !== 'table_level' || hop.inputs.length > 0)) continue;
      const key = `${node.namespace}\0${node.table}\0${column}`;
      const { namespace, table, origin } = node;
      sources.set(key, { namespace, table, column, role: strongerRole(sources.get(key)?.role, role), origin });
    }
    return [...sources]
      .sort(([a, x], [b, y]) => compareRoles(x.role, y.role) || compareText(a, b))
      .map(([, source]) => source);
  }

  private tablesOf(roles: Map<Place, Role>): PathTable[] {
    const tables = new Map<Run | string, Map<string, PathTable>>();
    for (const [{ node, column }, role] of roles) {
      const [version, name] = [node.write?.run ?? '', `${node.namespace}\0${node.table}`];
      const written = tables.get(version) ?? new Map<string, PathTable>();
      const table = written.get(name) ?? { ...pinnedTable(node, this.lineage), columns: [], columnsKnown: true, role };
      tables.set(version, written.set(name, table));
      table.role = strongerRole(table.role, role);
      const known = table.columns.find((one) => one.name === column);
      if (column === null) table.columnsKnown = false;
      else if (known) known.role = strongerRole(known.role, role);
      else if (column !== ROWS) table.columns.push({ name: column, role });
    }
    return [...tables.values()].flatMap((written) => [...written.values()]);
  }
}

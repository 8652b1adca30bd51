import { distinct, groupsOf, remembered } from '../../base/collections.js';
import { asObject, asObjects, asText } from '../../base/json.js';
import { datasetKey } from '../trace-path.js';
import { sameDataset } from './dataset-names.js';
import { emittedColumns } from './emitted.js';
import { EARLIER, inputsFirst, type LineageNode } from './graph.js';
import { PickedRows } from './picked-rows.js';
import type { Lineage } from './resolve.js';
import { datasetOf } from './run-sql.js';
import type { RunDataset } from './runs.js';
import { withSnapshotColumns } from './snapshot-columns.js';
import type { RowPick } from './sql/row-pick.js';
import type { KnownColumns, SqlOutput, SqlRelation } from './sql/statement.js';

const UNKNOWN: KnownColumns = { names: [], complete: false };

function schemaColumns(dataset: RunDataset | undefined): string[] {
  return asObjects(asObject(dataset?.facets.schema).fields).flatMap((field) => asText(field.name) ?? []);
}

/** Two partial lists as one. Where they spell a column in different cases, the first spelling stands. */
function bothLists(first: string[], second: string[]): KnownColumns {
  const lower = new Set(first.map((name) => name.toLowerCase()));
  return { names: distinct([...first, ...second.filter((name) => !lower.has(name.toLowerCase()))]), complete: false };
}

/** What is known of each pinned table's columns, from its SQL first, then dbt's catalog and its facets. */
export class NodeColumns {
  readonly picked: PickedRows;
  private readonly known = new Map<LineageNode, KnownColumns>();
  private readonly outputs = new Map<LineageNode, SqlOutput[]>();
  private readonly spellings = new Map<LineageNode, Map<string, string[]>>();
  private readonly relations = new Map<LineageNode, Map<SqlRelation, LineageNode | undefined>>();
  private readonly lineage: Lineage;

  constructor(lineage: Lineage) {
    this.lineage = lineage;
    this.picked = new PickedRows(lineage.nodes, (node) => this.outputsOf(node));
    for (const node of inputsFirst(lineage.nodes)) {
      const stated = this.stated(node);
      this.known.set(node, stated);
      this.resolve(node, stated);
      // An incremental model reads its own table, whose columns are known only now.
      const [query] = node.sql.statements ?? [];
      if (query && !query.target && query.reads.some((read) => this.nodeOf(node, read) === node))
        this.resolve(node, stated);
    }
  }

  private resolve(node: LineageNode, stated: KnownColumns): void {
    const statements = node.sql.statements ?? [];
    const isSnapshot = node.write !== null && this.lineage.traits.isSnapshot(node.write, node.sql);
    const outputs = statements.map((statement) => {
      const output = statement.resolve((relation) => this.ofRelation(node, relation));
      return isSnapshot && !statement.target ? withSnapshotColumns(output) : output;
    });
    this.outputs.set(node, outputs);
    const written = outputs[0]?.columns;
    if (written?.complete) this.known.set(node, written);
    else if (written && !stated.complete) {
      const names = outputs.flatMap(({ columns }) => columns.names);
      this.known.set(node, bothLists(names, stated.names));
    }
  }

  private of(node: LineageNode): KnownColumns {
    return this.known.get(node) ?? UNKNOWN;
  }

  outputsOf(node: LineageNode): SqlOutput[] {
    return this.outputs.get(node) ?? [];
  }

  /** Whether the table is known to have the column, in any case. */
  has(node: LineageNode, column: string): boolean {
    return this.spellingsOf(node, column).length > 0;
  }

  /** The table's own spelling of a column. */
  spelled(node: LineageNode, column: string): string {
    const [only, second] = this.spellingsOf(node, column);
    return only && !second ? only : column;
  }

  /** The pinned table behind a name in a node's SQL: the node itself for its own earlier rows. */
  nodeOf(node: LineageNode, relation: SqlRelation): LineageNode | undefined {
    const ofNode = remembered(this.relations, node, () => new Map<SqlRelation, LineageNode | undefined>());
    return remembered(ofNode, relation, () => {
      const dataset = node.write && datasetOf(relation, node.write, this.lineage.history);
      if (!dataset) return undefined;
      return sameDataset(dataset, node.dataset) ? node : node.inputs.get(datasetKey(dataset));
    });
  }

  private spellingsOf(node: LineageNode, column: string): string[] {
    const byLowerCase = remembered(this.spellings, node, () =>
      groupsOf(this.of(node).names, (name) => name.toLowerCase()),
    );
    return byLowerCase.get(column.toLowerCase()) ?? [];
  }

  private ofRelation(node: LineageNode, relation: SqlRelation): KnownColumns {
    const input = this.nodeOf(node, relation);
    const known = input ? this.of(input) : UNKNOWN;
    const written = input === node ? node.inputs.get(EARLIER) : input;
    const constantsIn = written && ((pick: RowPick) => this.picked.of(written, pick)?.constants ?? null);
    if (known.complete || !node.write) return { ...known, constantsIn };
    const seen = schemaColumns(datasetOf(relation, node.write, this.lineage.history));
    return { ...bothLists(known.names, seen), constantsIn };
  }

  /** A schema facet may list only the documented columns, so only a catalog counts as complete. */
  private stated(node: LineageNode): KnownColumns {
    const listed = this.lineage.traits.relationOf(node.dataset)?.columns ?? UNKNOWN;
    const { names } = bothLists(listed.names, [...schemaColumns(node.dataset), ...emittedColumns(node.dataset)]);
    // A column that the run reports and the catalog lacks shows that the catalog is from another day.
    return { names, complete: listed.complete && names.length === listed.names.length };
  }
}

import { groupsOf, remembered } from '../model/collections.js';
import { asObject, asObjects, asText } from '../model/json.js';
import type { KnownColumns, SqlOutput, SqlRelation } from '../model/sql.js';
import { datasetKey } from '../model/trace-path.js';
import { emittedColumns } from './emitted.js';
import { inputsFirst, type LineageNode } from './graph.js';
import { sameDataset } from './history.js';
import type { Lineage } from './resolve.js';
import { datasetOf } from './run-sql.js';
import type { RunDataset } from './runs.js';

const UNKNOWN: KnownColumns = { names: [], complete: false };

function schemaColumns(dataset: RunDataset | undefined): string[] {
  return asObjects(asObject(dataset?.facets.schema).fields).flatMap((field) => asText(field.name) ?? []);
}

/** What is known of each pinned table's columns, from its SQL first, then dbt's catalog and its facets. */
export class NodeColumns {
  private readonly known = new Map<LineageNode, KnownColumns>();
  private readonly outputs = new Map<LineageNode, SqlOutput[]>();
  private readonly spellings = new Map<LineageNode, Map<string, string[]>>();
  private readonly lineage: Lineage;

  constructor(lineage: Lineage) {
    this.lineage = lineage;
    for (const node of inputsFirst(lineage.nodes)) {
      const stated = this.stated(node);
      this.known.set(node, stated);
      const outputs =
        node.sql.statements?.map((statement) => statement.resolve((of) => this.ofRelation(node, of))) ?? [];
      this.outputs.set(node, outputs);
      const [written] = outputs;
      const replaces = !/append|merge/.test(node.sql.statements?.[0]?.writes ?? '');
      if (written?.columns.complete && replaces) this.known.set(node, written.columns);
      else if (written && !stated.complete)
        this.known.set(node, { names: [...new Set([...written.columns.names, ...stated.names])], complete: false });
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
    const dataset = node.write && datasetOf(relation, node.write, this.lineage.history);
    if (!dataset) return undefined;
    return sameDataset(dataset, node.dataset) ? node : node.inputs.get(datasetKey(dataset));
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
    if (known.complete || !node.write) return known;
    const seen = schemaColumns(datasetOf(relation, node.write, this.lineage.history));
    return { names: [...new Set([...known.names, ...seen])], complete: false };
  }

  /** A schema facet may list only the documented columns, so only a catalog counts as complete. */
  private stated(node: LineageNode): KnownColumns {
    const listed = this.lineage.kinds.relationOf(node.dataset)?.columns ?? UNKNOWN;
    const faceted = [...schemaColumns(node.dataset), ...emittedColumns(node.dataset)];
    const lower = new Set(listed.names.map((name) => name.toLowerCase()));
    const extra = [...new Set(faceted.filter((name) => !lower.has(name.toLowerCase())))];
    // A column that the run reports and the catalog lacks shows that the catalog is from another day.
    return { names: [...listed.names, ...extra], complete: listed.complete && extra.length === 0 };
  }
}

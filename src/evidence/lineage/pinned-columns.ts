import { remembered } from '../../base/collections.js';
import type { Role } from '../../format/generated/types.js';
import { roleThrough, strongerRole } from '../../format/roles.js';
import type { Hop, LineageNode } from './graph.js';
import { hopOf } from './hop.js';
import type { NodeColumns } from './node-columns.js';

/** One column of one pinned table. `hop` is null where the chain ends. */
export interface PinnedColumn {
  node: LineageNode;
  column: string | null;
  hop: Hop | null;
}

/** The graph of columns. Each hop is worked out once, since marts share most of their ancestors. */
export class PinnedColumns {
  private readonly known = new Map<LineageNode, Map<string | null, PinnedColumn>>();
  private readonly columns: NodeColumns;

  constructor(columns: NodeColumns) {
    this.columns = columns;
  }

  at(node: LineageNode, column: string | null): PinnedColumn {
    const ofNode = remembered(this.known, node, () => new Map<string | null, PinnedColumn>());
    const ends = node.origin !== null || (!node.write && node.declared.length === 0);
    return remembered(ofNode, column, () => ({ node, column, hop: ends ? null : hopOf(node, column, this.columns) }));
  }

  inputsOf({ hop }: PinnedColumn): PinnedColumn[] {
    return hop?.inputs.map(({ node, column }) => this.at(node, column)) ?? [];
  }

  /** Each place on the path, nearest first, with its strongest role in the mart column. */
  walkFrom(mart: PinnedColumn): Map<PinnedColumn, Role> {
    const roles = new Map<PinnedColumn, Role>([[mart, 'value']]);
    const queue = [mart];
    for (const place of queue) {
      for (const input of place.hop?.inputs ?? []) {
        const next = this.at(input.node, input.column);
        const role = strongerRole(roles.get(next), roleThrough(roles.get(place) ?? 'unknown', input.role));
        if (role !== roles.get(next)) queue.push(next);
        roles.set(next, role);
      }
    }
    return roles;
  }
}

import { distinct, remembered } from '../../base/collections.js';
import type { Role } from '../../format/generated/types.js';
import { mayCarryAmount, roleThrough, strongerRole } from '../../format/roles.js';
import { datasetKey } from '../trace-path.js';
import type { Hop, HopInput, LineageNode } from './graph.js';
import { hopOf } from './hop.js';
import type { NodeColumns } from './node-columns.js';
import { pickedHop } from './picked-hop.js';
import { pickKey } from './sql/row-pick.js';

/** One column of one pinned table, in all its rows or in some. `hop` is null where the chain ends. */
export interface PinnedColumn {
  id: number;
  node: LineageNode;
  column: string | null;
  hop: Hop | null;
}

/** How surely a column's rows reach the fact: perhaps none of them, some that are not known, or all. */
const [PERHAPS, SOME, ALL] = [0, 1, 2];

/** What a column is to the mart column. `rows` is about the ways on which it has that role. */
export interface Reach {
  role: Role;
  rows: number;
}

export const isPossible = ({ rows }: Reach): boolean => rows === PERHAPS;

/** Stronger by role, then by certainty. */
export function strongerReach(a: Reach | undefined, b: Reach): Reach {
  if (!a) return b;
  if (a.role === b.role) return a.rows >= b.rows ? a : b;
  return strongerRole(a.role, b.role) === a.role ? a : b;
}

interface Link {
  to: PinnedColumn;
  role: Role;
  /** How surely the input's rows reach the fact, by how surely those of its reader do. */
  rows: readonly [number, number, number];
}

const TOTAL = /^\W*(?:(?:coalesce|round|cast)\W+)*(sum|count|avg)\s*\(/i;

/** The graph of columns. Each hop is worked out once, since marts share most of their ancestors. */
export class PinnedColumns {
  private readonly known = new Map<LineageNode, Map<string | null, PinnedColumn>>();
  private readonly picked = new Map<PinnedColumn, Map<string, PinnedColumn>>();
  private readonly links = new Map<PinnedColumn, Link[]>();
  private readonly shapes = new Map<PinnedColumn, number>();
  private readonly numbers = new Map<string, number>();
  private readonly columns: NodeColumns;
  private count = 0;

  constructor(columns: NodeColumns) {
    this.columns = columns;
  }

  at({ node, column, pick }: Pick<HopInput, 'node' | 'column' | 'pick'>): PinnedColumn {
    const place = (hop: Hop | null): PinnedColumn => ({ id: this.count++, node, column, hop });
    const ofNode = remembered(this.known, node, () => new Map<string | null, PinnedColumn>());
    const ends = node.origin !== null || (!node.write && node.declared.length === 0);
    const whole = remembered(ofNode, column, () => place(ends ? null : hopOf(node, column, this.columns)));
    const { hop } = whole;
    if (!pick || !hop || column === null || !this.columns.picked.matters(node, pick)) return whole;
    const ofColumn = remembered(this.picked, whole, () => new Map<string, PinnedColumn>());
    return remembered(ofColumn, pickKey(pick), () => place(pickedHop(hop, node, column, pick, this.columns)));
  }

  inputsOf(place: PinnedColumn): PinnedColumn[] {
    return this.linksOf(place).map(({ to }) => to);
  }

  /** Equal for two columns of a mart that have the same path upstream. */
  upstreamKey(mart: PinnedColumn): string {
    return this.linksOf(mart)
      .map(({ to, role, rows }) => `${to.id} ${role} ${rows[SOME]}`)
      .join();
  }

  /** Each place on the path, nearest first, with its strongest role in the mart column. */
  walkFrom(mart: PinnedColumn): Map<PinnedColumn, Reach> {
    // The filing takes one row of the mart, or a few.
    const reached = new Map<PinnedColumn, Reach>([[mart, { role: 'value', rows: SOME }]]);
    const queue = [mart];
    for (const place of queue) {
      const from = reached.get(place) ?? { role: 'unknown', rows: PERHAPS };
      for (const { to, role, rows } of this.linksOf(place)) {
        const before = reached.get(to);
        const reach = strongerReach(before, { role: roleThrough(from.role, role), rows: rows[from.rows] ?? PERHAPS });
        if (reach === before) continue;
        queue.push(to);
        reached.set(to, reach);
      }
    }
    return reached;
  }

  private linksOf(place: PinnedColumn): Link[] {
    return remembered(this.links, place, () => {
      const { hop } = place;
      if (!hop) return [];
      const own = hop.inputs.filter(({ kept }) => !kept);
      const takesAll = hop.filters?.length === 0 && own.every(({ role }) => role === 'value');
      const totals = takesAll && TOTAL.test(hop.transform ?? '');
      // Where runs filled the table from different sources, a reader of some rows may see those of only one.
      const mixed = hop.inputs.some(({ kept }) => kept) && this.isMixed(place);
      const rowsOf = ({ possible, kept, sameRows }: HopInput): Link['rows'] => {
        if (possible) return [PERHAPS, PERHAPS, PERHAPS];
        const ofSome = mixed && !sameRows ? PERHAPS : totals && !kept ? ALL : SOME;
        return [PERHAPS, ofSome, (kept ? kept === 'all' : takesAll) ? ALL : SOME];
      };
      return hop.inputs.map((input) => ({ to: this.at(input), role: input.role, rows: rowsOf(input) }));
    });
  }

  private carriers({ hop }: PinnedColumn, kept: boolean): PinnedColumn[] {
    const inputs = hop?.inputs.filter((input) => mayCarryAmount(input) && Boolean(input.kept) === kept) ?? [];
    return inputs.map((input) => this.at(input));
  }

  private isMixed(place: PinnedColumn): boolean {
    const shape = this.shapeOf(place);
    const ownShape = this.ownShape(place);
    return this.carriers(place, true).some((earlier) => this.shapeOf(earlier) !== shape) || ownShape !== shape;
  }

  private numbered(text: string): number {
    return remembered(this.numbers, text, () => this.numbers.size);
  }

  private ownShape(place: PinnedColumn): number {
    const inputs = distinct(this.carriers(place, false).map((input) => this.shapes.get(input))).sort();
    return this.numbered(`${datasetKey(place.node)}\0${place.column}\0${inputs}`);
  }

  /** Equal for two versions of a column whose values come from the same columns, all the way upstream. */
  private shapeOf(start: PinnedColumn): number | undefined {
    const stack = [{ place: start, expanded: false }];
    for (let top = stack.pop(); top; top = stack.pop()) {
      const { place, expanded } = top;
      if (expanded) {
        const all = distinct([this.ownShape(place), ...this.carriers(place, true).map((one) => this.shapes.get(one))]);
        this.shapes.set(place, all.length === 1 ? this.ownShape(place) : this.numbered(all.join()));
      } else if (!this.shapes.has(place)) {
        // Until its inputs are known, as in a circle, a column is like no other.
        this.shapes.set(place, -1 - this.shapes.size);
        stack.push({ place, expanded: true });
        for (const kept of [true, false])
          for (const input of this.carriers(place, kept)) stack.push({ place: input, expanded: false });
      }
    }
    return this.shapes.get(start);
  }
}

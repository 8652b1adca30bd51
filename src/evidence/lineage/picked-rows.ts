import { distinct, remembered } from '../../base/collections.js';
import { copiedInput, EARLIER, inputsFirst, type LineageNode } from './graph.js';
import { queryOf } from './runs.js';
import {
  type Constants,
  chooseBranches,
  type Fate,
  fromData,
  isSelective,
  pickKey,
  type RowPick,
  SEVERAL,
  withoutValues,
} from './sql/row-pick.js';
import type { SqlOutput } from './sql/statement.js';

/** What is left of a run's SQL for the picked rows of its table. */
export interface PickedWrite {
  /** The statements that can give such rows. Undefined where the pick cannot be followed through the run. */
  outputs?: { output: SqlOutput; fate: Fate }[];
  /** Whether the run itself can have added such rows. */
  fromOwn: boolean;
  /** Whether such rows can be among those that the table held before. */
  fromEarlier: boolean;
  constants: Constants;
}

/** Picks are followed by recursion. Further upstream, every key counts as data. */
const MOST_TABLES_DEEP = 60;
const MOST_PICKS_OF_A_TABLE = 50_000;

/** What a table, or anything upstream of it, can choose between. */
const [NOTHING, ARMS, BRANCHES] = [0, 1, 2];
const HAS_BRANCHES = /\b(?:union|values|unpivot|stack|unnest|explode|insert|merge|update)\b/i;
const HAS_ARMS = /\b(?:case|decode|if|iff|iif|choose|elt)\b/i;

function ownChoices({ write, sql, inputs, declared }: LineageNode): number {
  if (inputs.has(EARLIER) || declared.length > 0) return BRANCHES;
  if (!write) return NOTHING;
  const query = queryOf(write.run) ?? '';
  if (!sql.statements || HAS_BRANCHES.test(query)) return BRANCHES;
  return HAS_ARMS.test(query) ? ARMS : NOTHING;
}

/** The table whose rows are all the rows of this one, so that a pick passes to it unchanged. */
export function copiedTable(node: LineageNode): LineageNode | undefined {
  return node.sql.statements || node.inputs.has(EARLIER) ? undefined : copiedInput(node);
}

/** Follows a pick of rows through the runs that wrote the tables. */
export class PickedRows {
  private readonly known = new Map<LineageNode, Map<string, PickedWrite | null>>();
  private readonly choices = new Map<LineageNode, number>();
  private readonly outputsOf: (node: LineageNode) => SqlOutput[];
  private depth = 0;

  constructor(nodes: readonly LineageNode[], outputsOf: (node: LineageNode) => SqlOutput[]) {
    this.outputsOf = outputsOf;
    for (const node of inputsFirst(nodes)) {
      const upstream = [...node.inputs.values()].map((input) => this.choices.get(input) ?? BRANCHES);
      this.choices.set(node, Math.max(ownChoices(node), ...distinct(upstream)));
    }
  }

  /** Whether the pick can change anything about the lineage of the table's columns. */
  matters(node: LineageNode, pick: RowPick): boolean {
    const choices = this.choices.get(node) ?? BRANCHES;
    if (choices !== ARMS) return choices === BRANCHES;
    return isSelective(pick) || pick.tests.some(({ values }) => values !== null);
  }

  /** Null where the table certainly has no such row. */
  of(node: LineageNode, pick: RowPick): PickedWrite | null {
    const ofNode = remembered(this.known, node, () => new Map<string, PickedWrite | null>());
    const unfollowed = { fromOwn: true, fromEarlier: true, constants: fromData(pick) };
    if (this.depth >= MOST_TABLES_DEEP) return unfollowed;
    return remembered(ofNode, pickKey(pick), () => {
      if (ofNode.size >= MOST_PICKS_OF_A_TABLE) return unfollowed;
      this.depth++;
      try {
        return this.follow(node, pick, unfollowed);
      } finally {
        this.depth--;
      }
    });
  }

  private follow(node: LineageNode, pick: RowPick, unfollowed: PickedWrite): PickedWrite | null {
    // Where a write is in doubt, the table may hold rows that no known SQL gives.
    if (node.origin !== null || node.gaps.length > 0) return unfollowed;
    const copied = copiedTable(node);
    if (copied) return this.of(copied, pick);
    const { statements } = node.sql;
    if (!statements) return unfollowed;
    // An UPDATE or MERGE can change a row's keys. Earlier rows may still differ by their labels.
    if (statements.some(({ writes, deletes }) => writes === 'merge' && !deletes)) {
      const earlier = this.earlierRows(node, withoutValues(pick)) ?? [];
      const constants = pick.tests.map(({ values }, at) => (!values && earlier[at] === SEVERAL ? SEVERAL : null));
      return { ...unfollowed, constants };
    }

    const all = this.outputsOf(node);
    const isDelete = (at: number): boolean => statements[at]?.deletes === true;
    const picked = all.map((output, at) => (isDelete(at) ? null : output.picked(pick)));
    const own = chooseBranches(
      picked.map((one) => one?.constants ?? null),
      pick,
    );
    const earlier = this.earlierRows(node, pick);
    const both = chooseBranches([own?.constants ?? null, earlier], { ...pick, takesOne: false });
    if (!both) return null;

    const outputs = all.flatMap((whole, at): NonNullable<PickedWrite['outputs']> => {
      if (isDelete(at)) return [{ output: whole, fate: 'certain' }];
      const output = picked[at]?.output;
      return output ? [{ output, fate: own?.fates[at] ?? 'possible' }] : [];
    });
    return { outputs, fromOwn: own !== null, fromEarlier: earlier !== null, constants: both.constants };
  }

  private earlierRows(node: LineageNode, pick: RowPick): Constants | null {
    if (node.keeping === 'replaces') return null;
    const earlier = node.inputs.get(EARLIER);
    if (!earlier) return null;
    return pick.tests.length > 0 ? (this.of(earlier, pick)?.constants ?? null) : [];
  }
}

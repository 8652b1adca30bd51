import { distinct, groupsOf } from '../base/collections.js';
import { canonicalJson } from '../base/json.js';
import type { Fact, FactKind } from '../format/fact.js';
import { coversOf, type Target } from './fact-address.js';
import { type Addressed, factIndex, type Match } from './fact-index.js';

/** A row of a hand-made table that names a cell, datapoint or concept. */
export interface FactRow extends Addressed {
  target: Target;
  line: number;
}

export interface RowMatch<Row> extends Match<Row> {
  /** The row names another cell that shows the fact's datapoint. */
  otherCell?: boolean;
}

/** The rows of a hand-made table, found by the facts that they are about. */
export interface FactRows<Row> {
  rows: Row[];
  rowsAbout(fact: Fact): RowMatch<Row>[];
  /** The rows that name a kind's cell, datapoint or concept, whatever keys they give. */
  rowsNaming(kind: FactKind): Row[];
  /** The rows that can be neither tied to a kind of fact nor ruled out, in groups by what they name. */
  undecidedFor(kind: FactKind): Row[][];
}

export const WHOLE_ADDRESS = 'Give the whole cell as it was filed, and a column for each of its keys.';

export function factRows<Row extends FactRow>(rows: Row[]): FactRows<Row> {
  const byTarget = groupsOf(rows, ({ target }) => target.id);
  return {
    rows,
    rowsAbout: factIndex(rows),
    rowsNaming: (kind) => coversOf(kind).flatMap(({ id }) => byTarget.get(id) ?? []),
    undecidedFor: () => [],
  };
}

/** Leaves out the rows that are listed already, and those that say the same again for their own cell. */
function notYetListed<Row>(listed: RowMatch<Row>[], found: RowMatch<Row>[], contentOf: (row: Row) => string) {
  const lacking = (from: RowMatch<Row>[], other: RowMatch<Row>[]) =>
    from.filter((match) => !other.some(({ row }) => row === match.row));
  const contents = lacking(listed, found).map(({ row }) => contentOf(row));
  return lacking(found, listed).filter(({ row }) => {
    const repeated = contents.indexOf(contentOf(row));
    if (repeated >= 0) contents.splice(repeated, 1);
    return repeated < 0;
  });
}

/**
 * The rows in the light of what was filed. A datapoint that several tables show is one figure, whichever cell a row
 * names. A row that names nothing known may still be about a fact that lacks that kind of name.
 */
export function placeRows<Row extends FactRow>(
  table: FactRows<Row>,
  kinds: readonly FactKind[],
  contentOf: (row: Row) => string,
): FactRows<Row> {
  const placed = new Set<Row>();
  const namedCells = new Map<string, FactKind>();
  for (const kind of kinds) {
    const rows = table.rowsNaming(kind);
    for (const row of rows) placed.add(row);
    if (kind.cell && kind.datapoint && rows.length > 0) namedCells.set(`${kind.cell} ${kind.datapoint}`, kind);
  }
  const byDatapoint = groupsOf([...namedCells.values()], ({ datapoint }) => datapoint);
  const strays = groupsOf(
    table.rows.filter((row) => !placed.has(row)),
    ({ target }) => target.by,
  );

  const rowsAbout = (fact: Fact): RowMatch<Row>[] => {
    const listed = table.rowsAbout(fact);
    for (const kind of byDatapoint.get(fact.kind.datapoint) ?? []) {
      if (kind.cell === fact.kind.cell) continue;
      const found = table.rowsAbout({ ...fact, kind });
      listed.push(...notYetListed(listed, found, contentOf).map((match) => ({ ...match, otherCell: true })));
    }
    return listed;
  };
  const rowsNaming = (kind: FactKind): Row[] =>
    distinct([kind, ...(byDatapoint.get(kind.datapoint) ?? [])].flatMap(table.rowsNaming));
  const undecidedFor = (kind: FactKind): Row[][] =>
    [...strays].flatMap(([by, rows]) => (kind[by] === null ? [rows] : []));
  return { rows: table.rows, rowsAbout, rowsNaming, undecidedFor };
}

/** How many of the facts each row fits. One datapoint shown in two tables is one fact. */
export function factsFitted<Row>(table: FactRows<Row>, facts: Iterable<Fact>): Map<Row, number> {
  const fitted = new Map(table.rows.map((row) => [row, new Set<string>()]));
  for (const fact of facts) {
    const identity = canonicalJson([fact.kind.datapoint ?? fact.kind.cell ?? fact.kind.concept, fact.keys]);
    for (const { row } of table.rowsAbout(fact)) fitted.get(row)?.add(identity);
  }
  return new Map([...fitted].map(([row, { size }]) => [row, size]));
}

import { distinct, groupsOf } from '../../base/collections.js';
import type { Fact, FactKind } from '../../format/fact.js';
import type { Adjustment, AdjustmentMatch, AdjustmentRegister } from './adjustments.js';

/** Leaves out the rows that are listed already, and those that enter a listed amount again for their own cell. */
function notYetListed(listed: readonly AdjustmentMatch[], found: readonly AdjustmentMatch[]): AdjustmentMatch[] {
  const lacking = (from: readonly AdjustmentMatch[], other: readonly AdjustmentMatch[]) =>
    from.filter((match) => !other.some(({ row }) => row === match.row));
  const amounts = lacking(listed, found).map(({ row }) => row.amount);
  return lacking(found, listed).filter(({ row }) => {
    const repeated = amounts.indexOf(row.amount);
    if (repeated >= 0) amounts.splice(repeated, 1);
    return repeated < 0;
  });
}

/**
 * The register in the light of what was filed. A datapoint that several tables show is one figure, whichever cell the
 * register names. A row that names nothing known may still be about a fact that lacks that kind of name.
 */
export function placeRegister(register: AdjustmentRegister, kinds: readonly FactKind[]): AdjustmentRegister {
  const placed = new Set<Adjustment>();
  const adjustedCells = new Map<string, FactKind>();
  for (const kind of kinds) {
    const rows = register.rowsNaming(kind);
    for (const row of rows) placed.add(row);
    if (kind.cell && kind.datapoint && rows.length > 0) adjustedCells.set(`${kind.cell} ${kind.datapoint}`, kind);
  }
  const byDatapoint = groupsOf([...adjustedCells.values()], ({ datapoint }) => datapoint);
  const strays = groupsOf(
    register.rows.filter((row) => !placed.has(row)),
    ({ target }) => target.by,
  );

  const rowsAbout = (fact: Fact): AdjustmentMatch[] => {
    const listed = register.rowsAbout(fact);
    for (const kind of byDatapoint.get(fact.kind.datapoint) ?? []) {
      if (kind.cell === fact.kind.cell) continue;
      const found = register.rowsAbout({ ...fact, kind });
      listed.push(...notYetListed(listed, found).map((match) => ({ ...match, otherCell: true })));
    }
    return listed;
  };
  const rowsNaming = (kind: FactKind): Adjustment[] =>
    distinct([kind, ...(byDatapoint.get(kind.datapoint) ?? [])].flatMap(register.rowsNaming));
  const undecidedFor = (kind: FactKind): Adjustment[][] =>
    [...strays].flatMap(([by, rows]) => (kind[by] === null ? [rows] : []));
  return { ...register, rowsAbout, rowsNaming, undecidedFor };
}

import { groupsOf } from '../../base/collections.js';
import type { FactRows } from '../../evidence/lineage/fact-rows.js';
import type { AppliedEntry } from '../../evidence/mapping/mapping.js';
import { figureOf, type MappedKind } from './mapped-kinds.js';

const rowsKey = ({ table, column, conditions }: AppliedEntry): string =>
  [table, column, ...conditions.map(({ column: key, value }) => `${key}=${value}`)].join('\0');

/** For each entry that maps a fact, the rows that it takes from its mart. */
export function mappedRows(kinds: readonly MappedKind[]): Map<AppliedEntry, FactRows> {
  const rows = new Map<AppliedEntry, FactRows>();
  for (const alike of groupsOf(kinds, ({ entry }) => entry && rowsKey(entry)).values()) {
    // The mapping sends several facts to the same rows, so something that it does not name tells them apart.
    const areSeveral = alike.some((one) => figureOf(one) !== figureOf(alike[0]) || (one.hasKeys && one.facts > 1));
    for (const { entry } of alike) {
      if (!entry) continue;
      rows.set(entry, { conditions: entry.conditions, hasOtherKeys: areSeveral || entry.openColumns.length > 0 });
    }
  }
  return rows;
}

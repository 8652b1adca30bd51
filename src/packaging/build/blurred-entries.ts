import { distinct, groupsOf } from '../../base/collections.js';
import { toDecimal } from '../../base/decimal.js';
import type { AppliedEntry } from '../../evidence/mapping/mapping.js';
import type { Fact } from '../../format/fact.js';
import { type Gap, gap } from '../../format/notices.js';
import type { FactSpool } from './fact-spool.js';
import { figureOf, type MappedKind } from './mapped-kinds.js';

/** The entries that map several figures to one column, and to the same rows of it, with the kinds that they map. */
export function sharedEntries(kinds: readonly MappedKind[]): Map<AppliedEntry, MappedKind[]> {
  const shared = new Map<AppliedEntry, MappedKind[]>();
  for (const [entry, own] of groupsOf(kinds, (kind) => kind.entry))
    if (entry && own.some((kind) => figureOf(kind) !== figureOf(own[0]))) shared.set(entry, own);
  return shared;
}

/** Whether figures that share an entry have different values, though no mart value says which row is whose. */
export function isBlurred(
  kinds: readonly MappedKind[],
  spool: FactSpool,
  hasOwnRow: (mapped: MappedKind, fact: Fact) => boolean,
): boolean {
  const byId = new Map(kinds.map((mapped) => [mapped.id, mapped]));
  const figures = new Set<string>();
  const values = new Set<string | null>();
  for (const address of distinct(kinds.map((mapped) => mapped.address))) {
    for (const [row] of spool.groups(address)) {
      const mapped = row && byId.get(row.kind);
      if (!mapped) continue;
      const fact: Fact = { kind: mapped.kind, keys: JSON.parse(row.keys), value: JSON.parse(row.value) };
      if (hasOwnRow(mapped, fact)) continue;
      figures.add(figureOf(mapped));
      if (values.size < 2) values.add(toDecimal(fact.value ?? '') ?? fact.value);
      if (figures.size > 1 && values.size > 1) return true;
    }
  }
  return false;
}

export function blurredGap({ subject, table, column }: AppliedEntry): Gap {
  const message = `The entry for ${subject} maps cells with different values to ${table}.${column}, and nothing tells their rows apart.`;
  const remedy = 'For a long mart, add `where` to the entry. For a wide one, name each column, as in "r{row}".';
  return gap('MAPPING_CELLS_NOT_TOLD_APART', subject, message, remedy);
}

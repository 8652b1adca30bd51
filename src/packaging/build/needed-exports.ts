import { remembered } from '../../base/collections.js';
import type { NeededExport } from '../../format/generated/types.js';
import { planRecomputation } from '../../recompute/plan.js';
import type { Interpretation } from './interpret.js';
import type { MappedKind } from './mapped-kinds.js';
import { martUses } from './recomputed.js';

/** The tables at which recomputing would have to begin, each with the columns that the filed cells depend on. */
export function neededExports(
  kinds: readonly MappedKind[],
  { lineage, tracer, source_data }: Interpretation,
): NeededExport[] {
  const uses = martUses(kinds);
  const { steps, marts } = planRecomputation(lineage, uses, source_data).plan;
  const starts = steps.filter(({ obstacle }, position) => obstacle && !marts.some(({ step }) => step === position));
  if (starts.length === 0) return [];
  const columns = new Map<string, Set<string>>();
  const unknown = new Set<string>();
  const picking = new Set(kinds.flatMap(({ entry }) => Object.keys(entry?.where ?? {})));
  const paths = uses.flatMap(({ typed, columns, keys }) =>
    [...columns, ...keys.filter((key) => picking.has(key))].map((column) => tracer.trace(typed, column).path),
  );
  for (const { table, columns: used, columnsKnown } of new Set(paths.flatMap(({ tables }) => tables))) {
    const names = remembered(columns, table, () => new Set());
    for (const { name } of used) names.add(name);
    if (!columnsKnown) unknown.add(table);
  }
  return starts.flatMap(({ table }) => {
    const names = columns.get(table);
    return names ? { table, columns: unknown.has(table) ? null : [...names].sort() } : [];
  });
}

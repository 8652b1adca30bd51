import type { Coverage, DirectoryCell } from '../model/generated/types.js';
import type { MappedKind } from './mapped-kinds.js';
import type { WrittenTraces } from './write-traces.js';

/** Every filed cell, once for each mart column that feeds it, in the order of the facts. */
export function cellDirectory(kinds: readonly MappedKind[], traces: WrittenTraces): DirectoryCell[] {
  const cells = new Map<string, DirectoryCell>();
  for (const { address, kind, entry, facts } of kinds) {
    const { reference, status } = traces.of(entry);
    const { cell, datapoint, concept } = kind;
    const label = entry?.label ?? null;
    const key = `${address}\0${reference.id}\0${label}`;
    const counted = facts + (cells.get(key)?.facts ?? 0);
    cells.set(key, {
      address,
      cell,
      datapoint,
      concept,
      label,
      facts: counted,
      trace: reference.id,
      mapped: entry !== null,
      lineage_status: status,
    });
  }
  return [...cells.keys()].sort().flatMap((key) => cells.get(key) ?? []);
}

/** A cell counts as mapped or traced only if all its facts are. */
export function coverageOf(cells: readonly DirectoryCell[], kinds: readonly MappedKind[]): Coverage {
  const addresses = (test: (cell: DirectoryCell) => boolean): number =>
    new Set(cells.filter(test).map(({ address }) => address)).size;
  const facts = (test: (kind: MappedKind) => boolean): number =>
    kinds.reduce((sum, kind) => sum + (kind.primary && test(kind) ? kind.facts : 0), 0);
  const all = addresses(() => true);
  // A fact that falls in two cells is mapped if either is.
  const mappedElsewhere = new Set(
    kinds.flatMap(({ entry, cells: own }) => (entry && own.length > 1 ? own.join() : [])),
  );
  const isMapped = (kind: MappedKind): boolean => kind.entry !== null || mappedElsewhere.has(kind.cells.join());
  return {
    cells: all,
    cells_mapped: all - addresses(({ mapped }) => !mapped),
    cells_traced: all - addresses(({ lineage_status }) => lineage_status !== 'traced'),
    facts_mapped: facts(isMapped),
    facts_unmapped: facts((kind) => !isMapped(kind)),
    facts_without_cell: facts(({ basis }) => basis === null),
  };
}

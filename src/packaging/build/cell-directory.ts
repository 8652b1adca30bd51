import type { DirectoryCell } from '../../format/generated/types.js';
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

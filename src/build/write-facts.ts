import type { DirectoryCell, FactPartRange, FactPosition, StoredKind } from '../model/generated/types.js';
import type { Remarks } from '../model/notices.js';
import { conform } from '../model/schemas.js';
import { inconsistencies } from './duplicates.js';
import type { FactDetails } from './fact-details.js';
import type { FactSpool } from './fact-spool.js';
import type { MappedKind } from './mapped-kinds.js';
import { numbered, PART_SIZE, type Payload } from './payload.js';
import type { WrittenTraces } from './write-traces.js';

export interface ReadFacts {
  kinds: readonly MappedKind[];
  spool: FactSpool;
}

function storedKind(mapped: MappedKind, traces: WrittenTraces, details: FactDetails): StoredKind {
  const { address, kind, basis, cells, file, entry } = mapped;
  // A pattern's label names its table or column, which still helps to find the cell.
  const label = entry?.label ?? null;
  return {
    address,
    ...kind,
    cell_basis: basis,
    cells,
    file,
    label,
    trace: traces.of(entry).reference,
    detail: details.ofKind(mapped),
  };
}

/** Writes the facts in order, in parts of about 1 MB. A fact and its duplicates are never split between parts. */
export async function writeFacts(
  { kinds, spool }: ReadFacts,
  traces: WrittenTraces,
  details: FactDetails,
  output: { payload: Payload; note(remarks: Remarks): void },
): Promise<FactPartRange[]> {
  const parts: FactPartRange[] = [];
  const inconsistency = inconsistencies(kinds, spool);
  const used = new Map<number, string>();
  let [rows, size] = [[] as string[], 0];
  let first: FactPosition | undefined;
  const last: FactPosition = { address: '', keys: '' };

  async function flush(): Promise<void> {
    if (!first) return;
    const member = numbered('data/facts/part', parts.length);
    const text = `{"kinds":{\n${[...used.values()].join(',\n')}\n},"facts":[\n${rows.join(',\n')}\n]}\n`;
    conform('fact-part', JSON.parse(text), member);
    await output.payload.write(member, text);
    parts.push({ member, first, last: { ...last } });
    [rows, size, first] = [[], 0, undefined];
    used.clear();
  }

  for (const address of spool.addresses()) {
    for (const group of spool.groups(address)) {
      if (size > PART_SIZE) await flush();
      const inconsistent = inconsistency(group);
      for (const row of group) {
        const mapped = kinds[row.kind];
        if (!mapped) throw new RangeError(`A fact of ${address} has no kind.`);
        if (!used.has(row.kind)) {
          const text = `"${row.kind}":${JSON.stringify(storedKind(mapped, traces, details))}`;
          used.set(row.kind, text);
          size += text.length;
        }
        const detail = details.ofFact(mapped, row, inconsistent);
        if (detail) output.note(detail);
        const text = `[${row.keys},${row.kind},${row.value},${row.line},${detail && JSON.stringify(detail)}]`;
        rows.push(text);
        size += text.length;
        last.address = address;
        last.keys = row.keys;
        first ??= { ...last };
      }
    }
  }
  await flush();
  return parts;
}

/** Every filed cell, once for each mart column that feeds it, in the order of the facts. */
export function cellDirectory(kinds: readonly MappedKind[], traces: WrittenTraces): DirectoryCell[] {
  const cells = new Map<string, DirectoryCell>();
  for (const { address, kind, entry, facts } of kinds) {
    const { reference, status } = traces.of(entry);
    const [label, { cell, datapoint, concept }] = [entry?.label ?? null, kind];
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

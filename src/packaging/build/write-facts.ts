import type { FactPartRange, StoredKind, StoredNames } from '../../format/generated/types.js';
import { TemplateNames } from '../../format/template-names.js';
import { inconsistencies } from './duplicates.js';
import type { FactDetails } from './fact-details.js';
import type { FactSpool } from './fact-spool.js';
import { FiledNames } from './filed-names.js';
import type { MappedKind } from './mapped-kinds.js';
import type { RemarkList } from './notice-list.js';
import { factPartMember, PartWriter } from './part-writer.js';
import type { Payload } from './payload.js';
import type { WrittenTraces } from './write-traces.js';

interface ReadFacts {
  kinds: readonly MappedKind[];
  spool: FactSpool;
  names?: StoredNames | undefined;
}

function storedKind(mapped: MappedKind, traces: WrittenTraces, details: FactDetails, names: TemplateNames): StoredKind {
  const { address, kind, basis, cells, file, entry } = mapped;
  // A pattern's label names its table or column, which still helps to find the cell.
  const label = entry?.label ?? names.label(kind.cell);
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
  { kinds, spool, names }: ReadFacts,
  traces: WrittenTraces,
  details: FactDetails,
  output: { payload: Payload; remarks: RemarkList; filedNames?: FiledNames; partsWithFindings?: Set<string> },
): Promise<FactPartRange[]> {
  const parts: FactPartRange[] = [];
  const inconsistency = inconsistencies(kinds, spool);
  const kindOf = (id: number): MappedKind => {
    const mapped = kinds[id];
    if (!mapped) throw new RangeError(`A fact has the unknown kind ${id}.`);
    return mapped;
  };
  const templates = new TemplateNames(names);
  const describe = (id: number): StoredKind => storedKind(kindOf(id), traces, details, templates);
  const newPart = (): PartWriter => new PartWriter(describe, new FiledNames(names, output.filedNames));
  let part = newPart();
  for (const address of spool.addresses()) {
    for (const group of spool.groups(address)) {
      if (part.isFull) {
        await part.close(output.payload, parts);
        part = newPart();
      }
      const inconsistent = inconsistency(group);
      for (const row of group) {
        const detail = details.ofFact(kindOf(row.kind), row, inconsistent);
        if (detail) output.remarks.note(detail);
        if (detail?.findings.length) output.partsWithFindings?.add(factPartMember(parts.length));
        part.add(address, row, detail);
      }
    }
  }
  await part.close(output.payload, parts);
  return parts;
}

import { distinct } from '../../base/collections.js';
import { present } from '../../base/wording.js';
import type { DirectoryCell, DirectoryMart } from '../../format/generated/types.js';
import type { StoredAnswers } from '../../format/stored-answers.js';
import { TemplateNames } from '../../format/template-names.js';
import type { MappedKind } from './mapped-kinds.js';
import type { WrittenTraces } from './write-traces.js';

/** Every filed cell, once for each mart column that feeds it, in the order of the facts. */
export function cellDirectory(
  kinds: readonly MappedKind[],
  traces: WrittenTraces,
  names = new TemplateNames(),
): DirectoryCell[] {
  const cells = new Map<string, DirectoryCell>();
  for (const { address, kind, entry, facts } of kinds) {
    const { reference, status } = traces.of(entry);
    const { cell, datapoint, concept } = kind;
    const label = entry?.label ?? names.label(cell);
    const key = `${address}\0${reference.id}\0${label}`;
    const counted = facts + (cells.get(key)?.facts ?? 0);
    cells.set(key, {
      address,
      cell,
      datapoint,
      concept,
      label,
      ...(label !== null && !entry?.label && { label_from_names: true }),
      facts: counted,
      trace: reference.id,
      mapped: entry !== null,
      lineage_status: status,
    });
  }
  return [...cells.keys()].sort().flatMap((key) => cells.get(key) ?? []);
}

/** Each trace's mart column and glossary names, so that a search need not read the traces. */
export async function directoryMarts(
  traces: WrittenTraces,
  answers: StoredAnswers,
  hasTerms: boolean,
): Promise<DirectoryMart[]> {
  const marts: DirectoryMart[] = [];
  for (const { reference, mart } of traces.all) {
    if (!mart) continue;
    const term = hasTerms ? (await answers.trace(reference)).business_definition : null;
    const terms = distinct(present(term?.term, term?.display_name, ...(term?.synonyms ?? [])));
    marts.push({ trace: reference.id, table: mart.table, column: mart.column, terms });
  }
  return marts;
}

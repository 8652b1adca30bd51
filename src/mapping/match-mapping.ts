import { type Cell, cellKey, coversCell, parseCell, templateOf } from '../model/cell.js';
import type { FactKind } from '../model/fact.js';
import type { Keys } from '../model/generated/types.js';
import { localName } from '../model/names.js';
import { type Gap, gap } from '../model/notices.js';
import { listed } from '../model/wording.js';
import type { MappingEntry } from './read-mapping.js';

/** No entry, the one that maps the fact, or a contradiction, which leaves it unmapped. */
export type MappingMatch = { entry: MappingEntry | null; conflict?: Gap };

const UNMAPPED: MappingMatch = { entry: null };

function sameName(typed: string, filed: string | null): boolean {
  return filed !== null && localName(typed).toLowerCase() === localName(filed).toLowerCase();
}

function sameMember(typed: string, filed: string | undefined): boolean {
  return typed === filed || (filed !== undefined && !typed.includes(':') && typed === localName(filed));
}

/** The bucket of an entry, such that a fact need only look in the few buckets that could hold its entries. */
function bucketsOf(entry: MappingEntry): string[] {
  const { cell, datapoint, concept } = entry;
  const name = datapoint ?? (concept && localName(concept).toLowerCase());
  return [...(cell ? [cellKey({ ...cell, sheet: undefined })] : []), ...(name ? [name] : [])];
}

function bucketsFor(kind: FactKind, cell: Cell | undefined): string[] {
  const tables = cell ? [cell.table, templateOf(cell.table)] : [];
  const parts = [{ row: cell?.row, column: cell?.column }, { row: cell?.row }, { column: cell?.column }, {}];
  const cells = tables.flatMap((table) => parts.map((part) => cellKey({ table, ...part })));
  return [...cells, kind.datapoint?.toLowerCase() ?? '', localName(kind.concept ?? '').toLowerCase()];
}

function namesFit(entry: MappingEntry, kind: FactKind): boolean {
  if (entry.datapoint && kind.datapoint) return sameName(entry.datapoint, kind.datapoint);
  return entry.concept !== null && sameName(entry.concept, kind.concept);
}

/** A named cell, then a datapoint, then a concept with dimensions, then a row or column, a concept, a table. */
function specificity(entry: MappingEntry, cell: Cell | undefined): number {
  const dimensions = Object.keys(entry.dimensions).length;
  if (entry.cell && cell) {
    const fixed = (of: Cell): number => [of.row, of.column, of.sheet].filter((code) => code && code !== '*').length;
    const whole = fixed(entry.cell) === fixed(cell);
    const variant = entry.cell.table === templateOf(cell.table) ? 0 : 0.001;
    return (whole ? 5000 : fixed(entry.cell) * 1000) + dimensions + variant;
  }
  if (entry.datapoint) return 4000 + dimensions;
  return dimensions > 0 ? 3000 + dimensions : 500;
}

function conflictOf(kind: FactKind, problem: string): MappingMatch {
  const subject = kind.cell ?? kind.datapoint ?? kind.concept ?? '';
  const message = `${problem}, so ${subject} is treated as unmapped.`;
  return {
    entry: null,
    conflict: gap('MAPPING_CONFLICT', subject, message, 'Correct the mapping so that one entry fits.'),
  };
}

function choose(kind: FactKind, cell: Cell | undefined, fitting: MappingEntry[]): MappingMatch {
  const [entry] = fitting;
  if (!entry) return UNMAPPED;
  const equals = fitting.filter((other) => specificity(other, cell) === specificity(entry, cell));
  const target = (of: MappingEntry): string => `${of.table}.${of.column}${of.scale === '1' ? '' : ` × ${of.scale}`}`;
  const targets = [...new Set(equals.map(target))];
  if (targets.length > 1) return conflictOf(kind, `Equally specific entries name ${listed(targets)}`);
  const [named, filed] =
    entry.datapoint && kind.datapoint ? [entry.datapoint, kind.datapoint] : [entry.concept, kind.concept];
  if (named && filed && !sameName(named, filed))
    return conflictOf(kind, `The mapping says that this cell is ${named} and the taxonomy says ${filed}`);
  return { entry };
}

/** Prepares the mapping for one kind of fact, which then costs little for each of its facts. */
export function mappingMatcher(entries: readonly MappingEntry[]): (kind: FactKind) => (keys: Keys) => MappingMatch {
  const buckets = new Map<string, MappingEntry[]>();
  for (const entry of entries)
    for (const bucket of bucketsOf(entry))
      buckets
        .set(bucket, buckets.get(bucket) ?? [])
        .get(bucket)
        ?.push(entry);
  return (kind) => {
    const cell = parseCell(kind.cell ?? '');
    const candidates = [...new Set(bucketsFor(kind, cell).flatMap((bucket) => buckets.get(bucket) ?? []))]
      .filter((entry) => (entry.cell && cell ? coversCell(entry.cell, cell) : namesFit(entry, kind)))
      .map((entry) => {
        const open = Object.entries(entry.dimensions).filter(([name, to]) => !sameMember(to, kind.dimensions[name]));
        return { entry, open };
      })
      .filter(({ open }) => open.every(([name]) => !Object.hasOwn(kind.dimensions, name)))
      .sort((a, b) => specificity(b.entry, cell) - specificity(a.entry, cell));
    const match = (keys: Keys): MappingMatch => {
      const fitting = candidates.filter(({ open }) => open.every(([name, to]) => sameMember(to, keys[name])));
      return choose(
        kind,
        cell,
        fitting.map(({ entry }) => entry),
      );
    };
    if (candidates.some(({ open }) => open.length > 0)) return match;
    const always = match({});
    return () => always;
  };
}

import { addTo, distinct } from '../../base/collections.js';
import { localName } from '../../base/names.js';
import { keyPairs, listed } from '../../base/wording.js';
import { nameOf } from '../../format/address.js';
import { type Cell, cellKey, coversCell, fixedParts, formatCell, parseCell, templateOf } from '../../format/cell.js';
import type { FactKind } from '../../format/fact.js';
import type { Keys } from '../../format/generated/types.js';
import { type Gap, gap } from '../../format/notices.js';
import { EntryApplier } from './apply-entry.js';
import type { AppliedEntry } from './mapping.js';
import { unknownPlaceholder } from './placeholders.js';
import type { MappingEntry } from './read-mapping.js';
import { memberName } from './row-conditions.js';

/** No entry, the one that maps the fact, or a contradiction, which leaves it unmapped. */
export type MappingMatch = { entry: AppliedEntry | null; conflict?: Gap };

const EVERY_FACT = '*';
const UNMAPPED: MappingMatch = { entry: null };

function sameName(typed: string, filed: string | null): boolean {
  return filed !== null && localName(typed).toLowerCase() === localName(filed).toLowerCase();
}

/** People write `USD` for the member `eba_CU:USD`. */
export function hasMember(members: Keys, name: string, typed: string): boolean {
  const filed = Object.hasOwn(members, name) ? members[name] : undefined;
  return typed === filed || typed === memberName(filed ?? '');
}

function fitsEveryFact({ isPattern, cell }: MappingEntry): boolean {
  return isPattern && cell === null;
}

/** The bucket of an entry, such that a fact need only look in the few buckets that could hold its entries. */
function bucketsOf(entry: MappingEntry): string[] {
  if (fitsEveryFact(entry)) return [EVERY_FACT];
  const { cell, datapoint, concept } = entry;
  const names = [
    cell && cellKey({ ...cell, sheet: undefined }),
    datapoint,
    concept && localName(concept).toLowerCase(),
  ];
  return names.flatMap((name) => name || []);
}

/** The entries in the buckets that could hold those of a kind of fact. */
function entriesNear(kind: FactKind, buckets: ReadonlyMap<string, MappingEntry[]>): MappingEntry[] {
  const { table, row, column } = parseCell(kind.cell ?? '') ?? {};
  const names: string[] = [];
  for (const name of table ? distinct([table, templateOf(table)]) : [])
    names.push(
      cellKey({ table: name, row, column }),
      cellKey({ table: name, row }),
      cellKey({ table: name, column }),
      name,
    );
  names.push(kind.datapoint?.toLowerCase() ?? '', localName(kind.concept ?? '').toLowerCase(), EVERY_FACT);
  const near = new Set<MappingEntry>();
  for (const name of names) for (const entry of buckets.get(name) ?? []) near.add(entry);
  return [...near];
}

function namesFit(entry: MappingEntry, kind: FactKind): boolean {
  if (fitsEveryFact(entry)) return true;
  if (entry.datapoint && kind.datapoint) return sameName(entry.datapoint, kind.datapoint);
  return entry.concept !== null && sameName(entry.concept, kind.concept);
}

/** A named cell, then a datapoint, then a concept with dimensions, then a row or column, a concept, a table, `*`. */
function specificity(entry: MappingEntry, kind: FactKind, cell: Cell | undefined): number {
  const dimensions = Object.keys(entry.dimensions).length;
  if (fitsEveryFact(entry)) return dimensions - 1000;
  if (entry.cell && cell) {
    const fixed = (of: Cell): number => fixedParts(of).length;
    const whole = fixed(entry.cell) === fixed(cell);
    const variant = entry.cell.table === templateOf(cell.table) ? 0 : 0.001;
    return (whole ? 5000 : fixed(entry.cell) * 1000) + dimensions + variant;
  }
  if (entry.datapoint && kind.datapoint) return 4000 + dimensions;
  return dimensions > 0 ? 3000 + dimensions : 500;
}

function conflictOf(kind: FactKind, problem: string): MappingMatch {
  const subject = nameOf(kind);
  const message = `${problem}, so ${subject} is treated as unmapped.`;
  return {
    entry: null,
    conflict: gap('MAPPING_CONFLICT', subject, message, 'Correct the mapping so that one entry fits.'),
  };
}

function choose(kind: FactKind, cell: Cell | undefined, fitting: AppliedEntry[]): MappingMatch {
  const [entry] = fitting;
  if (!entry) return UNMAPPED;
  const isEqual = (other: AppliedEntry) => specificity(other, kind, cell) === specificity(entry, kind, cell);
  const equals = fitting.length > 1 ? fitting.filter(isEqual) : fitting;
  const claims: ((of: MappingEntry) => string | null)[] = [
    (of) => `${of.table}.${of.column}${of.scale === '1' ? '' : ` × ${of.scale}`}`,
    (of) => (Object.keys(of.where).length > 0 ? `the row with ${keyPairs(of.where).sort().join(' and ')}` : null),
    (of) => of.term,
    (of) => (!cell && of.cell && !of.isPattern ? formatCell(of.cell) : null),
  ];
  for (const claim of equals.length > 1 ? claims : []) {
    const claimed = distinct(equals.flatMap((other) => claim(other) ?? []));
    if (claimed.length > 1) return conflictOf(kind, `Equally specific entries name ${listed(claimed)}`);
  }
  for (const other of equals)
    for (const part of ['datapoint', 'concept'] as const) {
      const named = other[part];
      const filed = kind[part];
      if (named && filed && !sameName(named, filed))
        return conflictOf(kind, `The mapping says that this cell is ${named} and the taxonomy says ${filed}`);
    }
  const unknown = unknownPlaceholder(entry.written, kind);
  if (!unknown) return { entry };
  const message = `Nothing shows what {${unknown}} is for facts that the taxonomy does not place, so the entry for ${entry.subject} cannot map them.`;
  return { entry: null, conflict: gap('CELLS_UNMAPPED', entry.subject, message, 'Supply the taxonomy.') };
}

/**
 * Prepares the mapping for one kind of fact, which then costs little for each of its facts. For a fact without a
 * cell, `mayLieIn` says which tables an entry may declare it to be in.
 */
export function mappingMatcher(
  entries: readonly MappingEntry[],
): (kind: FactKind, mayLieIn?: (table: string) => boolean) => (keys: Keys) => MappingMatch {
  const buckets = new Map<string, MappingEntry[]>();
  for (const entry of entries) for (const bucket of bucketsOf(entry)) addTo(buckets, bucket, entry);
  const applier = new EntryApplier();
  const everyFact = entries.every(fitsEveryFact) ? entries : undefined;
  return (kind, mayLieIn = () => true) => {
    const cell = parseCell(kind.cell ?? '');
    const near = everyFact ?? entriesNear(kind, buckets);
    const candidates = near
      .filter((entry) => (entry.cell && cell ? coversCell(entry.cell, cell) : namesFit(entry, kind)))
      .filter((entry) => cell || !entry.cell || mayLieIn(entry.cell.table))
      .map((entry) => {
        const open = Object.entries(entry.dimensions).filter(([name, to]) => !hasMember(kind.dimensions, name, to));
        return { entry, open, apply: applier.forKind(entry, kind) };
      })
      .filter(({ open }) => open.every(([name]) => !Object.hasOwn(kind.dimensions, name)))
      .sort((a, b) => specificity(b.entry, kind, cell) - specificity(a.entry, kind, cell));
    const match = (keys: Keys): MappingMatch => {
      const fitting = candidates.filter(({ open }) => open.every(([name, to]) => hasMember(keys, name, to)));
      return choose(
        kind,
        cell,
        fitting.map(({ apply }) => apply(keys)),
      );
    };
    const dependsOnKeys = candidates.some(({ entry, open }) => open.length > 0 || applier.readsKeys(entry));
    if (dependsOnKeys) return match;
    const always = match({});
    return () => always;
  };
}

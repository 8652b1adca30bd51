import { distinct, remembered } from '../../base/collections.js';
import { ISO_DATE } from '../../base/time.js';
import type { Fact, FactKind } from '../../format/fact.js';
import type { Keys } from '../../format/generated/types.js';
import type { AppliedEntry, MappingEntry } from './mapping.js';
import { keysIn, placeholderFiller, placeholdersIn, textsOf } from './placeholders.js';
import { memberName, type RowCondition } from './row-conditions.js';

/** How a text under `where` is compared with the mart's value. */
export const comparisonOf = (text: string): RowCondition['comparison'] => (keysIn(text).length > 0 ? 'key' : 'code');

/** Every condition that picks one fact's row from its mart. There are none for a wide mart. */
export function rowConditionsOf(entry: AppliedEntry, { kind, keys }: Pick<Fact, 'kind' | 'keys'>): RowCondition[] {
  if (entry.openColumns.length === 0) return entry.conditions;
  const fill = placeholderFiller(kind);
  const where = Object.entries(entry.where);
  return where.map(([column, text]) => ({ column, value: fill(text, keys), comparison: comparisonOf(text) }));
}

/** A currency or a country is one of a few members. A counterparty's code is one of any number. */
function isFreeText(name: string, keys: Keys): boolean {
  return Object.hasOwn(keys, name) && memberName(keys[name] ?? '') === undefined;
}

/** A table's name has no room for the prefix of a member. */
function withoutPrefixes(keys: Keys): Keys {
  return Object.fromEntries(Object.entries(keys).map(([name, value]) => [name, memberName(value) ?? value]));
}

/** What holds for every fact that an entry maps. */
interface Prepared {
  /** The keys that the table's or the column's name has placeholders for. */
  inNames: readonly string[];
  /** Those of all its texts. */
  keyNames: readonly string[];
  where: { column: string; text: string; isShared: boolean }[];
  applied: Map<string, AppliedEntry>;
}

function prepare(written: MappingEntry): Prepared {
  const isRule = Object.values(written.where).some((text) => placeholdersIn(text).length > 0);
  const isShared = (text: string): boolean => ISO_DATE.test(text) || (isRule && placeholdersIn(text).length === 0);
  return {
    inNames: keysIn(written.table + written.column),
    keyNames: distinct(textsOf(written).flatMap(keysIn)),
    where: Object.entries(written.where).map(([column, text]) => ({ column, text, isShared: isShared(text) })),
    applied: new Map(),
  };
}

function filledIn(written: MappingEntry, prepared: Prepared, kind: FactKind, keys: Keys): AppliedEntry {
  const fill = placeholderFiller(kind);
  const bareKeys = prepared.inNames.length > 0 ? withoutPrefixes({ ...kind.dimensions, ...keys }) : {};
  const table = fill(written.table, bareKeys);
  const column = fill(written.column, bareKeys);
  const conditions: RowCondition[] = [];
  const openColumns: string[] = [];
  for (const { column: name, text, isShared } of prepared.where) {
    if (keysIn(text).some((key) => isFreeText(key, keys))) openColumns.push(name);
    else conditions.push({ column: name, value: fill(text, keys), comparison: comparisonOf(text), isShared });
  }
  const id = [table, column, ...openColumns, '', ...conditions.map(({ value }) => value)].join('\0');
  return remembered(prepared.applied, id, () => ({ written, conditions, openColumns, ...written, table, column }));
}

/** Fills in the placeholders of entries. Facts that come to the same mart, column and conditions share the result. */
export class EntryApplier {
  private readonly prepared = new Map<MappingEntry, Prepared>();

  /** Whether the entry can come to different rows for two facts of one kind. */
  readsKeys(written: MappingEntry): boolean {
    return this.preparedOf(written).keyNames.length > 0;
  }

  /** Prepares an entry for one kind of fact, which then costs little for each of its facts. */
  forKind(written: MappingEntry, kind: FactKind): (keys: Keys) => AppliedEntry {
    const prepared = this.preparedOf(written);
    const { inNames, keyNames } = prepared;
    if (keyNames.length === 0) return (keys) => filledIn(written, prepared, kind, keys);
    const known = new Map<string, AppliedEntry>();
    return (keys) => {
      const values = keyNames.map((name) => (isFreeText(name, keys) && !inNames.includes(name) ? '\0' : keys[name]));
      return remembered(known, values.join('\n'), () => filledIn(written, prepared, kind, keys));
    };
  }

  private preparedOf(written: MappingEntry): Prepared {
    return remembered(this.prepared, written, () => prepare(written));
  }
}

/** Whether only the filing's facts show which tables an entry means. */
export function namesTableByRule({ table }: MappingEntry): boolean {
  return placeholdersIn(table).length > 0;
}

export function hasPlaceholders(entry: MappingEntry): boolean {
  return textsOf(entry).flatMap(placeholdersIn).length > 0;
}

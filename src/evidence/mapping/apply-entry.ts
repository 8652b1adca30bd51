import { distinct, remembered } from '../../base/collections.js';
import { ISO_DATE } from '../../base/time.js';
import type { Fact, FactKind } from '../../format/fact.js';
import type { Keys } from '../../format/generated/types.js';
import type { AppliedEntry, MappingEntry } from './mapping.js';
import { keysIn, placeholderFiller, placeholdersIn, textsOf } from './placeholders.js';
import { memberName, type RowCondition } from './row-conditions.js';

type Fill = ReturnType<typeof placeholderFiller>;

function conditionOf([column, text]: [string, string], fill: Fill, keys: Keys): RowCondition {
  return { column, value: fill(text, keys), comparison: keysIn(text).length > 0 ? 'key' : 'code' };
}

/** Every condition that picks one fact's row from its mart. There are none for a wide mart. */
export function rowConditionsOf(entry: AppliedEntry, { kind, keys }: Pick<Fact, 'kind' | 'keys'>): RowCondition[] {
  if (entry.openColumns.length === 0) return entry.conditions;
  const fill = placeholderFiller(kind);
  return Object.entries(entry.where).map((column) => conditionOf(column, fill, keys));
}

/** A currency or a country is one of a few members. A counterparty's code is one of any number. */
function isFreeText(name: string, keys: Keys): boolean {
  return Object.hasOwn(keys, name) && memberName(keys[name] ?? '') === undefined;
}

/** A table's name has no room for the prefix of a member. */
function withoutPrefixes(keys: Keys): Keys {
  return Object.fromEntries(Object.entries(keys).map(([name, value]) => [name, memberName(value) ?? value]));
}

function filledIn(written: MappingEntry, kind: FactKind, keys: Keys): AppliedEntry {
  const fill = placeholderFiller(kind);
  const namesKeys = keysIn(written.table + written.column).length > 0;
  const bareKeys = namesKeys ? withoutPrefixes({ ...kind.dimensions, ...keys }) : {};
  const where = Object.entries(written.where);
  const open = where.filter(([, text]) => keysIn(text).some((name) => isFreeText(name, keys)));
  const isRule = where.some(([, text]) => placeholdersIn(text).length > 0);
  const isShared = (text: string): boolean => ISO_DATE.test(text) || (isRule && placeholdersIn(text).length === 0);
  const conditions = where
    .filter((column) => !open.includes(column))
    .map((column) => ({
      ...conditionOf(column, fill, keys),
      isShared: isShared(column[1]),
    }));
  return {
    ...written,
    written,
    table: fill(written.table, bareKeys),
    column: fill(written.column, bareKeys),
    conditions,
    openColumns: open.map(([column]) => column),
  };
}

/** Fills in the placeholders of entries. Facts that come to the same mart, column and conditions share the result. */
export class EntryApplier {
  private readonly applied = new Map<MappingEntry, Map<string, AppliedEntry>>();

  /** Prepares an entry for one kind of fact, which then costs little for each of its facts. */
  forKind(written: MappingEntry, kind: FactKind): (keys: Keys) => AppliedEntry {
    const inNames = keysIn(written.table + written.column);
    const keyNames = distinct(textsOf(written).flatMap(keysIn));
    const known = new Map<string, AppliedEntry>();
    return (keys) => {
      const values = keyNames.map((name) => (isFreeText(name, keys) && !inNames.includes(name) ? '\0' : keys[name]));
      return remembered(known, values.join('\n'), () => this.shared(filledIn(written, kind, keys)));
    };
  }

  private shared(entry: AppliedEntry): AppliedEntry {
    const { written, table, column, conditions, openColumns } = entry;
    const results = remembered(this.applied, written, () => new Map<string, AppliedEntry>());
    const values = conditions.map(({ value }) => value);
    return remembered(results, [table, column, ...openColumns, '', ...values].join('\0'), () => entry);
  }
}

/** Whether only the filing's facts show which tables an entry means. */
export function namesTableByRule({ table }: MappingEntry): boolean {
  return placeholdersIn(table).length > 0;
}

export function hasPlaceholders(entry: MappingEntry): boolean {
  return textsOf(entry).flatMap(placeholdersIn).length > 0;
}

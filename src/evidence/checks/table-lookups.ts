import { addTo, distinct, remembered } from '../../base/collections.js';
import type { Check } from '../../format/generated/types.js';
import type { PinnedTable } from '../trace-path.js';
import type { PlacedCheck } from './placed-report.js';
import { TableChecks } from './table-checks.js';
import { tableFinder } from './table-finder.js';
import { versionKey } from './table-versions.js';

export interface TableLookups {
  /** The checks that examined this version of a table. */
  onVersion(table: PinnedTable): TableChecks;
  /** The checks on a table that the lineage does not hold. Empty where the name fits several tables. */
  onUnpinned(table: string): TableChecks;
}

export function tableLookups(checks: PlacedCheck[]): TableLookups {
  const pinned = new Map<string, Check[]>();
  const unpinned = new Map<string, Check[]>();
  for (const { check, placement } of checks) {
    if (check.relevance === 'applies')
      for (const version of placement.versions) addTo(pinned, versionKey(version), check);
    if (check.relevance === 'not_in_lineage') for (const table of check.tables) addTo(unpinned, table, check);
  }
  const find = tableFinder(unpinned.keys(), String);
  const endingIn = (table: string) => [...unpinned.keys()].filter((name) => name.endsWith(`.${table}`));
  const byName = (table: string): Check[] => {
    const names = distinct([...find(table), ...endingIn(table)]).sort((a, b) => b.length - a.length);
    // Two tools may qualify one table differently; two schemas or databases make two tables.
    const isOneTable = names.every((name) => `.${names[0]}`.toLowerCase().endsWith(`.${name.toLowerCase()}`));
    return isOneTable ? names.flatMap((name) => unpinned.get(name) ?? []) : [];
  };
  const sorted = new Map<string, TableChecks>();
  return {
    onVersion: (table) => {
      const key = versionKey(table);
      return remembered(sorted, key, () => new TableChecks(table.namespace, table.table, pinned.get(key) ?? []));
    },
    onUnpinned: (table) => remembered(sorted, table, () => new TableChecks(null, table, byName(table))),
  };
}

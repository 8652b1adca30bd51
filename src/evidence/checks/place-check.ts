import { distinct } from '../../base/collections.js';
import { shortInstant } from '../../base/time.js';
import { listed, present } from '../../base/wording.js';
import type { CheckRelevance } from '../../format/generated/types.js';
import { type DatasetName, datasetKey, type LineageScope, type PinnedTable } from '../trace-path.js';
import { CAVEATS } from './caveats.js';
import type { ReadCheck } from './read-report.js';
import { tableFinder } from './table-finder.js';
import { isWithin, lifetimes, originLifetime } from './table-versions.js';

/** How a check relates to the filing. */
export interface Placement {
  relevance: CheckRelevance;
  /** Why it does not apply, as a clause that starts with "it". */
  reason: string | null;
  /** The table versions that it examined and that fed the filing. */
  versions: PinnedTable[];
  tables: string[];
  notes: string[];
}

export interface CheckContext {
  /** Whether the report names the filing's reference date. */
  namesPeriod: boolean;
  /** The exact dataset, where the check comes from a lineage event. */
  dataset?: DatasetName;
  /** A check that has no result has no time either, and is due on every version. */
  anyTime?: boolean;
}

export type PlaceCheck = (check: ReadCheck, context: CheckContext) => Placement;

export function notPlaced(check: ReadCheck, relevance: CheckRelevance, reason: string | null): Placement {
  return { relevance, reason, versions: [], tables: check.targets.flatMap((names) => names.slice(0, 1)), notes: [] };
}

/** Sets checks on data against the table versions that fed the filing. `views` are those that dbt's manifests name. */
export function checkPlacer(lineage: LineageScope, referenceDate: string, views: readonly string[]): PlaceCheck {
  const find = tableFinder(lineage.tables, ({ table }) => table);
  const viewVersions = new Set(views.flatMap(find));
  const lifetimeOf = lifetimes(lineage, (table) => table.isView || viewVersions.has(table));
  const heldAt = (table: PinnedTable, time: string, namesPeriod: boolean) =>
    isWithin(time, lifetimeOf(table)) &&
    (table.producer !== null || namesPeriod || isWithin(time, originLifetime(table, lineage, referenceDate)));

  return (check, { namesPeriod, dataset, anyTime }) => {
    const { time } = check;
    if (check.scope === 'logic') return notPlaced(check, 'fixtures', null);
    if (check.targets.length === 0) return notPlaced(check, 'unplaced', 'it names no table');
    if (time === null && !anyTime)
      return notPlaced(check, 'unplaced', 'it has no time, so nothing shows which data it checked');
    const matches = check.targets.map((names) => {
      const found = names.map(find).find((tables) => tables.length > 0) ?? [];
      return dataset ? found.filter((table) => datasetKey(table) === datasetKey(dataset)) : found;
    });
    const ambiguous = matches.find((tables) => new Set(tables.map(datasetKey)).size > 1);
    if (ambiguous) {
      const names = distinct(ambiguous.map(({ namespace, table }) => `${table} in ${namespace}`));
      return notPlaced(check, 'unplaced', `it names a table that could be ${listed(names)}`);
    }
    const named = matches.flat();
    if (named.length === 0) {
      return time !== null && time < referenceDate && !namesPeriod
        ? notPlaced(check, 'other_period', `it ran before the reference date ${referenceDate}`)
        : notPlaced(check, 'not_in_lineage', null);
    }
    const tables = matches.flatMap((found, index) => found[0]?.table ?? check.targets[index]?.[0] ?? []);
    const versions = named.filter((table) => time === null || heldAt(table, time, namesPeriod));
    if (time !== null && versions.length === 0) {
      const reason = `it ran at ${shortInstant(time)}, and nothing shows that ${listed(tables)} then held the data that was filed`;
      return { ...notPlaced(check, 'other_run', reason), tables };
    }
    const notes = present(
      time &&
        versions.some(({ producer }) => !producer) &&
        'No recorded run wrote the table, so the version that was checked is not confirmed.',
      time && versions.some(({ producer }) => producer && time < producer.endedAt) && CAVEATS.duringWrite,
      time && lineage.filingRun && time > lineage.filingRun.endedAt && 'It ran after the filing was written.',
    );
    return { relevance: 'applies', reason: null, versions, tables, notes };
  };
}

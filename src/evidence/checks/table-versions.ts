import { groupsOf } from '../../base/collections.js';
import { compareText } from '../../base/json.js';
import { shiftInstant } from '../../base/time.js';
import { datasetKey, type LineageScope, type PinnedTable } from '../trace-path.js';

/** When a table held the data that fed the filing. A null end is open. */
export interface Lifetime {
  from: string | null;
  until: string | null;
}

const DAY = 86_400;

export function versionKey(table: PinnedTable): string {
  return `${datasetKey(table)}\0${table.producer?.runId ?? ''}`;
}

function sortedTimes(times: (string | null)[]): string[] {
  return times.filter((time) => time !== null).sort(compareText);
}

/** The lifetime of each version. A view shows whatever its tables hold, so it lives no longer than they do. */
export function lifetimes(
  lineage: LineageScope,
  isView: (table: PinnedTable) => boolean,
): (table: PinnedTable) => Lifetime {
  const versions = groupsOf(lineage.tables, datasetKey);
  const known = new Map<PinnedTable, Lifetime>();

  const lifetimeOf = (table: PinnedTable): Lifetime => {
    const found = known.get(table);
    if (found) return found;
    const own = { from: table.producer?.startedAt ?? null, until: table.replacedAt };
    // Stored before the walk, which ends a cycle.
    known.set(table, own);
    const inputs = table.upstream.map((input) => (versions.get(datasetKey(input)) ?? []).map(lifetimeOf));
    const starts = inputs.map((spans) =>
      spans.some(({ from }) => !from) ? null : (sortedTimes(spans.map(({ from }) => from))[0] ?? null),
    );
    const ends = inputs.map((spans) =>
      spans.some(({ until }) => !until) ? null : (sortedTimes(spans.map(({ until }) => until)).at(-1) ?? null),
    );
    const lifetime = {
      from: sortedTimes([own.from, ...starts]).at(-1) ?? null,
      until: sortedTimes([own.until, ...(isView(table) ? ends : [])])[0] ?? null,
    };
    known.set(table, lifetime);
    return lifetime;
  };
  return lifetimeOf;
}

/**
 * When an origin can be taken to hold this filing's data. No run dates it, so unless the report names the period,
 * only a check between the reference date and a day after the filing was written counts.
 */
export function originLifetime(table: PinnedTable, lineage: LineageScope, referenceDate: string): Lifetime {
  return { from: referenceDate, until: shiftInstant(lineage.filingRun?.endedAt ?? table.readAt, DAY) };
}

export function isWithin(time: string, { from, until }: Lifetime): boolean {
  return (from === null || time >= from) && (until === null || time < until);
}

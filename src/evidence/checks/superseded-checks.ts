import { groupsOf } from '../../base/collections.js';
import { canonicalJson, compareText } from '../../base/json.js';
import { shortInstant } from '../../base/time.js';
import { CAVEATS } from './caveats.js';
import type { PlacedCheck, PlacedReport } from './placed-report.js';
import { examinedData, isAdverse } from './read-report.js';

const PARTIAL: string[] = [CAVEATS.sample, CAVEATS.partition];

const isWholeResult = ({ check }: PlacedCheck): boolean =>
  check.relevance === 'applies' && examinedData(check) && !check.notes.some((note) => PARTIAL.includes(note));

function supersedes(later: PlacedCheck, { check, read }: PlacedCheck): boolean {
  const { time } = later.check;
  if (time === null || check.time === null || check.time >= time) return false;
  if (check.relevance === 'other_run') return true;
  // Without dbt's id, two results of one name on the filed data may be about different rows.
  if (check.relevance !== 'applies' || read.id === null) return false;
  // A pass that came after the table was read does not clear a failure on the rows that were filed.
  const clears = isAdverse(check) && later.check.outcome !== check.outcome;
  return !clears || later.placement.versions.every(({ readAt }) => time <= readAt);
}

/** Marks the results that a later result of the same test replaces. They stay in their report, and support no cell. */
export function markSuperseded(reports: readonly PlacedReport[]): void {
  const results = reports
    .filter(({ read }) => read.tool === 'dbt' || read.tool === 'great_expectations')
    .flatMap(({ read, checks }) => checks.map((placed) => ({ placed, suite: read.subject })));
  const byTest = groupsOf(results, ({ placed: { read, check }, suite }) =>
    canonicalJson([read.id ?? [suite, read.name, read.columns, read.threshold], check.tables]),
  );
  for (const group of byTest.values()) {
    const ofTest = group.map(({ placed }) => placed);
    const latest = ofTest
      .filter(isWholeResult)
      .sort((a, b) => compareText(a.check.time ?? '', b.check.time ?? ''))
      .at(-1);
    if (!latest?.check.time) continue;
    for (const { check } of ofTest.filter((placed) => supersedes(latest, placed))) {
      check.relevance = 'superseded';
      check.notes.push(
        `It ran again at ${shortInstant(latest.check.time)}, and ${latest.check.member} holds that result.`,
      );
    }
  }
}

/** Whether reruns did all that a report left undone. */
export function isMadeGood({ read, checks }: PlacedReport): boolean {
  const unrun = checks.filter(({ check }) => check.outcome === 'skipped' || check.outcome === 'not_executed');
  return read.lacksOnlyResults === true && unrun.every(({ check }) => check.relevance === 'superseded');
}

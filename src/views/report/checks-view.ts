import { distinct } from '../../base/collections.js';
import { counted, joined, listed, words } from '../../base/wording.js';
import type { Check, QualityEvidence } from '../../format/generated/types.js';
import { columnName } from '../../format/lineage-wording.js';
import { shortened } from '../display.js';
import { outcomeOfCheck, type Status, status, type Tone, VERDICTS } from '../statuses.js';

const MOST_CHECKS = 100;
const GRAVEST_FIRST: Tone[] = ['bad', 'warn', 'none', 'good'];

export const waiversText = ({ waivers }: Check): string =>
  waivers.map(({ by, reason }) => `Waived by ${by}: ${reason}`).join(' ');

export function checkView(check: Check, scope: string | null) {
  const { name, tables, columns, observed, threshold, message } = check;
  const target = joined([tables.join(', '), columns.join(', ')], ': ');
  const measured = joined([threshold && `threshold: ${threshold}`, observed && `observed: ${observed}`], ' · ');
  return {
    status: outcomeOfCheck(check),
    passed: outcomeOfCheck(check) === VERDICTS.passed,
    name,
    detail: shortened(joined([scope, target, measured, message], ' · '), 1000),
    waiver: waiversText(check),
  };
}

/** Every check that bears on a mart column, gravest first, with how it bears unless it is on a column of the path. */
export function scopedChecks(quality: QualityEvidence): { check: Check; scope: string | null }[] {
  const groups: [Check[], string | null][] = [
    [quality.filing.exceptions, 'the filing as a whole'],
    [Object.values(quality.column_checks).flat(), null],
    [Object.values(quality.table_checks).flat(), 'whole table'],
    [quality.undetermined_checks, 'may not be on the path'],
    [quality.other_column_exceptions, 'a column outside the path'],
  ];
  const rank = (check: Check): number => GRAVEST_FIRST.indexOf(outcomeOfCheck(check).tone);
  return groups
    .flatMap(([checks, scope]) => checks.map((check) => ({ check, scope })))
    .sort((a, b) => rank(a.check) - rank(b.check));
}

export function checksView(quality: QualityEvidence) {
  const { filing, uncovered } = quality;
  const rows = scopedChecks(quality).map(({ check, scope }) => checkView(check, scope));
  const more = Math.max(rows.length - MOST_CHECKS, 0) + filing.more_exceptions;
  return {
    filing: VERDICTS[filing.verdict],
    statement: quality.statement,
    rows: rows.slice(0, MOST_CHECKS),
    more: more > 0 && `Not shown here: ${counted(more, 'more result')}.`,
    uncovered: listed(distinct(uncovered.map(columnName)), 8),
    members: quality.member,
  };
}

/** The gravest outcome among the checks on a column's path, in two words. */
export function checksStatus({ column_checks, table_checks, undetermined_checks, coverage }: QualityEvidence): Status {
  const count = (outcome: keyof typeof column_checks) => column_checks[outcome].length + table_checks[outcome].length;
  for (const outcome of ['failed', 'errored', 'warned', 'not_executed', 'skipped'] as const)
    if (count(outcome) > 0) return status(VERDICTS[outcome].tone, `${count(outcome)} ${words(outcome)}`);
  if (undetermined_checks.some(({ outcome }) => outcome !== 'passed')) return status('warn', 'See checks');
  if (coverage === 'unknown') return status('none', 'Unknown');
  if (count('passed') === 0) return status('none', 'No result');
  return coverage === 'column' ? status('good', `${count('passed')} passed`) : status('none', 'Tables only');
}

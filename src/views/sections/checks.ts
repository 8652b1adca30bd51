import { distinct, groupsOf } from '../../base/collections.js';
import { counted, grouped, joined, listed, words } from '../../base/wording.js';
import type { Check, QualityEvidence } from '../../format/generated/types.js';
import { columnName } from '../../format/lineage-wording.js';
import { waiverText } from '../../format/waiver-wording.js';
import { shortened } from '../display.js';
import { checkStatus, type Status, status, statusFor, type Tone, VERDICTS } from '../statuses.js';
import { BRIEF_CHARACTERS, type ColumnEvidence, type ListItem, type Part, type Section, sentence } from './section.js';

const GRAVEST_FIRST: Tone[] = ['bad', 'warn', 'none', 'good'];
const BRIEF_CHECKS = 10;

const rankOf = (check: Check): number => GRAVEST_FIRST.indexOf(checkStatus(check).tone);

export const waiversText = ({ waivers }: Check): string => waivers.map(waiverText).join(' ');

/** The checks of every outcome, including outcomes that a later release adds. */
export const allChecks = (byOutcome: QualityEvidence['column_checks']): Check[] =>
  Object.values(byOutcome).filter(Array.isArray).flat();

export function checkItem(check: Check, scope: string | null): ListItem {
  const { name, tables, columns, observed, threshold, message } = check;
  const target = joined([tables.join(', '), columns.join(', ')], ': ');
  const shared = check.cells_fed !== undefined && `a column that feeds ${counted(check.cells_fed, 'cell')}`;
  const measured = joined([threshold && `threshold: ${threshold}`, observed && `observed: ${observed}`], ' · ');
  return {
    status: checkStatus(check),
    name,
    detail: joined([scope, target, shared, measured, message], ' · '),
    remark: waiversText(check),
  };
}

/** Every check that bears on a mart column, gravest first, with how it bears unless it is on a column of the path. */
function scopedChecks(quality: QualityEvidence): { check: Check; scope: string | null }[] {
  const groups: [Check[], string | null][] = [
    [quality.filing.exceptions, 'the filing as a whole'],
    [allChecks(quality.column_checks), null],
    [allChecks(quality.table_checks), 'whole table'],
    [quality.undetermined_checks, 'may not be on the path'],
    [quality.other_column_exceptions, 'a column outside the path'],
  ];
  return groups
    .flatMap(([checks, scope]) => checks.map((check) => ({ check, scope })))
    .sort((a, b) => rankOf(a.check) - rankOf(b.check));
}

/** The first of these checks with their thresholds, and a count of the others by outcome. */
export function briefChecks(checks: readonly { check: Check; scope: string | null }[]): Part['blocks'] {
  const gravestFirst = checks.toSorted((a, b) => rankOf(a.check) - rankOf(b.check));
  const items = gravestFirst.slice(0, BRIEF_CHECKS).map(({ check, scope }) => {
    const message = check.message && shortened(check.message, BRIEF_CHARACTERS);
    return checkItem({ ...check, message }, scope);
  });
  const rest = gravestFirst.slice(BRIEF_CHECKS);
  const outcomes = [...groupsOf(rest, ({ check }) => checkStatus(check).text.toLowerCase())];
  const tally = joined(outcomes.map(([outcome, own]) => `${grouped(own.length)} ${outcome}`));
  return [{ type: 'list', items }, rest.length > 0 && sentence(`And ${counted(rest.length, 'more check')}: ${tally}.`)];
}

const checked: Section<ColumnEvidence> = ({ quality_evidence: quality }) => {
  const { verdict, more_exceptions: more } = quality.filing;
  const uncovered = listed(distinct(quality.uncovered.map(columnName)), 8);
  const checks = scopedChecks(quality);
  const head: Part['blocks'] = [
    { type: 'text', text: 'Validation of the filing:', status: statusFor(VERDICTS, verdict) },
    sentence(quality.statement),
  ];
  const unlisted = sentence(more > 0 && `Not shown here: ${counted(more, 'more exception')} of the filing.`);
  return {
    title: 'Checks',
    brief: () => ({
      blocks: [...head, ...briefChecks(checks), unlisted],
      omits: uncovered && 'the names of unchecked columns',
    }),
    blocks: [
      ...head,
      { type: 'list', items: checks.map(({ check, scope }) => checkItem(check, scope)) },
      unlisted,
      sentence(uncovered && `No column check covers ${uncovered}.`, { quiet: true }),
    ],
    members: [quality.member],
  };
};

export const CHECK_SECTIONS = [checked];

/** The gravest outcome among the checks on a column's path, in two words. */
export function checksStatus({ column_checks, table_checks, undetermined_checks, coverage }: QualityEvidence): Status {
  const count = (outcome: keyof typeof column_checks) => column_checks[outcome].length + table_checks[outcome].length;
  for (const outcome of ['failed', 'errored', 'warned', 'not_executed', 'skipped'] as const) {
    if (count(outcome) === 0) continue;
    const text = `${count(outcome)} ${words(outcome)}`;
    const shared = column_checks[outcome].filter((check) => check.cells_fed !== undefined).length;
    // Such a failure is the column's, and may concern another cell.
    if (outcome === 'failed' && shared === count(outcome)) return status('warn', `${text} on a shared column`);
    return status(VERDICTS[outcome].tone, text);
  }
  const hasUnknownOutcome = allChecks(column_checks).length + allChecks(table_checks).length > count('passed');
  if (hasUnknownOutcome || undetermined_checks.some(({ outcome }) => outcome !== 'passed'))
    return status('warn', 'See checks');
  if (!['column', 'table', 'none'].includes(coverage)) return status('none', 'Unknown');
  if (count('passed') === 0) return status('none', 'No result');
  return coverage === 'column' ? status('good', `${count('passed')} passed`) : status('none', 'Tables only');
}

import { distinct } from '../../../base/collections.js';
import { capitalised, counted, grouped, present } from '../../../base/wording.js';
import type { CellAnswer, Check, ReconciliationEntry } from '../../../format/generated/types.js';
import { amountInProse } from '../../amounts.js';
import { allChecks } from '../../sections/checks.js';
import { RECONCILED } from '../../sections/reconciliations.js';
import type { Cite } from '../citations.js';
import { flag, flagIn, inWords, longDate, plainTable } from '../prose.js';
import { quotable } from './filed.js';
import type { OwnPath } from './own-path.js';

/** What the tools' standard checks look at, by their names. A check that the bank wrote is named in the annex only. */
const STANDARD_CHECKS: [name: RegExp, subject: string][] = [
  [/^(source_)?not_null_|^expect_column_values_to_not_be_null$/, 'missing values'],
  [/^(source_)?unique_|^expect_(column_values|compound_columns)_to_be_unique$/, 'duplicates'],
  [/^(source_)?accepted_values_|^expect_column_values_to_be_in_set$/, 'permitted values'],
  [/^(source_)?relationships_/, 'references between tables'],
  [/^expect_column_(values|min|max|sum|mean)_to_be_between$/, 'the range of values'],
  [/^expect_table_row_count_/, 'the number of rows'],
];

const subjectOf = ({ name }: Check): string | undefined => STANDARD_CHECKS.find(([known]) => known.test(name))?.[1];
const hasPassed = ({ outcome, examined_nothing }: Check): boolean => outcome === 'passed' && !examined_nothing;
const isNegative = (amount: string | null): boolean => amount?.startsWith('-') ?? false;
export const isAdverse = ({ outcome }: Check): boolean => ['failed', 'errored', 'warned'].includes(outcome);

/** The checks on a figure's data, apart from those that lie only in branches which the letter leaves out. */
export function checksOn({ quality_evidence: quality }: CellAnswer, path: OwnPath): { own: Check[]; aside: Check[] } {
  const all = [...allChecks(quality.column_checks), ...allChecks(quality.table_checks), ...quality.undetermined_checks];
  const isAside = ({ tables }: Check): boolean => tables.length > 0 && tables.every(path.isAside);
  return { own: all.filter((check) => !isAside(check)), aside: all.filter(isAside) };
}

/** dbt's usual prefixes mean nothing to the reader. The annex has the whole name. */
function tableText(table: string): string {
  const bare = table.replace(/(?<=^|\.)(?:stg|int)_(?=[^.]+$)/, '');
  return `the ${bare === table ? 'table' : 'working table'} ${plainTable(bare)}`;
}

/** `A check on missing values in the table “exposures” failed` */
export function exceptionText(check: Check, { mart_source: mart }: CellAnswer): string {
  const subject = subjectOf(check);
  const tables = inWords(
    check.tables.map((table) => (table === mart?.table ? 'our reporting data' : tableText(table))),
  );
  const name = quotable(check.name);
  const what =
    check.scope === 'filing'
      ? `${name ? `the validation rule ${name.replace(/^message:/, '')}` : 'a validation rule'}, which refers to this figure,`
      : `a check ${subject ? `on ${subject} in` : 'on'} ${tables}`;
  const outcome = { failed: 'failed', warned: 'gave a warning' }[check.outcome as string] ?? 'could not be evaluated';
  return `${capitalised(what)} ${outcome}`;
}

function exceptionView(check: Check, answer: CellAnswer, cite: Cite) {
  const { unexpected_count: cases, rows_checked: rows, cells_fed: cells } = check;
  return {
    text: exceptionText(check, answer),
    extent: cases ? (rows ? `${grouped(cases)} of ${counted(rows, 'row')}` : counted(cases, 'case')) : null,
    cells: cells ? grouped(cells) : null,
    waivers: check.waivers.map(({ by, at, issue, reason }) => ({
      by,
      on: at && !Number.isNaN(Date.parse(at.slice(0, 10))) ? longDate(at) : null,
      issue: issue ?? null,
      reason: quotable(reason),
      cite: cite(answer.quality_evidence.member),
    })),
    isExplained: check.waivers.some(({ reason }) => quotable(reason)),
    cite: cite(check.member),
  };
}

/** Where the items' own amounts are withheld, their total stands with all their reasons. */
function explainedItems({ items, explained: total }: ReconciliationEntry) {
  const reasonsOf = (some: typeof items): string =>
    inWords(present(...some.map(({ explanation }) => quotable(explanation))).map((reason) => `“${reason}”`));
  const withAmounts = items.filter(({ explained }) => (explained ?? '0') !== '0');
  if (withAmounts.length > 0)
    return withAmounts.map((item) => ({ amount: item.explained, reasons: reasonsOf([item]) }));
  if ((total ?? '0') === '0') return [];
  const hasAllReasons = items.every(({ explanation }) => quotable(explanation));
  return [{ amount: total, reasons: hasAllReasons ? reasonsOf(items) : '' }];
}

function reconciliationsView({ reconciliations = [], xbrl_fact: fact }: CellAnswer, cite: Cite) {
  return reconciliations.map((entry) => {
    const amount = (value: string | null) => value && amountInProse(value, fact);
    const size = (value: string | null) => amount(value?.replace('-', '') ?? null);
    return {
      against: entry.against,
      amount: entry.amount && amountInProse(entry.amount, { ...fact, unit: entry.currency ?? fact.unit }),
      outcome: flagIn(RECONCILED, entry.outcome),
      difference: entry.difference === '0' ? null : size(entry.difference),
      filedIs: flag(isNegative(entry.difference) ? 'lower' : 'higher'),
      items: explainedItems(entry).map((item) => ({
        reasons: item.reasons,
        amount: size(item.amount),
        isOpposed: isNegative(item.amount) !== isNegative(entry.difference),
      })),
      unexplained: entry.unexplained === '0' ? null : size(entry.unexplained),
      reviewer: entry.reviewer,
      cite: cite(entry.member),
    };
  });
}

/** Under which checks a figure was made. Every result that is not a pass is said. */
export function checksView(answer: CellAnswer, path: OwnPath, cite: Cite) {
  const { own, aside } = checksOn(answer, path);
  const { member, uncovered } = answer.quality_evidence;
  const passed = own.filter(hasPassed);
  const subjects = distinct(present(...own.map(subjectOf)));
  const unsure = answer.quality_evidence.undetermined_checks.filter((check) => own.includes(check)).length;
  const doubted = path.undecided.length > 0 ? aside.filter(isAdverse).length : 0;
  return {
    count: own.length > 0 ? counted(own.length, 'automated check') : null,
    one: own.length === 1,
    subjects: inWords(subjects),
    hasOthers: own.some((check) => !subjectOf(check)),
    allPassed: passed.length === own.length,
    passed: grouped(passed.length),
    withoutResult: own.filter((check) => !hasPassed(check) && !isAdverse(check)).length,
    unsure,
    hasUncovered: uncovered.some(({ table }) => !path.isAside(table)),
    doubted: doubted > 0 ? counted(doubted, 'further check') : null,
    exceptions: [...own, ...answer.validator_messages]
      .filter(isAdverse)
      .map((check) => exceptionView(check, answer, cite)),
    reconciliations: reconciliationsView(answer, cite),
    cite: cite(member),
  };
}

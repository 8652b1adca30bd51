import { distinct } from '../../base/collections.js';
import { counted, present } from '../../base/wording.js';
import type { Check, ChecksByOutcome, QualityEvidence, UncoveredColumn } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import type { TracePath } from '../trace-path.js';
import { caveatsOn } from './caveats.js';
import type { Checks } from './interpret-checks.js';
import { examinedData, isAdverse } from './read-report.js';

/** A table of the path with its checks. `known` are the columns that are certainly on the path. */
interface CheckedTable {
  namespace: string | null;
  table: string;
  known: string[];
  allKnown: boolean;
  checks: Check[];
}

const OUTCOME_WORDS: [keyof ChecksByOutcome, string][] = [
  ['failed', 'failed'],
  ['errored', 'errored'],
  ['warned', 'warned'],
  ['passed', 'passed'],
  ['examined_nothing', 'examined nothing'],
  ['skipped', 'skipped'],
  ['not_executed', 'not executed'],
];

/** The checks on one mart column's path, and the filing's verdict. An unmapped cell (`null`) has only the verdict. */
export function qualityEvidence(checks: Checks, path: TracePath | null): QualityEvidence {
  const tables = path ? checkedTables(checks, path) : [];
  const select = (test: (check: Check, table: CheckedTable) => boolean) =>
    distinct(tables.flatMap((table) => table.checks.filter((check) => test(check, table))));
  const onPath = (check: Check, { known }: CheckedTable) => known.some((column) => isOnColumn(check, column));
  const offPath = (check: Check, table: CheckedTable) => check.scope === 'column' && !onPath(check, table);
  const onColumns = select(onPath);
  const onTables = select((check) => check.scope === 'table');
  const evidence = {
    column_checks: byOutcome(onColumns),
    table_checks: byOutcome(onTables),
    undetermined_checks: select((check, table) => offPath(check, table) && !table.allKnown),
    other_column_exceptions: select((check, table) => offPath(check, table) && table.allKnown && isAdverse(check)),
    uncovered: tables.flatMap(uncoveredIn),
  };
  const coverage = path ? coverageOf(onColumns, onTables) : 'unknown';
  return {
    filing: checks.summary.filing,
    coverage,
    statement: path
      ? statementOf(coverage, evidence, path)
      : 'The cell is not mapped, so no check on data can be tied to it.',
    ...evidence,
    member: MEMBERS.validation,
  };
}

function checkedTables(checks: Checks, { tables, martTable, martColumn }: TracePath): CheckedTable[] {
  if (tables.length === 0) {
    return [
      { namespace: null, table: martTable, known: [martColumn], allKnown: true, checks: checks.onUnpinned(martTable) },
    ];
  }
  return tables.map((table) => ({
    namespace: table.namespace,
    table: table.table,
    known: distinct(table.columns.map(({ name }) => name)),
    allKnown: table.columnsKnown,
    checks: checks.onVersion(table),
  }));
}

function isOnColumn({ scope, columns }: Check, column: string): boolean {
  return scope === 'column' && columns.some((name) => name.toLowerCase() === column.toLowerCase());
}

function byOutcome(checks: Check[]): ChecksByOutcome {
  const groups: ChecksByOutcome = {
    passed: [],
    failed: [],
    errored: [],
    warned: [],
    skipped: [],
    not_executed: [],
    examined_nothing: [],
  };
  for (const check of checks) groups[check.examined_nothing ? 'examined_nothing' : check.outcome].push(check);
  return groups;
}

function uncoveredIn({ namespace, table, known, allKnown, checks }: CheckedTable): UncoveredColumn[] {
  const ran = checks.filter(examinedData);
  const columns = known.filter((column) => !ran.some((check) => isOnColumn(check, column)));
  const tableChecked = ran.some(({ scope }) => scope === 'table');
  return [...columns, ...(allKnown ? [] : [null])].map((column) => ({
    namespace,
    table,
    column,
    table_checked: tableChecked,
  }));
}

function coverageOf(onColumns: Check[], onTables: Check[]): QualityEvidence['coverage'] {
  if (onColumns.some(examinedData)) return 'column';
  return onTables.some(examinedData) ? 'table' : 'none';
}

function tally(label: string, groups: ChecksByOutcome): string | false {
  const parts = OUTCOME_WORDS.filter(([key]) => groups[key].length > 0).map(
    ([key, word]) => `${groups[key].length} ${word}`,
  );
  return parts.length > 0 && `${label}: ${parts.join(', ')}.`;
}

function statementOf(
  coverage: QualityEvidence['coverage'],
  evidence: Omit<QualityEvidence, 'filing' | 'coverage' | 'statement' | 'member'>,
  path: TracePath,
): string {
  const { undetermined_checks: undetermined, other_column_exceptions: nearby } = evidence;
  const uncovered = evidence.uncovered.filter(({ column }) => column !== null).length;
  return present(
    coverage === 'none' && (undetermined.length > 0 ? 'No check is known to cover this.' : 'No check covers this.'),
    tally('Column checks', evidence.column_checks),
    tally('Table checks', evidence.table_checks),
    ...caveatsOn([...evidence.column_checks.passed, ...evidence.table_checks.passed]),
    coverage !== 'none' && uncovered > 0 && `No column check covers ${counted(uncovered, 'column')} of the path.`,
    undetermined.length > 0 && `${counted(undetermined.length, 'column check')} may or may not be on the path.`,
    nearby.length > 0 && `${counted(nearby.length, 'check')} on other columns of these tables did not pass.`,
    path.tables.length === 0 &&
      'The mart is not in the lineage, so checks are matched by name and the version they examined is not confirmed.',
    path.tables.length > 0 && !path.complete && 'The trace is incomplete, so more tables may lie on the path.',
  ).join(' ');
}

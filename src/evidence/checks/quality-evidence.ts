import { distinct, remembered } from '../../base/collections.js';
import { counted, present } from '../../base/wording.js';
import type { Check, ChecksByOutcome, QualityEvidence } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import type { PathTable, TracePath } from '../trace-path.js';
import { caveatsOn } from './caveats.js';
import type { Checks } from './interpret-checks.js';
import { examinedData } from './read-report.js';
import type { TableShare } from './table-checks.js';

const OUTCOME_WORDS: [keyof ChecksByOutcome, string][] = [
  ['failed', 'failed'],
  ['errored', 'errored'],
  ['warned', 'warned'],
  ['passed', 'passed'],
  ['examined_nothing', 'examined nothing'],
  ['skipped', 'skipped'],
  ['not_executed', 'not executed'],
];

/** A tree with a branch for each table of a path, so that equal paths lead to one place. */
interface Branch {
  next: Map<TableShare, Branch>;
  /** What those tables add to the mart's own checks. */
  upstream?: TableShare;
}

const TREES = new WeakMap<Checks, Branch>();
const SHARES = new WeakMap<Checks, WeakMap<PathTable, TableShare>>();
const GROUPS = new WeakMap<Check[], ChecksByOutcome>();
const NO_MART: TableShare = { onColumns: [], onTable: [], undetermined: [], otherExceptions: [], uncovered: [] };

function upstreamOf(checks: Checks, shares: TableShare[]): TableShare {
  const newBranch = (): Branch => ({ next: new Map() });
  let branch = remembered(TREES, checks, newBranch);
  for (const share of shares) branch = remembered(branch.next, share, newBranch);
  branch.upstream ??= {
    onColumns: distinct(shares.flatMap((share) => share.onColumns)),
    onTable: distinct(shares.flatMap((share) => share.onTable)),
    undetermined: distinct(shares.flatMap((share) => share.undetermined)),
    otherExceptions: distinct(shares.flatMap((share) => share.otherExceptions)),
    uncovered: shares.flatMap((share) => share.uncovered),
  };
  return branch.upstream;
}

const together = <T>(own: T[], above: T[]): T[] => (own.length === 0 ? above : distinct([...own, ...above]));

/** The checks on one mart column's path, and the filing's verdict. An unmapped cell (`null`) has only the verdict. */
export function qualityEvidence(checks: Checks, path: TracePath | null): QualityEvidence {
  const [mart = NO_MART, ...above] = path ? sharesOf(checks, path) : [];
  const upstream = upstreamOf(checks, above);
  const onColumns = together(mart.onColumns, upstream.onColumns);
  const onTables = together(mart.onTable, upstream.onTable);
  const evidence = {
    column_checks: byOutcome(onColumns),
    table_checks: byOutcome(onTables),
    undetermined_checks: together(mart.undetermined, upstream.undetermined),
    other_column_exceptions: together(mart.otherExceptions, upstream.otherExceptions),
    uncovered: together(mart.uncovered, upstream.uncovered),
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

function sharesOf(checks: Checks, { tables, martTable, martColumn }: TracePath): TableShare[] {
  if (tables.length === 0) return [checks.onUnpinned(martTable).shareOf([martColumn], true)];
  const shares = remembered(SHARES, checks, () => new WeakMap<PathTable, TableShare>());
  const shareOf = (table: PathTable): TableShare => {
    const known = table.columns.map(({ name }) => name);
    return checks.onVersion(table).shareOf(known, table.columnsKnown);
  };
  return tables.map((table) => remembered(shares, table, () => shareOf(table)));
}

const byOutcome = (checks: Check[]): ChecksByOutcome => remembered(GROUPS, checks, () => groupedByOutcome(checks));

function groupedByOutcome(checks: Check[]): ChecksByOutcome {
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
  const { failed, errored, warned } = evidence.column_checks;
  const sharedFailures = [...failed, ...errored, ...warned].filter((check) => check.cells_fed !== undefined).length;
  const uncovered = evidence.uncovered.filter(({ column }) => column !== null).length;
  return present(
    coverage === 'none' && (undetermined.length > 0 ? 'No check is known to cover this.' : 'No check covers this.'),
    tally('Column checks', evidence.column_checks),
    sharedFailures > 0 &&
      `${counted(sharedFailures, 'check')} did not pass on a column that feeds several cells, and may concern another of them.`,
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

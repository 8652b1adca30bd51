import type { Check, ChecksByOutcome, QualityEvidence } from '../../format/generated/types.js';
import { WITHHELD } from '../../format/withheld.js';
import { only } from './only.js';
import type { Screen } from './screen.js';

/**
 * A check keeps its outcome, whatever else is withheld. An observed value can be another cell. A validator's rule
 * spans cells, and so may its message and the reason for waiving it. A table's check may be SQL on any column.
 */
export function allowedCheck(check: Check, screen: Screen): Check {
  const columns = check.columns.map((column) => (screen.isOwnColumn(column) ? column : WITHHELD));
  const others = check.columns.filter((column) => !screen.isOwnColumn(column));
  const namesOther = others.some((column) => check.name.toLowerCase().includes(column.toLowerCase()));
  const isOwn = check.scope === 'column' && others.length === 0;
  const isOfData = check.scope === 'column' || check.scope === 'table';
  return {
    ...only(check, ['tool', 'report', 'scope', 'tables', 'cells_fed', 'outcome', 'examined_nothing']),
    ...only(check, ['unexpected_count', 'rows_checked', 'time', 'relevance', 'member']),
    name: namesOther ? WITHHELD : screen.code(check.name),
    columns,
    threshold: isOwn ? screen.code(check.threshold) : check.threshold && WITHHELD,
    observed: check.observed && WITHHELD,
    message: check.message && WITHHELD,
    notes: check.notes.map((note) => screen.prose(note)),
    waivers: check.waivers.map((waiver) => ({
      ...only(waiver, ['by', 'at', 'issue']),
      check: namesOther ? WITHHELD : screen.code(waiver.check),
      reason: isOfData ? screen.prose(waiver.reason) : WITHHELD,
    })),
  };
}

/** That a rule did not pass somewhere in the file may be said. Its name would tell where. */
function unnamed(check: Check, screen: Screen): Check {
  return { ...allowedCheck(check, screen), name: WITHHELD, notes: [], waivers: [] };
}

export function allowedQuality(quality: QualityEvidence, screen: Screen): QualityEvidence {
  const all = (checks: Check[]): Check[] => checks.map((check) => allowedCheck(check, screen));
  const byOutcome = (checks: ChecksByOutcome): ChecksByOutcome => ({
    passed: all(checks.passed),
    failed: all(checks.failed),
    errored: all(checks.errored),
    warned: all(checks.warned),
    skipped: all(checks.skipped),
    not_executed: all(checks.not_executed),
    examined_nothing: all(checks.examined_nothing),
  });
  const { filing } = quality;
  return {
    filing: {
      ...only(filing, ['verdict', 'more_exceptions']),
      reports: filing.reports.map((report) => ({
        ...only(report, ['name', 'part', 'verdict', 'counts', 'member']),
        notes: report.notes.map((note) => screen.prose(note)),
      })),
      exceptions: filing.exceptions.map((check) => unnamed(check, screen)),
    },
    ...only(quality, ['coverage', 'member']),
    statement: screen.prose(quality.statement),
    column_checks: byOutcome(quality.column_checks),
    table_checks: byOutcome(quality.table_checks),
    undetermined_checks: all(quality.undetermined_checks),
    other_column_exceptions: [],
    uncovered: quality.uncovered.map((column) => only(column, ['namespace', 'table', 'column', 'table_checked'])),
  };
}

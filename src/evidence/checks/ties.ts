import { fitsPattern, matchName } from '../../base/names.js';
import { listed } from '../../base/wording.js';
import { type Gap, gap } from '../../format/notices.js';
import { pathParts } from './arelle-log.js';
import type { ReadReport } from './read-report.js';

/** The mapping's word on which table a Great Expectations report is about. */
export interface Tie {
  /** A file name, a suite name, or a pattern for either. */
  report: string;
  table: string;
}

function fits(pattern: string, { name, subject }: ReadReport): boolean {
  const names = [name, pathParts(name).at(-1) ?? name, ...(subject ? [subject] : [])];
  // The report's name has only as many folders as tell it from the others, so either may be the longer one.
  const samePath =
    pattern.endsWith(`/${name}`) || (pattern.includes('/') && matchName(pattern, [name], String).length > 0);
  return samePath || names.some((candidate) => fitsPattern(pattern, candidate));
}

function tied(report: ReadReport, table: string): ReadReport {
  const note = `The mapping ties this report to ${table}.`;
  const checks = report.checks.map((check) => ({ ...check, targets: [[table]], notes: [...check.notes, note] }));
  return { ...report, checks };
}

/** Gives a table to the reports that name none, or only a file. A report's own table is never overruled. */
export function applyTies(
  reports: readonly ReadReport[],
  ties: readonly Tie[],
): { reports: ReadReport[]; gaps: Gap[] } {
  const unused = new Set(ties);
  const gaps: Gap[] = [];
  const result = reports.map((report) => {
    const fitting = ties.filter((tie) => fits(tie.report, report));
    for (const tie of fitting) unused.delete(tie);
    const [table, ...others] = new Set(fitting.map((tie) => tie.table));
    const namesTable = report.checks.some(({ targets }) => targets.flat().some((name) => !/[/\\]/.test(name)));
    if (table === undefined || namesTable) return report;
    if (others.length === 0) return tied(report, table);
    const message = `The mapping ties ${report.name} to several tables: ${listed([table, ...others])}. None is chosen.`;
    gaps.push(gap('VALIDATION_TIE_AMBIGUOUS', report.name, message, 'Narrow the patterns so that one table is left.'));
    return report;
  });
  for (const { report, table } of unused) {
    const message = `The mapping ties ${report} to ${table}, but no Great Expectations report or suite has that name.`;
    gaps.push(
      gap('VALIDATION_TIE_UNMATCHED', report, message, 'Supply the report under `validation`, or correct the name.'),
    );
  }
  return { reports: result, gaps };
}

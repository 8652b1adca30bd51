import { addTo } from '../../base/collections.js';
import type { SourceFile } from '../../base/source-file.js';
import type { Check, ValidationReport, ValidationSummary, Waiver } from '../../format/generated/types.js';
import { mergeRemarks, type Remarks } from '../../format/notices.js';
import type { AssertionEvent } from '../assertion-event.js';
import type { LineageScope } from '../trace-path.js';
import type { LogEntry } from './arelle-log.js';
import { readAssertions } from './assertion-report.js';
import {
  checkFindings,
  filingNotValidatedGap,
  reportGaps,
  unmatchedWaiverGap,
  withoutResultGaps,
} from './check-notices.js';
import { arelleExclusion, type CheckedFiling, type Exclusion, periodExclusion } from './exclusions.js';
import { type FactMessages, indexFactMessages } from './fact-messages.js';
import { filingValidation } from './filing-validation.js';
import { checkPlacer, notPlaced, type PlaceCheck, type Placement } from './place-check.js';
import { type PlacedCheck, type PlacedReport, placedCheck, storedReport } from './placed-report.js';
import type { ReadCheck, ReadReport } from './read-report.js';
import { type ReadReports, readReports, unreportedChecks } from './read-reports.js';
import { markDuplicates, notAsserted } from './repeated-checks.js';
import { markSuperseded } from './superseded-checks.js';
import { type TableLookups, tableLookups } from './table-lookups.js';
import type { Tie } from './ties.js';

export interface CheckEvidence {
  /** As `screenReport` gave them. */
  reports: readonly SourceFile[];
  assertions: readonly AssertionEvent[];
  filing: CheckedFiling;
  lineage: LineageScope;
  ties: readonly Tie[];
  waivers: readonly Waiver[];
  /** Whether it is a gap that no report is about the filing itself. */
  requiresFilingValidation?: boolean;
  /** How many cells a mart column feeds. The table is named as the lineage names it. */
  cellsFed?(table: string, column: string): number;
}

export interface Checks extends Remarks, TableLookups {
  summary: ValidationSummary;
  factMessages: FactMessages;
}

/** Reads every report, and settles which of its checks are about this filing and the data that fed it. */
export function interpretChecks(evidence: CheckEvidence): Checks {
  const { filing, lineage, waivers } = evidence;
  const read = readReports(evidence.reports, evidence.ties);
  const place = checkPlacer(lineage, filing.referenceDate, read.views);
  const reports = placeReports(read, evidence, place);
  const reported = reports.flatMap(({ checks }) => checks);
  markDuplicates(reported);
  markSuperseded(reports);
  const withoutResult = dueChecks(read, reported, place, waivers);
  const all = [...reported, ...withoutResult];

  if (evidence.cellsFed) markSharedColumns(all, evidence.cellsFed);

  const stored = storedReports(reports);
  const validation = filingValidation(stored);
  // With no results at all, the gap for the missing kind of evidence says it.
  const isUnvalidated =
    evidence.requiresFilingValidation && validation.verdict === 'not_supplied' && hasResults(stored);
  const used = new Set(all.flatMap(({ namedBy }) => namedBy));
  const unmatched = waivers.filter((waiver) => !used.has(waiver));
  const remarks = mergeRemarks([
    { gaps: reports.flatMap((report) => reportGaps(report, lineage.tables.length > 0)) },
    {
      gaps: [
        ...(isUnvalidated ? [filingNotValidatedGap(filing.name)] : []),
        ...read.gaps,
        ...withoutResultGaps(withoutResult.map(({ check }) => check)),
        ...unmatched.map(unmatchedWaiverGap),
      ],
    },
    { findings: reported.flatMap(({ check }) => checkFindings(check)) },
  ]);
  const summary: ValidationSummary = {
    filing: validation,
    reports: stored,
    checks_without_result: withoutResult.map(({ check }) => check),
    supporting_files: read.documents.flatMap(({ name, kind, member }) =>
      kind === 'dbt_manifest' || kind === 'dbt_catalog' ? [{ name, kind, member }] : [],
    ),
    unmatched_waivers: unmatched,
    ...remarks,
  };
  return { summary, ...remarks, ...tableLookups(all), factMessages: factMessagesOf(read, reported) };
}

/** A dbt manifest holds no result. An assertion among the events is one, unless it is about other data. */
export function hasResults(reports: readonly ValidationReport[]): boolean {
  return reports.some(({ tool, relevance }) => tool !== 'openlineage' || relevance === 'applies');
}

function markSharedColumns(checks: PlacedCheck[], cellsFed: (table: string, column: string) => number): void {
  for (const { check } of checks) {
    const counts = check.tables.flatMap((table) => check.columns.map((column) => cellsFed(table, column)));
    const most = Math.max(0, ...counts);
    if (most > 1) check.cells_fed = most;
  }
}

function placeReports(
  read: ReadReports,
  { filing, lineage, waivers, assertions }: CheckEvidence,
  place: PlaceCheck,
): PlacedReport[] {
  const placed = (
    report: ReadReport,
    exclusion: Exclusion | null,
    placeOne: (check: ReadCheck) => Placement,
  ): PlacedReport => ({
    read: report,
    exclusion,
    checks: report.checks.map((check) => {
      const placement = exclusion ? notPlaced(check, exclusion.relevance, exclusion.reason) : placeOne(check);
      return placedCheck(check, placement, report, placement.relevance.startsWith('other_') ? [] : waivers);
    }),
  });
  return [
    ...read.arelle.map((report) =>
      placed(report, arelleExclusion(report, filing, lineage), (check) => notPlaced(check, 'applies', null)),
    ),
    ...read.data.map((report) =>
      placed(report, periodExclusion(report, filing), (check) =>
        place(check, { namesPeriod: report.periods.length > 0 }),
      ),
    ),
    ...readAssertions(assertions).map((report) =>
      placed(report, null, (check) => place(check, { namesPeriod: false, dataset: report.dataset })),
    ),
  ];
}

/** A result about another period or run leaves a test as unreported as no result does. */
function dueChecks(
  read: ReadReports,
  reported: PlacedCheck[],
  place: PlaceCheck,
  waivers: readonly Waiver[],
): PlacedCheck[] {
  const relevant = reported.filter(({ check }) => !check.relevance.startsWith('other_')).map((placed) => placed.read);
  const due = unreportedChecks(read, relevant)
    .map(([manifest, check]) =>
      placedCheck(check, place(check, { namesPeriod: false, anyTime: true }), { ...manifest, tool: 'dbt' }, waivers),
    )
    .filter(({ check }) => check.relevance === 'applies');
  return notAsserted(due, reported);
}

function storedReports(reports: PlacedReport[]): ValidationReport[] {
  const byFile = new Map<string, PlacedReport[]>();
  for (const report of reports) if (report.read.tool !== 'openlineage') addTo(byFile, report.read.member, report);
  return reports.map((report) => {
    const parts = byFile.get(report.read.member) ?? [];
    return storedReport(report, parts.length > 1 ? parts.indexOf(report) + 1 : null);
  });
}

function factMessagesOf({ arelle }: ReadReports, checks: PlacedCheck[]): FactMessages {
  const messages = new Map(arelle.flatMap((report) => [...report.messages]));
  const applying = checks.filter(({ check }) => check.tool === 'arelle' && check.relevance === 'applies');
  return indexFactMessages(applying.map(({ read, check }): [Check, LogEntry[]] => [check, messages.get(read) ?? []]));
}

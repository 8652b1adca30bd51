import { distinct } from '../../base/collections.js';
import { counted, listed, present } from '../../base/wording.js';
import type { CodeOf } from '../../format/codes.js';
import type { Check, CheckRelevance, Waiver } from '../../format/generated/types.js';
import { type Finding, finding, type Gap, gap } from '../../format/notices.js';
import { waiverText } from '../../format/waiver-wording.js';
import { doubtOf, type PlacedReport, relevanceOf } from './placed-report.js';
import { isMadeGood } from './superseded-checks.js';

const UNPLACED_REMEDIES = {
  arelle: 'Run Arelle on the filing at log level info.',
  dbt: 'Supply the manifest.json of the same dbt command; a table name must fit one dataset of the lineage.',
  great_expectations: 'Supply the stored validation result, and tie it to one table in the mapping.',
  openlineage: 'Emit the assertions on the dataset that the pipeline writes.',
};

const ABOUT_ANOTHER: Partial<Record<CheckRelevance, { code: CodeOf<'gap'>; remedy: string }>> = {
  other_file: {
    code: 'VALIDATION_OTHER_FILE',
    remedy: 'Validate the file that was filed, under its own name, with --logFileMode w.',
  },
  other_period: { code: 'VALIDATION_OTHER_PERIOD', remedy: "Supply this period's report, and leave the others out." },
  other_run: {
    code: 'VALIDATION_OTHER_RUN',
    remedy: 'Supply the report of the run that fed the filing, and leave the others out.',
  },
};

function exclusionGap({ read }: PlacedReport, relevance: CheckRelevance, message: string): Gap[] {
  if (relevance === 'unplaced') return [gap('VALIDATION_UNPLACED', read.name, message, UNPLACED_REMEDIES[read.tool])];
  const other = ABOUT_ANOTHER[relevance];
  return other ? [gap(other.code, read.name, message, other.remedy)] : [];
}

function placementGaps(report: PlacedReport): Gap[] {
  const { read, exclusion, checks } = report;
  if (exclusion)
    return exclusionGap(report, exclusion.relevance, `${read.name} supports no cell: ${exclusion.reason}.`);
  return (['other_period', 'other_run', 'unplaced'] as const).flatMap((relevance) => {
    const affected = checks.filter(({ check }) => check.relevance === relevance);
    const [first] = affected;
    if (!first) return [];
    const message = `No cell is supported by ${counted(affected.length, 'check')} of ${read.name}. ${first.check.name} is the first: ${first.placement.reason}.`;
    return exclusionGap(report, relevance, message);
  });
}

/** Assertions come with the lineage, from any run, so one that is beside the point is nobody's omission. */
export function reportGaps(report: PlacedReport, hasLineage: boolean): Gap[] {
  const { read, checks } = report;
  if (read.tool === 'openlineage') return [];
  const gaps = [...read.gaps, ...placementGaps(report)];
  const doubt = doubtOf(read);
  if (doubt && !isMadeGood(report)) {
    const message = `${read.name} is inconclusive: ${doubt}.`;
    gaps.push(
      gap(
        'VALIDATION_INCONCLUSIVE',
        read.name,
        message,
        "Run the checks in full on the filing's data, and supply that report.",
      ),
    );
  }
  if (hasLineage && relevanceOf(report) === 'not_in_lineage') {
    const tables = distinct(checks.flatMap(({ check }) => check.tables));
    const message = `${read.name} checks only tables that the filing's lineage does not hold: ${listed(tables)}.`;
    gaps.push(
      gap(
        'VALIDATION_NOT_IN_LINEAGE',
        read.name,
        message,
        'Leave the report out, or supply the lineage events of those tables.',
      ),
    );
  }
  return gaps;
}

function subjectOf({ name, tables, columns }: Check): string {
  if (tables.length + columns.length === 0) return name;
  const place = [listed(tables), columns.length > 0 && `(${listed(columns)})`];
  return `${name} on ${present(...place).join(' ')}`;
}

/** A failure counts unless it is known to be about something else. A waiver is named, and changes nothing. */
export function checkFindings(check: Check): Finding[] {
  const unrelated =
    check.relevance in ABOUT_ANOTHER || check.relevance === 'duplicate' || check.relevance === 'superseded';
  if (unrelated || (check.tool === 'openlineage' && check.relevance !== 'applies')) return [];
  const subject = subjectOf(check);
  const describe = (verb: string) =>
    present(
      `${subject} ${verb} in ${check.report}${check.unexpected_count ? ` (${counted(check.unexpected_count, 'case')})` : ''}.`,
      check.message,
      check.cells_fed !== undefined &&
        `That column feeds ${counted(check.cells_fed, 'cell')}, and the check does not say which of them it concerns.`,
      check.relevance === 'not_in_lineage' && "The filing's recorded lineage does not hold that table.",
      ...check.waivers.map(waiverText),
    ).join(' ');
  const remedy =
    check.waivers.length > 0
      ? 'Review the waiver, or correct the cause and run the check again.'
      : `Correct the cause and run the check again, or record why it is accepted under \`waivers\` as ${check.name}.`;
  if (check.outcome === 'failed') return [finding('CHECK_FAILED', subject, describe('failed'), remedy)];
  if (check.outcome === 'errored')
    return [finding('CHECK_ERRORED', subject, describe('could not be evaluated'), remedy)];
  return check.outcome === 'warned' ? [finding('CHECK_WARNED', subject, describe('gave a warning'), remedy)] : [];
}

export function withoutResultGaps(checks: readonly Check[]): Gap[] {
  return distinct(checks.map(({ report }) => report)).map((manifest) => {
    const names = checks.filter(({ report }) => report === manifest).map(({ name }) => name);
    const message = `${manifest} defines ${counted(names.length, 'check')} on the filing's tables that no report holds: ${listed(names)}.`;
    const remedy =
      'Run them and supply run_results.json or sources.json. A source whose freshness query fails is left out of sources.json.';
    return gap('CHECKS_WITHOUT_RESULT', manifest, message, remedy);
  });
}

export function filingNotValidatedGap(filingName: string): Gap {
  const message = `No report shows that ${filingName} itself was validated against the taxonomy's rules.`;
  const remedy = 'Validate the filing with Arelle, and name its log under `validation`.';
  return gap('FILING_NOT_VALIDATED', filingName, message, remedy);
}

export function unmatchedWaiverGap({ check, by }: Waiver): Gap {
  const message = `The waiver by ${by} names ${check}, which no report about this filing holds.`;
  return gap(
    'WAIVER_UNMATCHED',
    check,
    message,
    'Use the name of a check in validation-summary.json, or remove the waiver.',
  );
}

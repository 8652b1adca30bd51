import { present } from '../../base/wording.js';
import type {
  Check,
  CheckCounts,
  CheckRelevance,
  ReportVerdict,
  ValidationReport,
  Waiver,
} from '../../format/generated/types.js';
import type { Exclusion } from './exclusions.js';
import type { Placement } from './place-check.js';
import { examinedData, type ReadCheck, type ReadReport } from './read-report.js';

export interface PlacedCheck {
  read: ReadCheck;
  placement: Placement;
  /** The waivers that name it, even if it passed and needs none. */
  namedBy: Waiver[];
  /** As it is stored. */
  check: Check;
}

export interface PlacedReport {
  read: ReadReport;
  exclusion: Exclusion | null;
  checks: PlacedCheck[];
}

/** The reason that speaks for a report whose checks differ. */
const RELEVANCE_ORDER: CheckRelevance[] = [
  'applies',
  'duplicate',
  'superseded',
  'other_run',
  'other_period',
  'unplaced',
  'not_in_lineage',
  'fixtures',
];

export function placedCheck(
  read: ReadCheck,
  placement: Placement,
  source: Pick<ReadReport, 'name' | 'tool' | 'member'>,
  waivers: readonly Waiver[],
): PlacedCheck {
  const namedBy = waivers.filter(({ check }) => check.trim() === read.name || read.aliases.includes(check.trim()));
  const check: Check = {
    name: read.name,
    tool: source.tool,
    report: source.name,
    scope: read.scope,
    tables: placement.tables,
    columns: read.columns,
    outcome: read.outcome,
    examined_nothing: read.examined_nothing,
    threshold: read.threshold,
    observed: read.observed,
    unexpected_count: read.unexpected_count,
    rows_checked: read.rows_checked,
    message: read.message,
    time: read.time,
    relevance: placement.relevance,
    notes: [...read.notes, ...placement.notes],
    waivers: read.outcome === 'passed' ? [] : namedBy,
    member: source.member,
  };
  return { read, placement, namedBy, check };
}

function countsOf(checks: readonly Pick<Check, 'outcome'>[]): CheckCounts {
  const counts = { total: checks.length, passed: 0, failed: 0, errored: 0, warned: 0, skipped: 0, not_executed: 0 };
  for (const { outcome } of checks) counts[outcome]++;
  return counts;
}

/** Why a report without failures still shows nothing; null where it has failures or passes. */
export function doubtOf({ checks, doubt }: ReadReport): string | null {
  if (checks.some(({ outcome }) => outcome === 'failed' || outcome === 'errored')) return null;
  if (doubt) return doubt;
  if (checks.length === 0) return 'it holds no checks';
  return checks.some(examinedData) ? null : 'none of its checks examined any data';
}

function verdictOf(report: ReadReport, counts: CheckCounts): ReportVerdict {
  if (counts.failed + counts.errored > 0) return 'failed';
  return doubtOf(report) ? 'inconclusive' : 'passed';
}

export function relevanceOf({ read, exclusion, checks }: PlacedReport): CheckRelevance {
  if (exclusion) return exclusion.relevance;
  if (read.tool === 'arelle') return 'applies';
  const present = new Set(checks.map(({ check }) => check.relevance));
  return RELEVANCE_ORDER.find((relevance) => present.has(relevance)) ?? 'unplaced';
}

export function storedReport(placed: PlacedReport, part: number | null): ValidationReport {
  const { read, exclusion, checks } = placed;
  const counts = countsOf(read.checks);
  return {
    name: read.name,
    part,
    tool: read.tool,
    tool_version: read.toolVersion,
    subject: read.subject,
    time: read.time,
    verdict: verdictOf(read, counts),
    counts,
    relevance: relevanceOf(placed),
    notes: present(
      exclusion && `It supports no cell: ${exclusion.reason}.`,
      (read.doubt ?? doubtOf(read)) && `It is not conclusive: ${read.doubt ?? doubtOf(read)}.`,
      ...read.notes,
    ),
    checks: checks.map(({ check }) => check),
    member: read.member,
  };
}

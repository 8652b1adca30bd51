import type { CheckRelevance } from '../model/generated/types.js';
import { shiftInstant, shortInstant } from '../model/time.js';
import type { LineageScope } from '../model/trace-path.js';
import { listed } from '../model/wording.js';
import { fileOf, pathParts } from './arelle-log.js';
import type { ArelleReport } from './arelle-report.js';
import type { ReadReport } from './read-report.js';

export interface CheckedFiling {
  /** The file's name, or its path. */
  name: string;
  referenceDate: string;
}

/** Why a whole report is not about this filing. */
export interface Exclusion {
  relevance: CheckRelevance;
  reason: string;
}

// Arelle's clock has no zone. The one furthest behind UTC is 12 hours behind.
const ZONE_ALLOWANCE = 13 * 3600;

/** Whether a path is the filing, a file inside it, or the report in its unpacked folder. */
function isFiling(path: string, filingName: string): boolean {
  const name = pathParts(filingName).at(-1) ?? '';
  const parts = pathParts(path);
  const unpacked = parts.at(-2) === 'reports' && parts.at(-3) === name.replace(/\.(?:zip|xbr|xbri)$/i, '');
  return unpacked || parts.includes(name);
}

export function periodExclusion({ periods }: ReadReport, { referenceDate }: CheckedFiling): Exclusion | null {
  if (periods.length === 0 || periods.includes(referenceDate)) return null;
  return { relevance: 'other_period', reason: `it is about ${listed(periods)}, not ${referenceDate}` };
}

export function arelleExclusion(report: ArelleReport, filing: CheckedFiling, lineage: LineageScope): Exclusion | null {
  // Where loading failed, only the messages name the file.
  const mentioned = () =>
    report.entries.flatMap(({ text, refs }) => [...text.split(/[\s,]+/), ...refs.map(({ href }) => fileOf(href))]);
  const paths = report.path === null ? mentioned() : [report.path];
  if (!paths.some((path) => isFiling(path, filing.name))) {
    return report.subject === null
      ? { relevance: 'unplaced', reason: 'it names no file' }
      : { relevance: 'other_file', reason: `it is about ${report.subject}, not ${filing.name}` };
  }
  const written = lineage.filingRun?.startedAt;
  const tooEarly = written && report.time && report.time < shiftInstant(written, -ZONE_ALLOWANCE);
  const stale: Exclusion | null = tooEarly
    ? {
        relevance: 'other_run',
        reason: `it is older than the run that wrote the filing, which began at ${shortInstant(written)}`,
      }
    : null;
  return periodExclusion(report, filing) ?? stale;
}

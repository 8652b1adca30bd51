import { shiftInstant, shortInstant } from '../../base/time.js';
import { listed } from '../../base/wording.js';
import type { CheckRelevance } from '../../format/generated/types.js';
import type { LineageScope } from '../trace-path.js';
import { isRunOn } from './arelle-log.js';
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

export function periodExclusion({ periods }: ReadReport, { referenceDate }: CheckedFiling): Exclusion | null {
  if (periods.length === 0 || periods.includes(referenceDate)) return null;
  return { relevance: 'other_period', reason: `it is about ${listed(periods)}, not ${referenceDate}` };
}

export function arelleExclusion(report: ArelleReport, filing: CheckedFiling, lineage: LineageScope): Exclusion | null {
  if (!isRunOn(report.entries, filing.name)) {
    return report.subject === null
      ? { relevance: 'unplaced', reason: 'it names no file' }
      : { relevance: 'other_file', reason: `it is about ${report.subject}, not ${filing.name}` };
  }
  const otherPeriod = periodExclusion(report, filing);
  if (otherPeriod || report.time === null) return otherPeriod;
  const latest = shiftInstant(report.time, ZONE_ALLOWANCE);
  const written = lineage.filingRun?.startedAt;
  if (written && latest < written) {
    const reason = `it is older than the run that wrote the filing, which began at ${shortInstant(written)}`;
    return { relevance: 'other_run', reason };
  }
  // Pipelines give every quarter's filing the same name.
  if (latest < filing.referenceDate)
    return { relevance: 'other_period', reason: `it ran before the reference date ${filing.referenceDate}` };
  return null;
}

import type { BundleInfo } from '../../format/bundle-info.js';
import { longDate, reportText } from './prose.js';

/** How the annex names a bundle. */
export function recordName({ series, version }: BundleInfo): string {
  return `our ${reportText({ module: series.module, reference_date: series.referenceDate })} (version ${version})`;
}

/** Null where the time of sealing stands in for one that was not recorded. */
export function submissionDate({ submittedAt, submittedAtAssumed }: BundleInfo): string | null {
  return submittedAtAssumed ? null : longDate(submittedAt);
}

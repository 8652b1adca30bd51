import { saveFile } from '../base/save-file.js';
import { openBundle } from '../bundle/open-bundle.js';
import type { CheckResult } from '../format/generated/types.js';
import { checkEvidence } from '../packaging/check.js';
import { archiveOf, locateBundle } from './archives.js';
import type { Settings } from './settings.js';
import { withEvidence } from './submissions.js';

export interface CheckChoices {
  /** The bundle to compare with, such as last quarter's. */
  against?: string;
  /** Where to write the readiness page. */
  report?: string;
}

/** Collects and builds a request, and keeps nothing but the page that was asked for. */
export async function checkRequest(
  location: string,
  settings: Settings,
  { against: reference, report }: CheckChoices,
  progress?: (step: string) => void,
): Promise<CheckResult> {
  const archive = archiveOf(settings);
  // A wrong name should fail before minutes of collecting, not after.
  const against =
    reference === undefined ? undefined : { bundle: await openBundle(await locateBundle(reference, archive)), archive };
  const { result, page } = await withEvidence(location, settings, progress, (evidence) =>
    checkEvidence(evidence, { against, withPage: Boolean(report), progress }),
  );
  if (report && page) await saveFile(report, [Buffer.from(page)]);
  return result;
}

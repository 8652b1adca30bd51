import { searchContent } from '../evidence/policies/search-content.js';
import type { CheckResult } from '../format/generated/types.js';
import { StoredAnswers } from '../format/stored-answers.js';
import { type Baseline, largestMovements } from '../questions/readiness/movements.js';
import { readinessPage } from '../views/readiness/readiness-page.js';
import { buildPayload } from './build/build.js';
import { Payload } from './build/payload.js';
import type { BuildInput } from './build/recomputed.js';
import { checkResult } from './package.js';

export interface CheckTask {
  against?: Baseline | undefined;
  withPage: boolean;
  progress?: ((step: string) => void) | undefined;
}

/** Builds an evidence set as `package` would, and says what it finds. It seals and stores nothing. */
export async function checkEvidence(
  evidence: BuildInput,
  { against, withPage, progress }: CheckTask,
): Promise<{ result: CheckResult; page: string | undefined }> {
  const { summary, report, exportsNeeded } = await buildPayload(evidence, { progress, listsExports: true });
  const draft = new Payload(evidence.folder);
  if (against) progress?.('Comparing with the earlier filing');
  const movements = against && (await largestMovements(against, draft));
  return {
    result: {
      ...checkResult(summary),
      sensitive_content: await searchContent(evidence),
      exports_needed: exportsNeeded,
      ...movements,
    },
    page: withPage ? await readinessPage(new StoredAnswers(draft), report, movements) : undefined,
  };
}

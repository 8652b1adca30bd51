import { readSettings } from '../../wiring/read-settings.js';
import { withEvidence } from '../../wiring/submissions.js';
import { buildPayload } from '../../workflows/build.js';
import { checkResult } from '../../workflows/package.js';
import type { Flags } from '../options.js';
import { printResult, showProgress } from '../output.js';
import { checkLines, strictExit } from '../print/submission.js';

export async function runCheck(request: string, flags: Flags & { strict?: boolean }): Promise<void> {
  const settings = await readSettings(flags, process.env);
  const { summary } = await withEvidence(request, settings, showProgress, (evidence) =>
    buildPayload(evidence, showProgress),
  );
  const result = checkResult(summary);
  printResult(flags, result, checkLines);
  process.exitCode = strictExit(result, flags.strict);
}

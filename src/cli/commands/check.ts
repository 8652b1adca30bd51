import { saveFile } from '../../base/save-file.js';
import { searchContent } from '../../evidence/policies/search-content.js';
import { buildPayload } from '../../packaging/build/build.js';
import { checkResult } from '../../packaging/package.js';
import { checkLines, strictExit } from '../../views/terminal/submission.js';
import { tuneEngine } from '../../wiring/engine.js';
import { readSettings } from '../../wiring/read-settings.js';
import { withEvidence } from '../../wiring/submissions.js';
import type { Flags } from '../options.js';
import { printResult, showProgress } from '../output.js';

export async function runCheck(request: string, flags: Flags & { strict?: boolean; report?: string }): Promise<void> {
  tuneEngine();
  const settings = await readSettings(flags, process.env);
  const { summary, report, sensitive, neededExports } = await withEvidence(
    request,
    settings,
    showProgress,
    async (evidence) => ({
      ...(await buildPayload(evidence, showProgress)),
      sensitive: await searchContent(evidence),
    }),
  );
  const result = { ...checkResult(summary), sensitive_content: sensitive, exports_needed: neededExports() };
  if (flags.report) await saveFile(flags.report, [Buffer.from(report(null))]);
  printResult(flags, result, () => [
    ...checkLines(result),
    ...(flags.report ? ['', `Draft report: ${flags.report}`] : []),
  ]);
  process.exitCode = strictExit(result, flags.strict);
}

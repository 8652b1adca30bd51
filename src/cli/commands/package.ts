import { packageLines, strictExit } from '../../views/terminal/submission.js';
import { tuneEngine } from '../../wiring/engine.js';
import { readSettings } from '../../wiring/read-settings.js';
import { packageRequest } from '../../wiring/submissions.js';
import type { Flags } from '../options.js';
import { printNote, printResult, showProgress } from '../output.js';
import { signingKeyOf } from '../signing-key.js';

const NOT_KEPT =
  'The source data was not kept, since there is no --annex. Keep those files yourself: `recompute` and `rows` need them.';

export async function runPackage(request: string, flags: Flags & { strict?: boolean }): Promise<void> {
  tuneEngine();
  const settings = await readSettings(flags, process.env);
  const result = await packageRequest(request, { ...settings, signingKey: await signingKeyOf(settings) }, showProgress);
  printResult(flags, result, packageLines);
  if (result.created && result.coverage.facts_reproduced !== undefined && !settings.annex) printNote(NOT_KEPT);
  process.exitCode = strictExit(result, flags.strict);
}

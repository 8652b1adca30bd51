import { movementLines } from '../../views/terminal/movements.js';
import { checkLines, strictExit } from '../../views/terminal/submission.js';
import { type CheckChoices, checkRequest } from '../../wiring/checking.js';
import { tuneEngine } from '../../wiring/engine.js';
import { readSettings } from '../../wiring/read-settings.js';
import type { Flags } from '../options.js';
import { printResult, showProgress } from '../output.js';

export async function runCheck(request: string, flags: Flags & CheckChoices & { strict?: boolean }): Promise<void> {
  tuneEngine();
  const result = await checkRequest(request, await readSettings(flags, process.env), flags, showProgress);
  const { movements, comparison } = result;
  printResult(flags, result, () => [
    ...checkLines(result),
    ...(movements && comparison ? movementLines({ movements, comparison }) : []),
    ...(flags.report ? ['', `Draft report: ${flags.report}`] : []),
  ]);
  process.exitCode = strictExit(result, flags.strict);
}

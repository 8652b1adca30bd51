import assert from 'node:assert/strict';
import { join } from 'node:path';
import type { Submission } from './inputs/submission.js';
import { measure, type Usage } from './measure.js';

/** Runs a script of `peers/` on the filing, and fails unless it saw every fact. */
export async function runPeer(program: string, script: string, input: Submission, ...more: string[]): Promise<Usage> {
  const run = await measure(input.folder, [program, join(import.meta.dirname, 'peers', script), input.filing, ...more]);
  assert.equal(Number(run.stdout), input.facts, `${script} saw ${run.stdout.trim()} facts of ${input.facts}`);
  return run;
}

import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ensureKeyFile } from '../../src/adapters/key-file.js';
import type { PackageResult } from '../../src/format/generated/types.js';
import type { Submission } from './inputs/submission.js';
import { measure } from './measure.js';

export const OURS = [process.execPath, join(import.meta.dirname, '../../dist/cli/main.js')];

/** Runs all of `package`, and fails unless every fact was sealed, placed, mapped and traced to its sources. */
export async function packageInto(archive: string, submission: Submission, env = {}) {
  const { folder, request, facts, required = 'taxonomy,mapping,lineage' } = submission;
  const key = await ensureKeyFile(folder);
  const settings = ['--archive', archive, '--signing-key', key.path, '--required-evidence', required];
  const run = await measure(folder, [...OURS, 'package', request, ...settings, '--json'], env);
  const result: PackageResult = JSON.parse(run.stdout);
  assert.deepEqual([result.created, result.facts, result.gaps], [true, facts, []]);
  return { ...run, location: result.location };
}

/** The same into an empty folder, which is removed afterwards. */
export async function packageOnce(submission: Submission, env = {}) {
  const archive = mkdtempSync(join(submission.folder, 'archive-'));
  const run = await packageInto(archive, submission, env);
  const bundleBytes = statSync(run.location).size;
  rmSync(archive, { recursive: true });
  return { ...run, bundleBytes };
}

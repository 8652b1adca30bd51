import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { systemCodeOf } from '../../../src/base/errors.js';
import { atMost, number, usage } from '../figures.js';
import { largeSubmission } from '../inputs/large-filing.js';
import { packageOnce } from '../ours.js';

/** The package function of a trial deployment, which has less memory than production's. */
const FUNCTION = { memoryMib: 3008, diskMib: 10_240, seconds: 900 };

function mibIn(folder: string): number {
  try {
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
    return names.reduce((sum, name) => sum + statSync(join(folder, name)).size, 0) / 2 ** 20;
  } catch (error) {
    // A file went while it was being counted, and the next sample will do.
    if (systemCodeOf(error) === 'ENOENT') return 0;
    throw error;
  }
}

export async function* largest(folder: string) {
  for (const format of ['XML', 'CSV'] as const) {
    const submission = await largeSubmission(folder, format, 5_000_000);
    const temporary = mkdtempSync(join(folder, 'tmp-'));
    const samples: number[] = [];
    const sampler = setInterval(() => samples.push(mibIn(temporary)), 250);
    const run = await packageOnce(submission, { TMPDIR: temporary }).finally(() => clearInterval(sampler));
    const sizes = [statSync(submission.filing).size, run.bundleBytes].map((bytes) => `${number(bytes / 1e6)} MB`);
    rmSync(submission.filing);
    yield usage(`package, 5,000,000 ${format} facts, one run`, run);
    yield { name: 'filing, bundle', value: sizes.join(', ') };
    yield atMost('memory', run.peakMib, FUNCTION.memoryMib, 'MiB');
    yield atMost('temporary disk', Math.max(...samples), FUNCTION.diskMib, 'MiB');
    yield atMost('time', run.seconds, FUNCTION.seconds, 's');
  }
}

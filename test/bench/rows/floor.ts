import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { atMost, usage } from '../figures.js';
import { largeSubmission } from '../inputs/large-filing.js';
import type { Submission } from '../inputs/submission.js';
import { measure, mediansInTurn, type Usage } from '../measure.js';
import { packageOnce } from '../ours.js';
import { runPeer } from '../peer.js';

async function parseHashAndZip(submission: Submission): Promise<Usage> {
  const { folder, filing } = submission;
  const steps = [
    await runPeer(process.execPath, 'parse-xml.mjs', submission),
    await measure(folder, ['sha256sum', filing]),
    await measure(folder, ['zip', '-6', '-q', 'floor.zip', filing]),
  ];
  rmSync(join(folder, 'floor.zip'));
  return steps.reduce((sum, step) => ({
    seconds: sum.seconds + step.seconds,
    cpuSeconds: sum.cpuSeconds + step.cpuSeconds,
    peakMib: Math.max(sum.peakMib, step.peakMib),
  }));
}

export async function* floor(folder: string) {
  const submission = await largeSubmission(folder, 'XML', 1_000_000);
  const [least, ours] = await mediansInTurn(
    3,
    () => parseHashAndZip(submission),
    () => packageOnce(submission),
  );
  yield usage('parse, sha256sum and zip -6, 1,000,000 XML facts', least);
  yield usage('package', ours);
  yield atMost("our time over the floor's", ours.seconds / least.seconds, 1.7);
}

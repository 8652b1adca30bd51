import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { atMost, number, usage } from '../figures.js';
import { largeSubmission } from '../inputs/large-filing.js';
import type { Format, Submission } from '../inputs/submission.js';
import { measure, mediansInTurn, type Usage } from '../measure.js';
import { packageOnce } from '../ours.js';
import { runPeer } from '../peer.js';

const GOALS: [Format, number][] = [
  ['XML', 2],
  ['CSV', 4],
];

async function parseHashAndZip(submission: Submission, format: Format): Promise<Usage> {
  const { folder, filing } = submission;
  const steps = [
    await runPeer(process.execPath, `parse-${format.toLowerCase()}.mjs`, submission),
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
  for (const [format, most] of GOALS)
    for (const facts of [100_000, 1_000_000]) {
      const submission = await largeSubmission(folder, format, facts);
      const [least, ours] = await mediansInTurn(
        3,
        () => parseHashAndZip(submission, format),
        () => packageOnce(submission),
      );
      yield usage(`parse, sha256sum and zip -6, ${number(facts)} ${format} facts`, least);
      yield usage('package', ours);
      yield atMost("our time over the floor's", ours.seconds / least.seconds, most);
    }
}

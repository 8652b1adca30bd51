import { statSync } from 'node:fs';
import { atMost, number, usage } from '../figures.js';
import { largeSubmission } from '../inputs/large-filing.js';
import { mediansInTurn } from '../measure.js';
import { packageOnce } from '../ours.js';

export async function* facts(folder: string) {
  for (const format of ['XML', 'CSV'] as const) {
    const inputs = [await largeSubmission(folder, format, 100_000), await largeSubmission(folder, format, 1_000_000)];
    const bundleBytes: number[] = [];
    const runs = inputs.map((input, at) => async () => {
      const run = await packageOnce(input);
      bundleBytes[at] = run.bundleBytes;
      return run;
    });
    const medians = await mediansInTurn(3, ...runs);
    for (const [at, input] of inputs.entries()) {
      yield usage(`package, ${number(input.facts)} ${format} facts`, medians[at]);
      const sizes = [statSync(input.filing).size, bundleBytes[at]].map((bytes) => `${number(bytes / 1e6)} MB`);
      yield { name: 'filing, bundle', value: sizes.join(', ') };
    }
    const [small, large] = medians;
    yield atMost('time for ten times the facts', large.seconds / small.seconds, 11);
    yield atMost('memory for 1,000,000', large.peakMib, 512, 'MiB');
  }
}

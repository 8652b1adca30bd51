import { join } from 'node:path';
import { startMarquezStandIn } from '../../interop/servers/marquez-stand-in.js';
import { bytesOf, throughProxy } from '../counting-proxy.js';
import { atMost, number, usage } from '../figures.js';
import { manyModels } from '../inputs/many-models.js';
import { writeSubmission } from '../inputs/submission.js';
import { mediansInTurn } from '../measure.js';
import { packageOnce } from '../ours.js';

const SIZES = [200, 2000];

/** Which calls are made depends on the events and not on the server, so the stand-in serves to count them. */
async function packageFromMarquez(folder: string, size: number) {
  const { events, ...content } = manyModels(size);
  const submission = await writeSubmission(join(folder, `marquez-${size}`), 'CSV', content);
  const marquez = await startMarquezStandIn(events);
  try {
    return await throughProxy(marquez.url, (url) => packageOnce(submission, { MARQUEZ_URL: url }));
  } finally {
    await marquez.stop();
  }
}

export async function* models(folder: string) {
  const inputs = [];
  for (const size of SIZES) inputs.push(await writeSubmission(join(folder, `models-${size}`), 'CSV', manyModels(size)));
  const medians = await mediansInTurn(3, ...inputs.map((input) => () => packageOnce(input)));
  for (const [at, size] of SIZES.entries()) yield usage(`package, ${number(size)} models, from a file`, medians[at]);
  yield atMost('time for ten times the models', medians[1].seconds / medians[0].seconds, 11);

  const counts = [];
  for (const size of SIZES) {
    const { calls, result } = await packageFromMarquez(folder, size);
    counts.push(calls.length);
    const value = `${number(calls.length)} calls, ${number(bytesOf(calls) / 1e6)} MB, ${number(result.cpuSeconds)} s CPU`;
    yield { name: `package, ${number(size)} models, from the Marquez stand-in`, value };
  }
  yield atMost('calls for ten times the models', counts[1] / counts[0], 10);
}

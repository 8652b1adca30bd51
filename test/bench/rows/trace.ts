import assert from 'node:assert/strict';
import { DATE, ENTITY } from '../../support/synthetic-filing.js';
import { startBucket } from '../bucket.js';
import { bytesOf, type Call } from '../counting-proxy.js';
import { atMost, number, usage } from '../figures.js';
import { largeSubmission } from '../inputs/large-filing.js';
import { mediansInTurn } from '../measure.js';
import { packageInto } from '../ours.js';

const SIZES = [100_000, 1_000_000];
const QUESTION = [`${ENTITY}/corep_syn/${DATE}`, 'C 29.00 c0130', '--where', 'qINC=CP1234'];

export async function* trace(folder: string) {
  const { bucket, env, ask, stop } = await startBucket(folder);
  try {
    const archives = SIZES.map((facts) => `s3://${bucket}/${facts}`);
    for (const [at, facts] of SIZES.entries())
      await packageInto(archives[at], await largeSubmission(folder, 'XML', facts), env);
    const calls: Call[][] = [];
    const runs = archives.map((archive, at) => async () => {
      const asked = await ask('trace', ...QUESTION, '--archive', archive);
      assert.match(asked.result.stdout, /landing\/loans\.csv/);
      calls[at] = asked.calls;
      return asked.result;
    });
    const medians = await mediansInTurn(11, ...runs);
    for (const [at, facts] of SIZES.entries()) yield usage(`trace, ${number(facts)} facts, in MinIO`, medians[at]);
    const ranges = calls[1].filter((call) => call.range);
    yield atMost('range requests', ranges.length, 6, 'requests');
    yield { name: 'listings', value: `${calls[1].length - ranges.length} requests` };
    yield atMost('read in all', bytesOf(calls[1]) / 1000, 1000, 'kB');
    yield atMost('time for ten times the facts', medians[1].seconds / medians[0].seconds, 1.3);
  } finally {
    await stop();
  }
}

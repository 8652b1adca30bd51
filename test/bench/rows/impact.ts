import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PutObjectCommand } from '@aws-sdk/client-s3';
import type { Impact } from '../../../src/format/generated/types.js';
import { startBucket } from '../bucket.js';
import { bytesOf } from '../counting-proxy.js';
import { atMost, number, usage } from '../figures.js';
import { firstBundle, sealCopies } from '../inputs/many-bundles.js';
import { measure, mediansInTurn } from '../measure.js';
import { OURS } from '../ours.js';

const BUNDLES = 200;
const CELLS = 500;
const MODELS = 10;
/** Every cell depends on it, so the answer is as long as it can be. */
const QUESTION = ['impact', 'db.raw.exposures'];

function assertWhole(stdout: string): void {
  const answer: Impact = JSON.parse(stdout);
  assert.equal(answer.bundles.filter(({ cells }) => cells.length === CELLS).length, BUNDLES);
}

async function* inBucket(folder: string, archive: string, keys: string[]) {
  const { bucket, client, ask, stop } = await startBucket(folder);
  try {
    for (const Key of keys)
      await client.send(new PutObjectCommand({ Bucket: bucket, Key, Body: readFileSync(join(archive, Key)) }));
    const { result, calls } = await ask(...QUESTION, '--archive', `s3://${bucket}`);
    assertWhole(result.stdout);
    yield usage('impact, in MinIO', result);
    yield { name: 'read', value: `${calls.length} requests, ${number(bytesOf(calls) / 1e6)} MB` };
    const inside = calls.filter(({ range }) => range && !range.startsWith('bytes=-'));
    yield atMost("reads outside a ZIP's tail, where its indexes lie", inside.length, 0, 'requests');
  } finally {
    await stop();
  }
}

export async function* impact(folder: string) {
  const archive = join(folder, 'impact', 'archive');
  const keys = await sealCopies(await firstBundle(join(folder, 'impact'), CELLS, MODELS), archive, BUNDLES);
  const ask = (...args: string[]) => measure(folder, [...OURS, ...args, '--archive', archive, '--json']);
  const [listed, searched] = await mediansInTurn(
    5,
    () => ask('list'),
    async () => {
      const run = await ask(...QUESTION);
      assertWhole(run.stdout);
      return run;
    },
  );
  yield usage(`list, ${BUNDLES} bundles in a folder`, listed);
  yield usage(`impact, each with ${CELLS} cells and ${MODELS} models`, searched);
  yield atMost('time of impact against list', searched.seconds / listed.seconds, 3);
  yield atMost('CPU of impact against list', searched.cpuSeconds / listed.cpuSeconds, 3);
  yield* inBucket(folder, archive, keys);
}

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { PutObjectCommand } from '@aws-sdk/client-s3';
import { ensureKeyFile } from '../../../src/adapters/key-file.js';
import type { Impact } from '../../../src/format/generated/types.js';
import { packageRequest } from '../../../src/wiring/submissions.js';
import { DATE, ENTITY } from '../../support/synthetic-filing.js';
import { startBucket } from '../bucket.js';
import { bytesOf, type Call } from '../counting-proxy.js';
import { atMost, number, usage } from '../figures.js';
import { largeContent, TABLES } from '../inputs/large-filing.js';
import { writeSubmission } from '../inputs/submission.js';
import { mediansInTurn } from '../measure.js';

const BUNDLES = 200;
const QUARTERS = 20;

/** Ten entities with twenty quarters each. It runs in this process, since it is not what is measured. */
async function* bundles(folder: string) {
  const [archive, signingKey] = [join(folder, 'archive'), (await ensureKeyFile(folder)).path];
  const content = largeContent('CSV', 5000, [TABLES[0], TABLES[10]]);
  for (let at = 0; at < BUNDLES; at++) {
    const entity = ENTITY.replace('12.', `0${Math.floor(at / QUARTERS)}.`);
    const date = new Date(Date.UTC(2026, 3 - 3 * (at % QUARTERS), 0)).toISOString().slice(0, 10);
    const edit = (text: string) => text.replace(ENTITY, entity).replace(DATE, date);
    const { request } = await writeSubmission(join(folder, String(at)), 'CSV', { ...content, edit });
    const { location } = await packageRequest(request, { archive, signingKey });
    yield { Key: relative(archive, location), Body: readFileSync(location) };
  }
}

export async function* impact(folder: string) {
  const { bucket, client, ask, stop } = await startBucket(folder);
  try {
    let stored = 0;
    for await (const object of bundles(join(folder, 'impact'))) {
      await client.send(new PutObjectCommand({ Bucket: bucket, ...object }));
      stored += object.Body.length;
    }
    let calls: Call[] = [];
    const [median] = await mediansInTurn(3, async () => {
      const asked = await ask('impact', 'db.mart.c_1000', '--archive', `s3://${bucket}`);
      const answer: Impact = JSON.parse(asked.result.stdout);
      assert.equal(answer.bundles.filter(({ cells }) => cells.length === 100).length, BUNDLES);
      calls = asked.calls;
      return asked.result;
    });
    yield usage(`impact, ${BUNDLES} bundles, in MinIO`, median);
    const megabytes = `${number(bytesOf(calls) / 1e6)} MB of ${number(stored / 1e6)} MB`;
    yield { name: 'read', value: `${calls.length} requests, ${megabytes}` };
    const inside = calls.filter(({ range }) => range && !range.startsWith('bytes=-'));
    yield atMost("reads outside a ZIP's tail, where its indexes lie", inside.length, 0, 'requests');
  } finally {
    await stop();
  }
}

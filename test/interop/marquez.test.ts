import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PutObjectCommand } from '@aws-sdk/client-s3';
import { afterAll, describe, expect, it } from 'vitest';
import { withOldEvents } from '../support/busy-marquez.js';
import { CAPTURES, capturedEvents, captureRequest } from '../support/captures.js';
import { cli } from '../support/cli.js';
import { corpus } from '../support/corpus.js';
import { lockedBucket } from '../support/locked-bucket.js';
import { run } from '../support/pipeline-events.js';
import { CET1, caseWith, codes, key, packaged } from '../support/requests.js';
import { scratch } from '../support/scratch.js';
import { startMarquez } from './servers/marquez.js';
import { startMinio } from './servers/minio.js';
import { startPostgres } from './servers/postgres.js';
import { pythonEnv } from './servers/python.js';

const [postgres, minio] = await Promise.all([startPostgres(), startMinio()]);
const marquez = await startMarquez(postgres);
afterAll(async () => {
  await marquez.stop();
  await Promise.all([postgres.stop(), minio.stop()]);
});

const RUN = { run_id: '1a4fa75d-00db-5bea-9b4a-34bf272d1905' };
const ownFunds = readFileSync(join(import.meta.dirname, '../fixtures/own-funds/events.jsonl'), 'utf8');
await marquez.post([
  ...CAPTURES.flatMap(({ tool }) => capturedEvents(tool)),
  ...ownFunds
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line)),
]);

async function snapshotOf(request: string, url = marquez.url) {
  const result = await packaged(request, { marquez: { url } });
  return { ...(await result.json('data/lineage-snapshot.json')), snapshot_taken: null };
}

async function expectSameSnapshots() {
  for (const capture of CAPTURES) {
    const fromFiles = await snapshotOf(captureRequest(capture, { events: corpus('openlineage/events', capture.tool) }));
    expect(fromFiles.pipeline_jobs.length).toBeGreaterThan(2);
    expect(await snapshotOf(captureRequest(capture, {}))).toEqual(fromFiles);
  }
  const fromFiles = await snapshotOf(caseWith('own-funds'));
  expect(codes(fromFiles.findings)).toEqual(['TABLE_REBUILT corep.staging.stg_capital_instruments']);
  for (const lineage of [RUN, {}]) expect(await snapshotOf(caseWith('own-funds', { lineage }))).toEqual(fromFiles);
}

describe(`Marquez (${marquez.kind})`, () => {
  it('gives the same snapshots as the dbt, Airflow and Spark events in files', expectSameSnapshots);

  it('still does among 2,000 other events', async () => {
    const noise = Array.from({ length: 1010 }, (_, n) =>
      run({ name: `other-${n}`, at: 2000 + n, writes: `db.hr.t${n % 7}` }),
    );
    await marquez.post(noise.flat());
    await expectSameSnapshots();
  });

  it('finds the same runs, and doubts the tables that may keep old rows, when it claims too many old events', async () => {
    const busy = await withOldEvents(marquez.url, '2000');
    const fromFiles = await snapshotOf(caseWith('own-funds'));
    const fromBusy = await snapshotOf(caseWith('own-funds', { lineage: RUN }), busy);
    expect(fromBusy).toMatchObject({ pipeline_jobs: fromFiles.pipeline_jobs, findings: fromFiles.findings });
    // These dbt events do not say whether a model replaces its table.
    const request = captureRequest(CAPTURES[0], {});
    const [whole, inPart] = [await snapshotOf(request), await snapshotOf(request, busy)];
    const models = ['customer_analytics', 'stg_customers', 'stg_orders'];
    const doubts = models.map((model) => `SERVER_READ_IN_PART dbt_test.main.${model}`);
    expect(codes(inPart.gaps)).toEqual([...doubts, ...codes(whole.gaps)]);
    expect(inPart.pipeline_jobs).toEqual(whole.pipeline_jobs);
  });

  it('is not needed to trace a bundle in MinIO, which other tools accept', async () => {
    const { bucket, client } = await lockedBucket(minio.env);
    const folder = dirname(caseWith('own-funds', { lineage: RUN, mart_values: 'mart_*.csv' }));
    for (const name of readdirSync(folder))
      await client.send(
        new PutObjectCommand({ Bucket: bucket, Key: `inbox/q1 +é/${name}`, Body: readFileSync(join(folder, name)) }),
      );
    const env = { ...minio.env, MARQUEZ_URL: marquez.url, COREP_EVIDENCE_ARCHIVE: `s3://${bucket}/archive` };
    const stored = await cli(
      ['package', `s3://${bucket}/inbox/q1 +é/submission.json`, '--signing-key', key.path, '--json'],
      { env },
    );
    expect(stored).toMatchObject({ exit: 0, stderr: '', json: { location: expect.stringMatching(/^s3:/), facts: 4 } });
    await marquez.stop();

    const { json } = await cli(['trace', stored.json.location, CET1, '--json'], { env });
    expect(json.answer).toMatchObject({
      lineage_status: 'traced',
      mart_source: { reconciliation: 'within_precision' },
    });
    const cwd = scratch();
    const saved = await cli(['download', stored.json.bundle_id, '--trust', key.publicPath, '--json'], { env, cwd });
    execFileSync('unzip', ['-q', saved.json.path, '-d', join(cwd, 'out')]);
    const inBag = (program: string, ...args: string[]) =>
      execFileSync(program, args, {
        cwd: join(cwd, 'out', readdirSync(join(cwd, 'out'))[0]),
        encoding: 'utf8',
        stdio: 'pipe',
      });
    expect(inBag(join(await pythonEnv('bagit', ['bagit==1.9.0']), 'bagit.py'), '--validate', '--quiet', '.')).toBe('');
    expect(inBag('sha256sum', '--strict', '--quiet', '-c', 'manifest-sha256.txt', 'tagmanifest-sha256.txt')).toBe('');
    expect(
      inBag(
        'openssl',
        'dgst',
        '-sha256',
        '-verify',
        key.publicPath,
        '-signature',
        'seal/signature.der',
        'tagmanifest-sha256.txt',
      ),
    ).toBe('Verified OK\n');
  });
});

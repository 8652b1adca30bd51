import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { S3 } from '@aws-sdk/client-s3';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { bundleFunction } from '../../infra/bundle-functions.js';
import { readDeployment } from '../../infra/deployment.js';
import { remoteRecomputer } from '../../src/cloud/remote-recompute.js';
import { cli, ROOT } from '../support/cli.js';
import { packaged } from '../support/requests.js';
import { scratch } from '../support/scratch.js';
import { startMinio } from './servers/minio.js';
import { pythonEnv } from './servers/python.js';

const REQUEST = join(ROOT, 'examples/bank/recordings/2026q2/corep_of/request.json');
const ANNEX = 's3://annex/source data';
const output = async (...args: Parameters<typeof execFile>) => String((await promisify(execFile)(...args)).stdout);

const minio = await startMinio();
afterAll(() => minio.stop());
for (const [name, value] of Object.entries(minio.env)) vi.stubEnv(name, value);
const s3 = new S3({ forcePathStyle: true });
let sealed: Awaited<ReturnType<typeof packaged>>;

beforeAll(async () => {
  await s3.createBucket({ Bucket: 'annex' });
  sealed = await packaged(REQUEST, { annex: ANNEX });
});

describe('an annex in a bucket', () => {
  it('is read by the recompute function as it is bundled, run here without Lambda', async () => {
    const folder = bundleFunction('recompute', readDeployment(join(ROOT, 'infra/trial.example.yaml')), scratch());
    const script = `const { handler } = await import('./dist/function/index.mjs');
      console.log(JSON.stringify(await handler(JSON.parse(process.argv[1]))));`;
    const env = { ...minio.env, COREP_EVIDENCE_DEPLOYMENT: 'test', COREP_EVIDENCE_ANNEX: ANNEX };
    const invoke = async (event: object) =>
      JSON.parse(
        await output(process.execPath, ['--input-type=module', '-e', script, JSON.stringify(event)], {
          cwd: folder,
          env,
        }),
      );
    const { marts, failure } = await remoteRecomputer(invoke, () => {})(
      await sealed.json('data/recomputation.json'),
      '',
    );
    const { answer } = await sealed.trace();
    expect(failure).toBeUndefined();
    expect(marts[0].parts[0].rows[0].map(Number)).toContain(Number(answer.recomputation?.value));
  });

  it("gives a script that DuckDB's own command line runs, even that of an older release", async () => {
    const folder = scratch();
    await cli(['recompute', sealed.location, '--annex', ANNEX, '--script', join(folder, 'all.sql')]);
    const { Contents = [] } = await s3.listObjectsV2({ Bucket: 'annex' });
    const copies = await Promise.all(
      Contents.map(async ({ Key = '' }) => [
        Key.slice(-64),
        await (await s3.getObject({ Bucket: 'annex', Key })).Body?.transformToString(),
      ]),
    );
    const cwd = scratch({ ...Object.fromEntries(copies), 'all.sql': readFileSync(join(folder, 'all.sql')) });
    const offline = 'SET autoinstall_known_extensions = false; SET autoload_known_extensions = false';
    const duckdb = join(await pythonEnv('duckdb', ['duckdb-cli==1.5.6']), 'duckdb');
    const printed = await output(duckdb, ['-bail', '-csv', '-cmd', offline, '-f', 'all.sql'], {
      cwd,
      env: { HOME: cwd },
    });
    const { json } = await cli(['recompute', sealed.location, '--annex', ANNEX, '--json']);
    expect(json.cells).toHaveLength(461);
    expect(printed.split(/[,\n]/).map(Number)).toEqual(
      expect.arrayContaining(json.cells.map(({ value }) => Number(value))),
    );
  });

  it('can be erased, and recompute then names the file', async () => {
    const { steps } = await sealed.json('data/recomputation.json');
    const { sha256 } = steps.find(({ table }) => table === 'corep.raw.exposures').export;
    await s3.deleteObject({ Bucket: 'annex', Key: `source data/${sha256}` });
    const { exit, json } = await cli(['recompute', sealed.location, '--annex', ANNEX, '--json']);
    expect([exit, json.missing_files]).toMatchObject([1, [{ name: 'exposures.csv' }]]);
    expect(json.cells.filter(({ status }) => status === 'reproduced')).toHaveLength(12);
  });
});

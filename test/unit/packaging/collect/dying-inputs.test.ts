import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { withWorkspace } from '../../../../src/wiring/workspace.js';
import { onLoopback } from '../../../support/on-loopback.js';
import { caseWith, codes, packaged } from '../../../support/requests.js';
import { scratch } from '../../../support/scratch.js';

afterEach(() => vi.unstubAllEnvs());

/** A stand-in for S3 that serves the own-funds case, and cuts one object off half way while `state.dying` names it. */
async function dyingBucket(dying: string) {
  const [folder, state] = [dirname(caseWith('own-funds')), { dying }];
  const url = await onLoopback((request, response) => {
    const name = basename(request.url.split('?')[0]);
    const bytes = readFileSync(join(folder, name));
    response.writeHead(200, { 'content-length': bytes.length, etag: '"1"' });
    if (request.method === 'HEAD' || name !== state.dying) response.end(request.method === 'HEAD' ? undefined : bytes);
    else response.write(bytes.subarray(0, bytes.length / 2), () => response.destroy());
  });
  const temporary = scratch();
  vi.stubEnv('AWS_ENDPOINT_URL', url);
  vi.stubEnv('TMPDIR', temporary);
  return { state, left: () => readdirSync(temporary).filter((name) => !name.includes('-test-')) };
}

it('stores nothing when the filing dies mid-stream, and one whole bundle on the retry', async () => {
  const archive = join(scratch(), 'archive');
  const { state, left } = await dyingBucket('filing.zip');
  await expect(packaged('s3://inbox/submission.json', { archive })).rejects.toMatchObject({
    code: 'SOURCE_UNAVAILABLE',
  });
  expect([existsSync(archive), left()]).toEqual([false, []]);
  state.dying = '';
  expect(await packaged('s3://inbox/submission.json', { archive })).toMatchObject({ version: 1, facts: 4 });
});

it('uses no part of other evidence that dies mid-stream', async () => {
  await dyingBucket('events.jsonl');
  const result = await packaged('s3://inbox/submission.json');
  expect(codes(result.gaps)).toContain('SOURCE_UNAVAILABLE events.jsonl');
  expect((await result.trace()).answer).toMatchObject({ lineage_status: 'none', runs: [] });
});

it("removes the temporary folder that a killed packager left, and not a living one's", async () => {
  vi.stubEnv('TMPDIR', scratch());
  await withWorkspace(async (living) => {
    const dead = living.replace(`-${process.pid}-`, `-${spawnSync(process.execPath, ['-e', '0']).pid}-`);
    mkdirSync(dead);
    await withWorkspace(async () => undefined);
    expect([existsSync(dead), existsSync(living)]).toEqual([false, true]);
  });
});

it('asks for a retry when the temporary folder is full', async () => {
  const full = withWorkspace(() => Promise.reject(Object.assign(new Error('no space'), { code: 'ENOSPC' })));
  await expect(full).rejects.toMatchObject({ code: 'STORAGE_UNAVAILABLE', message: expect.stringContaining('TMPDIR') });
});

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { openSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { commitBundle } from '../../src/archive/commit.js';
import { schemaProblems } from '../../src/format/schemas.js';
import { cli, MAIN, ROOT, userEnv } from '../support/cli.js';
import { onLoopback } from '../support/on-loopback.js';
import { scratch } from '../support/scratch.js';
import { draftOf, FOLDER, KEY, portsOf, SERIES } from '../support/sealing.js';

const REQUEST = join(ROOT, 'examples/bank/recordings/2026q1/corep_of/request.json');
const ports = portsOf();
const archive = ports.store.location;
await commitBundle(draftOf('a'), ports);
await commitBundle(draftOf('a', { series: { ...SERIES, module: 'corep_lr' } }), ports);
writeFileSync(join(archive, FOLDER, 'v000002.zip'), 'not a ZIP');
const LIST_SOUND = ['list', '--archive', archive, '--module', 'corep_lr', '--json'];

/** Runs a line of the shell in which "$@" is the command. */
function inShell(line: string, args: string[], env = {}) {
  const options = { cwd: scratch(), env: userEnv(env), encoding: 'utf8' } as const;
  return spawnSync('bash', ['-c', line, '-', process.execPath, MAIN, ...args], options);
}

it('lists the sound series below the damaged bundle, and exits 1', async () => {
  const { exit, stdout } = await cli(['list', '--archive', archive]);
  expect([exit, stdout]).toEqual([1, expect.stringMatching(/^INCOMPLETE.*v000002\.zip.*corep_lr/s)]);
  const { json } = await cli(['list', '--archive', archive, '--json']);
  expect(json).toMatchObject({ bundles: [{ module: 'corep_lr' }], error: { code: 'ARCHIVE_DAMAGED' } });
  expect(schemaProblems('register', json)).toEqual([]);
});

describe.runIf(process.platform === 'linux')('on Linux', () => {
  it.each([
    ['standard output is full', '"$@" >/dev/full', LIST_SOUND],
    ['the help cannot be written', '"$@" >/dev/full', ['--help']],
    ['standard error is full', '"$@" 2>/dev/full', ['list']],
    ['a file takes only part of the result', 'ulimit -f 1; printf %900s >out; "$@" >>out', LIST_SOUND],
  ])('exits 3 when %s', (_, line, args) => expect(inShell(line, args).status).toBe(3));

  it('serves on when its log cannot be written', async () => {
    const args = [MAIN, 'serve', '--archive', archive, '--port', '0', '--json'];
    const server = spawn(process.execPath, args, {
      env: userEnv(),
      stdio: ['ignore', 'pipe', openSync('/dev/full', 'w')],
    });
    try {
      const { url } = JSON.parse((await once(server.stdout, 'data'))[0]);
      for (let asked = 0; asked < 3; asked++) expect((await fetch(url)).status).toBe(401);
    } finally {
      server.kill();
    }
  });

  it('names a cap on memory that keeps WebAssembly from loading, with a remedy that works', () => {
    const capped = (env = {}) => inShell('ulimit -v 6000000; "$@"', ['check', REQUEST], env);
    const { status, stderr } = capped();
    expect([status, stderr]).toEqual([3, expect.stringMatching(/^There is too little memory[^\n]*\n$/)]);
    expect(capped({ NODE_OPTIONS: /NODE_OPTIONS=(\S+)\./.exec(stderr)[1] }).status).toBe(0);
  }, 120_000);
});

it.each([
  ['SIGTERM', 143],
  ['SIGHUP', 129],
] as const)('leaves no workspace after %s', async (signal, status) => {
  const [TMPDIR, empty] = [scratch(), scratch()];
  const silentAuthority = await onLoopback(() => {});
  const env = userEnv({ TMPDIR, COREP_EVIDENCE_TIMESTAMP_URL: silentAuthority });
  const child = spawn(process.execPath, [MAIN, 'package', REQUEST, '--archive', empty, '--signing-key', KEY.path], {
    env,
  });
  const ended = once(child, 'exit');
  while (child.exitCode === null && readdirSync(TMPDIR).flatMap((name) => readdirSync(join(TMPDIR, name))).length === 0)
    await sleep(20);
  child.kill(signal);
  expect([(await ended)[0], readdirSync(TMPDIR)]).toEqual([status, []]);
});

it.each(['SIGTERM', 'SIGHUP'] as const)('leaves no part of a download after %s', async (signal) => {
  const zip = readFileSync(join(archive, FOLDER, 'v000001.zip'));
  // A stand-in for S3 that serves the tail and then stalls.
  const AWS_ENDPOINT_URL_S3 = await onLoopback(({ headers }, response) => {
    const length = /^bytes=-(\d+)$/.exec(headers.range)?.[1];
    if (!length) return;
    const tail = zip.subarray(-length);
    response.writeHead(206, { 'content-range': `bytes ${zip.length - tail.length}-${zip.length - 1}/${zip.length}` });
    response.end(tail);
  });
  const folder = scratch();
  const args = [MAIN, 'download', 's3://archive/a.zip', '--output', folder];
  const child = spawn(process.execPath, args, { env: userEnv({ AWS_ENDPOINT_URL_S3, AWS_REGION: 'eu-central-1' }) });
  const ended = once(child, 'exit');
  while (child.exitCode === null && readdirSync(folder).length === 0) await sleep(20);
  expect(readdirSync(folder)).toEqual([expect.stringMatching(/\.part$/)]);
  child.kill(signal);
  await ended;
  expect(readdirSync(folder)).toEqual([]);
});

import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from '../support/cli.js';
import { scratch } from '../support/scratch.js';

const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });
const QUIET = ['--no-audit', '--no-fund', '--no-update-notifier', '--prefer-offline'];

function tarball(): string {
  const folder = scratch();
  const [{ filename }] = JSON.parse(
    run(ROOT, 'npm', 'pack', '--json', '--ignore-scripts', '--pack-destination', folder),
  );
  return join(folder, filename);
}

/** A repository of the files that git tracks here, as they are now. */
function gitUrl(): string {
  const tracked = run(ROOT, 'git', 'ls-files', '-z')
    .split('\0')
    .filter((path) => path && existsSync(join(ROOT, path)));
  const folder = scratch(Object.fromEntries(tracked.map((path) => [path, readFileSync(join(ROOT, path))])));
  run(folder, 'git', 'init', '-q');
  run(folder, 'git', 'add', '-A');
  run(
    folder,
    'git',
    '-c',
    'user.name=tests',
    '-c',
    'user.email=tests@example.org',
    'commit',
    '-qm',
    'The tree under test',
  );
  return `git+file://${folder}`;
}

it.each([
  ['a packed tarball', tarball],
  ['a git URL', gitUrl],
])('installs from %s, and runs the demo outside the checkout', (_, source) => {
  const project = scratch({ 'package.json': '{"private": true}' });
  run(project, 'npm', 'install', ...QUIET, source());
  const command = join(project, 'node_modules/.bin/corep-evidence');
  const demo = JSON.parse(run(project, command, 'demo', 'out', '--json'));
  expect(demo.trace.answer.lineage_status).toBe('traced');
  expect(run(project, command, 'verify', demo.location, '--trust', demo.public_key)).toContain('intact');
  run(project, command, 'reply', demo.location, 'dp33411', '--output', 'reply.docx');
  run(project, command, 'verifier', '--output', 'verifier.html');
  expect(['reply.docx', 'verifier.html'].filter((file) => !existsSync(join(project, file)))).toEqual([]);
  const tools = ['aws-cdk-lib', 'vitest', 'typescript', 'esbuild', 'playwright-core'];
  expect(tools.filter((name) => existsSync(join(project, 'node_modules', name)))).toEqual([]);
});

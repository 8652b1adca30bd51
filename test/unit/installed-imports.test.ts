import { readFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { expect, it } from 'vitest';

it('the command line and the library reach only packages that a user installs', () => {
  const { metafile } = buildSync({
    entryPoints: ['src/cli/main.ts', 'src/index.ts'],
    outdir: 'unwritten',
    write: false,
    bundle: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
    metafile: true,
  });
  const reached = Object.values(metafile.outputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  const installed = Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).dependencies);
  const isInstalled = (path: string) =>
    path.startsWith('node:') || installed.some((name) => `${path}/`.startsWith(`${name}/`));
  expect(reached).toContain('@aws-sdk/client-lambda');
  expect(reached.filter((path) => !isInstalled(path))).toEqual([]);
});

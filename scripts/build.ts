// Builds a fresh dist/: the command line, the library with its declarations, and the verifier page.
import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { packageFile } from '../src/base/package-files.js';

const root = packageFile('');
rmSync(packageFile('dist'), { recursive: true, force: true });
// The browser's code has its own project, which only checks its types.
for (const project of ['.', 'src/verifier']) {
  const compiler = [packageFile('node_modules/typescript/bin/tsc'), '--project', project];
  execFileSync(process.execPath, compiler, { cwd: root, stdio: 'inherit' });
}
// Node takes about a millisecond to load a module, so ours are joined. Libraries stay as npm installs them.
buildSync({
  absWorkingDir: root,
  entryPoints: ['src/cli/main.ts', 'src/index.ts', 'src/adapters/duckdb-process.ts'],
  outdir: 'dist',
  // Two folders down, where `packageFile` expects to be.
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  logLevel: 'error',
});
chmodSync(packageFile('dist/cli/main.js'), 0o755);
await import('./build-verifier.js');

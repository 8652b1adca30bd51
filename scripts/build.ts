// Compiles src/ into a fresh dist/, and adds the verifier page.
import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
rmSync(join(root, 'dist'), { recursive: true, force: true });
// The browser's code has its own project, which only checks its types.
for (const project of ['.', 'src/verifier']) {
  const compiler = [join(root, 'node_modules/typescript/bin/tsc'), '--project', project];
  execFileSync(process.execPath, compiler, { cwd: root, stdio: 'inherit' });
}
chmodSync(join(root, 'dist/cli/main.js'), 0o755);
await import('./build-verifier.js');

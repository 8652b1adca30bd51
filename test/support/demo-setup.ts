import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export default function setup(project) {
  const folder = mkdtempSync(join(tmpdir(), 'corep-evidence-demo-'));
  const main = join(import.meta.dirname, '../../dist/cli/main.js');
  const output = execFileSync(process.execPath, [main, 'demo', folder, '--json'], {
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });
  project.provide('demo', { folder, output });
  return () => rmSync(folder, { recursive: true, force: true });
}

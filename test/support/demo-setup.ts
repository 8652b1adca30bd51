import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const MAIN = join(import.meta.dirname, '../../dist/cli/main.js');

export default function setup(project) {
  const root = mkdtempSync(join(tmpdir(), 'corep-evidence-demo-'));
  const folder = join(root, 'demo');
  const output = execFileSync(process.execPath, [MAIN, 'demo', folder, '--json'], { maxBuffer: 2 ** 26 });
  project.provide('demo', { folder, result: JSON.parse(String(output)) });
  return () => rmSync(root, { recursive: true, force: true });
}

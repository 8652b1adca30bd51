import { execFile } from 'node:child_process';
import { mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const MAIN = join(import.meta.dirname, '../../dist/cli/main.js');

/** Starts the demo without waiting for it. The file `outcome` appears when it has ended. */
export default function setup(project) {
  const root = mkdtempSync(join(tmpdir(), 'corep-evidence-demo-'));
  const folder = join(root, 'demo');
  const outcome = join(root, 'outcome.json');
  const ended = new Promise<void>((resolve) => {
    execFile(process.execPath, [MAIN, 'demo', folder, '--json'], { maxBuffer: 2 ** 26 }, (error, output) => {
      writeFileSync(`${outcome}.unfinished`, JSON.stringify({ failure: error?.message, output }));
      renameSync(`${outcome}.unfinished`, outcome);
      resolve();
    });
  });
  project.provide('demo', { folder, outcome });
  return async () => {
    await ended;
    rmSync(root, { recursive: true, force: true });
  };
}

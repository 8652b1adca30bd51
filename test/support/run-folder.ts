import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Where test files share a worker, they share its helpers' scratch folders. So those last until the run ends. */
export default function setup(project) {
  const folder = mkdtempSync(join(tmpdir(), 'corep-evidence-tests-'));
  // One test reads its files as another user.
  chmodSync(folder, 0o755);
  project.provide('runFolder', folder);
  return () => rmSync(folder, { recursive: true, force: true });
}

// Commits one draft in a process of its own, which can be killed at a chosen step. Its argument is a Job in JSON.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { folderStore } from '../../src/adapters/folder-store.js';
import { keyFileSigner } from '../../src/adapters/key-file.js';
import { s3Store } from '../../src/adapters/s3-store.js';
import { type BundleDraft, commitBundle } from '../../src/archive/commit.js';
import { stepped, steppedPorts } from './stepped-ports.js';

export interface Job {
  archive: string;
  key: string;
  workspace: string;
  draft: BundleDraft;
  killAt?: number;
  /** Stands in for a full disk under the archive: every copy ends half way with ENOSPC. */
  archiveFull?: boolean;
}

const job: Job = JSON.parse(process.argv[2]);
let steps = 0;
function step(): void {
  if (++steps === job.killAt) process.kill(process.pid, 'SIGKILL');
}

const { copyFile, chmod, link } = fs.promises;
async function halfCopy(from: fs.PathLike, to: fs.PathLike): Promise<void> {
  fs.writeFileSync(to, fs.readFileSync(from).subarray(0, 500));
  step();
  if (job.archiveFull) throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
  fs.rmSync(to);
  await copyFile(from, to);
}
Object.assign(fs.promises, {
  copyFile: stepped('copy', halfCopy, step),
  chmod: stepped('chmod', chmod, step),
  link: stepped('link', link, step),
});
syncBuiltinESMExports();

const store = job.archive.startsWith('s3://') ? s3Store(job.archive) : folderStore(job.archive);
const ports = { store, signer: keyFileSigner(job.key), workspace: job.workspace, now: () => new Date() };
const outcome = await commitBundle(job.draft, steppedPorts(ports, step)).then(
  ({ created }) => ({ created, steps }),
  ({ code, message }) => ({ code, message }),
);
console.log(JSON.stringify(outcome));

import { rmSync } from 'node:fs';
import { mkdtemp, readdir, rm, stat } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { EvidenceError, systemCodeOf } from '../base/errors.js';
import { sha256 } from '../base/hash.js';

// Containers can share a temporary folder and not their process ids.
const PREFIX = `corep-evidence-${sha256(hostname()).slice(0, 8)}-`;
// Two seconds early, since some file systems round times down by that much.
const STARTED_MS = Date.now() - process.uptime() * 1000 - 2000;

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return systemCodeOf(error) === 'ESRCH';
  }
}

/** In Lambda and in containers, the process that follows a killed one often has the same id. */
async function isAbandoned(folder: string, pid: number): Promise<boolean> {
  return pid === process.pid ? (await stat(folder)).mtimeMs < STARTED_MS : hasEnded(pid);
}

/** A killed process leaves its folder behind, with a copy of the filing in it. */
async function sweep(parent: string): Promise<void> {
  const names = (await readdir(parent)).filter((name) => name.startsWith(PREFIX));
  // Another user's folder cannot be removed, and is theirs to sweep.
  await Promise.allSettled(
    names.map(async (name) => {
      const folder = join(parent, name);
      const pid = Number.parseInt(name.slice(PREFIX.length), 10);
      if (await isAbandoned(folder, pid)) await rm(folder, { recursive: true, force: true });
    }),
  );
}

/** Runs `work` in a private temporary folder, which is removed however the work or the process ends. */
export async function withWorkspace<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const parent = tmpdir();
  let folder: string | undefined;
  const remove = (): void => {
    if (folder) rmSync(folder, { recursive: true, force: true });
  };
  process.once('exit', remove);
  try {
    await sweep(parent);
    folder = await mkdtemp(join(parent, `${PREFIX}${process.pid}-`));
    return await work(folder);
  } catch (cause) {
    const code = cause instanceof EvidenceError ? undefined : systemCodeOf(cause);
    if (!code || (folder && !['ENOSPC', 'EDQUOT', 'EFBIG'].includes(code))) throw cause;
    const message = `The temporary folder ${parent} cannot be written (${code}). Free some space or set TMPDIR, and try again.`;
    throw new EvidenceError('STORAGE_UNAVAILABLE', message, { cause });
  } finally {
    process.off('exit', remove);
    remove();
  }
}

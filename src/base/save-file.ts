import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Chunks } from './chunks.js';
import { EvidenceError, messageOf } from './errors.js';
import { removeOnExit } from './remove-on-exit.js';

/** Writes a file that appears under its name only when it is whole and `check` has accepted it. */
export async function saveChecked<T>(
  path: string,
  chunks: Chunks,
  check: (unfinished: string) => Promise<T>,
): Promise<T> {
  const unfinished = `${path}.${randomUUID()}.part`;
  try {
    await mkdir(dirname(path), { recursive: true });
    const callOff = removeOnExit(unfinished);
    try {
      await writeFile(unfinished, chunks, { flag: 'wx' });
      const result = await check(unfinished);
      await rename(unfinished, path);
      return result;
    } finally {
      await rm(unfinished, { force: true });
      callOff();
    }
  } catch (cause) {
    if (cause instanceof EvidenceError) throw cause;
    throw new EvidenceError('STORAGE_UNAVAILABLE', `${path} could not be written (${messageOf(cause)}).`, { cause });
  }
}

export function saveFile(path: string, chunks: Chunks): Promise<void> {
  return saveChecked(path, chunks, async () => {});
}

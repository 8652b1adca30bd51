import { mkdir, open, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { EvidenceError, messageOf, systemCodeOf } from '../base/errors.js';

interface NewFile {
  path: string;
  text: string;
  /** One that is there already serves as well. */
  shared?: boolean;
}

function refusal(path: string, cause: unknown, taken: boolean): EvidenceError {
  const problem = taken ? 'exists' : `cannot be written (${messageOf(cause)})`;
  return new EvidenceError('USAGE', `${path} ${problem}, so nothing was written. Give another --output.`, { cause });
}

/** Writes all the files or none, and never over or through anything. Gives the paths that it wrote. */
export async function writeNewFiles(files: readonly NewFile[]): Promise<string[]> {
  const written: string[] = [];
  for (const { path, text, shared } of files) {
    try {
      await mkdir(dirname(path), { recursive: true });
      const handle = await open(path, 'wx');
      written.push(path);
      await handle.writeFile(text).finally(() => handle.close());
    } catch (cause) {
      // `mkdir` gives the same code where the folder's name is a file.
      const taken = systemCodeOf(cause) === 'EEXIST' && (cause as NodeJS.ErrnoException).syscall === 'open';
      if (taken && shared) continue;
      await Promise.all(written.map((own) => rm(own)));
      throw refusal(path, cause, taken);
    }
  }
  return written;
}

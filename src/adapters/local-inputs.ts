import { chmod, constants, copyFile, readFile, stat } from 'node:fs/promises';
import { basename, join, resolve, sep } from 'node:path';
import { glob, isDynamicPattern } from 'tinyglobby';
import { EvidenceError, messageOf, systemCodeOf } from '../base/errors.js';
import { requireWithin } from '../base/limits.js';
import type { InputRef, Inputs, OnSkipped } from '../evidence/input-ports.js';
import { skippedBelow } from './skipped-files.js';

function unreadable(path: string, cause: unknown): EvidenceError {
  const reason = systemCodeOf(cause) ?? messageOf(cause);
  return new EvidenceError(
    'INPUT_UNREADABLE',
    `${path} cannot be read (${reason}). Check the file and its permissions.`,
    { cause },
  );
}

async function statOf(path: string) {
  return stat(path).catch((cause: unknown) => {
    if (['ENOENT', 'ENOTDIR'].includes(systemCodeOf(cause) ?? '')) return undefined;
    throw unreadable(path, cause);
  });
}

function fileRef(location: string, name: string, size: number): InputRef {
  const fail = (cause: unknown): never => {
    // A full workspace is not the input's fault.
    throw systemCodeOf(cause) === 'ENOSPC' ? cause : unreadable(name, cause);
  };
  return {
    name,
    location,
    size,
    read: () => readFile(location).catch(fail),
    copyTo: (path) =>
      copyFile(location, path, constants.COPYFILE_FICLONE)
        .then(() => chmod(path, 0o600))
        .catch(fail),
  };
}

async function filesBelow(
  folder: string,
  pattern: string,
  reference: string,
  onSkipped?: OnSkipped,
): Promise<InputRef[]> {
  const names = (await glob(pattern, { cwd: folder, expandDirectories: false })).sort();
  requireWithin('files', names.length, reference);
  if (onSkipped && (await statOf(folder))) for (const one of await skippedBelow(folder, pattern)) onSkipped(one);
  const files: InputRef[] = [];
  for (const name of names) {
    const location = join(folder, name);
    files.push(fileRef(location, `${basename(folder)}/${name}`, (await statOf(location))?.size ?? 0));
  }
  return files;
}

/** Files on this machine. Relative paths start at `base`. Hidden files in a folder are left out. */
export function localInputs(base: string): Inputs {
  return {
    async find(reference, onSkipped) {
      // A request written on Windows may be run elsewhere.
      const spellings = [reference, reference.replaceAll('\\', '/')];
      for (const path of spellings.map((spelling) => resolve(base, spelling))) {
        const found = await statOf(path);
        if (found?.isDirectory()) return filesBelow(path, '**', reference, onSkipped);
        if (found && !found.isFile()) throw unreadable(reference, new Error('it is not a regular file'));
        if (found) return [fileRef(path, basename(path), found.size)];
      }
      const parts = reference.split(/[/\\]/);
      const first = parts.findIndex((part) => part !== '' && isDynamicPattern(part));
      if (first < 0) return [];
      const folder = resolve(base, first === 1 && parts[0] === '' ? sep : parts.slice(0, first).join(sep));
      return filesBelow(folder, parts.slice(first).join('/'), reference, onSkipped);
    },
  };
}

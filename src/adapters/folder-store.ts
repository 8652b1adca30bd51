import { randomUUID } from 'node:crypto';
import { constants, type Dirent } from 'node:fs';
import { access, chmod, copyFile, link, mkdir, open, readdir, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { EvidenceError, messageOf, systemCodeOf } from '../base/errors.js';
import { compareText } from '../base/json.js';
import { removeOnExit } from '../base/remove-on-exit.js';
import type { Store } from '../base/storage-ports.js';
import { fileRanges } from '../bundle/file-ranges.js';

const UNFINISHED = /^(.+)\.[0-9a-f-]{36}\.unfinished$/;
const READ_ONLY = 0o444;
// Entity, module and date.
const SERIES_DEPTH = 3;

async function namesIn(folder: string) {
  try {
    return await readdir(folder, { withFileTypes: true });
  } catch (error) {
    if (systemCodeOf(error) === 'ENOENT') return [];
    throw error;
  }
}

/** An entity or a date that was moved to another disk is still in the archive. Links below a series are not followed. */
async function isFolder(root: string, folder: string, entry: Dirent): Promise<boolean> {
  if (!entry.isSymbolicLink() || folder.split('/').length > SERIES_DEPTH) return entry.isDirectory();
  return (await stat(join(root, folder, entry.name))).isDirectory();
}

async function keysUnder(root: string, folder: string): Promise<string[]> {
  const keys: string[][] = [];
  for (const entry of await namesIn(join(root, folder))) {
    if (await isFolder(root, folder, entry)) {
      // The root of a mounted disk has this folder, which only its administrator may read.
      if (entry.name !== 'lost+found') keys.push(await keysUnder(root, `${folder}${entry.name}/`));
    } else if (!UNFINISHED.test(entry.name)) keys.push([folder + entry.name]);
  }
  return keys.flat();
}

async function flush(path: string, flags: 'r' | 'r+'): Promise<void> {
  const handle = await open(path, flags);
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** A new name survives a power cut only once each folder that leads to it is flushed. Windows cannot open folders. */
async function flushFolders(root: string, folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  await flush(folder, 'r');
  if (folder !== root && folder !== dirname(folder)) await flushFolders(root, dirname(folder));
}

const exists = (path: string) =>
  access(path).then(
    () => true,
    () => false,
  );

async function createFile(root: string, target: string, file: string): Promise<'created' | 'taken'> {
  const unfinished = `${target}.${randomUUID()}.unfinished`;
  await mkdir(dirname(target), { recursive: true });
  const callOff = removeOnExit(unfinished);
  try {
    try {
      await copyFile(file, unfinished, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
      await flush(unfinished, 'r+');
      await chmod(unfinished, READ_ONLY);
      // Unlike a rename, a link fails if the name is taken.
      await link(unfinished, target);
    } catch (error) {
      // The winner of a race clears away the losers' copies, so a loser may find its own gone.
      if (['EEXIST', 'ENOENT'].includes(systemCodeOf(error) ?? '') && (await exists(target))) return 'taken';
      throw error;
    }
    await flushFolders(root, dirname(target));
    return 'created';
  } finally {
    await rm(unfinished, { force: true });
    callOff();
  }
}

/** A copy whose target exists can never be linked, so it can go without asking whether its writer still runs. */
async function clearUnfinished(root: string, folder: string): Promise<void> {
  const names = new Set((await namesIn(folder)).map((entry) => entry.name));
  const spent = [...names].filter((name) => names.has(UNFINISHED.exec(name)?.[1] ?? ''));
  if (spent.length > 0) await flushFolders(root, folder);
  for (const name of spent) await rm(join(folder, name), { force: true });
}

/** An archive in a folder, which the first write makes. Its file system must have hard links. */
export function folderStore(path: string): Store {
  const root = resolve(path);
  const failed = (action: string) => (cause: unknown) => {
    const message = `The archive ${root} could not be ${action} (${messageOf(cause)}).`;
    throw new EvidenceError('STORAGE_UNAVAILABLE', message, { cause });
  };
  return {
    location: root,
    async list(folder) {
      const keys = await keysUnder(root, folder).catch(failed('read'));
      return keys
        .sort(compareText)
        .map((key) => ({ key, objects: [{ key, versionId: null, visible: true }], deleteMarkers: 0 }));
    },
    create: (key, file) => createFile(root, join(root, key), file).catch(failed('written')),
    ranges: ({ key }) => fileRanges(join(root, key)),
    recover: (folder) => clearUnfinished(root, resolve(root, folder)).catch(failed('written')),
  };
}

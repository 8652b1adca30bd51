import { existsSync } from 'node:fs';
import { rm, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PROBES } from '../archive/keys.js';
import type { ArchiveProbe } from '../setup/archive-probe.js';
import { folderStore } from './folder-store.js';

/** The folders that writing into `folder` would make, innermost first. */
function absentFolders(folder: string): string[] {
  return existsSync(folder) || folder === dirname(folder) ? [] : [folder, ...absentFolders(dirname(folder))];
}

/** An archive in a folder, left as it was found: a mistyped path must not become an empty archive. */
export function folderProbe(path: string): ArchiveProbe {
  const store = folderStore(path);
  const root = store.location;
  const absent = absentFolders(join(root, PROBES));
  return {
    store,
    note: existsSync(root) ? undefined : `${root} does not exist yet. Packaging will make it.`,
    remedy: () => 'Name a folder that this user may read and write, on a file system with hard links and free space.',
    async discard(key) {
      const probe = join(root, key);
      // A write-once share refuses, and so does a folder that another process has filled. What stays is reported.
      await Promise.allSettled([rm(probe)]);
      for (const folder of absent) await Promise.allSettled([rmdir(folder)]);
      return !existsSync(probe);
    },
  };
}

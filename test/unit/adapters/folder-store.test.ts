import { mkdirSync, readdirSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { folderStore } from '../../../src/adapters/folder-store.js';
import { commitBundle, findSubmission } from '../../../src/archive/commit.js';
import { scratch } from '../../support/scratch.js';
import { draftOf, FOLDER, portsOf, SERIES, sealed } from '../../support/sealing.js';
import { storeContract } from '../../support/store-contract.js';
import { storeFaults } from '../../support/store-faults.js';

describe('the folder store', () => {
  storeContract(() => folderStore(join(scratch(), 'archive')));
  storeFaults(() => folderStore(scratch()));

  it('stores a bundle read-only', async () => {
    expect(statSync(await sealed()).mode & 0o222).toBe(0);
  });

  it('clears an unfinished copy once its version exists, and not before', async () => {
    const ports = portsOf();
    await commitBundle(draftOf('a'), ports);
    const folder = join(ports.store.location, FOLDER);
    const copy = (version: number) => `v00000${version}.zip.0196b0c8-0000-7000-8000-000000000000.unfinished`;
    for (const version of [1, 2]) writeFileSync(join(folder, copy(version)), 'half');
    await findSubmission(ports.store, SERIES, 'a');
    expect(readdirSync(folder).sort()).toEqual(['v000001.zip', copy(2)]);
    expect(await ports.store.list('')).toHaveLength(1);
  });

  it('says so when a folder stands where the next version belongs', async () => {
    const ports = portsOf();
    mkdirSync(join(ports.store.location, FOLDER, 'v000001.zip'), { recursive: true });
    await expect(commitBundle(draftOf('a'), ports)).rejects.toThrow(/in the place of version 1/);
  });

  it.each([SERIES.entity, FOLDER.slice(0, -1)])(
    'lists %s through a link, and fails if that leads nowhere',
    async (name) => {
      const ports = portsOf();
      await commitBundle(draftOf('a'), ports);
      const elsewhere = join(scratch(), 'moved');
      renameSync(join(ports.store.location, name), elsewhere);
      symlinkSync(elsewhere, join(ports.store.location, name));
      expect(await ports.store.list('')).toMatchObject([{ key: `${FOLDER}v000001.zip` }]);
      rmSync(elsewhere, { recursive: true });
      await expect(ports.store.list('')).rejects.toMatchObject({ code: 'STORAGE_UNAVAILABLE' });
    },
  );

  it('reports an archive that is a file as unavailable', async () => {
    const store = folderStore(join(scratch({ file: '' }), 'file'));
    await expect(store.list('')).rejects.toMatchObject({ code: 'STORAGE_UNAVAILABLE' });
  });
});

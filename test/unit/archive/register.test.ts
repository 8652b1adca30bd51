import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { folderStore } from '../../../src/adapters/folder-store.js';
import { commitBundle } from '../../../src/archive/commit.js';
import { findEntry } from '../../../src/archive/find-entry.js';
import { parseKey, seriesFolder, versionKey } from '../../../src/archive/keys.js';
import { listRegister, openEntry, type RegisterEntry, registerRow } from '../../../src/archive/register.js';
import { isMemberPath } from '../../../src/bundle/layout.js';
import { schemaProblems } from '../../../src/format/schemas.js';
import { archiveOf, locateBundle } from '../../../src/wiring/archives.js';
import { scratch } from '../../support/scratch.js';
import { draftOf, FOLDER, portsOf, SERIES, sealed } from '../../support/sealing.js';

describe('the register', () => {
  const ports = portsOf();
  const { store } = ports;
  const name = FOLDER.slice(0, -1);
  let entries: RegisterEntry[];
  beforeAll(async () => {
    await commitBundle(draftOf('a', { submittedAt: '2026-05-11T09:30:00.5Z' }), ports);
    await commitBundle(draftOf('arrived-late', { submittedAt: '2026-05-11T10:30:00+01:00' }), ports);
    await commitBundle(draftOf('a', { series: { ...SERIES, module: 'corep_lr' } }), ports);
    entries = await listRegister(store);
  });

  it('makes the latest submission current, not the latest arrival', () => {
    const rows = entries.map(registerRow);
    expect(rows.map((row) => [row.module, row.version, row.current])).toEqual([
      ['corep_lr', 1, true],
      ['corep_of', 1, true],
      ['corep_of', 2, false],
    ]);
    expect(schemaProblems('register', { bundles: rows })).toEqual([]);
  });

  it('filters in any case', async () => {
    expect(await listRegister(store, { entity: SERIES.entity.toLowerCase(), module: 'COREP_OF' })).toHaveLength(2);
    expect(await listRegister(store, { referenceDate: '2026-06-30' })).toEqual([]);
  });

  it('does not answer that nothing is there for a date that is none', async () => {
    await expect(listRegister(store, { referenceDate: '31.03.2026' })).rejects.toMatchObject({ code: 'USAGE' });
  });

  it('does not take a folder above or below an archive for an empty one', async () => {
    const parent = scratch({ 'notes.txt': '' });
    expect(await listRegister(folderStore(parent))).toEqual([]);
    await commitBundle(draftOf('a'), portsOf({ store: folderStore(join(parent, 'archive')) }));
    for (const folder of [parent, join(parent, 'archive', SERIES.entity)])
      await expect(listRegister(folderStore(folder))).rejects.toThrow(
        /is not the top of an archive: it holds .*v000001/,
      );
  });

  it('refuses a file as the archive and a web address as a bundle, which trying again would not mend', async () => {
    expect(() => archiveOf({ archive: entries[0].location })).toThrow(/is a file. Name the folder/);
    await expect(locateBundle('https://bank.example/a.zip', store)).rejects.toMatchObject({ code: 'USAGE' });
  });

  it('finds a bundle by series, version, id or the start of an id', async () => {
    expect(await findEntry(store, name)).toEqual(entries[1]);
    for (const reference of [`${name}@2`, `${name.toUpperCase()}@2`, entries[2].id, entries[2].id.slice(0, 10)])
      expect(await findEntry(store, reference)).toEqual(entries[2]);
  });

  it('names the versions there are when one is not found', async () => {
    const notFound = { code: 'BUNDLE_NOT_FOUND', candidates: [`${name}@1`, `${name}@2`] };
    await expect(findEntry(store, `${name}@3`)).rejects.toMatchObject(notFound);
    await expect(findEntry(store, 'last one')).rejects.toThrow(/neither a bundle id/);
  });

  it('does not choose between series that differ only by case', async () => {
    const other = portsOf();
    for (const entity of ['Bank', 'BANK']) await commitBundle(draftOf('a', { series: { ...SERIES, entity } }), other);
    await expect(findEntry(other.store, 'bank/corep_of/2026-03-31')).rejects.toMatchObject({ code: 'QUERY_AMBIGUOUS' });
  });

  it.each([
    ['a file that is no bundle', (_: string, second: string) => writeFileSync(second, 'junk')],
    ['a bundle copied to another version', copyFileSync],
  ])('neither lists past nor builds on %s', async (_, damage) => {
    const other = portsOf();
    const { location } = (await commitBundle(draftOf('a'), other)).entry;
    damage(location, location.replace('v000001', 'v000002'));
    await expect(listRegister(other.store)).rejects.toMatchObject({ code: 'ARCHIVE_DAMAGED' });
    await expect(commitBundle(draftOf('b'), other)).rejects.toMatchObject({ code: 'ARCHIVE_DAMAGED' });
  });

  it('does not open a bundle that was replaced after it was listed', async () => {
    const other = portsOf();
    const { entry } = await commitBundle(draftOf('a'), other);
    rmSync(entry.location);
    copyFileSync(await sealed(draftOf('b')), entry.location);
    await expect(openEntry(other.store, entry)).rejects.toMatchObject({ code: 'ARCHIVE_DAMAGED' });
  });
});

describe('keys', () => {
  it('leaves usual names readable', () => {
    expect(versionKey(seriesFolder(SERIES), 2)).toBe(`${FOLDER}v000002.zip`);
  });

  it('gives any two names safe folders that differ by more than case', () => {
    const tricky = fc.string({ unit: fc.constantFrom('a', 'A', '.', '/', '-', '_', ' ', 'ß', 'CON'), maxLength: 3 });
    const name = fc.oneof(tricky, fc.string({ unit: 'binary', maxLength: 300 }));
    const series = fc.record({ entity: name, module: name, referenceDate: fc.constant('2026-03-31') });
    const owners = new Map<string, string>();
    const property = fc.property(series, (each) => {
      const key = versionKey(seriesFolder(each), 1);
      expect(isMemberPath(key) && key.length < 160).toBe(true);
      expect(parseKey(key)).toEqual({ folder: seriesFolder(each), version: 1 });
      const folder = key.split('/')[0].toLowerCase();
      expect(owners.get(folder) ?? each.entity).toBe(each.entity);
      owners.set(folder, each.entity);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { folderStore } from '../../../src/adapters/folder-store.js';
import { auditArchive } from '../../../src/archive/audit.js';
import { writeCheckpoints } from '../../../src/archive/checkpoint.js';
import { commitBundle } from '../../../src/archive/commit.js';
import { findEntry } from '../../../src/archive/find-entry.js';
import { listSoundSeries } from '../../../src/archive/register.js';
import { EvidenceError } from '../../../src/base/errors.js';
import { fileRanges } from '../../../src/bundle/file-ranges.js';
import { scratch } from '../../support/scratch.js';
import { codesOf, draftOf, FOLDER, KEY, NOW, portsOf, SERIES } from '../../support/sealing.js';

const V2 = `${FOLDER}v000002.zip`;
const DAMAGED = { code: 'ARCHIVE_DAMAGED', message: expect.stringContaining(V2) };
const LATER = new Date(NOW.getTime() + 86_400_000);

function overwrite(path: string, bytes: Buffer | string) {
  rmSync(path);
  writeFileSync(path, bytes);
}

/** Two versions of one series and one of another. `damage` spoils the second version. */
async function archive() {
  const ports = portsOf();
  await commitBundle(draftOf('a'), ports);
  const second = (await commitBundle(draftOf('b'), ports)).entry;
  const sound = (await commitBundle(draftOf('a', { series: { ...SERIES, module: 'corep_lr' } }), ports)).entry;
  const original = readFileSync(second.location);
  return { ports, second, sound, original, damage: () => overwrite(second.location, original.subarray(0, 900)) };
}

describe('one damaged bundle', () => {
  it('takes its whole series out of the register, and no other', async () => {
    const { ports, sound, damage } = await archive();
    damage();
    const register = await listSoundSeries(ports.store);
    expect([register.entries, codesOf(register)]).toEqual([[sound], [`VERSION_UNREADABLE ${V2}`]]);
  });

  it('leaves the others to be found, and is never said not to exist', async () => {
    const { ports, second, sound, damage } = await archive();
    damage();
    for (const name of [sound.id, `${SERIES.entity}/COREP_LR/${SERIES.referenceDate}`])
      expect(await findEntry(ports.store, name)).toEqual(sound);
    for (const name of [second.id, FOLDER.slice(0, -1), FOLDER.slice(0, -1).toUpperCase()])
      await expect(findEntry(ports.store, name)).rejects.toMatchObject(DAMAGED);
  });

  it('is told apart from an outage', async () => {
    const { store } = (await archive()).ports;
    const tail = () => Promise.reject(new EvidenceError('STORAGE_UNAVAILABLE', 'It is down.'));
    const down = { ...store, ranges: (object) => ({ ...store.ranges(object), tail }) };
    await expect(listSoundSeries(down)).rejects.toMatchObject({ code: 'STORAGE_UNAVAILABLE' });
  });

  it('stays the head that the last checkpoint saw, while the other series move on', async () => {
    const { ports, second, damage } = await archive();
    await writeCheckpoints(ports);
    damage();
    await commitBundle(draftOf('b', { series: { ...SERIES, module: 'corep_lr' } }), ports);
    const result = await writeCheckpoints(ports);
    expect(codesOf(result)).toEqual([`VERSION_UNREADABLE ${V2}`]);
    expect(result.written[0].checkpoint).toMatchObject({
      series: [
        { module: 'corep_lr', version: 2 },
        { module: 'corep_of', version: 2, bundle_id: second.id },
      ],
      unread: [V2],
    });
  });

  it('is mended by a new archive, where no checkpoint makes the original look backdated', async () => {
    const { ports, original, damage } = await archive();
    damage();
    const [{ link }] = (await writeCheckpoints({ ...ports, now: () => LATER })).written;
    const mended = scratch();
    cpSync(ports.store.location, mended, { recursive: true });
    overwrite(`${mended}/${V2}`, original);
    const store = folderStore(mended);
    const options = { trust: KEY.trust, checkpoints: [fileRanges(link.location)], now: () => LATER };
    expect((await auditArchive(store, options)).problems).toEqual([]);
    expect((await commitBundle(draftOf('c'), { ...ports, store })).entry.info.version).toBe(3);
  });
});

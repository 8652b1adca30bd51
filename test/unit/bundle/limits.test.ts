import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { writeZip } from '../../../src/base/zip-writer.js';
import { nodeRuntime } from '../../../src/bundle/node-runtime.js';
import { openBundle } from '../../../src/bundle/open-bundle.js';
import { verifyBundle } from '../../../src/bundle/verify-bundle.js';
import { readZip } from '../../../src/bundle/zip-entries.js';
import { entriesOf, type RawEntry, rawZip, unpacked } from '../../support/rezip.js';
import { scratch } from '../../support/scratch.js';
import { KEY, memoryRanges, sealed } from '../../support/sealing.js';

const MIB = 2 ** 20;
const files = await unpacked(await sealed());
const zipWith = (member: string, changes: Partial<RawEntry>) =>
  rawZip(entriesOf(files).map((entry) => (entry.name === `bag/${member}` ? { ...entry, ...changes } : entry)));
const overLimit = (words: string) => ({
  code: 'LIMIT_EXCEEDED',
  message: expect.stringContaining(`limit of ${words}`),
});

describe('a ZIP past a limit', () => {
  const crowded = rawZip(entriesOf(files));
  for (const at of [14, 12]) crowded.writeUInt16LE(50_001, crowded.length - at);
  const huge = Array.from({ length: 5 }, (_, i) => ({ name: `bag/data/${i}`, content: '', declaredSize: 4000 * MIB }));

  it.each<[string, Buffer]>([
    ['50,000 ZIP entries', crowded],
    ['16 GiB unpacked', rawZip([...entriesOf(files), ...huge])],
    ['512 characters for a path', rawZip([...entriesOf(files), { name: 'a/'.repeat(300), content: '' }])],
    ['32 MiB for a manifest', zipWith('manifest-sha256.txt', { declaredSize: 33 * MIB })],
    ['1 MiB for bag-info.txt', zipWith('bag-info.txt', { declaredSize: 2 * MIB })],
  ])('of %s is refused from its tail alone', async (words, zip) => {
    const ranges = memoryRanges(zip);
    await expect(verifyBundle(ranges, KEY.trust)).rejects.toMatchObject(overLimit(words));
    expect(ranges.requests).toHaveLength(1);
    await expect(openBundle(ranges)).rejects.toMatchObject(overLimit(words));
  });

  it.each([
    ['5 GiB for the ZIP', 6 * 1024 * MIB],
    ["32 MiB for the ZIP's directory", 40 * MIB],
  ])('of %s is refused without being fetched', async (words, size) => {
    const ranges = memoryRanges(Buffer.concat([Buffer.alloc(200_000), rawZip(entriesOf(files))]));
    const tail = async (length: number) => ({ ...(await ranges.tail(length)), size });
    await expect(verifyBundle({ ...ranges, tail }, KEY.trust)).rejects.toMatchObject(overLimit(words));
    expect(ranges.requests).toHaveLength(1);
  });

  it('does not have a huge member read into memory', async () => {
    const bundle = await openBundle(memoryRanges(zipWith('data/index.json', { declaredSize: 513 * MIB })));
    await expect(bundle.read('data/index.json')).rejects.toMatchObject(overLimit('512 MiB'));
  });
});

describe('a ZIP entry', () => {
  it('that expands beyond what it declares is stopped at its declared size', async () => {
    const zip = rawZip([{ name: 'bomb', content: Buffer.alloc(20 * MIB), deflate: true, declaredSize: 5000 }]);
    const [entry] = await readZip(memoryRanges(zip), nodeRuntime);
    let given = 0;
    const reading = async () => {
      for await (const chunk of entry.chunks()) given += chunk.length;
    };
    await expect(reading()).rejects.toThrow(/expands beyond the 5000 bytes that it declares/);
    expect(given).toBeLessThanOrEqual(5000);
  });

  it('that shares its bytes with another is damage', async () => {
    const zip = rawZip(entriesOf(files));
    zip.writeUInt32LE(0, zip.lastIndexOf('bag/data/index.json') - 4);
    const { problems } = await verifyBundle(memoryRanges(zip), KEY.trust);
    expect(problems.map((problem) => problem.message).join()).toMatch(/overlaps another ZIP entry/);
  });

  it('whose CRC is wrong is damage, as it is to unzip', async () => {
    const zip = rawZip(entriesOf(files));
    zip[zip.lastIndexOf('bag/data/index.json') - 30] ^= 1;
    expect((await verifyBundle(memoryRanges(zip), KEY.trust)).problems).toMatchObject([{ subject: 'data/index.json' }]);
  });
});

describe('writing a ZIP', () => {
  it.each([true, false])('fails when an input dies mid-stream (stored: %s)', async (store) => {
    async function* dying() {
      yield Buffer.alloc(3 * MIB);
      throw new Error('the input died');
    }
    await expect(writeZip(join(scratch(), 'a.zip'), (add) => add('a', dying(), store))).rejects.toThrow(
      'the input died',
    );
  });

  it('fails when its file cannot be made', async () => {
    const folder = scratch();
    const writing = writeZip(join(folder, 'gone/a.zip'), (add) => add('a', Buffer.alloc(9 * MIB), true));
    await expect(writing).rejects.toThrow('ENOENT');
    expect(readdirSync(folder)).toEqual([]);
  });
});

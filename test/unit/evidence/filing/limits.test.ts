import { describe, expect, it } from 'vitest';
import { entriesOf, type RawEntry, rawZip } from '../../../support/rezip.js';
import { filledFiling, syntheticTable } from '../../../support/synthetic-filing.js';
import { csvFilesOf, csvOf, read, xmlOf } from './reading.js';

const MIB = 2 ** 20;
const filing = filledFiling([syntheticTable('C_01.00')]);
const xml = xmlOf(filing);
const table = (text: string) => csvOf(filing, { 'c_01.00.csv': text });
const packageWith = (...entries: RawEntry[]) => rawZip([...entriesOf(csvFilesOf(filing), ''), ...entries]);
const extra = (name: string, declaredSize: number, content = ''): RawEntry => ({
  name: `filing/reports/${name}`,
  content,
  deflate: true,
  declaredSize,
});

/** A ZIP64 directory that claims `count` entries and holds none. */
function claimingEntries(count: number): Buffer {
  const zip = Buffer.alloc(98);
  zip.writeUInt32LE(0x06064b50, 0);
  zip.writeBigUInt64LE(BigInt(count), 32);
  zip.writeUInt32LE(0x07064b50, 56);
  zip.writeUInt32LE(0x06054b50, 76);
  return zip.fill(0xff, 84, 96);
}

describe('a filing past a limit', () => {
  const member = '<xbrldi:explicitMember dimension="eba_dim:qX">eba_qTP:qx9</xbrldi:explicitMember>';

  it.each<[string, () => string | Buffer, string]>([
    ['declared size', () => packageWith(extra('a.csv', 3000 * MIB), extra('b.csv', 3000 * MIB)), '4 GiB for a filing'],
    ['entries', () => claimingEntries(500_001), '500,000 entries'],
    ['nesting', () => xml.replace('<unit', `${'<a>'.repeat(40)}<unit`), '32 levels'],
    ['an XML value', () => xml.replace('1001', '1'.repeat(5 * MIB)), '4 MiB for one value'],
    ['an endless tag', () => xml.replace('<unit', `<a b="${'x'.repeat(9 * MIB)}`), '4 MiB for one value'],
    ['dimensions', () => xml.replace('<scenario>', `$&${member.repeat(1001)}`), '1,000 columns'],
    ['a CSV value', () => table(`datapoint,factValue\ndp1,${'1'.repeat(5 * MIB)}`), '4 MiB for one value'],
    ['an endless row of commas', () => table(`datapoint,factValue\n${','.repeat(10 * MIB)}`), '4 MiB for one value'],
    ['columns', () => table(Array.from({ length: 1001 }, (_, at) => `c${at}`).join()), '1,000 columns'],
    ['parameters', () => csvOf(filing, { 'parameters.csv': '\n'.repeat(5 * MIB) }), '4 MiB for one value'],
  ])('on %s is refused, naming the limit', async (_, make, limit) => {
    await expect(read(make())).rejects.toMatchObject({
      code: 'LIMIT_EXCEEDED',
      message: expect.stringContaining(limit),
    });
  });
});

describe('a filing that must not be trusted', () => {
  const damaged = Buffer.from(packageWith().toString('latin1').replace('dp1,1001', 'dp1,7001'), 'latin1');

  it.each<[string, string | Buffer, RegExp]>([
    ['has a DOCTYPE', xml.replace('<xbrl ', '<!DOCTYPE xbrl [<!ENTITY a "1">]><xbrl '), /line 2: it has a DOCTYPE/],
    ['expands a table', packageWith(extra('a.csv', 10, '\n'.repeat(MIB))), /a.csv.*expands beyond the 10 bytes/],
    ['expands an instance', rawZip([extra('a.xbrl', 10, xml)]), /a.xbrl: .*expands beyond the 10 bytes/],
    ['climbs out of its folder', packageWith({ name: 'filing/../../a', content: '' }), /\.\.\/a leaves its folder/],
    ['climbs out with backslashes', packageWith({ name: '..\\a', content: '' }), /leaves its folder/],
    ['has an absolute path', packageWith({ name: '/a', content: '' }), /\/a leaves its folder/],
    ['has a damaged digit', damaged, /c_01.00.csv.*does not match its checksum/],
  ])('is refused if it %s', async (_, bytes, message) => {
    await expect(read(bytes)).rejects.toMatchObject({
      code: 'FILING_UNREADABLE',
      message: expect.stringMatching(message),
    });
  });
});

import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sha256 } from '../../../src/base/hash.js';
import { fileRanges } from '../../../src/bundle/file-ranges.js';
import { openBundle } from '../../../src/bundle/open-bundle.js';
import { entriesOf, rawZip, unpacked } from '../../support/rezip.js';
import { scratch } from '../../support/scratch.js';
import { draftOf, memoryRanges, sealed } from '../../support/sealing.js';

const files = await unpacked(await sealed());
const open = (changes: Record<string, string | undefined>) =>
  openBundle(memoryRanges(rawZip(entriesOf({ ...files, ...changes }))));

describe('an open bundle', () => {
  it('needs one request to open and read the index, and one for any other member', async () => {
    const noise = () => randomBytes(150_000).toString('hex');
    const members = { 'data/facts.txt': noise(), 'data/more.txt': noise(), 'data/index.json': '{}' };
    const ranges = memoryRanges(readFileSync(await sealed(draftOf('a', { files: members, report: noise }))));
    const bundle = await openBundle(ranges);
    expect(String(await bundle.read('data/index.json'))).toBe('{}');
    expect(ranges.requests).toEqual([128 * 1024]);
    expect(String(await bundle.read('data/facts.txt'))).toBe(members['data/facts.txt']);
    expect(String(await bundle.read('data/more.txt'))).toBe(members['data/more.txt']);
    expect(ranges.requests).toHaveLength(3);
    expect(ranges.requests[1]).toBeLessThan(200_000);
  });

  it('fetches a directory longer than the tail in one more request', async () => {
    const folders = Array.from({ length: 3000 }, (_, i) => ({ name: `bag/${'x'.repeat(50)}${i}/`, content: '' }));
    const ranges = memoryRanges(rawZip([...folders, ...entriesOf(files)]));
    await openBundle(ranges);
    expect(ranges.requests.length).toBeLessThanOrEqual(7);
  });

  it('leaves a ZIP inside it as it is', async () => {
    const filing = rawZip([{ name: 'report.csv', content: 'a'.repeat(5000) }]);
    expect(readFileSync(await sealed(draftOf('a', { filing }))).includes(filing)).toBe(true);
  });

  it('copies a member', async () => {
    const path = join(scratch(), 'new/copy');
    await (await open({})).copy('data/filing/filing.xbrl', path);
    expect(readFileSync(path, 'utf8')).toBe('<xbrl>first</xbrl>');
  });

  it('gives no changed, missing or added member', async () => {
    const bundle = await open({ 'data/index.json': '{}', 'START-HERE.html': undefined, 'data/added': 'x' });
    const folder = scratch();
    await expect(bundle.read('data/index.json')).rejects.toMatchObject({ code: 'BUNDLE_ALTERED' });
    await expect(bundle.copy('data/index.json', join(folder, 'copy'))).rejects.toMatchObject({
      code: 'BUNDLE_ALTERED',
    });
    await expect(bundle.read('START-HERE.html')).rejects.toMatchObject({ code: 'BUNDLE_ALTERED' });
    await expect(bundle.read('data/added')).rejects.toMatchObject({ code: 'BUNDLE_UNREADABLE' });
    expect(readdirSync(folder)).toEqual([]);
  });

  const withInfo = (from: string, to: string) => {
    const info = String(files['bag-info.txt']).replace(from, to);
    const tags = String(files['tagmanifest-sha256.txt']).replace(sha256(files['bag-info.txt']), sha256(info));
    return open({ 'bag-info.txt': info, 'tagmanifest-sha256.txt': tags });
  };

  it('does not open when the manifests were made again without the key', async () => {
    await expect(withInfo('Status: complete', 'Status: partial')).rejects.toThrow(/signature does not fit/);
  });

  it('asks for a newer release for a newer format', async () => {
    const tooNew = { code: 'FORMAT_TOO_NEW', message: expect.stringMatching(/format 3.*Install a newer/) };
    await expect(withInfo('Format: 2', 'Format: 3')).rejects.toMatchObject(tooNew);
  });

  it.each([
    ['gone.zip', 'BUNDLE_NOT_FOUND'],
    ['.', 'BUNDLE_UNREADABLE'],
    ['empty', 'BUNDLE_UNREADABLE'],
    ['text', 'BUNDLE_UNREADABLE'],
    ['other.zip', 'BUNDLE_UNREADABLE'],
  ])('refuses %s with %s', async (name, code) => {
    const folder = scratch({ empty: '', text: 'a,b\n'.repeat(99), 'other.zip': rawZip([{ name: 'a', content: 'a' }]) });
    await expect(openBundle(fileRanges(join(folder, name)))).rejects.toMatchObject({ code });
  });
});

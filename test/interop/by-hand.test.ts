import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { opensslAuthority } from '../support/openssl-authority.js';
import { caseWith, key, packaged } from '../support/requests.js';
import { entriesOf, type RawEntry, rawZip, unpacked } from '../support/rezip.js';
import { scratch } from '../support/scratch.js';
import { newKey } from '../support/sealing.js';

const { location, bundle_id } = await packaged(caseWith('own-funds'));
const files = await unpacked(location);
const commands = String(files['data/README.txt'])
  .match(/^ {4}.*$/gm)
  .join('\n');

const authority = opensslAuthority();
authority.issue('root', { use: 'ca' });
authority.issue('stamps', { by: 'root', use: 'stamps' });
const stampOver = (data: Buffer) => authority.reply(authority.openssl('ts -query -sha256 -cert', data), 'stamps');
const stamped = { ...files, 'seal/timestamp.tsr': stampOver(files['seal/signature.der']) };

function byHand(zip: Buffer, { bank = key.publicPath, shell = 'sh' } = {}) {
  const given = { 'bank.pem': readFileSync(bank), 'authority.pem': readFileSync(authority.pem('root')) };
  const cwd = scratch({ 'bundle.zip': zip, ...given });
  const { stdout } = spawnSync(shell, ['-c', commands], { cwd, encoding: 'utf8' });
  return { stdout, failed: [1, 2, 3, 4, 5, 6].filter((step) => !stdout.split('\n').includes(`${step} OK`)) };
}

describe('the commands in data/README.txt', () => {
  it.each(['sh', 'bash'])('pass a bundle as it was archived in %s, and print its id', (shell) => {
    const { stdout, failed } = byHand(readFileSync(location), { shell });
    // Step 6 is for a bundle with a timestamp, which this one lacks.
    expect(failed).toEqual([6]);
    expect(stdout).toContain(bundle_id);
  });

  it('pass a timestamp over the signature, and no other', () => {
    expect(byHand(rawZip(entriesOf(stamped))).failed).toEqual([]);
    const other = { ...stamped, 'seal/timestamp.tsr': stampOver(Buffer.from('other')) };
    expect(byHand(rawZip(entriesOf(other))).failed).toEqual([6]);
  });

  it("fail for another bank's key", () => {
    expect(byHand(rawZip(entriesOf(stamped)), { bank: newKey().publicPath }).failed).toEqual([2]);
  });

  it.each<[string, object, number]>([
    ['data/glossary.json', { 'data/glossary.json': '{}' }, 3],
    ['START-HERE.html', { 'START-HERE.html': undefined }, 3],
    ['data/added.txt', { 'data/added.txt': '' }, 4],
    ['seal/added.txt', { 'seal/added.txt': '' }, 4],
  ])('fail and name %s', (name, changes, step) => {
    const { stdout, failed } = byHand(rawZip(entriesOf({ ...stamped, ...changes })));
    expect(failed).toEqual([step]);
    expect(stdout).toContain(name);
  });

  it.each<[string, RawEntry, number]>([
    ['a doubled file', { name: 'bag/bagit.txt', content: '' }, 1],
    ['a file beside the bag', { name: 'bagit.txt', content: '' }, 4],
  ])('fail for %s', (_, entry, step) => {
    expect(byHand(rawZip([...entriesOf(stamped), entry])).failed[0]).toBe(step);
  });
});

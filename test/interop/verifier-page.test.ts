import { execFileSync } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { verifyBundle } from '../../src/bundle/verify-bundle.js';
import { cli } from '../support/cli.js';
import { opensslAuthority } from '../support/openssl-authority.js';
import { entriesOf, type RawEntry, rawZip, unpacked } from '../support/rezip.js';
import { scratch } from '../support/scratch.js';
import { codesOf, draftOf, KEY, memoryRanges, newKey, sealed } from '../support/sealing.js';
import { accessibilityFaults, chromium } from './servers/chromium.js';
import { debianProgram } from './servers/debian.js';

const INDEX = 'data/index.json';
const path = await sealed();
const [zip, files] = [readFileSync(path), await unpacked(path)];
const url = pathToFileURL((await cli(['verifier', '--json'], { cwd: scratch() })).json.path).href;

const browser = await chromium();
afterAll(() => browser.close());
const page = await (await browser.newContext({ offline: true })).newPage();
const complaints: string[] = [];
page.on('console', (message) => complaints.push(message.text()));
page.on('pageerror', (error) => complaints.push(error.message));
page.on('request', (request) => request.url() === url || complaints.push(request.url()));

async function shown() {
  await page.waitForSelector('#result .headline');
  return page.evaluate(() => {
    const texts = (selector: string) => [...document.querySelectorAll(selector)].map((node) => node.textContent);
    const subjects = texts('#problems strong');
    const problems = texts('#problems .status').map((code, at) => `${code} ${subjects[at]}`);
    const green = document.querySelector('.headline.good') !== null;
    return {
      headline: texts('.headline > *').join(': '),
      green,
      tiles: texts('.tile strong'),
      problems: problems.sort(),
    };
  });
}

async function give(bytes: Buffer) {
  await page.setInputFiles('#bundle', { name: 'bundle.zip', mimeType: 'application/zip', buffer: bytes });
  return shown();
}

async function drop(dropped: Record<string, Buffer>) {
  const given = Object.entries(dropped).map(([name, bytes]) => ({ name, bytes: [...bytes] }));
  const dataTransfer = await page.evaluateHandle((all) => {
    const transfer = new DataTransfer();
    for (const { name, bytes } of all) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, given);
  await page.dispatchEvent('h1', 'drop', { dataTransfer });
  return shown();
}

async function open(key = KEY.fingerprint): Promise<void> {
  await page.goto(url);
  await page.fill('#key', key);
}

/** The page must say what `verify` says: the same problems, or a refusal. */
async function expectAsVerify(bytes: Buffer): Promise<string[]> {
  const expected = await verifyBundle(memoryRanges(bytes), KEY.trust).then(codesOf, () => 'refused');
  const { headline, problems, green } = await give(bytes);
  expect(headline.startsWith('Not verified') && problems.length === 0 ? 'refused' : problems).toEqual(expected);
  expect(green).toBe(expected.length === 0);
  return problems;
}

describe('the verifier page, offline from a file', () => {
  it('gives content, signer and time separately, and is green only with the right key', async () => {
    await open('');
    expect(await give(zip)).toMatchObject({ green: false, tiles: ['Intact', 'Unconfirmed', 'No timestamp'] });
    await page.fill('#key', newKey().fingerprint);
    expect(await shown()).toMatchObject({ green: false, tiles: ['Intact', 'Not trusted', 'No timestamp'] });
    const inLetter = KEY.fingerprint.toUpperCase().replace(/.{4}/g, '$& ').replace(/.{40}/, '$&\n');
    for (const key of [inLetter, readFileSync(KEY.publicPath, 'utf8')]) {
      await page.fill('#key', key);
      expect(await shown()).toMatchObject({ green: true, tiles: ['Intact', 'Trusted', 'No timestamp'] });
    }
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  it.each([
    ['takes a bundle and a key file that are dropped on it', {}, /^Intact, and signed/],
    ['refuses two bundles at once, rather than vouch for one', { 'second.zip': zip }, /one bundle at a time/],
  ])('%s', async (_, more, headline) => {
    await open('');
    const dropped = { 'bundle.zip': zip, 'bank.pem': readFileSync(KEY.publicPath), ...more };
    expect((await drop(dropped)).headline).toMatch(headline);
  });

  it.each([
    ['half a fingerprint', KEY.fingerprint.slice(32), /neither a public key/],
    ['a private key', readFileSync(KEY.path, 'utf8'), /private key/],
    ['a malformed key', '-----BEGIN PUBLIC KEY-----\nAAAA\n-----END PUBLIC KEY-----', /other than an ECDSA/],
  ])('verifies nothing against %s', async (_, key, reason) => {
    await open(key);
    expect(await give(zip)).toMatchObject({ headline: expect.stringMatching(reason), tiles: [] });
  });

  it('names the file in which one byte was changed, and shows markup in a name as text', async () => {
    await open();
    const changes = { [INDEX]: String(files[INDEX]).replace('1', '2'), 'data/<img src=x>': '' };
    expect(await give(rawZip(entriesOf({ ...files, ...changes })))).toMatchObject({
      green: false,
      tiles: ['Altered', 'Trusted', 'No timestamp'],
      problems: ['FILE_ADDED data/<img src=x>', `FILE_CHANGED ${INDEX}`],
    });
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  it('judges a timestamp against the root that it is given', async () => {
    const authority = opensslAuthority();
    for (const root of ['root', 'other']) authority.issue(root, { use: 'ca' });
    authority.issue('stamps', { by: 'root', use: 'stamps', rsa: true });
    const reply = authority.reply(authority.openssl('ts -query -sha256 -cert', files['seal/signature.der']), 'stamps');
    await open();
    const times = [(await give(rawZip(entriesOf({ ...files, 'seal/timestamp.tsr': reply })))).tiles[2]];
    for (const root of ['root', 'other']) {
      await page.setInputFiles('#root-files', authority.pem(root));
      times.push((await shown()).tiles[2]);
    }
    expect(times).toEqual(['Unconfirmed', 'Valid', 'Invalid']);

    const root = readFileSync(authority.pem('root'));
    const stamped = rawZip(entriesOf({ ...files, 'seal/timestamp.tsr': reply }));
    for (const [certificate, key] of [
      [root, readFileSync(KEY.publicPath)],
      [new X509Certificate(root).raw, Buffer.from(KEY.fingerprint)],
    ]) {
      await open('');
      const misnamed = { 'bundle.txt': stamped, 'root.pem': certificate, 'bank.crt': key };
      expect((await drop(misnamed)).tiles).toEqual(['Intact', 'Trusted', 'Valid']);
    }
  });

  const withIndex = (changes: Partial<RawEntry>) =>
    entriesOf(files).map((entry) => (entry.name.endsWith(INDEX) ? { ...entry, ...changes } : entry));
  const besides = (entry: Partial<RawEntry>) => [...entriesOf(files), { name: 'x', content: '', ...entry }];
  const secondName = Buffer.concat([Buffer.from([0x75, 0x70, 24, 0, 1, 0, 0, 0, 0]), Buffer.from(`bag/${INDEX}`)]);
  secondName.writeUInt32LE(crc32('bag/other'), 5);
  const signature = files['seal/signature.der'];
  const padded = Buffer.from([0x30, signature[1] + 1, 2, signature[3] + 1, 0, ...signature.subarray(4)]);

  it.each<[string, RawEntry[], string]>([
    ['a doubled file', besides({ name: `bag/${INDEX}`, content: files[INDEX] }), 'FILE_DOUBLED'],
    ['a path that leaves the folder', besides({ name: 'bag\\..\\..\\evil' }), 'ENTRY_UNSAFE'],
    ['a link', withIndex({ mode: 0o120777 }), 'ENTRY_UNSAFE'],
    ['a second name', withIndex({ name: 'bag/other', extra: secondName }), 'ENTRY_UNSAFE'],
    ['another name in a header', withIndex({ localName: 'bag/data/other.json' }), 'FILE_CHANGED'],
    ['bytes behind packed data', withIndex({ deflate: true, padding: 'hidden' }), 'FILE_CHANGED'],
    ['more than was declared', withIndex({ deflate: true, declaredSize: 2 }), 'FILE_CHANGED'],
    ['an entry that the directory omits', besides({ unlisted: true }), 'FILE_CHANGED'],
    ['an omitted first entry', besides({ unlisted: true }).reverse(), 'ZIP_DAMAGED'],
    ['a signature in a longer form', entriesOf({ ...files, 'seal/signature.der': padded }), 'SIGNATURE_INVALID'],
  ])('fails like verify for %s', async (_, entries, code) => {
    await open();
    expect((await expectAsVerify(rawZip(entries))).join()).toContain(code);
  });

  it.each(['zip -qr -fz ../again.zip .', 'zip -qr - . | cat > ../again.zip'])(
    'accepts it zipped again by %s',
    async (command) => {
      const folder = scratch();
      const large = await sealed(draftOf('large', { files: { 'data/large.txt': 'row\n'.repeat(5_000_000) } }));
      execFileSync('sh', ['-c', `unzip -q "$0" -d bag && cd bag && ${command}`, large], { cwd: folder });
      await open();
      expect(await expectAsVerify(readFileSync(join(folder, 'again.zip')))).toEqual([]);
    },
  );

  it.each([
    ['-mm=Deflate', /^Intact, and signed/],
    ['-mm=Copy', /^Intact, and signed/],
    ['-mm=Deflate64', /^Not verified: .* other than deflate/],
    ['-mm=LZMA', /^Not verified: .* other than deflate/],
    ['-psecret -mem=AES256', /^Not verified: .* is encrypted/],
  ])('never calls it altered when 7-Zip has zipped it again with %s', async (options, headline) => {
    const cwd = scratch();
    execFileSync('unzip', ['-q', path, '-d', 'bag'], { cwd });
    const sevenZip = await debianProgram('7zz', ['7zip']);
    execFileSync(sevenZip, ['a', '-tzip', ...options.split(' '), '../again.zip', '.'], { cwd: join(cwd, 'bag') });
    await open();
    await expectAsVerify(readFileSync(join(cwd, 'again.zip')));
    expect((await shown()).headline).toMatch(headline);
  });

  it('does not call it altered when a download broke off, or when the browser cannot unpack', async () => {
    await open();
    expect(await give(zip.subarray(0, 1500))).toMatchObject({
      headline: expect.stringMatching(/^Not verified/),
      tiles: [],
    });
    await page.evaluate(() => Reflect.deleteProperty(window, 'DecompressionStream'));
    expect((await give(rawZip(withIndex({ deflate: true })))).headline).toMatch(/^Not verified: This browser/);
  });

  it('forgets everything when it is cleared', async () => {
    await open();
    await drop({ 'bundle.zip': zip, 'bank.pem': readFileSync(KEY.publicPath) });
    await page.click('#clear');
    expect(await page.textContent('#result')).toBe('');
    expect((await give(zip)).tiles).toEqual(['Intact', 'Unconfirmed', 'No timestamp']);
  });

  it('agrees with verify, whichever byte of the ZIP is changed', async () => {
    await open();
    const changes = fc.tuple(fc.noBias(fc.nat(zip.length - 1)), fc.integer({ min: 1, max: 255 }));
    const numRuns = Number(process.env.COREP_EVIDENCE_FUZZ_RUNS ?? 60);
    for (const [at, mask] of fc.sample(changes, { seed: 1, numRuns }))
      await expectAsVerify(Buffer.from(zip.with(at, zip[at] ^ mask)));
    for (const cut of [0, 3, 1500]) await expectAsVerify(zip.subarray(0, cut));
  });

  it('asked for nothing and broke no rule of its policy in all of this', () => expect(complaints).toEqual([]));
});

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { sha256 } from '../../../src/base/hash.js';
import { packageFile } from '../../../src/base/package-files.js';
import { NO_TRUST, verifyBundle } from '../../../src/bundle/verify-bundle.js';
import { outcomeOf } from '../../../src/bundle/verify-rules.js';
import { schemaProblems } from '../../../src/format/schemas.js';
import { entriesOf, type RawEntry, rawZip, unpacked } from '../../support/rezip.js';
import { codesOf, KEY, memoryRanges, newKey, sealed } from '../../support/sealing.js';

const path = await sealed();
const files = await unpacked(path);
const verify = (entries: RawEntry[], trust = KEY.trust) => verifyBundle(memoryRanges(rawZip(entries)), trust);
const INDEX = 'data/index.json';
const withIndex = (changes: Partial<RawEntry>) =>
  entriesOf(files).map((entry) => (entry.name.endsWith(INDEX) ? { ...entry, ...changes } : entry));

describe('verify', () => {
  it('tells a trusted signer from an untrusted and an unconfirmed one', async () => {
    const other = newKey();
    const rotated = { fingerprints: [other.fingerprint, KEY.fingerprint], timestampRoots: [] };
    const results = await Promise.all([rotated, other.trust, NO_TRUST].map((trust) => verify(entriesOf(files), trust)));
    expect(results.map((result) => [result.intact, result.signer.status, outcomeOf(result)])).toEqual([
      [true, 'trusted', 'trusted'],
      [true, 'untrusted', 'failed'],
      [true, 'unconfirmed', 'unconfirmed'],
    ]);
    expect(results.flatMap((result) => schemaProblems('verification', result))).toEqual([]);
  });

  it('names every changed, missing, added and doubled file at once', async () => {
    const changes = { [INDEX]: '{}', 'START-HERE.html': undefined, 'data/x': '', 'seal/x': '', 'fetch.txt': '' };
    const extra = [
      { name: 'bag/data/filing/filing.xbrl', content: 'other' },
      { name: 'beside.txt', content: '' },
    ];
    const result = await verify([...entriesOf({ ...files, ...changes }), ...extra]);
    expect(result.intact).toBe(false);
    expect(codesOf(result)).toEqual([
      'FILE_ADDED beside.txt',
      'FILE_ADDED data/x',
      'FILE_ADDED fetch.txt',
      'FILE_ADDED seal/x',
      'FILE_CHANGED data/filing/filing.xbrl',
      'FILE_CHANGED data/index.json',
      'FILE_DOUBLED data/filing/filing.xbrl',
      'FILE_MISSING START-HERE.html',
    ]);
  });

  it.each(Object.keys(files))('names %s when it is removed', async (name) => {
    expect(codesOf(await verify(entriesOf({ ...files, [name]: undefined })))).toEqual([`FILE_MISSING ${name}`]);
  });

  it('fails when a changed file is covered up in both manifests', async () => {
    const manifest = String(files['manifest-sha256.txt']).replace(sha256(files[INDEX]), sha256('{}'));
    const tags = String(files['tagmanifest-sha256.txt']).replace(
      sha256(files['manifest-sha256.txt']),
      sha256(manifest),
    );
    const forged = { ...files, [INDEX]: '{}', 'manifest-sha256.txt': manifest, 'tagmanifest-sha256.txt': tags };
    const result = await verify(entriesOf(forged));
    expect([codesOf(result), result.signer.status]).toEqual([['SIGNATURE_INVALID seal/signature.der'], 'untrusted']);
  });

  it('fails when the seal is exchanged for that of another key, even a trusted one', async () => {
    const other = newKey();
    const signature = Buffer.from(await other.signer.sign(files['tagmanifest-sha256.txt']));
    const forged = { ...files, 'seal/signature.der': signature, 'seal/signer.pem': readFileSync(other.publicPath) };
    expect(codesOf(await verify(entriesOf(forged), other.trust))).toEqual(['FILE_CHANGED seal/signer.pem']);
  });

  it('fails when the tag manifest, though signed, leaves out the payload manifest', async () => {
    const tags = Buffer.from(String(files['tagmanifest-sha256.txt']).replace(/^.*manifest-sha256.txt\n/m, ''));
    const forged = { 'tagmanifest-sha256.txt': tags, 'seal/signature.der': Buffer.from(await KEY.signer.sign(tags)) };
    expect(codesOf(await verify(entriesOf({ ...files, ...forged })))).toContain('FILE_CHANGED tagmanifest-sha256.txt');
  });

  it.each([
    ['manifest-sha256.txt', `${sha256('')}  data/../../x`, /may not list/],
    ['manifest-sha256.txt', `${sha256(files['bagit.txt'])}  bagit.txt`, /may not list/],
    ['manifest-sha256.txt', `${sha256(files[INDEX])}  ${INDEX}`, /again/],
    ['bag-info.txt', 'Evidence-Version: 2', /exactly one valid Evidence-Version/],
  ])('fails when %s, though signed, has the further line %s', async (name, line, reason) => {
    const text = `${files[name]}${line}\n`;
    const tags = Buffer.from(String(files['tagmanifest-sha256.txt']).replace(sha256(files[name]), sha256(text)));
    const seal = { 'tagmanifest-sha256.txt': tags, 'seal/signature.der': Buffer.from(await KEY.signer.sign(tags)) };
    const { problems } = await verify(entriesOf({ ...files, [name]: text, ...seal }));
    expect(problems).toMatchObject([{ subject: name, message: expect.stringMatching(reason) }]);
  });

  it('takes a raised format number for damage, not for a newer format', async () => {
    const info = String(files['bag-info.txt']).replace('Format: 2', 'Format: 3');
    expect(codesOf(await verify(entriesOf({ ...files, 'bag-info.txt': info })))).toEqual(['FILE_CHANGED bag-info.txt']);
  });

  it.each<[string, RawEntry[]]>([
    ['without its top folder', entriesOf(files, '')],
    ['from inside, with dots', entriesOf(files, './')],
    ['two folders down and renamed', entriesOf(files, 'Prüfung/copy (2)/').reverse()],
    [
      'with backslashes, as on Windows',
      entriesOf(files).map((e) => ({ ...e, name: e.name.replaceAll('/', '\\'), mode: 0 })),
    ],
    [
      'with folders and attribute files, as on macOS',
      [
        { name: 'bag/', content: '', mode: 0o40755 },
        { name: '__MACOSX/._bag', content: 'attributes' },
        { name: '__MACOSX/bag/._bagit.txt', content: 'attributes' },
        ...entriesOf(files).map((entry) => ({ ...entry, deflate: true })),
      ],
    ],
  ])('accepts the bag zipped again %s', async (_, entries) => {
    expect(await verify(entries)).toMatchObject({ problems: [], bundle_id: sha256(files['tagmanifest-sha256.txt']) });
  });

  it.each(['../evil', 'bag/data/../../../evil', '/etc/evil', 'C:/evil', '../evil/'])(
    'names the path %s',
    async (name) => {
      expect(codesOf(await verify([...entriesOf(files), { name, content: '' }]))).toEqual([`ENTRY_UNSAFE ${name}`]);
    },
  );

  function secondName(raw: string, unicode: string): Partial<RawEntry> {
    const extra = Buffer.concat([
      Buffer.from([0x75, 0x70, unicode.length + 5, 0, 1, 0, 0, 0, 0]),
      Buffer.from(unicode),
    ]);
    extra.writeUInt32LE(crc32(raw), 5);
    return { name: raw, extra };
  }

  it.each<[string, RawEntry[], RegExp]>([
    ['bytes hidden behind packed data', withIndex({ deflate: true, padding: 'hidden' }), /ends before its ZIP entry/],
    ['a link', withIndex({ mode: 0o120777 }), /is a link/],
    ['another name in its header', withIndex({ localName: 'bag/data/other.json' }), /header disagrees/],
    ['a second name', withIndex(secondName('bag/data/other.json', `bag/${INDEX}`)), /second name/],
    [
      'an entry that the directory omits',
      [...entriesOf(files), { name: 'x', content: '', unlisted: true }],
      /not list/,
    ],
    ['an omitted first entry', [{ name: 'x', content: '', unlisted: true }, ...entriesOf(files)], /before its first/],
    [
      'an omitted entry behind a folder',
      [{ name: 'bag/', content: '' }, { name: 'x', content: '', unlisted: true }, ...entriesOf(files)],
      /not list/,
    ],
  ])('fails for %s, which tools would unpack differently', async (_, entries, reason) => {
    const { intact, problems } = await verify(entries);
    expect([intact, problems[0]?.message]).toEqual([false, expect.stringMatching(reason)]);
  });

  it('fails for a directory that holds more records than it counts', async () => {
    const zip = rawZip([...entriesOf(files), { name: 'bag/data/x', content: '' }]);
    for (const at of [14, 12]) zip[zip.length - at]--;
    expect(codesOf(await verifyBundle(memoryRanges(zip), KEY.trust))).toEqual(['ZIP_DAMAGED bundle.zip']);
  });

  it('reports half a ZIP as damaged', async () => {
    const half = readFileSync(path).subarray(0, 1500);
    expect(codesOf(await verifyBundle(memoryRanges(half), KEY.trust))).toEqual(['ZIP_DAMAGED bundle.zip']);
  });

  it('keeps its rules free of anything that a browser lacks', () => {
    const reached = new Set([packageFile('src/bundle/verify-rules.ts'), packageFile('src/bundle/bag.ts')]);
    const libraries = new Set<string>();
    for (const file of reached) {
      const source = readFileSync(file, 'utf8');
      if (dirname(file).endsWith('bundle')) expect(source).not.toMatch(/\bBuffer\b|\bprocess\./);
      for (const [, name] of source.matchAll(/(?:from |import\()'([^']+)'/g)) {
        if (name.startsWith('.')) reached.add(join(dirname(file), name.replace(/js$/, 'ts')));
        else libraries.add(name);
      }
    }
    expect([...libraries].sort()).toEqual(['asn1js', 'pkijs']);
  });
});

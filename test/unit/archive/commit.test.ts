import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import type { CommitPorts } from '../../../src/archive/append.js';
import { type BundleDraft, commitBundle } from '../../../src/archive/commit.js';
import { sha256 } from '../../../src/base/hash.js';
import { unpacked } from '../../support/rezip.js';
import { scratch } from '../../support/scratch.js';
import { draftOf, KEY, newKey, portsOf, sealed } from '../../support/sealing.js';

async function refusal(draft: BundleDraft, changes: Partial<CommitPorts> = {}) {
  const ports = portsOf(changes);
  const error = await commitBundle(draft, ports).catch((thrown) => thrown);
  expect([await ports.store.list(''), readdirSync(ports.workspace)]).toEqual([[], []]);
  return error;
}

describe('a commit', () => {
  it('puts the report first, keeps the order of the payload and ends with the tag files', async () => {
    const files = await unpacked(await sealed(draftOf('a', { files: { 'data/z.txt': '', 'data/a.txt': 'a' } })));
    expect(Object.keys(files).join(' ')).toBe(
      'START-HERE.html data/filing/filing.xbrl data/z.txt data/a.txt bagit.txt bag-info.txt manifest-sha256.txt ' +
        'tagmanifest-sha256.txt seal/signature.der seal/signer.pem',
    );
    expect(String(files['bag-info.txt'])).toContain('Payload-Oxum: 15.3\n');
  });

  it('gives equal content an equal id, the SHA-256 of the tag manifest', async () => {
    const { entry } = await commitBundle(draftOf('a'), portsOf());
    expect(entry.id).toBe(sha256((await unpacked(await sealed(draftOf('a'))))['tagmanifest-sha256.txt']));
  });

  it('calls known filing bytes under a new id a supplement', async () => {
    const ports = portsOf();
    await commitBundle(draftOf('a', { filing: 'A' }), ports);
    const { entry } = await commitBundle(draftOf('b', { filing: 'A' }), ports);
    expect(entry).toMatchObject({ current: true, info: { kind: 'supplement', supplements: { version: 1 } } });
  });

  it('refuses to supplement a bundle with another filing', async () => {
    const ports = portsOf();
    const { entry } = await commitBundle(draftOf('a'), ports);
    await expect(commitBundle(draftOf('b', { supplements: entry }), ports)).rejects.toThrow(/holds another filing/);
  });

  it('keeps a line break in a submission id from becoming a field', async () => {
    const id = ' a\nEvidence-Status: partial\r%0A\u2028 ';
    const { entry } = await commitBundle(draftOf(id), portsOf());
    expect(entry.info).toMatchObject({ submissionId: id, status: 'complete' });
  });

  it.each([
    ['index.json'],
    ['data/../x'],
    ['data/a b'],
    ['data/nul.json'],
    ['data/a', 'data/A'],
    ['data/a/x', 'data/A/y'],
    ['data/a', 'data/a/b'],
  ])('refuses the member paths %s %s', async (...paths) => {
    const files = Object.fromEntries(paths.map((path) => [path, '']));
    expect((await refusal(draftOf('a', { files }))).message).toMatch(/not a portable, distinct member path/);
  });

  it('stores nothing if the filing is not the one that was read', async () => {
    expect((await refusal(draftOf('a', { filingSha256: sha256('other') }))).code).toBe('FILING_UNREADABLE');
  });

  it('stores nothing if the signature does not fit the key', async () => {
    const signer = { publicKey: KEY.signer.publicKey, sign: newKey().signer.sign };
    expect((await refusal(draftOf('a'), { signer })).code).toBe('SIGNING_UNAVAILABLE');
  });

  it('stores nothing that it could not read back', async () => {
    expect((await refusal(draftOf('a', { requestDigest: 'short' }))).message).toMatch(/failed its own check/);
  });

  it('stores nothing if a payload file is missing, unreadable or longer than it was', async () => {
    for (const file of [`${scratch()}/gone`, scratch(), '/dev/zero']) {
      const draft = draftOf('a');
      const error = await refusal({ ...draft, payload: [...draft.payload, { path: 'data/x', file }] });
      expect(error.code).toBe('STORAGE_UNAVAILABLE');
    }
  });

  it('names the limit for a value of bag-info.txt', async () => {
    expect((await refusal(draftOf('a'.repeat(1001)))).message).toMatch(/limit of 1,000 characters/);
  });
});

import { describe, expect, it } from 'vitest';
import { BANK, bankArchive } from '../support/bank-archive.js';
import { cli, ROOT } from '../support/cli.js';
import { fromLaterRelease, NOVEL } from '../support/later-release.js';
import { CET1 } from '../support/requests.js';
import { scratch } from '../support/scratch.js';
import { KEY } from '../support/sealing.js';

const library = await import(`${ROOT}/dist/index.js`);
const original = `${bankArchive().archive}/${BANK}/corep_of/2026-03-31/v000003.zip`;

describe.each([
  ['keys', { keys: true }, 'traced'],
  ['keys and values', { keys: true, values: true }, NOVEL],
])('a bundle with added %s', async (_, additions, lineageStatus) => {
  const later = await fromLaterRelease(original, additions);

  it('verifies and answers through the library', async () => {
    expect(await library.verifyBundle(later, { trust: [KEY.fingerprint] })).toMatchObject({ problems: [] });
    expect((await library.traceCell(later, CET1)).answer.lineage_status).toBe(lineageStatus);
  });

  it.each([
    ['trace', later, CET1],
    ['diff', original, later],
    ['impact', 'raw.capital_instruments', '--bundle', later],
    ['lineage', later],
    ['reply', later, CET1, '--output', 'reply.md'],
  ])('is read by %s', async (...args) => {
    const { exit, stdout, stderr } = await cli(args, { cwd: scratch() });
    expect([exit, stderr]).toEqual([0, '']);
    expect(stdout).not.toMatch(/^$|undefined|\[object/);
  });
});

it('verify calls a bag of an unknown kind too new', async () => {
  const edits = { 'bag-info.txt': (text: string) => text.replace(/Kind: .*/, 'Kind: attestation') };
  const { exit, stderr } = await cli(['verify', await fromLaterRelease(original, { edits })]);
  expect([exit, stderr]).toEqual([2, expect.stringContaining('"attestation", which is too new')]);
});

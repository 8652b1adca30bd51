import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { schemaProblems } from '../../src/format/schemas.js';
import { BANK, bankArchive } from '../support/bank-archive.js';
import { cli } from '../support/cli.js';
import { CET1 } from '../support/requests.js';
import { unpacked } from '../support/rezip.js';
import { scratch } from '../support/scratch.js';

const { archive: demo, signingKey, publicKey } = bankArchive();
const SERIES = `${BANK}/corep_of/2026-03-31`;
const CELLS = [CET1, 'C 03.00 r0010 c0010'];

it('records an extract with the letter, in which all that the letter cites can be checked', async () => {
  const [archive, cwd] = [scratch(), scratch()];
  cpSync(demo, archive, { recursive: true });
  const run = (...args: string[]) => cli([...args, '--archive', archive], { cwd });
  for (const draft of ['draft.docx', 'draft.md', 'draft.html']) {
    await run('reply', SERIES, CET1, '--output', draft);
    const refused = await run('extract', SERIES, CET1, '-o', 'e.zip', '--signing-key', signingKey, '--attach', draft);
    expect([refused.exit, refused.stderr]).toEqual([2, expect.stringContaining('still has its internal cover page')]);
    await run('reply', SERIES, CET1, '--output', draft, '--no-cover');
    const trial = ['-o', `${draft}.zip`, '--signing-key', signingKey, '--attach', draft, '--no-record'];
    const accepted = await run('extract', SERIES, CET1, ...trial);
    expect(accepted.exit, accepted.stderr).toBe(0);
  }
  await run('reply', SERIES, ...CELLS, '--output', 'letter.md', '--no-cover');
  const sealing = ['--signing-key', signingKey, '--attach', 'letter.md', '--recipient', 'The supervisor', '--json'];
  const { json: made } = await run('extract', SERIES, ...CELLS, '--output', 'extract.zip', ...sealing);
  expect([schemaProblems('extract-result', made), made.cells, made.warnings]).toEqual([[], CELLS, []]);

  const files = await unpacked(join(cwd, 'extract.zip'));
  const hashes = String(files['data/attachments/letter.md']).match(/\b[0-9a-f]{64}\b/g);
  expect(hashes.length).toBeGreaterThan(5);
  expect(hashes.filter((hash) => !String(files['START-HERE.html']).includes(hash))).toEqual([]);

  const verified = await run('verify', 'extract.zip', '--trust', publicKey, '--against', SERIES);
  expect([verified.exit, verified.stdout]).toEqual([
    0,
    expect.stringContaining('states all that it says of 2 figures'),
  ]);
  expect((await run('verify', `${SERIES}@e1`, '--trust', publicKey, '--against', `${SERIES}@1`)).exit).toBe(1);

  const { json: register } = await run('list', '--module', 'corep_of', '--json');
  expect(schemaProblems('register', register)).toEqual([]);
  expect(register.bundles.map(({ kind }) => kind)).not.toContain('extract');
  expect(register.extracts).toMatchObject([{ extract_id: made.extract_id, attachments: [{ name: 'letter.md' }] }]);
  expect((await run('list')).stdout).toMatch(/@e1 +3 +C 01.00 r0020 c0010.* The supervisor +letter\.md/);
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { sha256 } from '../../src/base/hash.js';
import { schemaProblems } from '../../src/format/schemas.js';
import { draftImpactLetter, draftReply } from '../../src/index.js';
import { bankArchive } from '../support/bank-archive.js';
import { OWN_FUNDS } from '../support/bank-questions.js';
import { cli } from '../support/cli.js';
import { unpacked } from '../support/rezip.js';
import { scratch } from '../support/scratch.js';

const { archive } = bankArchive();
const [MARCH, JUNE] = ['2026-03-31', '2026-06-30'].map((date) => `${OWN_FUNDS}/${date}`);
const plain = (letter: Uint8Array) =>
  Buffer.from(letter)
    .toString()
    .replace(/\[\d+\]|\*\*|\\/g, '')
    .replaceAll('\u00a0', ' ');

it('drafts why own funds were resubmitted: Tier 2 fell, by other data, and the reason stands apart', async () => {
  const path = join(scratch(), 'letter.md');
  const question = [MARCH, 'C 01.00 r0010 c0010', '--compare', `${MARCH}@1`];
  const { exit, stderr } = await cli(['reply', ...question, '--archive', archive, '-o', path, '--no-cover']);
  expect([exit, stderr]).toEqual([0, '']);
  const letter = plain(readFileSync(path));
  expect(letter).toContain('fell by EUR 60,000,000 (1.1%), from EUR 5,500,000,000 to EUR 5,440,000,000.');
  expect(letter).toContain('C 01.00, row 0750, column 0010 | 750,000,000 | 690,000,000 | -60,000,000 |');
  expect(letter).toMatch(/therefore comes from the data.*Our reason for resubmitting.*Tier 2 bond/s);
  expect(letter).not.toMatch(/INTERNAL|C 03\.00/);
});

it('drafts why a ratio and an adjusted figure moved between quarters, from the library', async () => {
  const cells = ['C 03.00 r0010 c0010', 'C 01.00 r0130 c0010'];
  const letter = plain(await draftReply(JUNE, cells, { archive, compare: MARCH, format: 'md' }));
  expect(letter).toContain('rose by 0.23 percentage points');
  expect(letter).toContain('31,175,450,000 | 31,183,620,000 | +8,170,000 |');
  expect(letter).toMatch(/`[^`]*0\.50[^`]*` \| `[^`]*0\.40[^`]*`/);
  expect(letter).toMatch(/we recorded EUR 12,000,000.*Before adjustments, the figure (rose|fell) by/);
  expect(letter).not.toContain('Tier 2 bond');
});

it('drafts which filings a feed went into, with a point for its owner', async () => {
  const path = join(scratch(), 'letter.docx');
  const { exit, json } = await cli(['impact', 'capital_instruments.csv', '--archive', archive, '-o', path, '--json']);
  expect([exit, schemaProblems('export-result', json), json.sha256]).toEqual([0, [], sha256(readFileSync(path))]);
  expect(String((await unpacked(path))['document.xml'])).toContain('Figures in 4 reports depend on this data.');
  const letter = plain(await draftImpactLetter('capital_instruments.csv', { archive, format: 'md' }));
  expect(letter).toMatch(/For financial-control.*since replaced.*Common Equity Tier 1 capital/s);
});

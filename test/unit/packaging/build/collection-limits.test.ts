import { expect, it } from 'vitest';
import type { Inputs } from '../../../../src/evidence/input-ports.js';
import { filledFiling } from '../../../support/synthetic-filing.js';
import { csvOf } from '../../evidence/filing/reading.js';
import { collect } from './building.js';

const files = { filing: csvOf(filledFiling([])), other: '' };
const claiming =
  (name: string, size: number) =>
  (inputs: Inputs): Inputs => ({
    find: async (path) => (await inputs.find(path)).map((file) => (path === name ? { ...file, size } : file)),
  });

it.each([
  ['attachments', 2 ** 30, '1 GiB for one attachment'],
  ['mart_values', 2 ** 28, '256 MiB for one evidence file'],
  ['receipt', 2 ** 28, '256 MiB for one evidence file'],
])('keeps the filing, with a gap that names the limit, where %s is too large', async (key, most, limit) => {
  const { collection } = await collect(files, { [key]: 'other' }, claiming('other', most + 1));
  expect(collection.gaps).toMatchObject([{ role: key, gap: { message: expect.stringContaining(limit) } }]);
  expect(collection.files.map(({ role }) => role)).toEqual(['filing', 'request']);
});

it('does not copy a filing that is too large', async () => {
  await expect(collect(files, {}, claiming('filing', 2 ** 32 + 1))).rejects.toThrow('4 GiB for a filing');
});

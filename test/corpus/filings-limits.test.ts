import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openFiling } from '../../src/evidence/filing/open-filing.js';
import { readMapping } from '../../src/evidence/mapping/read-mapping.js';
import { scratch } from '../support/scratch.js';
import { filledFiling } from '../support/synthetic-filing.js';
import { csvOf } from '../unit/evidence/filing/reading.js';

const numbered = (count: number, text: (at: number) => string) => Array.from({ length: count }, (_, at) => text(at));

// These need no public file, but a count is reached only by counting, which is too slow for the unit suite.
it.each([
  ['25,000,000 facts', () => `${numbered(1000, (at) => `c${at}`)}\n${`${Array(1000).fill(1)}\n`.repeat(25_001)}`],
  ['1,000,000 distinct datapoints', () => `datapoint,factValue\n${numbered(1_000_001, (at) => `${at},1\n`).join('')}`],
])('refuses a filing of more than %s', async (limit, table) => {
  const folder = scratch({ 'f.zip': csvOf(filledFiling([]), { 'c_01.00.csv': table() }) });
  const filing = await openFiling(join(folder, 'f.zip'), 'f.zip');
  const reading = filing.read(null, {}, { add: () => undefined, restart: () => undefined }).finally(filing.close);
  await expect(reading).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED', message: expect.stringContaining(limit) });
});

it('refuses a mapping of more than 2,000,000 tokens', () => {
  const bytes = Buffer.from(`[${'1,'.repeat(1_000_000)}]`);
  expect(() => readMapping({ name: 'm.json', bytes })).toThrow('2,000,000 tokens');
});

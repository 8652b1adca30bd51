import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { judged } from './verdicts.js';

it('says traced wrongly of none of the model-labelled statements, and traces most', () => {
  const file = gunzipSync(readFileSync('test/fixtures/lineage/statements.jsonl.gz'));
  const cases = file.toString().trim().split('\n');
  const results = cases.map((line) => JSON.parse(line)).map((one) => ({ name: one.name, ...judged(one) }));
  expect(results.filter(({ verdict }) => verdict === 'wrong').map(({ name }) => name)).toEqual([]);
  expect(results.filter(({ status }) => status === 'traced').length).toBeGreaterThanOrEqual(110);
}, 60_000);

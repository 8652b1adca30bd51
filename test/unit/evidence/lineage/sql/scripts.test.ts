import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { valueSources } from './scripts.js';

// Model-labelled: `sources` are the true value sources, and `refused` is part of the reason where we do not say them.
const cases = readFileSync(new URL('../../../../fixtures/sql/scripts.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

it.each(cases.filter(({ refused }) => !refused))('$dialect: $name has its true sources', (one) => {
  expect(valueSources(one)).toEqual(one.sources.toSorted());
});

it.each(cases.filter(({ refused }) => refused))('$dialect: $name is not traced', (one) => {
  expect(valueSources(one)).toMatchObject({ reason: expect.stringContaining(one.refused) });
});

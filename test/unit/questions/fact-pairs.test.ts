import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { StoredFact } from '../../../src/format/stored-answers.js';
import { factChange } from '../../../src/questions/diff/fact-change.js';
import { factPairs } from '../../../src/questions/diff/fact-pairs.js';

const detail = { mart_source: null, adjustments: { status: 'declared_none', entries: [] } };
const fact = (address: string, key: string, value: string | null, unit: string | null = 'EUR') =>
  ({
    kind: {
      address,
      cell: address,
      cell_basis: 'taxonomy',
      concept: 'm',
      datapoint: null,
      decimals: null,
      unit,
      detail,
    },
    keys: { k: key },
    value,
  }) as StoredFact;

async function* streamed(facts: Iterable<StoredFact>) {
  yield* facts;
}

async function pairsOf(before: StoredFact[], after: StoredFact[]) {
  const pairs = [];
  for await (const pair of factPairs(streamed(before), streamed(after), false)) pairs.push(pair);
  return pairs;
}

describe('pairing two fact stores', () => {
  it('gives each fact once, beside its partner if it has one', async () => {
    const names = fc.uniqueArray(
      fc.tuple(fc.constantFrom('A', 'A 1', 'B'), fc.constantFrom('', 'a', 'a"', 'a b', 'é')),
      { selector: String },
    );
    const order = ({ kind, keys }: StoredFact) => `${kind.address}\0${JSON.stringify(keys)}`;
    const store = (all: string[][]) =>
      all.map(([address, key]) => fact(address, key, '1')).sort((a, b) => (order(a) < order(b) ? -1 : 1));
    const property = fc.asyncProperty(names, names, async (left, right) => {
      const [before, after] = [store(left), store(right)];
      const pairs = await pairsOf(before, after);
      expect(pairs.flatMap((pair) => pair.before ?? [])).toEqual(before);
      expect(pairs.flatMap((pair) => pair.after ?? [])).toEqual(after);
      expect(pairs).toHaveLength(new Set([...before, ...after].map(order)).size);
    });
    await fc.assert(property, { seed: 6, numRuns: 100 });
  });

  it('reads no further than it has been asked', async () => {
    let read = 0;
    function* endless() {
      for (let row = 0; ; row++, read++) yield fact('A', String(row).padStart(9, '0'), '1');
    }
    let taken = 0;
    for await (const _ of factPairs(streamed(endless()), streamed(endless()), true)) if (++taken === 100) break;
    expect(read).toBe(200);
  });

  it('pairs a fact that is filed in two currencies by its unit', async () => {
    const pairs = await pairsOf(
      [fact('A', '', '1'), fact('A', '', '2', 'USD')],
      [fact('A', '', '3', 'USD'), fact('A', '', '2')],
    );
    expect(pairs.map(({ before, after }) => `${before?.value} ${after?.value}`)).toEqual(['1 2', '2 3']);
  });

  it.each([
    ['a code and the number that it resembles', fact('A', '', '007', null), fact('A', '', '7', null)],
    ['amounts in two currencies', fact('A', '', '7'), fact('A', '', '7', 'USD')],
    ['nil and zero', fact('A', '', null), fact('A', '', '0')],
  ])('sees a change, and no difference, between %s', (_, before, after) => {
    const kinds = { path: null, mapping: null, redefined: false, taxonomy: false };
    expect(factChange({ before, after }, kinds)).toMatchObject({ change: 'changed', difference: null });
  });
});

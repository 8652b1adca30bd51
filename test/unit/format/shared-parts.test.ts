import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { indentedJson } from '../../../src/base/json-pieces.js';
import { PartExpander } from '../../../src/format/shared-parts.js';
import { StoredAnswers } from '../../../src/format/stored-answers.js';
import { PartStore } from '../../../src/packaging/build/part-store.js';

const partsIn = (entries = []) => JSON.parse(`{${entries.join()}}`);
const plain = (value) => JSON.parse(JSON.stringify(value));

/** Values that are made of the same few pieces, as traces are. */
const overlapping = fc
  .array(fc.jsonValue({ maxDepth: 3 }), { minLength: 1, maxLength: 6 })
  .chain((pieces) => fc.array(fc.array(fc.constantFrom(...pieces), { maxLength: 8 }), { maxLength: 8 }));

describe('shared parts', () => {
  it('give every value back from its own member and the graph alone', () => {
    const property = fc.property(overlapping, (values) => {
      const store = new PartStore();
      const texts = values.map((value, at) => {
        store.member = at >> 1;
        return store.encode(value);
      });
      const entries = store.entries();
      for (const [at, text] of texts.entries()) {
        const parts = { ...partsIn(entries.get(at >> 1)), ...partsIn(entries.get(null)) };
        expect(JSON.stringify(new PartExpander((id) => parts[id]).expand(JSON.parse(text)))).toBe(
          JSON.stringify(values[at]),
        );
      }
    });
    fc.assert(property, { seed: 2, numRuns: 200 });
  });

  it('hold a chain once, however many traces have it', () => {
    const chain = Array.from({ length: 100 }, (_, at) => ({ transform: `amount * ${at}`.padEnd(200, ' ') }));
    const store = new PartStore();
    for (let column = 0; column < 1000; column++) store.encode([{ transform: `sum(r${column})` }, ...plain(chain)]);
    expect(store.size).toBeLessThan(3 * JSON.stringify(chain).length);
  });

  const doubling = Array.from({ length: 60 }, (_, at) => (at ? [{ $part: at - 1 }, { $part: at - 1 }] : [0]));

  it.each([
    ['a missing part', { $part: 3 }, {}, /part 3 is missing/],
    ['a circle', { $part: 0 }, { 0: [{ $part: 0 }] }, /out of order/],
    ['items of what is no list', [{ $items: 0 }], { 0: {} }, /no plain list/],
    ['parts that double sixty times', { $part: 59 }, { ...doubling }, /more than any bundle holds/],
    ['a part of the wrong shape', { traces: [{ $part: 0 }] }, { 0: { id: 0 } }, /lacks "member"/],
  ])('are refused with %s', async (_, document, shared_parts, message) => {
    const bytes = Buffer.from(JSON.stringify({ document, more_parts: null, shared_parts }));
    const answers = new StoredAnswers({ location: 'b.zip', read: async () => bytes });
    await expect(answers.document('data/traces/dependencies.json', 'dependencies')).rejects.toMatchObject({
      code: 'BUNDLE_UNREADABLE',
      message: expect.stringMatching(message),
    });
  });
});

it('writes JSON in pieces as it would in one', () => {
  const property = fc.property(fc.jsonValue({ maxDepth: 4 }), (value) => {
    expect([...indentedJson(value)].join('')).toBe(`${JSON.stringify(value, null, 2)}\n`);
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
});

import { describe, expect, it } from 'vitest';
import { FactSelection } from '../../../src/views/excerpt/fact-selection.js';
import { filedValue } from '../../../src/views/sheets.js';

describe('the facts that a report holds', () => {
  const fact = (address, key, findings = []) => ({ kind: { address }, keys: { key }, detail: { findings } });
  const many = (address, count) => Array.from({ length: count }, (_, at) => fact(address, at));
  const part = (first, last = first) => ({ first: { address: first }, last: { address: last } });
  const keysOf = (facts) => facts.map(({ kind, keys }) => kind.address + keys.key);
  const cells = [
    { address: 'a', facts: 100 },
    { address: 'b', facts: 1 },
    { address: 'c', facts: 100 },
  ];

  it('are all of them, within the limit', () => {
    expect(new FactSelection(cells, 201).take(many('a', 100))).toHaveLength(100);
  });

  it('share the room evenly, and need no part whose cells have their share', () => {
    const selection = new FactSelection(cells, 5);
    expect(keysOf(selection.take(many('a', 50)))).toEqual(['a0', 'a1']);
    expect([selection.wants(part('a')), selection.wants(part('a', 'b'))]).toEqual([false, true]);
  });

  it('include a fact of every cell, however many cells there are', () => {
    const all = [...many('a', 100), ...many('b', 1), ...many('c', 100)];
    expect(keysOf(new FactSelection(cells, 1).take(all))).toEqual(['a0', 'b0', 'c0']);
  });

  it('include duplicates together, and facts with findings up to a limit beyond which they are counted', () => {
    const selection = new FactSelection(cells, 3, 1);
    const facts = [fact('a', 0), fact('a', 0), fact('a', 1), fact('a', 2, [{}]), fact('a', 3, [{}])];
    expect([keysOf(selection.take(facts)), selection.lostWithFindings]).toEqual([['a0', 'a0', 'a2'], 1]);
  });
});

describe('a filed value in the workbook', () => {
  const unknown = { unit: null, decimals: null, concept: null };
  const amount = { unit: 'EUR', decimals: '-3', concept: 'eba_met:mi1' };

  it.each([
    ['5.5E9', amount, '5500000000'],
    [' +0750. ', amount, '750'],
    ['-.50', unknown, '-0.5'],
    ['0.25', unknown, '0.25'],
    ['12', { ...amount, unit: null }, '12'],
    ['007', unknown, { text: '007' }],
    ['12', { ...unknown, concept: 'eba_met:si1' }, { text: '12' }],
    ['n/a', amount, { text: 'n/a' }],
    [null, amount, { text: 'nil' }],
  ])('%s of %o is %o', (value, kind, cell) => expect(filedValue(value, kind)).toEqual(cell));
});

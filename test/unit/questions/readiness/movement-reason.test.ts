import { describe, expect, it } from 'vitest';
import { subtract, toDecimal } from '../../../../src/base/decimal.js';
import { Largest } from '../../../../src/questions/readiness/largest.js';
import { judgeMovement } from '../../../../src/questions/readiness/movement-reason.js';

function change(before, after, unit = 'EUR', more = {}) {
  const fact = { unit, concept: 'eba_met:mi1', decimals: unit === 'pure' ? '4' : '-4' };
  const areNumbers = unit && toDecimal(before ?? '') && toDecimal(after ?? '');
  const difference = areNumbers ? subtract(after, before) : null;
  return { change: 'changed', before, after, difference, before_fact: fact, after_fact: fact, ...more };
}

describe('the reason for listing a movement', () => {
  it.each([
    ['filed in thousands', change('4250000000', '4323400'), 'scale'],
    ['filed in millions, and now below the accuracy', change('4250000000', '4323'), 'scale'],
    ['multiplied twice', change('4250000', '4323400000'), 'scale'],
    ['a ratio filed in per cent', change('0.1363', '13.86', 'pure'), 'scale'],
    ['a deduction filed in thousands with its sign lost', change('-90000000', '91000'), 'scale'],
    ['a small amount that moves within the accuracy', change('3', '4000'), 'amount'],
    ['a deduction that lost its sign', change('-90000000', '91000000'), 'sign'],
    ['a sign that changes within the accuracy', change('-1', '2'), 'amount'],
    ['twice as much', change('1000000', '2000000'), 'doubled_or_halved'],
    ['just under twice as much', change('1000000', '1999999'), 'amount'],
    ['a ratio', change('0.1363', '0.1386', 'pure'), 'ratio'],
    ['zero before', change('0', '50000'), 'new'],
    ['nil before', change(null, '50000'), 'new'],
    ['added', change(null, '5', 'EUR', { change: 'added', before_fact: null }), 'new'],
    ['zero now', change('50000', '0'), 'vanished'],
    ['removed', change('5', null, 'EUR', { change: 'removed', after_fact: null }), 'vanished'],
    ['perhaps filed before too', change(null, '5', 'EUR', { change: 'unmatched' }), 'not_comparable'],
    ['another currency', change('5', '5000', 'EUR', { difference: null }), 'not_comparable'],
    ['a code that looks like a number', change('1', '1000', null), 'not_comparable'],
    ['other decimals alone', change('5', '5'), undefined],
    ['other logic alone', change('5', '5', 'EUR', { change: 'same_value' }), undefined],
  ])('%s', (_, moved, reason) => {
    expect(judgeMovement(moved)?.reason).toBe(reason);
  });

  it('ranks counts apart from ratios', () => {
    expect(judgeMovement(change('40', '50', 'pure'))).toMatchObject({ unit: 'count', size: 10 });
    expect(judgeMovement(change('0.25', '0.3', 'pure'))).toMatchObject({ unit: 'pure', size: 0.05 });
  });
});

it('keeps the largest of each unit among 14,000, and counts them all', () => {
  const largest = new Largest({ main: 3, other: 1 });
  largest.add('yen', { unit: 'JPY', size: 1e12 });
  largest.add('fewer yen', { unit: 'JPY', size: 1e11 });
  for (let at = 0; at < 14_000; at++) {
    const size = (at * 7919) % 14_000;
    largest.add(size, { unit: 'EUR', size });
  }
  expect([largest.count, largest.list()]).toEqual([14_002, [13_999, 13_998, 13_997, 'yen']]);
});

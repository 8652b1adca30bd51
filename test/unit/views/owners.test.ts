import { describe, expect, it } from 'vitest';
import { Owners } from '../../../src/views/remarks/owners.js';

const team = (name) => [{ name, display_name: null }];
const owners = new Owners();
owners.notePath({
  security_controls: {
    tables: [
      { table: 'corep.mart.c0100', owners: team('reporting') },
      { table: 'corep.raw.loans', owners: team('credit-risk') },
      { table: 'corep.raw.loans.old', owners: null },
      { table: 'fx', owners: team('treasury') },
      { table: 'fx', owners: team('markets') },
    ],
  },
  business_definition: { term: 'COREP.cet1', owners: team('capital') },
});
owners.noteCell('C 01.00 r0020 c0010', 'corep.mart.c0100');

describe('the owner of a gap or finding', () => {
  it.each([
    ['corep.raw.loans', 'credit-risk'],
    ['corep.raw.loans.amount', 'credit-risk'],
    ['not_null on corep.raw.loans (amount, id)', 'credit-risk'],
    ['row_count on corep.mart.c0100', 'reporting'],
    ['C 01.00 r0020 c0010 (qINC=CP1)', 'reporting'],
    ['COREP.cet1', 'capital'],
    ['fx', 'markets, treasury'],
    ['corep.raw.loans.old', null],
    ['corep.raw.loans_2', null],
    ['C 01.00 r0030 c0010', null],
    ['taxonomy', null],
  ])('about %s is %s', (subject, owner) => {
    expect(owners.of(subject)).toBe(owner);
  });

  it('groups the points, with those of nobody last', () => {
    const points = ['taxonomy', 'corep.mart.c0100', 'corep.raw.loans', 'corep.mart.c0100.a'];
    const groups = owners.group(points.map((subject) => ({ subject })));
    expect(groups.map(({ owner, points: own }) => [owner, own.length])).toEqual([
      ['credit-risk', 1],
      ['reporting', 2],
      [null, 1],
    ]);
  });
});

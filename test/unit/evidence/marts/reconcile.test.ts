import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Adjustments, adjustmentsFor, readAdjustments } from '../../../../src/evidence/adjustments/adjustments.js';
import { martValueFinder } from '../../../../src/evidence/marts/find-value.js';
import { readMartValues } from '../../../../src/evidence/marts/mart-values.js';
import { reconcile } from '../../../../src/evidence/marts/reconcile.js';
import type { Fact } from '../../../../src/format/fact.js';
import { codes, exposure, fact, fitting, source } from '../control-samples.js';

interface Options {
  scale?: string;
  adjustments?: Adjustments;
  byPattern?: boolean;
  tables?: string[];
}

function run(filed: Fact, rows: string[], options: Options = {}) {
  const { scale = '1', adjustments = { status: 'not_supplied' }, byPattern, tables } = options;
  const place = { table: 'bank.mart.c0100', column: 'cet1', fact: filed };
  const find = martValueFinder(readMartValues(source('table,column,value,cell,Q Inc,note', ...rows)), tables);
  const result = reconcile({
    ...place,
    scale,
    mart: find({ ...place, byPattern }),
    adjustments: adjustmentsFor(adjustments, filed),
  });
  return { ...fitting('mart_source', result.martSource), codes: codes(result), findings: result.findings };
}

const against = (filed: Fact, mart: string, options?: Options) => run(filed, [`mart.c0100,cet1,${mart}`], options);
const adjusted = (...amounts: string[]) =>
  readAdjustments(source('cell,amount', ...amounts.map((a) => `C 01.00 r20 c10,${a}`)));

describe('reconcile', () => {
  it.each([
    ['4250000000', '-4', '4250000000.00', 'exact'],
    ['4250000000', '-4', '4250001234.56', 'within_precision'],
    ['4250000000', '-4', '4250005000', 'within_precision'],
    ['4250000000', '-4', '4249995000', 'within_precision'],
    ['4250000000', '-4', '4250005000.01', 'mismatch'],
    ['4250004999', '-4', '4250005001', 'within_precision'],
    ['0.1420', '4', '0.14205', 'within_precision'],
    ['5', 'INF', '5.0000001', 'mismatch'],
    ['+5e3', null, '5000', 'exact'],
  ])('calls %s at decimals %s against %s %s', (value, decimals, mart, verdict) => {
    expect(against(fact(value, { decimals }), mart).reconciliation).toBe(verdict);
  });

  it('reports a mismatch with both figures and cites the row', () => {
    const result = against(fact('500000000'), '510000000');
    expect(result).toMatchObject({ difference: '-10000000', hint: null, member: 'data/sources/input.csv', line: 2 });
    expect(result.findings).toMatchObject([
      { code: 'MART_MISMATCH', subject: 'C 01.00 r0020 c0010', message: expect.stringMatching(/500000000.*510000000/) },
    ]);
  });

  it.each([
    ['4250000', '4250000000', '1,000 times too small'],
    ['-4250000000', '-4251', '1,000,000 times too large'],
    ['14.2', '0.142', '100 times too large'],
  ])('hints that %s against %s is %s', (value, mart, hint) => {
    expect(against(fact(value, { decimals: '2' }), mart).hint).toContain(hint);
  });

  it.each([
    ['0', '5000000'],
    ['5000000', '0'],
    ['-5000000', '5000'],
  ])('gives no hint for %s against %s', (value, mart) => {
    expect(against(fact(value), mart)).toMatchObject({ reconciliation: 'mismatch', hint: null });
  });

  it('adds adjustments after scaling', () => {
    const result = against(fact('4240000000'), '4250', {
      scale: '1000000',
      adjustments: adjusted('-15000000', '5000000'),
    });
    expect(result).toMatchObject({ reconciliation: 'exact', adjustment_total: '-10000000', expected: '4240000000' });
  });

  it.each(['5000000', '9000000'])('gives no verdict on %s while the adjustments are unreadable', (mart) => {
    const result = against(fact('5000000'), mart, { adjustments: { status: 'unreadable' } });
    expect(result).toMatchObject({ reconciliation: 'not_comparable', reason: 'adjustments_unreadable', codes: [] });
  });

  it('does not add an adjustment that may belong to another fact of the cell', () => {
    const adjustments = readAdjustments(source('cell,amount', 'C 28.00 c290,100000'));
    const result = run(exposure('5', 'A'), ['c0100,cet1,5,,A'], { adjustments });
    expect(result).toMatchObject({ reason: 'ambiguous_adjustment', codes: ['gap ADJUSTMENT_AMBIGUOUS'] });
  });

  it('says why values are not comparable', () => {
    expect(run(fact('5'), [])).toMatchObject({
      reconciliation: 'not_comparable',
      reason: 'no_mart_value',
      value: null,
    });
    expect(against(fact('0'), '').reason).toBe('no_mart_value');
    expect(against(fact(null), '0').reason).toBe('fact_not_numeric');
    expect(against(fact('5', { decimals: null }), '6').codes).toEqual(['gap MART_PRECISION_UNKNOWN']);
  });

  it('agrees with integer arithmetic', () => {
    const written = (units: bigint, places: number) => {
      const digits = (units < 0n ? -units : units).toString().padStart(places + 1, '0');
      return `${units < 0n ? '-' : ''}${digits.slice(0, -places)}.${digits.slice(-places)}`;
    };
    const cents = fc.bigInt({ min: -(10n ** 24n), max: 10n ** 24n });
    const cases = fc.record({
      mart: cents,
      scale: fc.constantFrom(1n, 10n, 1000n, -1000n, 1234n, 10n ** 9n),
      adjustments: fc.array(cents, { maxLength: 3 }),
      decimals: fc.integer({ min: -6, max: 6 }),
      halves: fc.constantFrom(-2n, -1n, 0n, 1n, 2n),
      nudge: fc.constantFrom(-1n, 0n, 1n),
    });
    const seen = new Set<string>();
    const agrees = fc.property(cases, ({ mart, scale, adjustments, decimals, halves, nudge }) => {
      // In units of 10^-8: the mart has two places and the scale three.
      const expected = mart * scale * 1000n + adjustments.reduce((sum, a) => sum + a * 10n ** 6n, 0n);
      const half = 5n * 10n ** BigInt(7 - decimals);
      const off = halves * half + nudge;
      const result = against(fact(written(expected + off, 8), { decimals: String(decimals) }), written(mart, 2), {
        scale: written(scale, 3),
        adjustments: adjusted(...adjustments.map((a) => written(a, 2))),
      });
      expect(result.reconciliation).toBe(
        off === 0n ? 'exact' : -half <= off && off <= half ? 'within_precision' : 'mismatch',
      );
      expect(result.difference).toBe(written(off, 8).replace(/\.?0*$/, ''));
      seen.add(result.reconciliation);
    });
    fc.assert(agrees, { seed: 239, numRuns: 1000 });
    expect(seen.size).toBe(3);
  });
});

describe('finding the mart value', () => {
  it.each(['bank.mart.c0100,cet1', 'c0100,cet1', 'MART.C0100,CET1', 'server.bank.mart.c0100,cet1'])(
    'accepts %s',
    (names) => {
      expect(run(fact('5'), [`${names},5`, 'other.c0100,cet1,6', 'c0100,at1,7']).value).toBe('5');
    },
  );

  it('reports a name that fits two tables', () => {
    const result = run(fact('5'), ['c0100,cet1,5'], { tables: ['bank.solo.c0100'] });
    expect(result).toMatchObject({ reconciliation: 'not_comparable', codes: ['gap MART_VALUE_AMBIGUOUS'] });
  });

  it('reports two rows that disagree, and accepts a repeated one', () => {
    expect(run(fact('5'), ['c0100,cet1,5', 'mart.c0100,cet1,6']).codes).toEqual(['gap MART_VALUE_AMBIGUOUS']);
    expect(run(fact('5'), ['c0100,cet1,5', 'c0100,cet1,5']).reconciliation).toBe('exact');
  });

  it('tells facts apart by cell and keys, and ignores notes', () => {
    const rows = ['c0100,cet1,1,c28.00 c290,A,checked', 'c0100,cet1,2,C 28.00 c0290,B', 'c0100,cet1,3,C 28.00 c300,B'];
    expect(['A', 'B', 'C'].map((key) => run(exposure('2', key), rows).value)).toEqual(['1', '2', null]);
  });

  it('does not give a keyed row to a fact that has no such key', () => {
    const find = martValueFinder(readMartValues(source('table,column,value,qINC', 't,c,1,A')));
    expect(find({ table: 't', column: 'c', fact: fact('1') })).toEqual({ status: 'absent' });
  });

  it('draws no mismatch from a row that may be about another fact', () => {
    const withheld = { reconciliation: 'not_comparable', value: null, codes: ['gap MART_VALUE_AMBIGUOUS'] };
    expect(against(exposure('900000', 'A'), '5')).toMatchObject(withheld);
    expect(against(fact('900000'), '5', { byPattern: true })).toMatchObject(withheld);
    expect(against(exposure('900000', 'A'), '5,,A', { byPattern: true })).toMatchObject(withheld);
    expect(against(exposure('900000', 'A'), '5,C 28.00 c290,A', { byPattern: true }).reconciliation).toBe('mismatch');
  });

  it('needs no keys for an XML fact that was read without a taxonomy', () => {
    const filed = fact('900000', { cell: null, datapoint: null }, { BAS: 'eba_BA:x11' });
    expect(against(filed, '5').reconciliation).toBe('mismatch');
  });
});

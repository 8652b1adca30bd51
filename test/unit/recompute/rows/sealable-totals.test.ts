import { describe, expect, it } from 'vitest';
import { recompute } from '../../../../src/recompute/recompute.js';
import { PublishedSums } from '../../../../src/recompute/rows/published-sums.js';
import { planOf } from '../../../support/recomputing.js';

const table = (...rows: string[]) => ({ content: ['code,amount,provision', ...rows].join('\n') });
const three = (code: string, from: number) => [1, 2, 4].map((n) => `${code},${from + n * 100}.25,${n + from}`);
const [A, B, C] = [three('a', 1000), three('b', 5000), three('c', 70)];
const IN_CREDIT = ['a,-31337,1', 'a,-20,2', 'a,-5,3'];

/** All the amounts of the source data that would be sealed. Each query is a mart of one value. */
async function sealed(exports: Record<string, { content: string }>, ...queries: string[]) {
  const { plan, ports } = planOf(
    exports,
    queries.map((query) => `create table MART as ${query}`),
  );
  const outcome = await recompute(plan, ports, { bridges: true });
  const bridges = outcome.marts.flatMap(({ parts }) => parts.flatMap((part) => Object.values(part.bridges)));
  return {
    totals: outcome.exports.map(({ profile }) => profile.columns.find(({ name }) => name === 'amount').total),
    provisions: outcome.exports[0].profile.columns.find(({ name }) => name === 'provision')?.total,
    bridges: bridges.map(
      (one) => one && [one.total, one.left_out.map(({ total }) => total), one.calculation, one.rest],
    ),
  };
}

const POSITIVE = 'select sum(amount) as v from loans where amount > 0';
const SIGNED = "select sum(case when code = 'g' then -amount else amount end) as v from loans";
const COUNTS_ONLY = [null, [null], null, '0'];

describe('the totals of an export', () => {
  it('are sealed where every combination of them covers three rows', async () => {
    const weighted =
      "select sum(round(amount * case code when 'a' then 0.35 else 1 end, 2)) as v from loans where amount > 0";
    expect(await sealed({ loans: table(...A, ...B, ...IN_CREDIT) }, POSITIVE, weighted)).toMatchObject({
      totals: ['-11960.5'],
      bridges: [
        ['-11960.5', ['-31362'], '0', '0'],
        ['-11960.5', ['-31362'], '-2405.48', '0'],
      ],
    });
  });

  it.each([
    ['one row is left out', ['a,-31337,1']],
    ['two rows are left out', ['a,-31337,1', 'a,-20,1']],
    ['three are left out, of which two are nil or empty', ['a,-31337,1', 'a,0,1', 'a,,1']],
  ])('are not sealed where %s', async (_, rows) => {
    const { totals, bridges } = await sealed({ loans: table(...A, ...B, ...rows) }, POSITIVE);
    expect([totals, bridges]).toEqual([[null], [COUNTS_ONLY]]);
  });

  it('are not sealed where one row has a sign or weight of its own', async () => {
    const { totals, bridges } = await sealed({ loans: table(...A, ...B, 'g,180,0') }, SIGNED);
    expect([totals, bridges]).toEqual([[null], [[null, [], null, '0']]]);
    expect((await sealed({ loans: table(...A, ...three('g', 10)) }, SIGNED)).bridges[0][2]).toBe('-1461.5');
  });

  it('are not sealed where several values together leave one row over', async () => {
    const each = ['a', 'b'].map((code) => `select sum(amount) as v from loans where code = '${code}'`);
    const { totals, bridges } = await sealed({ loans: table(...A, ...B, 'z,777,7') }, ...each);
    expect([totals, bridges]).toEqual([[null], [COUNTS_ONLY, COUNTS_ONLY]]);
  });

  it('are not sealed where those of two columns leave one row over', async () => {
    const net = 'select sum(amount - provision) as v from loans where amount > 0';
    const many = [1, 2, 3, 4, 5, 6].flatMap((n) => three('a', n * 100));
    const { totals, provisions } = await sealed({ loans: table(...many, 'a,-777,7') }, net);
    expect([totals[0], provisions]).toContain(null);
  });

  it('are not sealed where a total with a floor leaves one row over', async () => {
    const floored = 'select greatest(sum(amount), 0) as v from loans where amount > 0';
    expect((await sealed({ loans: table(...A, ...B, 'a,-777,7') }, floored)).totals).toEqual([null]);
  });

  it('are not sealed beside a value whose rows were not followed', async () => {
    const unknown = 'select sum(amount * random()) as v from loans';
    expect((await sealed({ loans: table(...A, ...B) }, POSITIVE, unknown)).totals).toEqual([null]);
  });

  it('leave out a step of one row, and the calculation then includes it', async () => {
    const query = `${POSITIVE} and code = 'a'`;
    const { bridges } = await sealed({ loans: table(...A, ...B, 'a,-777,7') }, query);
    expect(bridges).toEqual([['18624.5', [null, null], '-14923.75', '0']]);
  });

  it('do not show what the one row of another export adds', async () => {
    const both = 'select sum(amount) as v from (select amount from loans union all select amount from bonds) u';
    expect(await sealed({ loans: table(...A, ...B), bonds: table('b,777,7') }, both)).toMatchObject({
      totals: [null, null],
      bridges: [[null, [], null, null]],
    });
    expect((await sealed({ loans: table(...A, ...B), bonds: table(...C) }, both)).bridges).toEqual([
      ['19401.5', [], '0', '910.75'],
    ]);
  });
});

it('admits no sums of which a whole-number combination is one or two rows', () => {
  let seed = 19;
  const random = (below: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const factors = [-3, -2, -1, 0, 1, 2, 3];
  const outcomes = new Set<boolean>();
  for (let round = 0; round < 300; round++) {
    const sizes = Array.from({ length: 6 }, () => 1 + random(4));
    const published = new PublishedSums(sizes);
    let combinations = [sizes.map(() => 0)];
    for (let sum = 0; sum < 3; sum++) {
      const weights = sizes.map(() => [0, 1, 1, -1][random(4)]);
      const isAdmitted = published.admit(Float64Array.from(weights));
      outcomes.add(isAdmitted);
      if (isAdmitted)
        combinations = combinations.flatMap((c) => factors.map((f) => c.map((x, at) => x + f * weights[at])));
    }
    const rowsIn = (combination: number[]) => sizes.reduce((rows, size, at) => rows + (combination[at] ? size : 0), 0);
    expect(combinations.map(rowsIn).filter((rows) => rows === 1 || rows === 2)).toEqual([]);
  }
  expect(outcomes.size).toBe(2);
});

import { describe, expect, it } from 'vitest';
import { StoredAnswers } from '../../../../src/format/stored-answers.js';
import { componentsOf } from '../../../../src/questions/components/components.js';
import { sidesIn, termsIn, unwrapped } from '../../../../src/questions/components/expression.js';
import { FILE, INGEST } from '../../../support/pipeline-events.js';
import { COUNT, entry, filed, martRun, OTHER, TOTAL } from '../filings.js';

const PARTS = `select sum(amount) filter (where kind = 'a') as a, sum(amount) filter (where kind = 'b') as b,
  sum(amount) filter (where kind = 'c') as c from db.raw.loans`;
const mart = (total: string, columns = 'a, b') =>
  `with parts as (${PARTS}) select ${columns}, ${total} as total from parts`;

/** The components of TOTAL, where the columns `a` and `b` are filed as COUNT and OTHER. */
async function components(sql: string, values = ['50000', '30000', '20000'], runs = [{ ...martRun(), sql }]) {
  const { bundle, trace } = await filed({
    rows: [TOTAL, COUNT, OTHER].map((cell, at) => [cell, values[at]]),
    mappings: [entry(TOTAL, 'total'), entry(COUNT, 'a'), entry(OTHER, 'b')],
    runs: [INGEST, ...runs, FILE],
  });
  const found = await componentsOf(new StoredAnswers(bundle), (await trace(TOTAL)).answer);
  return found && { ...found, parts: found.parts.map(({ sign, fact, name }) => [sign, fact?.cell ?? name]) };
}

describe('the components of a figure', () => {
  it('are the filed cells that its SQL adds and subtracts', async () => {
    expect(await components(mart('round(coalesce(a, 0) - (b), 2)'), ['10000', '30000', '20000'])).toMatchObject({
      form: 'sum',
      parts: [
        [1, COUNT],
        [-1, OTHER],
      ],
      complete: true,
      result: '10000',
      agrees: true,
    });
  });

  it.each([
    ['51000', true],
    ['52000', false],
  ])('add up to %s within the filed accuracy: %s', async (total, agrees) => {
    expect(await components(mart('a + b'), [total, '30000', '20000'])).toMatchObject({ result: '50000', agrees });
  });

  it('are incomplete where a term is no filed cell, though the others add up', async () => {
    expect(await components(mart('a - (c - b)'))).toMatchObject({
      parts: [
        [1, COUNT],
        [-1, 'c'],
        [1, OTHER],
      ],
      complete: false,
      agrees: null,
    });
  });

  it('are a numerator and a denominator', async () => {
    const found = await components(mart('case when b = 0 then null else a / b end'), ['1.5', '30000', '20000']);
    expect(found).toMatchObject({
      form: 'ratio',
      parts: [
        [1, COUNT],
        [1, OTHER],
      ],
      result: '1.5',
      agrees: true,
    });
  });

  it('go by the calculation and not by the name of a column', async () => {
    const found = await components(mart('a + c', 'a * 2 as a, c as b'));
    expect(found).toMatchObject({
      parts: [
        [1, 'a'],
        [1, OTHER],
      ],
      complete: false,
    });
  });

  it('are found in an earlier table, which the mart copies', async () => {
    const earlier = { ...martRun(), name: 'earlier', at: 20, writes: 'db.int.totals', sql: mart('a + b') };
    const copy = { ...martRun(), reads: ['db.int.totals'], sql: 'select a, b, total from db.int.totals' };
    expect(await components('', undefined, [earlier, copy])).toMatchObject({ complete: true, agrees: true });
  });

  it.each([
    ['amounts that merely add up', mart('(select sum(amount) from db.raw.loans)')],
    ['a function of them', mart('greatest(a + b, 0)')],
    ['a product', mart('(a + b) * 2')],
    ['one branch of a union', `${mart('c')} union all select a, b, a + b as total from parts`],
    ['one name from two relations', `with p as (${PARTS}) select x.a, x.b, x.a + y.a as total from p x cross join p y`],
  ])('are not guessed from %s', async (_, sql) => {
    expect(await components(sql)).toBeNull();
  });
});

describe('the form of an expression', () => {
  it('ignores what is quoted or nested, and a sign that belongs to a factor', () => {
    const terms = termsIn(`-"a+b" + f(x - y) - case when k = '-' then 1 + 1 end + z * -1e-3`);
    expect(terms?.map(({ sign }) => sign)).toEqual([-1, 1, -1, 1]);
  });

  it.each(['a / b * c', 'a + b / c', 'a / b > 1', 'f(a / b)'])('%s is no ratio', (text) => {
    expect(sidesIn(text, '/')).toBeNull();
  });

  it.each(['(a) + (b)', 'coalesce(a, b)', 'round(a, -3)', 'a::integer', 'a + b::numeric'])(
    '%s has no wrapper',
    (text) => {
      expect(unwrapped(text)).toBe(text);
    },
  );
});

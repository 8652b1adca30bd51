import { expect, it } from 'vitest';
import { sqlParserLoader } from '../../../../../src/evidence/lineage/sql/parser.js';
import { inputs, resolved } from './tracing.js';

const schemas = { k: 'id tier a' };

it.each([
  ['postgres', 'select a as x from t where day > (select max(day) from n)', 't.a n.day:filter t.day:filter'],
  [
    'postgres',
    'select t.a * f.rate as x from t join fx f on f.day = (select max(day) from fx where day <= t.day)',
    'fx.rate t.a fx.day:filter fx.day:join t.day:filter',
  ],
  [
    'postgres',
    'select percentile_cont(0.99) within group (order by a) filter (where ok) as x from t',
    't.a t.ok:filter',
  ],
  ['oracle', 'select max(a) keep (dense_rank last order by day) as x from t', 't.A t.DAY:condition'],
  ['oracle', 'select 0 as x from dual union all select a from t where owner = user', 't.A t.OWNER:filter'],
  ['oracle', 'select ids.nextval + a as x from t', 't.A'],
  ['oracle', 'create table n nologging parallel 4 as select x from t', 't.X'],
  ['tsql', 'select a as x from t where day = @day', 't.a t.day:filter'],
  ['oracle', "select * from k pivot (sum(a) for tier in ('CET1' as x, 'T2'))", 'k.a k.id:group k.tier:condition'],
  ['snowflake', `select "'T2'" as x from k pivot (sum(a) for tier in ('T2'))`, 'k.a k.id:group k.tier:condition'],
  ['snowflake', "select * from k pivot (sum(a) for tier in ('T2')) p (i, x)", 'k.a k.id:group k.tier:condition'],
  [
    'spark',
    "select t2_top as x from k pivot (sum(a) as total, max(id) as top for tier in ('T2'))",
    'k.id k.tier:condition',
  ],
  ['snowflake', 'select x from t unpivot (x for line in (a, b))', 't.A t.B t.A:filter t.B:filter'],
  ['oracle', "select x from t unpivot include nulls (v for line in (a as 'r10', b)) where line = 'r10'", 't.X'],
  ['spark', 'select x from t unpivot include nulls ((y, x) for line in ((a, b), (c, d)))', 't.b t.d'],
  ['spark', "select x from t lateral view stack(2, 'r10', a, 'r20', b) s as line, x", 't.a t.b'],
  ['spark', 'select stack(2, a, b, c, d) as (x, y) from t', 't.a t.c'],
])('traces in %s: %s', (dialect, sql, expected) => {
  expect(inputs(sql, 'x', { dialect, schemas })).toBe(expected);
});

it("quotes a pivot as its columns' expression", () => {
  const pivot = "pivot (sum(a) for tier in ('CET1' as x))";
  expect(resolved(`select * from k ${pivot}`, 'x', { dialect: 'oracle', schemas }).expression).toBe(pivot);
});

it('parses a text once for each request, under any name of its dialect', async () => {
  const request = sqlParserLoader();
  const first = (await request())('select a from t', 'postgres');
  expect((await request())('select a from t', 'postgres://warehouse:5432')).toBe(first);
  expect((await sqlParserLoader()())('select a from t', 'postgres')).not.toBe(first);
});

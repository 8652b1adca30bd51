import { describe, expect, it } from 'vitest';
import { resolved } from './tracing.js';

const MODEL = `-- 💶 select from where
with source as (select * from "corep"."raw"."capital"),
cleaned as (
  select id, 'é😀, from' as note, CAST( amount AS numeric(18,2) ) /* cents */ * rate AS eur, kind tier
  from source
  where amount > 0 and kind is distinct from 'x' -- no refunds
),
summed as (
  select tier, sum(eur) filter (where id <> 0) as total from cleaned group by tier having count(*) > 1
)
select * from summed;`;

describe('an expression', () => {
  it('is the one step that computes it, as written and without its alias', () => {
    expect(resolved('with c as (select Round( a,2 ) as x from t) select * from c', 'x').expression).toBe(
      'Round( a,2 )',
    );
  });

  it('is each step with its alias, first to last, where there are several', () => {
    expect(resolved(MODEL, 'total').expression).toBe(
      'CAST( amount AS numeric(18,2) ) /* cents */ * rate AS eur;\nsum(eur) filter (where id <> 0) as total',
    );
  });

  it('is the source column where it is only copied or renamed', () => {
    expect(resolved(MODEL, 'tier').expression).toBe('kind');
    expect(resolved('select*from t', 'x').expression).toBe('x');
  });

  it('shows each branch of a union, also one that only copies', () => {
    expect(resolved('select a from t union all select -b from u union all select 0', 'a').expression).toBe(
      'a;\n-b;\n0',
    );
  });

  it('shows a subquery once', () => {
    expect(resolved('select (select max(u.a) from u) as x from t', 'x').expression).toBe('(select max(u.a) from u)');
  });

  it('does not quote literal rows', () => {
    expect(resolved("insert into t (name) values ('A customer')", 'name').expression).toBe('values (…)');
  });
});

describe('filters', () => {
  it('are those of every step on the way, as written', () => {
    expect(resolved(MODEL, 'total').filters).toEqual([
      { kind: 'where', text: "amount > 0 and kind is distinct from 'x'" },
      { kind: 'filter', text: 'id <> 0' },
      { kind: 'having', text: 'count(*) > 1' },
    ]);
  });

  it.each([
    [
      'select t.x from t join v using (k) left join u on left(t.a, 1) = u.a left join w on true',
      'join: using (k) | join: left(t.a, 1) = u.a | join: true',
    ],
    ['select t.x from t join (u join v on u.a = v.a) on t.a = u.a', 'join: u.a = v.a | join: t.a = u.a'],
    ['select distinct on (a) x from t', 'distinct: distinct on (a)'],
    ['select x from t order by b desc fetch first 2 rows only', 'limit: order by b desc fetch first 2 rows only'],
    ['(select x from t) order by x limit 1', 'limit: order by x limit 1'],
    ['select x from t union select x from u', 'distinct: union'],
    ['select x from t where a > 0 order by b for update', 'where: a > 0'],
    ['with unused as (select * from u where a) select x from t limit all', ''],
  ])('of %s', (sql, expected) => {
    const filters = resolved(sql, 'x').filters.map(({ kind, text }) => `${kind}: ${text}`);
    expect(filters.join(' | ')).toBe(expected);
  });
});

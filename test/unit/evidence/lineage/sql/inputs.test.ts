import { describe, expect, it } from 'vitest';
import { inputs, outputOf, statementsOf } from './tracing.js';

const schemas = { k: 'id a b', m: 'id c d' };

describe.each(['postgres', 'trino'])('the inputs of a column in %s', (dialect) => {
  it.each([
    ['pass through * without a schema', 'with s as (select * from t) select * from (select * from s) q', 't.x'],
    ['follow a CTE column list', 'with c(y, x) as (select a, b from t) select * from c', 't.b'],
    ['follow a column list on a table', 'select x from k as q(i, x)', 'k.a'],
    ['take a CTE before a table of its name', 'with t as (select a as x from t) select x from t', 't.a'],
    ['take a table where the name has a schema', 'with t as (select a as x from u) select x from s.t', 't.x'],
    [
      'keep an inner CTE from its neighbours',
      'select c.x from (with c as (select 1 as y) select y from c) q, c',
      'c.x',
    ],
    [
      'tell a CASE test from its results',
      'select case when a > 0 then b else c end as x from t',
      't.b t.c t.a:condition',
    ],
    [
      'treat the subject of a CASE as a test',
      'select case a when b then c end as x from t',
      't.c t.a:condition t.b:condition',
    ],
    ['treat what NULLIF compares with as a test', 'select nullif(a, b) as x from t', 't.a t.b:condition'],
    ['list a column once for each role', 'select a as x from t where a > 0', 't.a t.a:filter'],
    ['count FILTER as a filter', 'select sum(a) filter (where b > 0) as x from t', 't.a t.b:filter'],
    ['keep FILTER from other columns', 'select sum(a) filter (where b > 0) as y, sum(c) as x from t', 't.c'],
    [
      'count GROUP BY and HAVING',
      'select g, sum(a) as x from t group by 1 having max(h) > 0',
      't.a t.g:group t.h:filter',
    ],
    ['count grouping sets', 'select sum(a) as x from t group by rollup (g, h)', 't.a t.g:group t.h:group'],
    ['give the rows for count(*)', 'with c as (select a from t where b) select count(*) as x from c', 't.* t.b:filter'],
    ['give the rows for count(1)', 'select count(1) as x from t', 't.*'],
    ['name a table that only supplies rows', 'select t.a as x from t cross join u', 't.a u.*:filter'],
    ['count a window', 'select sum(a) over (partition by b order by c) as x from t', 't.a t.b:window t.c:window'],
    ['count a named window', 'select rank() over w as x from t window w as (order by b)', 't.b:window'],
    ['take a percentile from its ordering', 'select percentile_cont(0.5) within group (order by a) as x from t', 't.a'],
    ['take only the order of a list from its ordering', 'select array_agg(a order by b) as x from t', 't.a t.b:window'],
    ['ignore ORDER BY alone', 'select a as x from t order by b', 't.a'],
    ['count ORDER BY before a limit', 'select a as x, c as b from t order by b limit 1', 't.a t.c:filter'],
    ['count every column of DISTINCT', 'select distinct a as x, b from t', 't.a t.a:group t.b:group'],
    ['count the keys of a join', 'select t.a as x from t join u on t.k = u.k', 't.a t.k:join u.k:join'],
    ['settle a name by the schemas', 'select c as x from k, m', 'm.c k.*:filter'],
    ['settle a name by elimination', 'select z as x from k, t', 't.z k.*:filter'],
    ['take a USING key from the left', 'select id as x from t left join u using (id)', 't.id t.id:join u.id:join'],
    [
      'take it from the right in a right join',
      'select id as x from t right join u using (id)',
      'u.id t.id:join u.id:join',
    ],
    [
      'take it from both in a full join',
      'select id as x from t full join u using (id)',
      't.id u.id t.id:join u.id:join',
    ],
    ['find the keys of a natural join', 'select a as x from k natural join m', 'k.a k.id:join m.id:join'],
    ['bind USING more tightly than a comma', 'select k.a as x from k, t join m using (id)', 'k.a m.id:join t.id:join'],
    [
      'enter a join in brackets',
      'select u.a as x from k join (t join u on t.k = u.k) on true',
      'u.a k.*:filter t.k:join u.k:join',
    ],
    ['pair a union by position', 'select a as x, b from t union all select b, a from u', 't.a u.b'],
    ['pair * by position where schemas are known', 'select id, a as x, b from k union all select * from m', 'k.a m.c'],
    ['pair * of one table by name', 'select * from t where a union all select * from t', 't.x t.a:filter'],
    [
      'take only rows from the right of EXCEPT',
      'select a as x from t except select b from u',
      't.a t.a:filter u.b:filter',
    ],
    [
      'enter a correlated subquery',
      'select (select max(u.a) from u where u.k = t.k) as x from t',
      'u.a t.k:filter u.k:filter',
    ],
    ['find an outer column', 'select (select max(c) + a from m) as x from k', 'k.a m.c'],
    ['enter a subquery on the same table', 'select a as x from t where d = (select max(d) from t)', 't.a t.d:filter'],
    ['count IN', 'select a as x from t where b in (select u.b from u)', 't.a t.b:filter u.b:filter'],
    [
      'ignore the list of EXISTS',
      'select a as x from t where exists (select u.z from u where u.k = t.k)',
      't.a t.k:filter u.k:filter',
    ],
    ['enter a lateral subquery', 'select l.x from t, lateral (select t.a * 2 as x) l', 't.a'],
    [
      'pair UNNEST with its arguments',
      'select x from t cross join unnest(t.a, t.b) as u(y, x)',
      't.b t.a:join t.b:join',
    ],
    [
      'count the filter of a joined CTE',
      'with c as (select k from u where z) select t.a as x from t join c on t.k = c.k',
      't.a t.k:join u.k:join u.z:filter',
    ],
    [
      'let the use nearest the result decide',
      'with c as (select a, b + d as f from t) select a as x from c where f > 0',
      't.a t.b:filter t.d:filter',
    ],
    [
      'follow a recursive CTE',
      'with recursive r(x, y) as (select a, b from k union all select y, x from r) select x from r',
      'k.a k.b',
    ],
    [
      'take a unit for no column',
      "select extract(year from a) + date_diff('day', b, current_date) as x from t",
      't.a t.b',
    ],
  ])('%s', (_, sql, expected) => {
    expect(inputs(sql, 'x', { dialect, schemas })).toBe(expected);
  });
});

describe('names', () => {
  it('are folded unless quoted in PostgreSQL', () => {
    const sql = 'with c as (select a as "Total", b as Total from t) select "Total" as x, TOTAL as y from c';
    expect([inputs(sql, 'x'), inputs(sql, 'y')]).toEqual(['t.a', 't.b']);
  });

  it('ignore case even in quotes in Trino', () => {
    expect(inputs('with C as (select a as "Total" from t) select total as x from "c"', 'x', { dialect: 'trino' })).toBe(
      't.a',
    );
  });

  it('are spelled as the schema spells them, and can be asked for in any case', () => {
    expect(inputs('select amount from t', 'AMOUNT', { schemas: { t: 'Amount' } })).toBe('t.Amount');
  });

  it('may be words that JavaScript or SQL use', () => {
    expect(inputs('select t.offset + "__proto__" + constructor as x from t', 'x')).toBe(
      't.__proto__ t.constructor t.offset',
    );
  });

  it('mean an alias in GROUP BY unless the table is known to have them', () => {
    const sql = 'select a + 1 as g, sum(b) as x from t group by g, a';
    expect(inputs(sql, 'x')).toBe('t.b t.a:group');
    expect(inputs(sql, 'x', { schemas: { t: 'g …' } })).toBe('t.b t.a:group t.g:group');
  });

  it('of schemas before functions and of session values are no columns', () => {
    expect(inputs('select pg_catalog.abs(a) || user || current_role as x from t limit all', 'x')).toBe('t.a');
  });
});

describe('the columns of a query', () => {
  it('are listed in order, with USING keys first', () => {
    const { columns } = outputOf('select * from k join (select c, a from t) q using (a)', { schemas });
    expect(columns).toEqual({ names: ['a', 'id', 'b', 'c'], complete: true });
  });

  it('are partial where a schema is', () => {
    expect(outputOf('select *, 1 as z from t', { schemas: { t: 'a …' } }).columns).toEqual({
      names: ['a', 'z'],
      complete: false,
    });
  });

  it('lack a name only where that is certain', () => {
    expect(outputOf('select * from k', { schemas }).column('z')).toEqual({ status: 'absent' });
    expect(outputOf('select a + 1 from t').column('z').status).toBe('unresolved');
  });
});

describe('the tables that a statement reads', () => {
  it('include no CTE, alias or inlined ephemeral model', () => {
    const sql = `with __dbt__cte__int_x as (with s as (select * from "db"."raw"."Loans") select * from s)
      select * from __dbt__cte__int_x x where exists (select 1 from db.raw.fx f join DB.RAW.FX g using (k))`;
    expect(statementsOf(sql)[0].reads).toEqual([{ parts: ['db', 'raw', 'Loans'] }, { parts: ['db', 'raw', 'fx'] }]);
  });
});

describe('other dialects', () => {
  it.each([
    ['postgres', 'select distinct on (b) a as x from t order by b, c', 't.a t.b:filter t.b:group t.c:filter'],
    ['trino', 'select transform(a, e -> e * b) as x from t', 't.a t.b'],
    ['trino://host:8080', 'select max_by(r.amount, d) + if(c, 1, 0) as x from t', 't.r t.c:condition t.d:condition'],
    [
      'snowflake',
      'select a + 1 as y, iff(b, y, 0) as x from k qualify row_number() over (order by id) = 1',
      'k.a k.b:condition k.id:filter',
    ],
    ['snowflake', 'select * exclude (b) rename (a as x) from k', 'k.a'],
    ['snowflake', 'select f.value::int as x from k, lateral flatten(input => k.a) f', 'k.a k.a:join'],
    ['snowflake', 'with r as (select a as x from k union all select c from m, r) select x from r', 'k.a m.c'],
    ['bigquery', 'select * replace (date_diff(a, b, day) as x) from `p.d.t`', 't.a t.b'],
    ['bigquery', 'select sum(e.amount) as x from `p.d.t` t, unnest(t.items) e', 't.items t.items:join'],
    ['spark', 'select x from t left anti join u on t.k = u.k', 't.x t.k:join u.k:join'],
    ['spark', 'select x from t lateral view explode(t.a) e as x', 't.a t.a:join'],
    ['databricks', 'select g, sum(dateadd(day, 1, a)) as x from t group by all', 't.a t.g:group'],
    ['duckdb', 'select a as x, b from k union all by name select c as b, d as x from m', 'k.a m.d'],
    ['duckdb', 'select x from k, (select k.a + c as x from m) q', 'k.a m.c'],
    ['redshift', 'select decode(a, 1, b, c) as x from t', 't.b t.c t.a:condition'],
    ['sqlserver', 'select top 3 x = a from [dbo].[t] order by b', 't.a t.b:filter'],
    ['unheard-of', 'select a as x from t', 't.a'],
  ])('%s: %s', (dialect, sql, expected) => {
    expect(inputs(sql, 'x', { dialect, schemas })).toBe(expected);
  });

  it('leave out an excluded column in whatever case it is asked for', () => {
    expect(outputOf('select * exclude (x) from t', { dialect: 'snowflake' }).column('x')).toEqual({ status: 'absent' });
  });
});

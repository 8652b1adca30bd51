import fc from 'fast-check';
import { expect, it } from 'vitest';
import { screenSql } from '../../../../src/evidence/lineage/screen-sql.js';
import { loadSqlParser } from '../../../../src/evidence/lineage/sql/parser.js';
import { SECRET_SQL } from '../../../support/secret-forms.js';

it.each(SECRET_SQL)('stores no row and no secret of %s', (sql) => {
  const once = screenSql(sql);
  expect(once.sql).not.toMatch(/MARKER|4711/);
  expect(once.removed).not.toEqual([]);
  expect(screenSql(once.sql)).toEqual({ sql: once.sql, removed: [] });
});

it.each([
  "select a from t where t.password = u.password and sort_key = 'x' and kind in ('values', 'insert')",
  'merge into t using s on t.id = s.id when not matched then insert ("ID") values ("KEY")',
  "select case when kind = 'token' then 'a' else 'b' end as c from t where asset in ('e-money token', 'other')",
  "select replace(a, 'x', 'y'), date '2026-01-05' + interval '1 day', a // 2 as b from t",
  "select ccy || '\\' || product || '\\' as x from loans",
  "select a from t where b = 'O\\'Brien'",
  "select * from (values ('C 02.00', '0590', 10), ('C_01.00', 'r0010', 20)) as v (template, \"Row\", col)",
  "select u.v from loans cross apply (values ('gross', amount), ('net', \"Net\" * 0.75)) u (k, v)",
  "select (select sum(a) from t where k = 'x') * 12.5 as total, 'C 01.00' as template",
  'insert into "db"."t" ("A") values ((select max(a) from s where k = \'x\'))',
  'create table "a"."b__tmp" ("X" int, "Y" text); alter table "a"."b__tmp" rename to "b"; drop table if exists "c"',
  "create or replace view v as (with k as (select a from t where b = 'x') select * from k)",
  "create table m as with k as (select a from t where b = 'x') select * from k",
  "declare @d date = '2026-03-30'; update t set a = 'x' where d = @d; delete from t where k = 'y'",
  "set spark.sql.sources.partitionOverwriteMode = dynamic; insert overwrite table t partition (k = 'x') select a from s",
  "do $$ begin insert into t (a) select a from s where k = 'x'; end $$",
  "begin delete from t where k = 'x'; commit; end;",
  "select 'C 09.01.a' as template, '0010' as row_code, sum(a) from t union all select 'C 02.00', 'TOTAL', sum(a) from u",
  "select * from t unpivot (value for row_code in (r0010 as '0010', r0020 as 'CET1'))",
  "select stack(2, '0010', a, 'CET1', b), unnest(array['0010', '0020']) from t, generate_series(1, 12)",
  "select case r when '0010' then a when 'CET1' then b end from t where k in unnest(['CET1', 'AT1'])",
  "select md5(coalesce(cast(a as text), '_dbt_utils_surrogate_key_null_') || '-' || b), f(a, 1000000) from `p.d.t`",
  "set @d = (select max(d) from t where k = 'x')",
  'select (select sum(a) from t) as [C 01.00], 0 as [Row 15]',
  "begin tran\ninsert into t select a from s where k = 'x'\ncommit",
  "begin try\ninsert into t select a from s where k = 'x'\nend try",
  'select "amount", my_rate("amount") from t',
])('leaves the logic of %s alone', (sql) => {
  expect(screenSql(sql)).toEqual({ sql, removed: [] });
});

it('keeps one of the rows that are alike without their data', () => {
  const sql = "insert into t (a, b) values ('x; y', 0.35), ('it''s', 7), ('0010', f('key')); select a from s -- why";
  const stored = screenSql(sql).sql;
  expect(stored).toBe(
    "insert into t (a, b) values ('[removed]', '[removed]'), ('0010', f('[removed]')); select a from s -- <removed>",
  );
});

it("takes the rows out of BigQuery's arrays", () => {
  expect(screenSql("select * from unnest([struct('MARKER' as n, '0010' as r)])").sql).toBe(
    "select * from unnest([struct('[removed]' as n, '0010' as r)])",
  );
});

it('keeps the marks by which MySQL reads a comment as code', () => {
  expect(screenSql('select a --b\n, c /*! + d */ /* e */ -- f').sql).toBe(
    'select a --<removed>\n, c /*! <removed> */ /* <removed> */ -- <removed>',
  );
});

it('leaves SQL that parses', async () => {
  const parse = await loadSqlParser();
  let parsed = 0;
  for (const dialect of ['postgres', 'spark', 'snowflake', 'tsql']) {
    for (const sql of SECRET_SQL.filter((one) => parse(one, dialect).status === 'parsed')) {
      expect(parse(screenSql(sql).sql, dialect), `${dialect}: ${screenSql(sql).sql}`).toMatchObject({
        status: 'parsed',
      });
      parsed++;
    }
  }
  expect(parsed).toBeGreaterThan(40);
});

it('keeps no argument of an unknown function among any other words', () => {
  const word = fc.constantFrom(
    ..."select from values ( ) , ; as = a 'x' set create table insert 7 begin exec".split(' '),
  );
  const words = fc.array(word, { maxLength: 8 }).map((list) => list.join(' '));
  fc.assert(
    fc.property(words, words, (before, after) => {
      expect(screenSql(`${before} unlock(a, 'MARKER') ${after}`).sql).not.toContain('MARKER');
    }),
    { seed: 16, numRuns: 2000 },
  );
});

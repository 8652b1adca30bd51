import { describe, expect, it } from 'vitest';
import { inputs, reason } from './tracing.js';

const schemas = { k: 'id a b', m: 'id c d', p: 'a b …' };

describe('a column is unresolved', () => {
  it('where it could come from two tables, with the tables and the fix', () => {
    expect(reason('select x from raw.t join raw.u using (id)', 'x')).toBe(
      'The SQL does not show which table the column x comes from. Qualify it with its table, list the columns in place of *, or record all columns of raw.t, raw.u (with dbt, run `dbt docs generate` before the build).',
    );
  });

  it.each([
    ['postgres', 'with c as (select * from t, u) select * from c', /which table the column x/],
    ['postgres', 'select x from p, t', /which table the column x/],
    ['postgres', 'select t.x from t, u where z > 0', /which table the column z/],
    ['postgres', 'select (select max(z) from u) as x from t', /which table the column z/],
    ['postgres', 'select id as x from k, m', /Several columns are named id/],
    ['postgres', 'select z as x from k', /not among the known columns/],
    ['postgres', 'select * from t union all select * from u', /UNION with \* takes columns by position/],
    ['postgres', 'select a as x, b from k union all select * from p', /by position/],
    ['postgres', 'select a as x, b from k union all select * from m', /numbers differ/],
    ['postgres', 'with c(x) as (select * from p) select x from c', /column list takes columns by position/],
    ['postgres', 'select * from t order by 1 limit 1', /by position/],
    ['postgres', 'select t.x from t natural join u', /NATURAL JOIN/],
    ['postgres', 'select row_to_json(k) as x from k', /whole row/],
    ['postgres', 'select row_to_json(t) as x from t', /column or the whole row/],
    ['postgres', 'select other.x from t', /without its table/],
    ['postgres', 'select (t.a).* from t', /expansion/],
    ['postgres', 'select x from load_positions(1)', /"load_positions" in FROM/],
    ['postgres', 'select x from t tablesample system (1)', /a sample/],
    ['postgres', 'select xmlelement(name e, a) as x from t', /not traced/],
    ['trino', 'select x from t for version as of 1', /earlier version/],
    ['trino', 'select _col0 as x from (select a + 1 from k) q, t', /without an alias/],
    ['trino', 'select r.t.x from t', /more parts/],
    ['snowflake', 'select a + 1 as y, y * 2 as x from t', /alias of the select list or a column/],
    ['snowflake', 'select $1 as x from t', /column position/],
    ['snowflake', 'select hash(*) as x from t', /not traced/],
    ['snowflake', "select * from t pivot (sum(a) for b in ('x')) q", /PIVOT groups by columns that are not known/],
    ['snowflake', 'select * from k pivot (sum(a) for b in (any)) q', /does not list its values/],
    ['oracle', 'select a * rates.eur as x from t', /RATES.EUR without its table/],
    ['postgres', 'select t.x from t where a in (select max(z) over () from u)', /which table the column z/],
    ['snowflake', 'select x from t start with a = 1 connect by prior a = b', /"connect"/],
    ['bigquery', 'select e.x from t, t.items e', /without UNNEST/],
    ['duckdb', "select columns('a.*') from t", /expansion/],
    ['duckdb', 'select [e for e in a] as x from t', /"comprehension"/],
  ])('in %s: %s', (dialect, sql, expected) => {
    expect(reason(sql, 'x', { dialect, schemas })).toMatch(expected);
  });

  it('without harm to its neighbours', () => {
    expect(inputs('select z as y, t.x from t, u', 'x')).toBe('t.x u.*:filter');
  });

  it('until a partial schema names it', () => {
    expect(inputs('select a as x from p, t', 'x', { schemas })).toBe('p.a t.*:filter');
  });
});

import { describe, expect, it } from 'vitest';
import { resolveLineage } from '../../../../src/evidence/lineage/resolve.js';
import { ColumnTracer } from '../../../../src/evidence/lineage/trace-column.js';
import { FILE, run, type TestRun } from '../../../support/pipeline-events.js';
import { QUESTION, screened } from './resolving.js';

const MART = 'db.mart.totals';
const COLUMNS = ['k', 'v', 'w', 'cls', 'day'];

/** Each model is `[table, SQL]`, or the mart's SQL alone. `raw.a` to `raw.d` are origins with the same columns. */
function tracerOf(models: (string | [string, string] | TestRun)[], dialect = 'postgres') {
  const schema = { schema: { fields: COLUMNS.map((name) => ({ name })) } };
  const runs = models.map((model, at): TestRun => {
    if (typeof model === 'object' && !Array.isArray(model)) return model;
    const [writes, sql] = typeof model === 'string' ? [MART, model] : model;
    const named = [...new Set(sql.match(/\b(?:raw|stg)\.\w+/g))].map((name) => `db.${name}`);
    const reads = named
      .filter((name) => name !== writes)
      .map((name) => ({ name, facets: name.includes('raw') ? schema : {} }));
    return { name: `model ${at}`, at: at + 1, reads, writes, jobFacets: { sql: { query: sql, dialect } } };
  });
  const lineage = resolveLineage(screened([...runs, FILE].flatMap(run)), { ...QUESTION, origins: ['raw.*'] });
  return new ColumnTracer(lineage, 'mapping.yaml');
}

const rowsWith = (value: string) => ({
  conditions: [{ column: 'k', value, comparison: 'code' as const }],
  hasOtherKeys: false,
});
const ONE_OF_MANY = { conditions: [], hasOtherKeys: true };

/** The value sources as `a.v`, with a question mark where they are possible. */
function sourcesOf({ lineage }) {
  const values = lineage.sources.filter(({ role }) => role === 'value');
  const names = values.map(
    ({ table, column, possible }) => `${table.split('.').at(-1)}.${column}${possible ? '?' : ''}`,
  );
  return [lineage.lineage_status === 'traced' ? [] : 'partial', names].flat().join(' ');
}

const TWO = "select '0010' as k, v from raw.a union all select '0020', v from raw.b";
const TOTALS = '(select sum(v) as x, sum(w) as y from raw.a) t';

describe('the sources of the row 0010 of a long mart', () => {
  it.each([
    ['constants', TWO, 'a.v'],
    ['the second branch', "select '0020' as k, v from raw.a union all select '0010', v from raw.b", 'b.v'],
    ['a number for a code', 'select 10 as k, v from raw.a union all select 20, v from raw.b', 'a.v'],
    ['a cast', "select '0010'::text as k, v from raw.a union select cast('0020' as varchar(4)), v from raw.b", 'a.v'],
    ['a key from data', `${TWO} union all select k, v from raw.c`, 'a.v c.v?'],
    ['only keys from data', 'select k, v from raw.a union all select k, v from raw.b', 'a.v? b.v?'],
    ['the one branch that is left', "select k, v from raw.a union all select '0020', v from raw.b", 'a.v'],
    [
      'a WHERE that excludes it',
      "select k, v from raw.a union all select k, v from raw.b where k in ('0020', '0030')",
      'a.v',
    ],
    ['a WHERE under NOT', "select k, v from raw.a union all select k, v from raw.b where not k = '0010'", 'a.v'],
    [
      'a WHERE that may not',
      "select k, v from raw.a union all select k, v from raw.b where k = '0020' or v > 0",
      'a.v? b.v?',
    ],
    ['two rows for the key', `${TWO} union all select '0010', v from raw.c`, 'a.v? c.v?'],
    ['their sum', `select k, sum(v) as v from (${TWO} union all select '0010', v from raw.c) u group by k`, 'a.v c.v'],
    [
      'a sum for each scope',
      `select k, scope, sum(v) as v from (select '0010' as k, 'SOLO' as scope, v from raw.a
       union all select '0010', 'CON', v from raw.b) u group by 1, 2`,
      'a.v? b.v?',
    ],
    [
      'a sum for one date',
      `select k, day, sum(v) as v from (select '0010' as k, '2026-03-31' as day, v from raw.a
       union all select '0010', '2026-03-31', v from raw.b) u group by 1, 2`,
      'a.v b.v',
    ],
    [
      'CTEs that rename the key',
      `with u (code, n) as (${TWO}), r as (select * from u) select code as k, n as v from r`,
      'a.v',
    ],
    ['a computed key', `select lpad(k, 4, '0') as k, v from (${TWO}) u`, 'a.v? b.v?'],
    ['a total of all branches', `select '0010' as k, sum(v) as v from (${TWO}) u`, 'a.v b.v'],
    ['a total of other rows', `select '0010' as k, sum(v) as v from (${TWO}) u where k = '0020'`, 'b.v'],
    ['a total of rows by pattern', `select '0010' as k, sum(v) as v from (${TWO}) u where k like '002%'`, 'a.v? b.v?'],
    ['a window over all rows', `select k, v / sum(v) over () as v from (${TWO}) u`, 'a.v? b.v?'],
    ['a join to itself', `with u as (${TWO}) select x.k, y.v from u x join u y on x.k < y.k`, 'a.v? b.v?'],
    [
      'a ratio to another row',
      `with u as (${TWO}) select x.k, x.v / y.v as v from u x, u y where y.k = '0020'`,
      'a.v b.v',
    ],
    [
      'a correlated subquery',
      `with u as (${TWO}) select c.k, (select sum(v) from u where u.k = c.k) as v from raw.c c`,
      'a.v? b.v?',
    ],
    [
      'a table of rows by class',
      `select m.k, sum(u.v) as v from (select 'X' as cls, v from raw.a union all select 'Y', v from raw.b) u
       join raw.c m on m.cls = u.cls group by m.k`,
      'a.v? b.v?',
    ],
    [
      'VALUES',
      `select r.k, r.v from ${TOTALS} cross join lateral (values ('0010', t.x), ('0020', t.y)) r (k, v)`,
      'a.v',
    ],
    [
      'VALUES of subqueries',
      "select * from (values ('0020', (select sum(v) from raw.a)), ('0010', (select sum(v) from raw.b))) r (k, v)",
      'b.v',
    ],
    ['arrays', `select r.k, r.v from ${TOTALS}, unnest(array['0010', '0020'], array[t.x, t.y]) r (k, v)`, 'a.v? a.w?'],
    [
      'CASE on the key',
      `select c.k, case c.k when '0020' then y when '0010' then x else 0 end as v from raw.c c, ${TOTALS}`,
      'a.v',
    ],
    [
      'the ELSE of a CASE',
      "select k, sum(case when k in ('0020', '0030') then v else w end) as v from raw.a group by k",
      'a.w',
    ],
    [
      'a CASE that cannot be decided',
      "select k, case when k like '001%' then v else w end as v from raw.a",
      'a.v? a.w?',
    ],
    ['a CASE on something else', 'select k, case when v > 0 then v else w end as v from raw.a', 'a.v a.w'],
    [
      'a key and a value by the same CASE',
      `select case when v > 0 then '0020' when cls = 'X' then '0010' end as k,
       case when v > 0 then v when cls = 'X' then w end as v from raw.a`,
      'a.w',
    ],
    [
      'a key by CASE over branches',
      `select case cls when 'X' then '0020' when 'Y' then '0010' end as k, v
       from (select 'X' as cls, v from raw.a union all select 'Y', v from raw.b) u`,
      'b.v',
    ],
    ['a limit', `(${TWO}) limit 5`, 'a.v? b.v?'],
    ['EXCEPT', `(${TWO}) except select k, v from raw.c`, 'a.v'],
    [
      'a script of inserts',
      `truncate mart.totals; insert into mart.totals (v, k) select v, '0020' from raw.a;
       insert into mart.totals (k, v) select '0010', v from raw.b`,
      'b.v',
    ],
    [
      'a script that changes keys',
      `create table mart.totals as ${TWO}; update mart.totals set k = '0010' where k = '0020'`,
      'a.v? b.v?',
    ],
    [
      'a row that no branch gives',
      "select '0030' as k, v from raw.a union all select '0020', v from raw.b",
      'partial a.v? b.v?',
    ],
  ])('follow %s', (_, sql, sources) => {
    expect(sourcesOf(tracerOf([sql]).trace('mart.totals', 'v', rowsWith('0010')))).toBe(sources);
  });

  it.each([
    ['snowflake', `select k, v from (select * from ${TOTALS}) unpivot (v for k in (x as '0020', y as '0010'))`, 'a.w'],
    ['snowflake', "select k, iff(k = '0010', v, w) + decode(k, '0020', w, 0) as v from raw.a", 'a.v'],
    [
      'tsql',
      'select k, v from (select sum(v) as [0010], sum(w) as [0020] from raw.a) t unpivot (v for k in ([0010], [0020])) u',
      'a.v',
    ],
    [
      'tsql',
      'select substring(c, 2, 4) as k, v from (select v as r0010, w as r0020 from raw.a) t unpivot (v for c in (r0010, r0020)) u',
      'a.v? a.w?',
    ],
  ])('follow %s: %s', (dialect, sql, sources) => {
    expect(sourcesOf(tracerOf([sql], dialect).trace('mart.totals', 'v', rowsWith('0010'))).toLowerCase()).toBe(sources);
  });

  it('mark the expressions and filters of a branch that may give only other rows', () => {
    const sql = "select '0010' as k, v * 2 as v from raw.a where v > 0 union all select k, -v from raw.b where v < 0";
    const [step] = tracerOf([sql]).trace('mart.totals', 'v', rowsWith('0010')).lineage.lineage_chain;
    expect(step.transform).toBe('v * 2 as v;\n-v /* may not apply to this row */');
    expect(step.filters).toEqual([
      { kind: 'where', text: 'v > 0' },
      { kind: 'where', text: 'v < 0', possible: true },
    ]);
  });

  it('take NULL for an empty value, also where an outer join makes it', () => {
    const sources = (sql: string) => sourcesOf(tracerOf([sql]).trace('mart.totals', 'v', rowsWith('')));
    expect(sources(`${TWO} union all select null, v from raw.c`)).toBe('c.v');
    expect(sources(`select u.k, coalesce(u.v, c.v) as v from raw.c c left join (${TWO}) u on u.v = c.v`)).toBe(
      'a.v? b.v? c.v',
    );
    expect(sources(`select k, sum(v) as v from (${TWO}) u group by rollup (k)`)).toBe('a.v? b.v?');
  });

  it('do not rule out a row whose key was screened out', () => {
    const sql =
      "select * from (values ('own funds', (select sum(v) from raw.a)), ('other', (select sum(v) from raw.b))) r (k, v)";
    expect(sourcesOf(tracerOf([sql]).trace('mart.totals', 'v', rowsWith('own funds')))).toBe('a.v? b.v?');
  });
});

describe('a key that is set further upstream', () => {
  const models: (string | [string, string])[] = [
    ['db.stg.one', "select '0010' as code, v from raw.a"],
    ['db.stg.two', "select '0020' as code, v from raw.b union all select k, w from raw.c"],
    'select code as k, v from (select * from stg.one union all select * from stg.two) u',
  ];

  it('rules out whole models, with their runs', () => {
    const tracer = tracerOf(models);
    expect(sourcesOf(tracer.trace('mart.totals', 'v', rowsWith('0010')))).toBe('a.v c.w?');
    const trace = tracer.trace('mart.totals', 'v', rowsWith('0030'));
    expect(sourcesOf(trace)).toBe('c.w');
    expect(trace.runs.map(({ job }) => job)).toEqual(['model 2', 'model 1']);
  });

  it('gives facts that keep the same branches one trace', () => {
    const tracer = tracerOf(models);
    const traces = ['0010', '10', '0020', '0030', '0040'].map((row) => tracer.trace('mart.totals', 'v', rowsWith(row)));
    expect(traces.map((trace) => traces.indexOf(trace))).toEqual([0, 0, 2, 3, 3]);
  });

  it('is followed through jobs that each add their rows', () => {
    const tracer = tracerOf([
      "create table mart.totals as select '0010' as k, v from raw.a",
      "insert into mart.totals (k, v) select '0020', v from raw.b",
      "insert into mart.totals (k, v) select '0030', v from raw.c",
    ]);
    const sources = ['0010', '0020', '0030'].map((row) => sourcesOf(tracer.trace('mart.totals', 'v', rowsWith(row))));
    expect(sources).toEqual(['a.v', 'b.v', 'c.v']);
  });

  it('cannot be followed through a column facet', () => {
    const spark = {
      name: 'spark',
      at: 5,
      reads: ['db.raw.a', 'db.raw.b'],
      writes: MART,
      columns: { v: ['db.raw.a v', 'db.raw.b v'] },
    };
    expect(sourcesOf(tracerOf([spark]).trace('mart.totals', 'v', rowsWith('0010')))).toBe('a.v? b.v?');
  });
});

describe('a column of several cells without `where`', () => {
  it.each([
    [TWO, 'a.v? b.v?'],
    [`select k, sum(v) as v from (${TWO}) u group by k`, 'a.v? b.v?'],
    ["select k, case when k = '0010' then v else w end as v from raw.a", 'a.v? a.w?'],
    ["select k, sum(case when k = '0010' then v else w end) as v from raw.a group by k", 'a.v? a.w?'],
    [`select sum(v) as v from (${TWO}) u`, 'a.v b.v'],
    ['select k, v * w as v from raw.a', 'a.v a.w'],
  ])('has possible sources where it has branches: %s', (sql, sources) => {
    expect(sourcesOf(tracerOf([sql]).trace('mart.totals', 'v', ONE_OF_MANY))).toBe(sources);
  });
});

describe('a wide mart over a long model', () => {
  it.each([
    ["select sum(v) as v from stg.lines where k = '0010'", 'a.v'],
    ["select sum(case when k = '0010' then v end) as v from stg.lines", 'a.v? b.v?'],
    ["select sum(case when k = '0010' then v else -v end) as v from stg.lines", 'a.v b.v'],
  ])('names no branch as certain that it may leave out: %s', (sql, sources) => {
    expect(sourcesOf(tracerOf([['db.stg.lines', TWO], sql]).trace('mart.totals', 'v'))).toBe(sources);
  });

  it('gives each column its own step above the same path', () => {
    const tracer = tracerOf([['db.stg.lines', TWO], 'select sum(v) as x, sum(v) * 2 as y from stg.lines']);
    const [x, y] = ['x', 'y'].map((column) => tracer.trace('mart.totals', column));
    const alone = tracerOf([['db.stg.lines', TWO], 'select sum(v) as x, sum(v) * 2 as y from stg.lines']).trace(
      'mart.totals',
      'y',
    );
    expect(y.lineage).toEqual(alone.lineage);
    expect(y.path.tables).toEqual(alone.path.tables);
    expect(y.path.sibling).toBe(x.path);
  });
});

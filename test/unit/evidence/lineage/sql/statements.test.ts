import { describe, expect, it } from 'vitest';
import { inputs, outputOf, parse, reason, resolved, statementsOf } from './tracing.js';

const schemas = { k: 'id a b', m: 'id c d' };

describe('a statement', () => {
  it.each([
    ['select x from t', null, null, 't.x'],
    ['create table s.n as (select a as x from t)', 's.n', 'replace', 't.a'],
    ['create table n (x) as (select a from t) with data', 'n', 'replace', 't.a'],
    ['create or replace view n (x) as select a from t', 'n', 'view', 't.a'],
    ['create materialized view n as select x from t with data', 'n', 'replace', 't.x'],
    ['select a as x into n from t', 'n', 'replace', 't.a'],
    ['alter table s.t rename to n', 's.n', 'replace', 't.x'],
    ['insert into n (y, x) select x, y from t', 'n', 'append', 't.y'],
    ['with c as (select a from t) insert into n (x) (select * from c)', 'n', 'append', 't.a'],
    ['begin; truncate n; insert into n (x) select a from t; commit', 'n', 'replace', 't.a'],
    ['delete from s.n; insert into s.n (x) select a from t', 's.n', 'replace', 't.a'],
    ['lock table n; truncate m, n; insert into n (x) select a from t; vacuum n', 'n', 'replace', 't.a'],
    ['create table if not exists n as select x from t', 'n', 'append', 't.x'],
    ['update n set x = t.a from t where n.k = t.k', 'n', 'merge', 't.a n.k:filter t.k:filter'],
    ['delete from n using t where n.k = t.k', 'n', 'merge', 'n.x n.k:filter t.k:filter'],
  ])('%s names its target, how it writes and what it reads', (sql, target, writes, expected) => {
    const [statement, ...others] = statementsOf(sql);
    expect([statement.target?.parts.join('.') ?? null, statement.writes, others]).toEqual([target, writes, []]);
    expect(statement.reads.map(({ parts }) => parts.at(-1))).toEqual(['t']);
    expect(inputs(sql, 'x')).toBe(expected);
  });

  it('that writes no values is left out', () => {
    const sql = 'create table t (a int); create index i on t (a); alter table t add column b int; drop table t';
    expect(statementsOf(sql)).toEqual([]);
    expect(statementsOf('create table n as select a from t with no data; -- nothing')).toEqual([]);
  });

  it.each([
    ['insert into n (x) select a from t; call adjust()', /uses CALL/],
    ["copy t from 'file.csv'", /uses COPY/],
    ['alter table t rename column a to b', /uses ALTER/],
    ['with d as (delete from t returning *) select * from d', /CTE that changes a table/],
    ['select a\nfrom {{ ref }}', /does not parse as postgresql at line 2/],
    ["select 'unfinished", /does not parse/],
  ])('%s leaves the whole SQL unparsed', (sql, expected) => {
    expect(parse(sql, 'postgres')).toEqual({ status: 'unparsed', reason: expect.stringMatching(expected) });
  });
});

it.each([
  ['snowflake', 'set rate = (select rate from fx); create table n as select a * $rate as x from t'],
  ['tsql', 'select @rate = rate from fx; insert into n (x) select a * @rate from t'],
])('a variable that %s fills passes its sources on', (dialect, sql) => {
  expect(inputs(sql, 'x', { dialect }).toLowerCase()).toBe('fx.rate t.a');
});

it('a variable that is set in a form that is not followed leaves the whole SQL unparsed', () => {
  const parsed = parse('set var rate = 2; select a * rate as x from t', 'spark');
  expect(parsed).toEqual({ status: 'unparsed', reason: expect.stringMatching(/uses SET/) });
});

describe('INSERT', () => {
  it("fills the target's columns by position, never by name", () => {
    expect(inputs('insert into k select id, b, a from t', 'a', { schemas })).toBe('t.b');
    expect(reason('insert into n select a from t', 'a')).toMatch(/record all columns of n/);
    expect(reason('insert into n (a) select * from t', 'a')).toMatch(/record all columns of t/);
  });

  it('is unresolved where a schema has another number of columns', () => {
    expect(reason('insert into n (a, b) select * from k', 'a', { schemas })).toMatch(/numbers differ/);
    expect(reason('insert into k select a, b from t', 'a', { schemas, dialect: 'trino' })).toMatch(/numbers differ/);
  });

  it('writes only the columns that it lists, and does not claim that the table has no others', () => {
    const output = outputOf('insert into n (a) select a from t');
    expect([output.columns, output.column('b')]).toEqual([{ names: ['a'], complete: false }, { status: 'absent' }]);
  });

  it('follows both halves of an upsert', () => {
    const sql = 'insert into n (k, x) select k, a from t where z on conflict (k) do update set x = n.x + excluded.x';
    expect(inputs(sql, 'x')).toBe('n.x t.a n.k:join t.k:join t.z:filter');
    expect(resolved(sql, 'x').filters).toEqual([{ kind: 'where', text: 'z' }]);
  });

  it('skips a fixed partition when it counts positions, and keeps the other partitions', () => {
    const sql = 'insert overwrite table k partition (a = 1) select p, q from t';
    expect(inputs(sql, 'b', { schemas, dialect: 'spark' })).toBe('t.q');
    expect(statementsOf(sql, 'spark')[0].writes).toBe('append');
    expect(statementsOf('insert overwrite table k select * from m', 'spark')[0].writes).toBe('replace');
  });
});

describe.each(['postgres', 'trino'])('MERGE in %s', (dialect) => {
  const sql = `merge into mart.n as d using (select * from t where ok) s on d.k = s.k
    when matched and s.gone then delete
    when matched then update set x = case when s.a > 0 then d.x + s.a end
    when not matched then insert (k, x) values (k, b)`;

  it('gives a column the values of every branch', () => {
    expect(inputs(sql, 'x', { dialect })).toBe('n.x t.a t.b n.k:join t.a:condition t.gone:filter t.k:join t.ok:filter');
    expect(statementsOf(sql, dialect)).toMatchObject([{ target: { parts: ['mart', 'n'] }, writes: 'merge' }]);
  });

  it('quotes its values and conditions', () => {
    expect(resolved(sql, 'x', { dialect })).toMatchObject({
      expression: 'case when s.a > 0 then d.x + s.a end;\nb',
      filters: [
        { kind: 'where', text: 'ok' },
        { kind: 'join', text: 'd.k = s.k' },
        { kind: 'where', text: 'when matched and s.gone then delete' },
      ],
    });
  });

  it('inserts by position without a column list', () => {
    const bare = 'merge into k using m on k.id = m.id when not matched then insert values (id, d, c)';
    expect(inputs(bare, 'a', { dialect, schemas })).toBe('m.d k.id:join m.id:join');
  });
});

it('MERGE with * in Spark copies by name', () => {
  const sql = 'merge into n using t on n.k = t.k when matched then update set * when not matched then insert *';
  expect(inputs(sql, 'x', { dialect: 'spark' })).toBe('t.x n.k:join t.k:join');
});

const UNKNOWN = () => ({ names: [], complete: false });

describe('the rows of an output', () => {
  it.each([
    ['select a from t where b > 0', ['t.null value', 't.b filter']],
    ['select a from t union all select a from u', ['t.null value', 'u.null value']],
    ['insert into n (a) select max(a) from t group by g', ['t.null value', 't.g group']],
    [
      'merge into n using t on n.k = t.k when not matched then insert (a) values (t.a)',
      ['t.null value', 'n.k join', 't.k join'],
    ],
    ['update n set a = 1 where b', []],
  ])('of %s are what count(*) would read', (sql, expected) => {
    const rows = outputOf(sql).rows();
    const found = rows.status === 'resolved' ? rows.inputs : undefined;
    expect(found?.map(({ relation, column, role }) => `${relation.parts[0]}.${column} ${role}`)).toEqual(expected);
  });

  it('are unresolved where a filter is', () => {
    expect(outputOf('select t.a from t, u where z').rows().status).toBe('unresolved');
  });
});

describe('a working table', () => {
  const last = (sql: string) => statementsOf(sql).slice(-1)[0];

  it.each([
    'create temp table w as select a * 2 as x from t; insert into s.n (x) select x from w',
    'create temporary view w as select a * 2 as x from t; create table s.n as select * from w',
    'create table s.n__dbt_tmp as (select a * 2 as x from t); alter table s.n rename to old; alter table s.n__dbt_tmp rename to n',
  ])('is seen through in %s', (sql) => {
    expect(last(sql)).toMatchObject({ target: { parts: ['s', 'n'] }, reads: [{ parts: ['t'] }] });
    expect(last(sql).resolve(UNKNOWN).column('x')).toEqual({
      status: 'resolved',
      expression: 'a * 2',
      inputs: [{ relation: { parts: ['t'] }, column: 'a', role: 'value' }],
      filters: [],
    });
  });

  const inputsOf = (sql: string) => {
    const column = last(sql).resolve(UNKNOWN).column('x');
    if (column.status !== 'resolved') return column.status;
    return column.inputs.map(({ relation, column: name, role }) => `${relation.parts[0]}.${name} ${role}`).join(', ');
  };

  it.each([
    ['update w set x = u.x from u', 't.x value, u.x value'],
    ['update w set x = y * 2', 't.y value'],
    ['update w set x = 0 where y > 0', 't.x value, t.y filter'],
    ['delete from w where y > 0', 't.x value, t.y filter'],
    ['insert into w select b, a from u', 't.x value, u.b value'],
    ['truncate w; insert into w select b, a from u', 'u.b value'],
    ['merge into w using u on w.y = u.k when matched then delete', 't.x value, t.y join, u.k join'],
    ['alter table w drop column y', 'unresolved'],
  ])('is followed through %s', (change, expected) => {
    expect(inputsOf(`create temp table w as select x, y from t; ${change}; select x from w`)).toBe(expected);
  });

  it.each([
    'create temp table w (y int, x int); insert into w select b, a from t; select * from w',
    'create temp table w on commit drop as select a as x from t; select x from w',
    'create temp table w as select * from t; alter table w add column x int; update w set x = a; select x from w',
    'create table w as select a as x from t; insert into n (x) select x from w; drop table w',
  ])('is filled from t.a in %s', (sql) => {
    expect(inputsOf(sql)).toBe('t.a value');
  });

  it('is unresolved where a later INSERT is, also in a column that the first did not set', () => {
    const second = 'insert into w by name select * from u using sample 1';
    const sql = `create temp table w (y int, x int); insert into w (y) select a from t; ${second}; select x from w`;
    expect(statementsOf(sql, 'duckdb').at(-1)?.resolve(UNKNOWN).column('x').status).toBe('unresolved');
  });

  it('hides a real table only until it is dropped', () => {
    expect(last('create temp table w as select x from t; drop table w; select x from w').reads).toEqual([
      { parts: ['w'] },
    ]);
  });
});

import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { FILE, run, type TestRun, WAREHOUSE } from '../../../support/pipeline-events.js';
import { traced } from './resolving.js';
import { judged } from './verdicts.js';

/** `job#2` is a further run of `job`. `edit` changes the text of its events, as another tool's spelling would. */
type Step = Omit<TestRun, 'at'> & { at?: TestRun['at']; edit?: [string, string] };

const STG = 'db.stg.cap';
const SPARK = { jobType: { integration: 'SPARK' } };
const saying = (lifecycleStateChange: string) => ({ lifecycleStateChange: { lifecycleStateChange } });
const sql = (name: string, text: string, writes: string | string[] = STG): Step => ({
  name,
  sql: text,
  reads: [...new Set([...text.matchAll(/(?:from|join) (db\.[\w.]+)/g)].map(([, table]) => table))],
  writes,
});
const create = (name: string, from: string, to = STG) =>
  sql(name, `create table ${to} as select id, day, amount from ${from}`, to);
const append = (name: string, from: string, to = STG) =>
  sql(name, `insert into ${to} (id, day, amount) select id, day, amount from ${from}`, to);
const copy = (name: string, from: string, to = STG, more: Partial<Step> = {}): Step => ({
  name,
  reads: [from],
  writes: to,
  columns: { amount: [`${from} amount`], day: [`${from} day`] },
  jobFacets: {},
  ...more,
});
const mart = (from = STG, rest = '') =>
  sql('mart', `create table db.mart.totals as select sum(amount) as total from ${from} ${rest}`, 'db.mart.totals');
const ofDay = mart(STG, "where day = '2026-03-31'");
const [A, B] = ['db.raw.a', 'db.raw.b'];
const LOAD = create('load', A);
const RELOAD = sql('load', `truncate ${STG}; ${append('', A).sql}`);
const PROCEDURE = sql('p', `create procedure top_up() language sql as $$ ${append('', B).sql} $$`, []);
const model = (from: string, to: string): Step => ({
  ...sql(to, `select id, day, amount from ${from}`, to),
  jobFacets: { jobType: { integration: 'DBT' } },
});
const symlinks = { identifiers: [{ namespace: 'hive://store', name: 'w.cap', type: 'TABLE' }] };
const located = (name: string, from: string, path: string) =>
  copy(name, from, path, { outputFacets: { ...saying('CREATE'), symlinks } });
const spark = (lifecycle: string) => ({ jobFacets: SPARK, outputFacets: saying(lifecycle) });

function eventsOf(steps: Step[]) {
  const events = steps.flatMap(({ edit = ['', ''], ...step }, index) => {
    const own = run({ at: index - steps.length, ...step }).map((event) => ({
      ...event,
      job: { ...event.job, name: step.name.split('#')[0] },
    }));
    return JSON.parse(JSON.stringify(own).replaceAll(...edit));
  });
  return [...events, ...run(FILE)];
}

const question = { mart: { table: 'mart.totals', column: 'total' }, origins: ['raw.*'] };

/** What happens, the verdict, the true sources of the amount, and the runs in order. */
type Pipeline = [string, string, string, Step[]];

const PIPELINES: Pipeline[] = [
  ['two appends that are summed whole', 'right', 'a b', [append('x', A), append('y', B), mart()]],
  ['two appends of which one day is read', 'hedged', 'a', [append('x', A), append('y', B), ofDay]],
  ['a rebuild after appends', 'right', 'a', [append('y', B), LOAD, mart()]],
  ['a delete and reload', 'hedged', 'b', [LOAD, sql('d', `delete from ${STG} where id > 0`), append('y', B), ofDay]],
  ['a constant written over every row', 'hedged', '', [LOAD, sql('u', `update ${STG} set amount = 0`), mart()]],
  ['an update of another column', 'right', 'a', [LOAD, sql('u', `update ${STG} set day = null where id = 1`), ofDay]],
  ['a purge of old rows', 'right', 'a', [LOAD, sql('d', `delete from ${STG} where id < 0`), ofDay]],
  ['an append to an origin', 'right', 'a b', [append('x', B, A), mart(A)]],
  ['an origin that was emptied first', 'right', 'b', [sql('t', `truncate ${A}`, A), append('x', B, A), mart(A)]],
  [
    'an update of a table that nothing filled',
    'partial',
    'b',
    [sql('u', `update ${STG} s set amount = b.amount from ${B} b where b.id = s.id`), mart()],
  ],
  [
    'the same append over a stage that changed',
    'right',
    'a b',
    [create('s', A, 'db.w.s'), append('x', 'db.w.s'), create('s#2', B, 'db.w.s'), append('x#2', 'db.w.s'), mart()],
  ],
  [
    'the same append over a view that changed',
    'right',
    'a b',
    [
      sql('v', `create view db.w.v as select id, day, amount from ${A}`, 'db.w.v'),
      append('x', 'db.w.v'),
      sql('v#2', `create or replace view db.w.v as select id, day, amount from ${B}`, 'db.w.v'),
      append('x#2', 'db.w.v'),
      mart(),
    ],
  ],
  [
    'the same append over a stage that did not change',
    'right',
    'a',
    [create('s', A, 'db.w.s'), append('x', 'db.w.s'), create('s#2', A, 'db.w.s'), append('x#2', 'db.w.s'), ofDay],
  ],
  ['a job that does not say whether it replaces', 'hedged', 'b', [copy('x', A), copy('y', B), mart()]],
  [
    'a job that says that it replaces',
    'right',
    'b',
    [copy('x', A), copy('y', B, STG, { outputFacets: saying('OVERWRITE') }), mart()],
  ],
  [
    "Spark's ALTER",
    'right',
    'a',
    [LOAD, { name: 'alter', writes: STG, jobFacets: SPARK, outputFacets: saying('ALTER') }, mart()],
  ],
  [
    "Spark's bare SELECT without a facet",
    'partial',
    'a',
    [{ ...sql('x', `select amount from ${A}`), jobFacets: SPARK }, mart()],
  ],
  [
    'an append that failed half way',
    'partial',
    'a',
    [LOAD, { ...append('y', B), end: 'FAIL' }, append('x', A), mart()],
  ],
  [
    'an append that failed and was run again',
    'right',
    'a b',
    [LOAD, { ...append('y', B), end: 'FAIL' }, append('y#2', B), mart()],
  ],
  ['a write that failed before the read', 'partial', 'a', [LOAD, { ...append('y', B), end: 'FAIL' }, mart()]],
  ['a write that never ended', 'partial', 'a', [LOAD, { ...append('y', B), end: null }, mart()]],
  [
    'an unlisted second target',
    'partial',
    'a b',
    [
      LOAD,
      sql(
        'y',
        `create table db.w.s as select id from ${B}; insert into ${STG} (amount) select amount from ${B}`,
        'db.w.s',
      ),
      mart(),
    ],
  ],
  ['an unlisted TRUNCATE', 'partial', 'b', [LOAD, sql('t', 'truncate stg.cap', []), append('y', B), mart()]],
  [
    'an unlisted write in SQL that does not parse',
    'partial',
    'a b',
    [LOAD, sql('y', `do ((( insert into stg.cap select * from ${B}`, []), mart()],
  ],
  ['an unlisted write before a rebuild', 'right', 'a', [sql('t', 'truncate stg.cap', []), LOAD, mart()]],
  [
    'a stage that its script empties at the end',
    'right',
    'a',
    [
      {
        ...sql('all', `truncate ${STG}; ${append('', A).sql}; ${mart().sql}; truncate ${STG}`, [STG, 'db.mart.totals']),
      },
    ],
  ],
  [
    'a table that is rebuilt from itself',
    'right',
    'a',
    [LOAD, sql('x', `create or replace table ${STG} as select amount * 2 as amount from ${STG}`), mart()],
  ],
  [
    'postgresql for postgres',
    'right',
    'a b',
    [LOAD, { ...append('y', B), edit: ['postgres:', 'postgresql:'] }, mart()],
  ],
  ['a host without its port', 'partial', 'a b', [LOAD, { ...append('y', B), edit: [':5432', ''] }, mart()]],
  ['a name in mixed case', 'partial', 'a b', [LOAD, append('y', B, 'db.Stg.Cap'), mart()]],
  [
    'a missing database that two tables fit',
    'partial',
    'a b',
    [create('t', A, 'test.stg.cap'), LOAD, append('y', B, 'stg.cap'), mart()],
  ],
  ['a namesake in another database', 'right', 'a', [LOAD, create('t', B, 'test.stg.cap'), mart()]],
  [
    'a namesake in another kind of database',
    'right',
    'a',
    [LOAD, { ...append('y', B), edit: ['postgres:', 'oracle:'] }, mart()],
  ],
  ['slashes around a path', 'right', 'a', [copy('x', A, '/lake/cap/'), copy('y', 'lake/cap'), mart()]],
  [
    'a file in a folder that a run wrote',
    'partial',
    'a',
    [copy('x', A, 'lake/cap'), copy('y', 'lake/cap/part-0.parquet'), mart()],
  ],
  [
    'a pattern over files that a run wrote',
    'partial',
    'a',
    [copy('x', A, 'lake/cap_1.csv'), copy('y', 'lake/cap_*.csv'), mart()],
  ],
  [
    'a bucket under another scheme',
    'partial',
    'a',
    [copy('x', A, 'lake/cap.csv', { edit: ['s3:', 'minio:'] }), copy('y', 'lake/cap.csv'), mart()],
  ],
  [
    'two partitions that are read as a folder',
    'hedged',
    'a',
    [
      copy('x', A, 'lake/cap/d=1', { outputFacets: saying('OVERWRITE') }),
      copy('x#2', B, 'lake/cap/d=2', { outputFacets: saying('OVERWRITE') }),
      copy('y', 'lake/cap'),
      mart(),
    ],
  ],
  [
    'one of two partitions',
    'right',
    'a',
    [copy('x', A, 'lake/cap/d=1'), copy('x#2', B, 'lake/cap/d=2'), copy('y', 'lake/cap/d=1'), mart()],
  ],
  [
    'a listed input that the facet explains',
    'right',
    'a b',
    [{ ...LOAD, reads: [A, B], columns: { amount: [`${A} amount`, `${B} amount`] } }, mart()],
  ],
  [
    'a listed input that nothing explains',
    'partial',
    'a b',
    [{ ...LOAD, reads: [A, B], columns: { amount: [`${A} amount`] } }, mart()],
  ],
  [
    'an update that shifts columns, run twice',
    'hedged',
    'b',
    [
      sql('load', `create table ${STG} as select id, amount, amount as next from ${A}`),
      ...['u', 'u#2'].map((name) =>
        sql(name, `update ${STG} s set amount = s.next, next = b.amount from ${B} b where b.id = s.id`),
      ),
      mart(),
    ],
  ],
  [
    'a file that a second job may have appended to',
    'right',
    'a b',
    [A, B].map((from) => copy(from, from, 'lake/cap.csv')).concat(copy('z', 'lake/cap.csv'), mart()),
  ],
  [
    "Spark's CREATE for an append",
    'right',
    'a b',
    [LOAD, copy('app.execute_save_into_data_source_command', B, STG, spark('CREATE')), mart()],
  ],
  [
    "Spark's CREATE TABLE AS",
    'right',
    'b',
    [LOAD, copy('app.atomic_create_table_as_select', B, STG, spark('CREATE')), mart()],
  ],
  [
    'a hidden write before a table is rebuilt from itself',
    'partial',
    'a b',
    [
      LOAD,
      append('y', B, 'db.Stg.Cap'),
      sql('x', `create or replace table ${STG} as select amount * 2 as amount from ${STG}`),
      mart(),
    ],
  ],
  [
    "another engine's catalog name",
    'partial',
    'a b',
    [LOAD, { ...append('y', B, 'pg.stg.cap'), edit: ['postgres:', 'trino:'] }, mart()],
  ],
  ['a name in quotes', 'partial', 'a b', [LOAD, copy('y', B, '"db"."stg"."cap"'), mart()]],
  ['a partition decorator', 'partial', 'a b', [LOAD, copy('y', B, `${STG}$20260331`), mart()]],
  ['a pattern over shards', 'partial', 'a', [copy('x', A, 'db.raw.c_2026'), copy('y', 'db.raw.c_*'), mart()]],
  [
    "a metastore table's folder",
    'partial',
    'a',
    [copy('x', A, 'w.cap', { edit: ['postgres:', 'hive:'] }), copy('y', 'warehouse/w.db/cap'), mart()],
  ],
  ...[
    `refresh materialized view ${STG}`,
    `restore table ${STG} to version as of 1`,
    `rename table db.w.new to ${STG}`,
    `bulk insert ${STG} from 'b.csv'`,
    `update s set amount = b.amount from ${STG} s join ${B} b on ((( b.id = s.id`,
    `alter table ${STG} rename column id to amount`,
    `alter table ${STG} alter column amount type numeric using id`,
    `alter table ${STG} drop column amount; alter table ${STG} add column amount numeric default 0`,
    'alter schema db.next swap with db.stg',
    'alter schema next rename to stg',
    'create or replace schema stg clone backup',
  ].flatMap((text): Pipeline[] => [
    [`"${text}" with no output`, 'partial', 'b', [LOAD, sql('y', text, []), mart()]],
    [`"${text}" with an output`, 'partial', 'b', [LOAD, sql('y', text), mart()]],
    [`"${text}" before a rebuild`, 'right', 'a', [sql('y', text, []), LOAD, mart()]],
  ]),
  ...[`grant insert on ${STG} to loader`, `create index i on ${STG} (id)`, `select count(*) from ${STG}`].map(
    (text): Pipeline => [`"${text}"`, 'right', 'a', [LOAD, sql('y', text, []), mart()]],
  ),
  ...[
    `create table db.stg.part partition of ${STG} default`,
    `create trigger t after insert on db.w.s for each row insert into ${STG} values (new.id, new.day, new.amount)`,
    `create synonym db.w.s for ${STG}`,
  ].map((text): Pipeline => [`"${text}" before a reload`, 'partial', 'a b', [sql('y', text, []), RELOAD, mart()]]),
  ['a procedure that is called', 'partial', 'a b', [PROCEDURE, RELOAD, sql('c', 'call top_up()', []), mart()]],
  ['a procedure that is not called', 'right', 'a', [PROCEDURE, RELOAD, mart()]],
  [
    'a reload through a view',
    'partial',
    'b',
    [
      LOAD,
      sql('v', `create view db.w.v as select id, day, amount from ${STG}`, 'db.w.v'),
      sql('y', `delete from db.w.v; ${append('', B, 'db.w.v').sql}`, 'db.w.v'),
      mart(),
    ],
  ],
  [
    'a MERGE that does not parse, with a facet',
    'right',
    'a',
    [
      LOAD,
      copy('m', STG, 'db.w.s', { sql: `merge into db.w.s t using ${STG} s on ((( when matched then update set x = 1` }),
      mart('db.w.s'),
    ],
  ],
  [
    'a task that writes beside its child',
    'partial',
    'a b',
    [{ ...append('task', B), at: [-5, -2] }, { ...append('x', A), at: -4, parent: 'task' }, mart()],
  ],
  [
    'a child that lists nothing, beside one that does',
    'partial',
    'a b',
    [
      { name: 'task', at: [-9, -2], writes: STG },
      { ...LOAD, at: -8, parent: 'task' },
      { ...append('y', B), writes: [], at: -6, parent: 'task' },
      mart(),
    ],
  ],
  [
    'a run that reports a statement in each event',
    'right',
    'a',
    [{ ...LOAD, at: [-4, -3], end: null }, { ...sql('load', `update ${STG} set day = null`), at: [-3.5, -3] }, mart()],
  ],
  [
    'an update that may replace every value',
    'hedged',
    'b',
    [LOAD, sql('u', `update ${STG} s set amount = coalesce(b.amount, s.amount) from ${B} b where b.id = s.id`), mart()],
  ],
  [
    'an update that adds to the value',
    'right',
    'a b',
    [LOAD, sql('u', `update ${STG} s set amount = s.amount + b.amount from ${B} b where b.id = s.id`), mart()],
  ],
  [
    'a table that is built in one run and renamed in the next',
    'right',
    'a',
    [
      create('x', A, 'db.stg.next'),
      { ...sql('y', `drop table ${STG}; alter table db.stg.next rename to cap`), reads: ['db.stg.next'] },
      mart(),
    ],
  ],
  [
    'a mart whose day is deleted and inserted',
    'right',
    'a',
    [
      LOAD,
      sql(
        'm',
        `delete from db.mart.totals where day = 1; insert into db.mart.totals (total) select sum(amount) from ${STG}`,
        'db.mart.totals',
      ),
    ],
  ],
  [
    'an append in the second in which a rebuild ended',
    'right',
    'a b',
    [{ ...LOAD, at: [-5, -4] }, { ...append('append', B), at: [-4, -4] }, mart()],
  ],
  [
    'an append and a rebuild at one instant',
    'partial',
    'a b',
    [{ ...LOAD, at: [-4, -4] }, { ...append('append', B), at: [-4, -4] }, mart()],
  ],
  [
    "Spark's TRUNCATE of one partition",
    'partial',
    'a b',
    [LOAD, { ...sql('t', `truncate table ${STG} partition (day = 1)`), ...spark('TRUNCATE') }, append('y', B), mart()],
  ],
  [
    'dbt models that may be views, over a table that changed',
    'partial',
    'b',
    [create('s', A, 'db.w.s'), model('db.w.s', 'db.w.t'), model('db.w.t', STG), create('s#2', B, 'db.w.s'), mart()],
  ],
  [
    'a dbt model that may be a view, over a table that was built again alike',
    'right',
    'a',
    [create('s', A, 'db.w.s'), model('db.w.s', STG), create('s#2', A, 'db.w.s'), mart()],
  ],
  [
    'the old location of a table that moved',
    'partial',
    'a',
    [located('x', A, 'lake/v1'), located('y', B, 'lake/v2'), copy('z', 'lake/v1'), mart()],
  ],
  ['a facet that leaves out an input', 'partial', 'a b', [copy('x', A, STG, { reads: [A, B] }), mart()]],
  ['a job that may have appended to an origin', 'hedged', 'b', [copy('x', B, A), mart(A)]],
];

it.each(PIPELINES)('%s is %s', (name, verdict, sources, steps) => {
  const truth = sources.match(/\w/g)?.map((table) => `raw.${table}:amount`) ?? [];
  const result = judged({ name, ...question, value_sources: truth, events: eventsOf(steps) });
  expect(result.verdict, result.gaps.join()).toBe(verdict);
  const doubts = [...result.gaps, ...result.findings.filter((finding) => finding.startsWith('WRITE_FAILED'))];
  expect(doubts.length > 0).toBe(verdict === 'partial');
  expect(result.fromStored).toEqual(result.said);
});

it('names each file of a feed, and the feed', () => {
  const files = Array.from({ length: 40 }, (_, day) => `landing/cap_2026-${day}.csv`);
  const loads = files.map((file, day) => copy(`load#${day}`, file, STG, { jobFacets: SPARK }));
  const { status, said, path } = traced(eventsOf([...loads, mart()]));
  expect(status).toBe('traced');
  expect(said.sources.map(({ table }) => table).sort()).toEqual(files.toSorted());
  expect(new Set(said.sources.map(({ feed }) => feed))).toEqual(new Set(['landing/cap_*.csv']));
  expect(path.tables.filter(({ isFile }) => isFile)).toHaveLength(40);
});

it('marks the tables and columns that only possible links reach', () => {
  const { path } = traced(eventsOf([copy('x', A), copy('y', B), mart()]), { origins: ['raw.*'] });
  const origin = (name: string) => path.tables.find(({ table }) => table === name);
  expect(origin(A)).toMatchObject({ possible: true, columns: [{ name: 'amount', possible: true }] });
  expect(origin(B)?.columns).toEqual([{ name: 'amount', role: 'value' }]);
});

describe('a mart that its writer and its reader name differently', () => {
  const events = eventsOf([LOAD, mart()].map((step) => ({ ...step, edit: [WAREHOUSE, 'postgres://dwh'] })));
  const alias = { name: `${WAREHOUSE}/db.mart.*`, means: 'postgres://dwh/db.mart.*' };

  it('has a gap with the line to add, even where it is listed as an origin', () => {
    const { status, said } = traced(events, { origins: ['*'] });
    expect(status).toBe('partial');
    expect(said.gaps.map(({ remedy }) => remedy)).toEqual([
      expect.stringContaining(`{ name: "${alias.name}", means: "${alias.means}" }`),
    ]);
  });

  it('is traced with that line, which is shown as a declaration', () => {
    const result = traced(events, { origins: ['raw.*'], aliases: [alias] });
    expect(result).toMatchObject({ status: 'traced', gaps: [], sources: ['db.raw.a amount value'] });
    expect(result.chain[1]).toMatchObject({ basis: 'declared', namespace: WAREHOUSE, run_id: null });
  });
});

it('never takes a mart for its own origin, nor suggests it', () => {
  const { status, said } = traced(run(FILE), { origins: ['mart.*'] });
  expect(status).toBe('partial');
  expect(said.gaps.map(({ remedy }) => remedy)).toEqual([expect.not.stringContaining('origins')]);
});

it('follows `same_columns` only through a run with one input', () => {
  const hops = [{ table: 'stg.*', same_columns: true }];
  const reading = (...reads: string[]) => traced(eventsOf([{ name: 'x', reads, writes: STG }, mart()]), { hops });
  expect(reading('in/a.csv')).toMatchObject({ status: 'traced', sources: ['in/a.csv amount value'] });
  expect(reading('in/a.csv').chain[1].basis).toBe('declared');
  expect(reading('in/a.csv', 'in/b.csv').status).toBe('partial');
});

it('suggests `same_columns` only for a run with one input', () => {
  const remedy = (...reads: string[]) =>
    traced(eventsOf([{ name: 'x', reads, writes: STG }, mart()]), {}).said.gaps[0].remedy;
  expect(remedy('in/a.csv')).toContain('`same_columns: true`');
  expect(remedy('in/a.csv', 'in/b.csv')).not.toContain('same_columns');
});

it("does not take another job's write to a dbt table for a rebuild", () => {
  const relations = [{ names: [STG], kind: 'model', materialized: 'table', columns: { names: [], complete: false } }];
  const { said } = traced(eventsOf([LOAD, copy('patch', B), mart()]), { origins: ['raw.*'], relations });
  expect(said.sources).toMatchObject([{ table: A, possible: true }, { table: B }]);
});

it('says traced wrongly of none of the recorded pipelines, and traces most', () => {
  const file = gunzipSync(readFileSync('test/fixtures/lineage/pipelines.jsonl.gz'));
  const cases = file.toString().trim().split('\n');
  const results = cases.map((line) => JSON.parse(line)).map((one) => ({ name: one.name, ...judged(one) }));
  expect(results.filter(({ verdict }) => verdict === 'wrong').map(({ name }) => name)).toEqual([]);
  expect(results.filter(({ status }) => status === 'traced').length).toBeGreaterThanOrEqual(38);
  for (const { said, fromStored } of results) expect(fromStored).toEqual(said);
});

it('doubts a table that refreshes itself once its input has changed', () => {
  const outputFacets = { dbt_model: { config: { materialized: 'dynamic_table' } } };
  const built = [create('s', A, 'db.w.s'), copy('d', 'db.w.s', STG, { outputFacets })];
  const gapsAfter = (...steps: Step[]) => {
    const events = JSON.stringify(eventsOf([...built, ...steps, mart()])).replaceAll('postgres:', 'snowflake:');
    return traced(JSON.parse(events), { origins: ['raw.*'] }).gaps;
  };
  expect(gapsAfter()).toEqual([]);
  expect(gapsAfter(create('s#2', B, 'db.w.s'))).toEqual([`WRITE_UNACCOUNTED ${STG}`]);
});

import { describe, expect, it } from 'vitest';
import { FILE, INGEST, MART, minute, pipeline, run, STAGE, type TestRun } from '../../../support/pipeline-events.js';
import { traced } from './resolving.js';

const ORIGINS = { origins: ['raw.*'] };
const AMOUNT = 'landing/loans.csv amount value';
const KIND = 'landing/loans.csv kind filter';
const SPARK = { jobType: { integration: 'SPARK' } };

const staging = (name: string, at: TestRun['at'], sql: string, more: Partial<TestRun> = {}): TestRun => ({
  name,
  at,
  writes: 'db.stg.loans',
  sql,
  ...more,
});
const append = (name: string, at: TestRun['at'], from: string, more: Partial<TestRun> = {}) =>
  staging(name, at, `insert into db.stg.loans (amount, kind) select amount, kind from ${from}`, {
    reads: [from],
    ...more,
  });

/** The trace of these runs between the ingest and the mart. A run `job#2` is a further run of `job`. */
function between(runs: TestRun[], mart = MART) {
  const events = [INGEST, ...runs, mart, FILE]
    .flatMap(run)
    .map((event) => ({ ...event, job: { ...event.job, name: event.job.name.split('#')[0] } }));
  const result = traced(events, ORIGINS);
  expect(traced(result.used, ORIGINS).said).toEqual(result.said);
  return { ...result, values: result.sources.filter((source) => source.includes('amount')) };
}

describe('a table that several runs fill', () => {
  const [bonds, loans] = [append('bonds', 20, 'db.raw.bonds'), append('loans', 22, 'db.raw.loans')];
  const both = { status: 'traced', values: ['db.raw.bonds amount value', AMOUNT], gaps: [] };
  const loansOnly = { status: 'traced', values: [AMOUNT], gaps: [] };

  it.each<[string, TestRun[]]>([
    ['the second job ran twice', [bonds, loans, { ...loans, name: 'loans#2', at: 24 }]],
    ['one job ran for each source', [{ ...bonds, name: 'loans#0' }, loans]],
    [
      'they ran side by side',
      [
        { ...bonds, at: [21, 23] },
        { ...loans, at: [20, 24] },
      ],
    ],
    ['a DELETE came between', [bonds, staging('purge', 21, "delete from db.stg.loans where kind = 'x'"), loans]],
  ])('has all their sources where %s', (_, runs) => {
    expect(between(runs)).toMatchObject(both);
  });

  it.each(['truncate db.stg.loans', 'drop table db.stg.loans; create table db.stg.loans (amount int, kind text)'])(
    'has none from before a task that runs %s',
    (sql) => {
      expect(between([bonds, staging('clear', 21, sql), loans])).toMatchObject(loansOnly);
    },
  );

  it.each([
    "delete from db.stg.loans where kind = 'x'",
    'create table if not exists db.stg.loans (amount int, kind text)',
  ])('is traced where a task runs %s before each load', (sql) => {
    const earlier = [staging('prepare#1', 15, sql), { ...loans, name: 'loans#1', at: 16 }];
    expect(between([...earlier, staging('prepare', 21, sql), loans])).toMatchObject(loansOnly);
  });

  it('does not take the Spark job that only created it for a source', () => {
    const create = { name: 'a.create_table.t', at: 15, writes: 'db.stg.loans', jobFacets: SPARK };
    expect(between([create, { ...STAGE, jobFacets: SPARK }])).toMatchObject(loansOnly);
  });

  it("may keep an earlier job's rows whatever state Spark gives the table", () => {
    const saying = (lifecycleStateChange?: string) => {
      const outputFacets = { lifecycleStateChange: { lifecycleStateChange } };
      return between([bonds, { ...STAGE, at: 22, jobFacets: SPARK, outputFacets }]);
    };
    for (const result of [saying(), saying('OVERWRITE'), saying('CREATE')]) {
      expect(result).toMatchObject(both);
      expect(result.said.sources[0]).toMatchObject({ table: 'db.raw.bonds', possible: true });
    }
  });
});

describe('a table that one script fills and then changes', () => {
  const fill = 'insert into db.stg.loans (amount, kind, flag) select amount, kind, status from db.raw.deals';

  it.each([
    `truncate db.stg.loans; ${fill}; update db.stg.loans set amount = -amount where flag = 'short'`,
    `${fill}; delete from db.stg.loans where flag = 'void'`,
  ])('has the sources of both steps: %s', (sql) => {
    expect(between([staging('stage', 20, sql)])).toMatchObject({
      status: 'traced',
      sources: ['db.raw.deals amount value', 'db.raw.deals kind filter', 'db.raw.deals status filter'],
    });
  });

  it('is not taken for a temporary table of the same name', () => {
    const sql = `create temp table loans as select amount as kind, kind as amount from db.raw.loans;
      insert into db.stg.loans (amount, kind) select kind, amount from loans`;
    expect(between([staging('stage', 20, sql)]).sources).toEqual([AMOUNT, KIND]);
  });
});

describe('runs for several periods', () => {
  const onDay = (day: number) => ({ nominalTime: { nominalStartTime: minute(day * 1440) } });
  const load = (name: string, at: number, day: number) => ({ ...STAGE, name, at, runFacets: onDay(day) });
  const doubt = ['WRITE_FOR_OTHER_PERIOD db.stg.loans'];

  it('are in doubt where a backfill wrote last', () => {
    expect(between([load('stage', 20, -1), load('stage#2', 22, -30)]).gaps).toEqual(doubt);
  });

  it("are in doubt where a later day overtook the reader's, as the task around it gives it", () => {
    const task = { name: 'task', at: [29, 31], parent: 'dag', runFacets: onDay(-2) } satisfies TestRun;
    expect(between([load('stage', 20, -2), load('stage#2', 22, -1), task], { ...MART, parent: 'task' }).gaps).toEqual(
      doubt,
    );
  });

  it('are not where they ran in order, or where the reader is part of the backfill', () => {
    expect(between([load('stage', 20, -2), load('stage#2', 22, -1)]).gaps).toEqual([]);
    expect(between([load('stage', 20, -1), load('stage#2', 22, -30)], { ...MART, runFacets: onDay(-30) }).gaps).toEqual(
      [],
    );
  });
});

describe('with dbt', () => {
  const current = {
    ...MART,
    columns: undefined,
    sql: 'select sum(amount) as total from db.stg.loans where dbt_valid_to is null',
  };

  it.each(['*', 'amount, kind'])("a snapshot's own columns are not its source's, after select %s", (list) => {
    const jobFacets = { jobType: { integration: 'DBT', jobType: 'SNAPSHOT' } };
    expect(between([staging('stage', 20, `select ${list} from db.raw.deals`, { jobFacets })], current)).toMatchObject({
      status: 'traced',
      sources: ['db.raw.deals amount value', 'db.raw.deals * filter'],
    });
  });

  it('an incremental model knows its own columns', () => {
    const sql = 'select id, amount, kind from db.raw.deals where id not in (select id from db.stg.loans)';
    expect(between([staging('stage', 20, sql)])).toMatchObject({
      status: 'traced',
      values: ['db.raw.deals amount value'],
    });
  });
});

it.each(['loans', 'cleaned'])("takes Spark's facet where its SQL reads the temporary view %s", (view) => {
  const columns = { amount: ['db.raw.loans amount', 'db.raw.fx rate'], kind: ['db.raw.loans kind'] };
  const sql = `create table db.stg.loans as select amount, kind from ${view}`;
  const stage = staging('stage', 20, sql, { reads: ['db.raw.loans', 'db.raw.fx'], columns, jobFacets: SPARK });
  expect(between([stage])).toMatchObject({
    status: 'traced',
    sources: ['db.raw.fx rate value', AMOUNT, KIND],
    findings: [],
  });
});

it('finds the producer of a Snowflake table that two tools spell in different cases', () => {
  const events = JSON.stringify(pipeline({ ...INGEST, writes: 'DB.RAW.LOANS' }));
  const inSnowflake = JSON.parse(events.replaceAll('postgres://', 'snowflake://'));
  expect(traced(inSnowflake, ORIGINS).sources).toEqual([AMOUNT, KIND]);
  const inBigQuery = JSON.parse(events.replaceAll('postgres://', 'bigquery://'));
  expect(traced(inBigQuery).gaps).toEqual(['TABLE_NAME_NEAR db.raw.loans']);
});

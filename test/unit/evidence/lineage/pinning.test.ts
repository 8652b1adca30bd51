import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  dataset,
  FILE,
  INGEST,
  MART,
  minute,
  pipeline,
  run,
  runId,
  STAGE,
  type TestRun,
} from '../../../support/pipeline-events.js';
import { traced } from './resolving.js';

const CLEAN = traced(pipeline());
const rival = (at: TestRun['at'], more: Partial<TestRun> = {}): TestRun => ({
  name: 'rival',
  at,
  reads: ['db.raw.other'],
  writes: 'db.stg.loans',
  columns: { amount: ['db.raw.other amount'], kind: ['db.raw.other kind'] },
  ...more,
});

it('follows a mart column to its source file, telling values from filters', () => {
  expect(CLEAN).toMatchObject({ status: 'traced', jobs: ['mart', 'stage', 'ingest'], gaps: [], findings: [] });
  expect(CLEAN.sources).toEqual(['landing/loans.csv amount value', 'landing/loans.csv kind filter']);
  expect(CLEAN.said.jobs.map(({ job_name }) => job_name)).toEqual(['ingest', 'stage', 'mart', 'file']);
});

describe('another writer of a table on the path', () => {
  it.each([
    ['an earlier run', rival(5), [], []],
    ['an earlier failure', rival(5, { end: 'FAIL' }), [], []],
    ['an earlier run that never ended', rival(5, { end: null }), [], []],
    ['a failure after the read', rival(35, { end: 'FAIL' }), [], []],
    ['a rebuild after the filing', rival(600), [], ['TABLE_REBUILT']],
    ['a rebuild between the read and the filing', rival(35), [], ['TABLE_STALE']],
    ['a failure between the write and the read', rival(25, { end: 'FAIL' }), [], ['WRITE_FAILED']],
    ['an abort between the write and the read', rival(25, { end: 'ABORT' }), [], ['WRITE_FAILED']],
    ['a run that never ended', rival(25, { end: null }), ['WRITE_OVERLAPS_READ'], []],
    ['a run that ended during the read', rival([25, 30.25]), ['WRITE_OVERLAPS_READ'], []],
    ['a run at the same time as the producer', rival([19, 20.25]), ['WRITE_OVERLAPS_READ'], []],
  ])('never changes the chain: %s', (_, other, gaps, findings) => {
    const result = traced(pipeline(other));
    expect(result.chain).toEqual(CLEAN.chain);
    expect(result.said.jobs).toEqual(CLEAN.said.jobs);
    expect(result.gaps).toEqual(gaps.map((code) => `${code} db.stg.loans`));
    expect(result.findings).toEqual(findings.map((code) => `${code} db.stg.loans`));
  });

  it('is the producer if it completed last before the read', () => {
    expect(traced(pipeline(rival(25)), { origins: ['raw.*'] }).sources[0]).toBe('db.raw.other amount value');
  });

  it('is a rebuild when the same run id is used again', () => {
    const result = traced([...pipeline(), ...run(rival(600, { name: 'stage' }))]);
    expect(result.chain).toEqual(CLEAN.chain);
    expect(result.findings).toEqual(['TABLE_REBUILT db.stg.loans']);
  });

  it('is reported once, however often the table was rebuilt', () => {
    const result = traced(pipeline(rival(600), rival(700, { name: 'again' })));
    expect(result.findings).toHaveLength(1);
    expect(JSON.stringify(result.used)).not.toContain('again');
  });
});

describe('a table without a producer', () => {
  const withoutIngest = [STAGE, MART, FILE].flatMap(run);

  it('is a gap, even if a later run wrote it', () => {
    for (const events of [withoutIngest, pipeline({ ...INGEST, at: 600 }), pipeline({ ...INGEST, end: 'FAIL' })])
      expect(traced(events)).toMatchObject({ status: 'partial', gaps: ['PRODUCER_UNKNOWN db.raw.loans'] });
  });

  it.each([
    [{ origins: ['db.raw.*'] }, 'declared'],
    [{ origins: ['RAW.loans'] }, 'declared'],
    [
      {
        relations: [
          { names: ['db.raw.loans'], kind: 'source', materialized: null, columns: { names: [], complete: false } },
        ],
      },
      'dbt_source',
    ],
  ])('is an origin given %j', (changes, origin) => {
    const result = traced(withoutIngest, changes);
    expect(result).toMatchObject({ status: 'traced', gaps: [] });
    expect(result.said.sources[0]).toMatchObject({ table: 'db.raw.loans', origin });
  });

  it('is not where a trace ends while a recorded run leads further', () => {
    expect(traced(pipeline(), { origins: ['*'] }).sources).toEqual(CLEAN.sources);
  });

  it('leaves the trace partial when its run names no inputs', () => {
    const result = traced(pipeline({ name: 'ingest', at: 10, writes: 'db.raw.loans' }), { origins: ['raw.*'] });
    expect(result.status).toBe('partial');
    expect(result.gaps).toContain('COLUMNS_UNKNOWN db.raw.loans.amount');
  });
});

describe("the filing's run", () => {
  const doubt = ['FILING_RUN_DOUBTFUL filing.zip'];

  it('is found by the name of its output', () => {
    expect(traced(pipeline(), { runId: undefined }).said).toEqual(CLEAN.said);
  });

  it('is not chosen among two that wrote that name', () => {
    const result = traced(pipeline({ ...FILE, name: 'file-2', at: 45 }), { runId: undefined });
    expect(result.gaps).toEqual(['FILING_RUN_UNKNOWN filing.zip']);
    expect(result.chain).toEqual(CLEAN.chain);
  });

  it('falls back to the time of submission when its id is unknown', () => {
    const result = traced(pipeline({ ...MART, name: 'mart-later', at: 600 }), { runId: runId('nothing') });
    expect(result).toMatchObject({ gaps: ['FILING_RUN_UNKNOWN filing.zip'], jobs: CLEAN.jobs });
  });

  it('matches its id in upper case', () => {
    expect(traced(pipeline(), { runId: runId('file').toUpperCase() }).gaps).toEqual([]);
  });

  it.each([
    ['failed', { end: 'FAIL' }],
    ['has not ended', { end: null }],
    ['wrote another filing', { writes: 'out/leverage.zip' }],
    ['began after the submission', { at: 90 }],
  ])('is doubted if it %s', (_, changes) => {
    expect(traced(pipeline({ ...FILE, ...changes })).gaps).toEqual(doubt);
  });

  it('is the attempt before submission when its id was used again', () => {
    expect(traced([...pipeline(), ...run({ ...FILE, at: 600 })]).said).toEqual(CLEAN.said);
    expect(traced([...pipeline(), ...run({ ...FILE, at: 45 })]).gaps).toEqual(doubt);
  });

  it('is the producer of a mart that it wrote itself, and not the run before it', () => {
    const result = traced(pipeline({ ...MART, name: 'file', at: 40, writes: ['db.mart.totals', 'out/filing.zip'] }));
    expect(result).toMatchObject({ jobs: ['file', 'stage', 'ingest'], gaps: ['READ_ORDER_UNKNOWN db.mart.totals'] });
  });

  it('is doubted if it only checked the mart', () => {
    const reads = [{ name: 'db.mart.totals', facets: { dataQualityAssertions: { assertions: [] } } }];
    expect(traced(pipeline({ ...FILE, reads, writes: [] })).gaps).toEqual(doubt);
  });

  it('must have read the mart', () => {
    expect(traced(pipeline({ ...FILE, reads: [] }))).toMatchObject({
      gaps: ['MART_NOT_READ mart.totals'],
      jobs: CLEAN.jobs,
    });
  });
});

describe("a mart's name", () => {
  const twin: TestRun = { ...MART, name: 'twin', writes: 'test.mart.totals' };

  it('is looked for first among what the filing read', () => {
    expect(traced(pipeline(twin)).said).toEqual(CLEAN.said);
    expect(traced(pipeline(), { marts: ['MART.Totals'] }).chain).toEqual(CLEAN.chain);
  });

  it('is never chosen between two tables', () => {
    const result = traced(pipeline(twin, { ...FILE, reads: ['db.mart.totals', 'test.mart.totals'] }));
    expect(result).toMatchObject({ status: 'none', chain: [], gaps: ['TABLE_AMBIGUOUS mart.totals'] });
  });

  it('is a gap when nothing has it', () => {
    expect(traced(pipeline(), { marts: ['mart.totls'] })).toMatchObject({
      status: 'none',
      gaps: ['MART_NOT_IN_LINEAGE mart.totls'],
    });
  });
});

it("prefers the run that did the work to the orchestrator's task around it", () => {
  const task: TestRun = { name: 'task', at: [19, 22], reads: ['db.raw.loans'], writes: 'db.stg.loans' };
  expect(traced(pipeline(task, { ...STAGE, parent: 'task' }))).toMatchObject({
    chain: CLEAN.chain,
    gaps: [],
    findings: [],
  });
});

it('takes a write to have ended with its own run, however long the task around it goes on', () => {
  const task: TestRun = { name: 'task', at: [19, 28], writes: 'db.stg.loans' };
  expect(traced(pipeline(task, { ...STAGE, parent: 'task' }, rival(25))).jobs).toEqual(['mart', 'rival']);
});

it('stores the runs between a reader and its grandparent, whose claim on the table is no rival', () => {
  const around: TestRun = { name: 'dag', at: 5, end: null, writes: 'db.stg.loans' };
  const first = traced(pipeline(around, { name: 'task', at: [29, 31], parent: 'dag' }, { ...MART, parent: 'task' }));
  expect(first.gaps).toEqual([]);
  expect(first.used.map(({ job }) => job.name)).toContain('task');
});

it('joins a storage path to its table through symlinks', () => {
  const symlinks = { identifiers: [{ ...dataset('db.stg.loans'), type: 'TABLE' }] };
  const result = traced(pipeline({ ...STAGE, writes: 'lake/loans', outputFacets: { symlinks } }));
  expect(result).toMatchObject({ status: 'traced', sources: CLEAN.sources });
});

it('takes a path and its symlink for one table, not two', () => {
  const symlinks = { identifiers: [{ ...dataset('db.mart.totals'), type: 'TABLE' }] };
  const events = pipeline({ ...MART, writes: 'lake/totals', outputFacets: { symlinks } }, { ...FILE, reads: [] });
  expect(traced(events, { marts: ['totals'] }).jobs).toEqual(CLEAN.jobs);
});

it('takes the version that both sides name over the clock, and no other', () => {
  const version = (datasetVersion: string) => ({ version: { datasetVersion } });
  const reading = (wanted: string): TestRun => ({
    ...MART,
    reads: [{ name: 'db.stg.loans', facets: version(wanted) }],
  });
  const writers = [{ ...STAGE, outputFacets: version('7') }, rival(25, { outputFacets: version('8') })];
  expect(traced(pipeline(...writers, reading('7'))).jobs).toEqual(CLEAN.jobs);
  expect(traced(pipeline(...writers, reading('6'))).gaps).toContain('PRODUCER_UNKNOWN db.stg.loans');
});

it("pins a view's inputs at its reader's time", () => {
  const view: TestRun = { ...STAGE, at: 1, outputFacets: { dbt_model: { config: { materialized: 'view' } } } };
  const result = traced(pipeline(view, { ...INGEST, name: 'old-ingest', at: 0 }));
  expect(result).toMatchObject({ status: 'traced', jobs: ['mart', 'stage', 'ingest'], findings: [] });
  expect(result.chain[1].materialization).toBe('view');
});

it('says that either version may have been read when the start of the reader is lost', () => {
  const events = pipeline(rival(33), { ...MART, at: [30, 38] }).filter(
    ({ job, eventType }) => job.name !== 'mart' || eventType !== 'START',
  );
  expect(traced(events).gaps).toContain('READ_TIME_UNKNOWN db.stg.loans');
});

it('does not call a view stale because it was defined again in the same words', () => {
  const view: TestRun = {
    ...STAGE,
    columns: undefined,
    sql: 'create view db.stg.loans as select amount, kind from db.raw.loans',
  };
  expect(traced(pipeline(view, { ...view, name: 'again', at: 35 })).findings).toEqual([]);
});

it('does not take a file for an origin when another version of it has a producer', () => {
  const version = (datasetVersion: string) => ({ version: { datasetVersion } });
  const exported: TestRun = {
    name: 'export',
    at: 5,
    reads: ['db.core.loans'],
    writes: 'landing/loans.csv',
    outputFacets: version('5'),
  };
  const result = traced(
    pipeline(exported, { ...INGEST, reads: [{ name: 'landing/loans.csv', facets: version('6') }] }),
  );
  expect(result).toMatchObject({ status: 'partial', gaps: ['PRODUCER_UNKNOWN landing/loans.csv'] });
});

it('traces a chain of 3,000 models', () => {
  const models = Array.from({ length: 3000 }, (_, n): TestRun => {
    const from = n === 0 ? 'landing/loans.csv' : `db.m.t${n - 1}`;
    return { name: `m${n}`, at: n - 5000, reads: [from], writes: `db.m.t${n}`, columns: { total: [`${from} total`] } };
  });
  const result = traced([...models, { ...FILE, reads: ['db.m.t2999'] }].flatMap(run), { marts: ['t2999'] });
  expect([result.status, result.chain.length]).toEqual(['traced', 3000]);
});

describe('any history', () => {
  const tables = [
    'db.raw.loans',
    'db.stg.loans',
    'db.mart.totals',
    'db.raw.other',
    'test.mart.totals',
    'out/filing.zip',
  ];
  const stray = fc.record({
    name: fc.constantFrom('a', 'b', 'c', 'd', 'stage', 'file'),
    start: fc.integer({ min: 0, max: 60 }),
    length: fc.constantFrom(0, 0.5, 7),
    reads: fc.subarray(tables, { maxLength: 2 }),
    writes: fc.subarray(tables, { maxLength: 2 }),
    end: fc.constantFrom('COMPLETE', 'COMPLETE', 'FAIL', null),
    parent: fc.constantFrom(undefined, undefined, 'a', 'b'),
    kind: fc.constantFrom('table', 'view', 'incremental', 'incremental'),
    sql: fc.constantFrom(
      undefined,
      undefined,
      'truncate db.stg.loans',
      "delete from db.stg.loans where kind = 'x'",
      'insert into db.stg.loans (amount, kind) select amount, kind from db.raw.other',
    ),
    job: fc.constantFrom(undefined, 'a', 'stage'),
    period: fc.constantFrom(undefined, 0, 1440),
  });
  const history = fc.array(stray, { maxLength: 7 }).map((strays) => [
    ...pipeline(),
    ...strays.flatMap(({ start, length, kind, job, period, ...rest }) =>
      run({
        ...rest,
        at: [start, start + length],
        outputFacets: { dbt_model: { config: { materialized: kind } } },
        runFacets: period === undefined ? {} : { nominalTime: { nominalStartTime: minute(period) } },
      }).map((event) => ({ ...event, job: { ...event.job, name: job ?? event.job.name } })),
    ),
  ]);
  const question = fc.constantFrom({}, { runId: undefined });
  const SEEDED = { seed: 239, numRuns: Number(process.env.COREP_EVIDENCE_FUZZ_RUNS ?? 150) };

  it('gives the same answer in any order and with any repetition of its events', () => {
    const shuffled = history.chain((events) =>
      fc.tuple(
        fc.constant(events),
        fc.shuffledSubarray(events, { minLength: events.length }),
        fc.shuffledSubarray(events),
      ),
    );
    fc.assert(
      fc.property(shuffled, question, ([events, order, again], asked) => {
        expect(traced([...again, ...order], asked).said).toEqual(traced(events, asked).said);
      }),
      SEEDED,
    );
  });

  it('gives the same answer again from only the events that are stored', () => {
    fc.assert(
      fc.property(history, question, (events, asked) => {
        const first = traced(events, asked);
        expect(traced(first.used, asked).said).toEqual(first.said);
      }),
      SEEDED,
    );
  });
});

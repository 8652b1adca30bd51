import { describe, expect, it } from 'vitest';
import { dataset, FILE, INGEST, MART, pipeline, run, STAGE, type TestRun } from '../../../support/pipeline-events.js';
import { traced } from './resolving.js';

const bySql = (base: TestRun, sql: string, more: Partial<TestRun> = {}): TestRun => ({
  ...base,
  columns: undefined,
  sql,
  ...more,
});
const USUAL = `with source as (select * from db.raw.loans), cleaned as (select amount, kind from source where amount > 0)
  select * from cleaned`;
const TOTAL = "select sum(amount) filter (where kind = 'loan') as total from db.stg.loans";
const SOURCES = ['landing/loans.csv amount value', 'landing/loans.csv kind filter'];
const relation = (name: string, kind: string, names: string[] = []) => ({
  names: [name],
  kind,
  materialized: null,
  columns: { names, complete: names.length > 0 },
});

describe('from SQL', () => {
  it('traces the usual dbt style, with expressions and filters as written', () => {
    const result = traced(pipeline(bySql(STAGE, USUAL), bySql(MART, TOTAL)));
    expect(result).toMatchObject({ status: 'traced', sources: SOURCES, gaps: [], findings: [] });
    expect(result.chain[0]).toMatchObject({
      basis: 'parsed',
      layer: 'mart',
      transform: "sum(amount) filter (where kind = 'loan')",
    });
    expect(result.chain[1].filters).toEqual([{ kind: 'where', text: 'amount > 0' }]);
  });

  it('discards emitted inputs that are CTEs, without a word against the SQL', () => {
    const result = traced(pipeline(bySql(STAGE, USUAL, { columns: { amount: ['source amount ?'] } })));
    expect(result).toMatchObject({ status: 'traced', sources: SOURCES, findings: [] });
  });

  it('says so when the emitted lineage names another real column', () => {
    const result = traced(pipeline(bySql(STAGE, USUAL, { columns: { amount: ['db.raw.loans kind'] } })));
    expect(result.findings).toEqual(['LINEAGE_DISAGREES db.stg.loans.amount']);
    expect(result.said.sources).toMatchObject([
      { column: 'amount', role: 'value', possible: true },
      { column: 'kind', role: 'value', possible: true },
    ]);
  });

  it('does not hold a CASE test that dbt lists without a role against the SQL', () => {
    const sql = "select sum(case when kind = 'loan' then amount end) as total from db.stg.loans";
    const result = traced(
      pipeline(bySql(MART, sql, { columns: { total: ['db.stg.loans amount ?', 'db.stg.loans kind ?'] } })),
    );
    expect(result).toMatchObject({
      findings: [],
      sources: ['landing/loans.csv amount value', 'landing/loans.csv kind condition'],
    });
  });

  it('falls back to the emitted lineage when the SQL does not parse', () => {
    expect(traced(pipeline({ ...MART, sql: 'call rebuild_totals(' })).chain[0].basis).toBe('emitted');
  });

  const joined = 'select sum(amount * weight) as total from db.stg.loans join db.seed.weights using (kind)';

  it("never guesses which of two tables has a column, and settles it from dbt's catalog", () => {
    const events = pipeline(bySql(STAGE, 'select * from db.raw.loans'), bySql(MART, joined), {
      ...INGEST,
      columns: undefined,
    });
    const unknown = traced(events, { relations: [relation('db.seed.weights', 'seed')] });
    expect(unknown.chain[0].basis).toBe('table_level');
    expect(unknown.gaps).toEqual(['COLUMNS_UNKNOWN db.mart.totals.total']);
    const relations = [
      relation('db.seed.weights', 'seed', ['kind', 'weight']),
      relation('db.raw.loans', 'source', ['amount', 'kind']),
    ];
    expect(traced(events, { relations }).chain[0].basis).toBe('parsed');
  });

  it('follows a seed that only the SQL names', () => {
    const result = traced(pipeline(bySql(STAGE, USUAL), bySql(MART, joined)), {
      relations: [relation('db.seed.weights', 'seed')],
    });
    expect(result.status).toBe('traced');
    expect(result.said.sources).toContainEqual(
      expect.objectContaining({ table: 'db.seed.weights', column: 'weight', role: 'value', origin: 'dbt_seed' }),
    );
  });

  it.each(['STG.LOANS', 'stg.loans', '"db"."stg"."loans"'])('finds the hard-coded relation %s', (name) => {
    const result = traced(pipeline(bySql(MART, `select sum(amount) as total from ${name}`, { reads: [] })));
    expect(result).toMatchObject({ status: 'traced', sources: [SOURCES[0]] });
  });

  it('does not guess the schema of a bare name that the run does not list', () => {
    const result = traced(pipeline(bySql(MART, 'select sum(amount) as total from loans', { reads: [] })));
    expect(result).toMatchObject({ status: 'partial', gaps: ['TABLE_NAME_NEAR loans'] });
  });

  it('does not take an ephemeral model for a table whose run is lost', () => {
    const sql =
      'with __dbt__cte__flows as (select * from db.stg.loans) select sum(amount) as total from __dbt__cte__flows';
    const result = traced(pipeline(bySql(MART, sql, { reads: ['db.int.flows'] })));
    expect(result).toMatchObject({ status: 'traced', gaps: [] });
    expect(result.path.tables[0].upstream.map(({ table }) => table)).toEqual(['db.stg.loans']);
  });

  it('traces a count to the rows of its source and the filters on the way', () => {
    const result = traced(pipeline(bySql(STAGE, USUAL), bySql(MART, 'select count(*) as total from db.stg.loans')));
    expect(result).toMatchObject({
      status: 'traced',
      sources: ['landing/loans.csv * value', 'landing/loans.csv amount filter'],
    });
  });

  it('marks an incremental table and does not follow its watermark', () => {
    const sql =
      'insert into db.stg.loans (amount, kind) select l.amount, l.kind from db.raw.loans l where l.amount > (select max(s.amount) from db.stg.loans s)';
    const result = traced(pipeline(bySql(STAGE, sql)));
    expect(result).toMatchObject({ status: 'traced', sources: SOURCES });
    expect(result.chain[1].materialization).toBe('incremental');
  });

  it("does not take dbt's guess where the SQL leaves a column's table open", () => {
    const sql = 'select sum(amount * rate) as total from db.stg.loans l join db.raw.fx f on l.kind = f.kind';
    const guess = { total: ['db.stg.loans amount ?', 'db.stg.loans rate ?'] };
    const result = traced(pipeline(bySql(MART, sql, { columns: guess })), { origins: ['raw.fx'] });
    expect([result.status, result.chain[0].basis]).toEqual(['partial', 'table_level']);
  });

  it('does not trace a mistyped column through select *', () => {
    const events = [bySql(MART, 'select * from db.raw.loans', { reads: [] }), FILE].flatMap(run);
    expect(traced(events, { origins: ['raw.*'] }, 'totl')).toMatchObject({
      status: 'partial',
      gaps: ['COLUMN_UNCONFIRMED db.mart.totals.totl'],
    });
  });

  it("finds Spark's paths by the table names in its SQL, and takes no table for a source file", () => {
    const symlinks = (name: string) => ({
      symlinks: { identifiers: [{ namespace: 'hive://metastore', name, type: 'TABLE' }] },
    });
    const stage = { ...STAGE, writes: 'lake/loans', outputFacets: symlinks('stg.loans') };
    const mart = bySql(MART, 'create table mart.totals as select sum(amount) as total from stg.loans', {
      reads: [{ name: 'lake/loans', facets: symlinks('stg.loans') }],
      writes: 'lake/totals',
      outputFacets: symlinks('mart.totals'),
    });
    const filing = { ...FILE, reads: ['lake/totals'] };
    expect(traced(pipeline(stage, mart, filing))).toMatchObject({ status: 'traced', sources: [SOURCES[0]], gaps: [] });
    expect(traced([mart, filing].flatMap(run))).toMatchObject({
      status: 'partial',
      gaps: ['PRODUCER_UNKNOWN lake/loans'],
    });
  });

  it('follows the order of the statements in one script', () => {
    const sql = `create table db.stg.loans as select amount, kind from db.raw.loans; create table db.mart.totals as ${TOTAL}`;
    const both = bySql(MART, sql, {
      reads: ['db.raw.loans', 'db.stg.loans'],
      writes: ['db.stg.loans', 'db.mart.totals'],
    });
    const result = traced(pipeline(both));
    expect(result).toMatchObject({ status: 'traced', sources: SOURCES, jobs: ['mart', 'ingest'], gaps: [] });
    expect(result.chain.map(({ materialization }) => materialization).filter(Boolean)).toEqual([]);
  });

  it('does not take a run that only indexes a table for its producer', () => {
    const index: TestRun = {
      name: 'index',
      at: 25,
      writes: 'db.stg.loans',
      sql: 'create index i on db.stg.loans (kind)',
    };
    expect(traced(pipeline(index)).said).toEqual(traced(pipeline()).said);
  });

  it('does not credit an older run with a table that the same script wrote', () => {
    const sql = `create table db.stg.loans as select 1 as amount, 'x' as kind; create table db.mart.totals as ${TOTAL}`;
    expect(traced(pipeline(bySql(MART, sql, { reads: [] })))).toMatchObject({ status: 'partial', jobs: ['mart'] });
  });

  it('names a mapped column that the SQL does not write', () => {
    const result = traced(pipeline(bySql(MART, TOTAL)), {}, 'totl');
    expect(result.status).toBe('partial');
    expect(result.said.gaps[0].message).toContain('writes no column of that name');
  });
});

describe("a table's earlier rows", () => {
  const update: TestRun = {
    name: 'update',
    at: 15,
    writes: 'db.raw.loans',
    sql: 'update db.raw.loans set amount = amount * 1.1',
  };
  const append = (name: string, at: number, from: string, before = '') => ({
    name,
    at,
    writes: 'db.stg.loans',
    sql: `${before} insert into db.stg.loans (amount, kind) select amount, kind from ${from}`,
  });

  it('are followed through an update in place, even where the table is listed as an origin', () => {
    const result = traced(pipeline(update), { origins: ['raw.*'] });
    expect(result).toMatchObject({
      status: 'traced',
      sources: SOURCES,
      jobs: ['mart', 'stage', 'update', 'ingest'],
      gaps: [],
      findings: [],
    });
    expect(result.chain.map(({ transform }) => transform)).toContain('amount * 1.1');
  });

  it('leave the trace partial where the run before the update is lost', () => {
    const result = traced([update, STAGE, MART, FILE].flatMap(run));
    expect(result.status).toBe('partial');
    expect(result.gaps).toContain('EARLIER_ROWS_NOT_TRACED db.raw.loans.amount');
  });

  it('are followed to every job that filled the table', () => {
    const events = pipeline(append('bonds', 22, 'db.raw.bonds'), append('repos', 24, 'db.raw.repos'));
    const result = traced(events, { origins: ['raw.*'] });
    expect(result).toMatchObject({ status: 'traced', gaps: [], findings: [] });
    expect(result.sources.filter((source) => source.endsWith('value'))).toEqual([
      'db.raw.bonds amount value',
      'db.raw.repos amount value',
      SOURCES[0],
    ]);
    expect(traced(result.used, { origins: ['raw.*'] }).said).toEqual(result.said);
  });

  it('are only marked where the same job deletes a period and inserts it again', () => {
    const again = (at: number) =>
      run(append('stage', at, 'db.raw.loans', "delete from db.stg.loans where kind = 'x';"));
    const result = traced([...[INGEST, MART, FILE].flatMap(run), ...again(15), ...again(20)]);
    expect(result).toMatchObject({ status: 'traced', sources: SOURCES, gaps: [] });
    expect(result.chain[1].materialization).toBe('incremental');
  });
});

describe('from column facets', () => {
  it('gives a source the role of value only if every hop is one', () => {
    const stage = {
      ...STAGE,
      columns: { amount: ['db.raw.loans amount ?', 'db.raw.loans kind JOIN'], kind: ['db.raw.loans kind'] },
    };
    expect(traced(pipeline(stage)).sources).toEqual([
      'landing/loans.csv amount unknown',
      'landing/loans.csv kind filter',
    ]);
  });

  it('applies the inputs of the whole dataset to each column', () => {
    const field = (name: string, type: string, subtype: string) => ({
      ...dataset('db.stg.loans'),
      field: name,
      transformations: [{ type, subtype }],
    });
    const columnLineage = {
      fields: { TOTAL: { inputFields: [field('amount', 'DIRECT', 'AGGREGATION')] } },
      dataset: [field('kind', 'INDIRECT', 'FILTER')],
    };
    expect(traced(pipeline({ ...MART, outputFacets: { columnLineage } })).sources).toEqual(SOURCES);
  });

  it('never shows a CTE as a source', () => {
    const only = traced(pipeline({ ...STAGE, columns: { amount: ['source amount'], kind: ['source kind'] } }));
    expect(only).toMatchObject({ status: 'partial', sources: ['landing/loans.csv null unknown'] });
    const some = traced(
      pipeline({ ...STAGE, columns: { ...STAGE.columns, amount: ['db.raw.loans amount', 'fx rate'] } }),
    );
    expect(some).toMatchObject({
      status: 'partial',
      sources: SOURCES,
      gaps: ['EMITTED_INPUT_DISCARDED db.stg.loans.amount'],
    });
  });

  it('follows a real table that only the facet names', () => {
    expect(traced(pipeline({ ...MART, reads: [] }))).toMatchObject({ status: 'traced', sources: SOURCES });
  });

  it('takes an empty list of inputs as unknown, not as a constant', () => {
    expect(traced(pipeline({ ...MART, columns: { total: [] } })).chain[0].basis).toBe('table_level');
  });

  it('says when one run both reads and writes a table', () => {
    const both: TestRun = {
      ...MART,
      reads: ['db.raw.loans', 'db.stg.loans'],
      writes: ['db.mart.totals', 'db.stg.loans'],
    };
    expect(traced(pipeline(both)).gaps).toContain('READ_ORDER_UNKNOWN db.stg.loans');
  });
});

describe('from the mapping', () => {
  const hop = (table: string, column: string, from: string) => ({ table, column, inputs: [{ table: from, column }] });
  const hops = ['amount', 'kind'].map((column) => hop('raw.loans', column, 'loans.csv'));

  it('completes a run that records tables only', () => {
    const result = traced(pipeline({ ...INGEST, columns: undefined }), { hops });
    expect(result).toMatchObject({ status: 'traced', sources: SOURCES, gaps: [] });
    expect(result.chain.at(-1)).toMatchObject({
      basis: 'declared',
      job: 'ingest',
      member: 'data/sources/mapping/mapping.yaml',
    });
  });

  it('never outranks what a run recorded', () => {
    expect(traced(pipeline(), { hops: [hop('raw.loans', 'amount', 'elsewhere.csv')] }).sources).toEqual(SOURCES);
  });

  it('stands in for a step that no tool records, with no run', () => {
    const result = traced([STAGE, MART, FILE].flatMap(run), { hops });
    expect(result).toMatchObject({ status: 'traced', sources: ['loans.csv amount value', 'loans.csv kind filter'] });
    expect(result.chain.at(-1)).toMatchObject({ basis: 'declared', run_id: null });
  });

  it('leaves the columns that it does not declare open', () => {
    expect(traced([STAGE, MART, FILE].flatMap(run), { hops: hops.slice(0, 1) })).toMatchObject({
      status: 'partial',
      gaps: ['COLUMNS_UNKNOWN db.raw.loans.kind'],
    });
  });

  it('is not applied to either of two tables that its name fits', () => {
    const events = pipeline({ ...INGEST, columns: undefined }, { ...STAGE, columns: undefined });
    const result = traced(events, { hops: [hop('loans', 'amount', 'elsewhere.csv')] });
    expect(result.chain.map(({ basis }) => basis)).not.toContain('declared');
    expect(result.gaps).toContain('TABLE_AMBIGUOUS loans.amount');
  });

  it('does not call a circle of declared hops traced', () => {
    const circle = [
      hop('mart.totals', 'total', 'stg.a'),
      hop('stg.a', 'total', 'stg.b'),
      hop('stg.b', 'total', 'stg.a'),
    ];
    expect(traced([], { hops: circle }).status).toBe('partial');
  });
});

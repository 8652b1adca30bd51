import { describe, expect, it } from 'vitest';
import type { Checks } from '../../../../src/evidence/checks/interpret-checks.js';
import {
  at,
  codes,
  dbtMetadata,
  dbtTest,
  expectation,
  FILING_RUN,
  gx,
  interpret,
  MART,
  manifest,
  model,
  notNull,
  OWN_FUNDS,
  PROJECT,
  pinned,
  RAW,
  runResults,
  source,
} from './samples.js';

const first = ({ summary }: Checks) => summary.reports[0];
const over = (...tables: (typeof RAW)[]) => ({ lineage: { filingRun: FILING_RUN, tables } });

describe('Great Expectations', () => {
  it('says when a check passed only within its tolerance', () => {
    const mostly = expectation('expect_column_values_to_not_be_null', { column: 'id', mostly: 0.5 }, true, {
      element_count: 5,
      unexpected_count: 1,
    });
    expect(first(interpret({ r: gx([mostly]) })).checks[0]).toMatchObject({
      outcome: 'passed',
      threshold: 'mostly 0.5',
      unexpected_count: 1,
      notes: [expect.stringContaining('tolerance'), expect.stringContaining('no database server')],
    });
  });

  it('counts a failure of severity warning as a warning, and a result without a flag as an error', () => {
    const mild = { success: false, expectation_config: { type: 'x', severity: 'warning' } };
    expect(first(interpret({ r: gx([mild]) }))).toMatchObject({ verdict: 'passed', counts: { warned: 1 } });
    expect(first(interpret({ r: gx([{}]) }))).toMatchObject({ verdict: 'failed', counts: { errored: 1 } });
  });

  it('does not pass a report whose own totals disagree with its results', () => {
    const report = gx([notNull('id')]);
    for (const r of [
      { ...report, success: false },
      { ...report, statistics: { evaluated_expectations: 2 } },
    ]) {
      expect(first(interpret({ r })).verdict).toBe('inconclusive');
    }
  });

  it.each([
    ['corep_2025-12-31', 'other_period'],
    ['corep_20251231', 'other_period'],
    ['corep_2026-03-31', 'applies'],
    ['scheduled__2026-04-30T00:00:00', 'applies'],
    ['nightly_2026-05-10', 'applies'],
  ])('takes the run name %s as %s', (run_name, relevance) => {
    expect(first(interpret({ r: gx([notNull('id')], { run_id: { run_name } }) })).relevance).toBe(relevance);
  });

  it('matches a file asset with the file in the lineage', () => {
    const r = gx([notNull('id')], { batch_spec: { path: '/srv/source/instruments.csv' } });
    expect(first(interpret({ r }, over(pinned('source/instruments.csv')))).relevance).toBe('applies');
    expect(first(interpret({ r }, over(pinned('archive/instruments.csv')))).relevance).toBe('not_in_lineage');
  });
});

describe('a report that names no table', () => {
  const files = { 'gx/frame.json': gx([notNull('id', false)], { batch_spec: {} }) };

  it('supports no cell, though its failure is a finding', () => {
    const { gaps, findings } = interpret(files);
    expect([codes(gaps), codes(findings)]).toEqual([['VALIDATION_UNPLACED'], ['CHECK_FAILED']]);
  });

  it.each(['frame.json', 'gx/*.json', 'reports/gx/frame.json', 'instruments'])('is tied to one by %s', (report) => {
    const checks = interpret(files, { ties: [{ report, table: 'raw.instruments' }] });
    expect([checks.gaps, checks.onVersion(RAW).all.length]).toEqual([[], 1]);
  });

  it('is not tied to one of two, and a tie that fits nothing is a gap', () => {
    const ties = [
      { report: '*', table: 'a' },
      { report: 'frame.json', table: 'b' },
      { report: 'absent.json', table: 'c' },
    ];
    expect(codes(interpret(files, { ties }).gaps)).toEqual([
      'VALIDATION_UNPLACED',
      'VALIDATION_TIE_AMBIGUOUS',
      'VALIDATION_TIE_UNMATCHED',
    ]);
  });

  it('is the only kind that a tie moves', () => {
    expect(
      interpret({ r: gx([notNull('id')]) }, { ties: [{ report: '*', table: MART.table }] }).onVersion(MART).all,
    ).toEqual([]);
  });
});

describe('the version that a check examined', () => {
  const checkedAt = (time: string, meta = {}) => ({ r: gx([notNull('id')], { validation_time: time, ...meta }) });

  it.each([
    [at('07:59'), ['VALIDATION_OTHER_RUN']],
    [at('08:01'), []],
    [at('12:00'), ['VALIDATION_OTHER_RUN']],
  ])('is settled by its time: %s gives %j', (time, gaps) => {
    expect(codes(interpret(checkedAt(time), over({ ...RAW, replacedAt: at('12:00') })).gaps)).toEqual(gaps);
  });

  it('is one of two versions that both fed the filing', () => {
    const early = { ...RAW, replacedAt: at('08:20') };
    const late = { ...RAW, producer: { runId: 'again', startedAt: at('08:20'), endedAt: at('08:21'), rowCount: null } };
    const checks = interpret(checkedAt(at('08:30')), over(early, late));
    expect([checks.onVersion(early).all.length, checks.onVersion(late).all.length]).toEqual([0, 1]);
  });

  it("of a view lasts only as long as its table's", () => {
    const view = {
      ...MART,
      upstream: [RAW],
      producer: { runId: 'v', startedAt: at('01:00'), endedAt: at('01:01'), rowCount: null },
    };
    const project = manifest([model('mart', 'own_funds', [], { config: { materialized: 'view' } })]);
    const relevanceAt = (clock: string) => {
      const files = { ...checkedAt(at(clock), { batch_spec: { table_name: 'own_funds' } }), project };
      return first(interpret(files, over(view, { ...RAW, replacedAt: at('12:00') }))).relevance;
    };
    expect(['02:00', '08:30', '13:00'].map(relevanceAt)).toEqual(['other_run', 'applies', 'other_run']);
  });

  it('of a table that no run wrote is bounded by the period, unless the report names it', () => {
    const relevance = (day: string, meta = {}) =>
      first(interpret(checkedAt(at('08:00', day), meta), over({ ...RAW, producer: null }))).relevance;
    expect(['2026-02-11', '2026-05-01', '2026-08-11'].map((day) => relevance(day))).toEqual([
      'other_run',
      'applies',
      'other_run',
    ]);
    expect(relevance('2026-08-11', { run_id: { run_name: '2026-03-31' } })).toBe('applies');
  });

  it('is not chosen between two datasets, and a report on neither is a gap', () => {
    const files = checkedAt(at('08:30'));
    expect(interpret(files, over(RAW, pinned('test.raw.instruments'))).gaps[0].message).toMatch(/bank\.raw.*test\.raw/);
    expect(codes(interpret(files, over(MART)).gaps)).toEqual(['VALIDATION_NOT_IN_LINEAGE']);
  });
});

describe('dbt', () => {
  const passing = runResults({ filled: 'pass' });

  it.each(['success', 'no-op', 'reused', 'constructor'])('never takes the status %s as a pass', (status) => {
    expect(first(interpret({ r: runResults({ filled: status }), PROJECT }))).toMatchObject({
      verdict: 'inconclusive',
      counts: { not_executed: 1 },
    });
  });

  it('needs only an id and a status of each result', () => {
    const r = {
      metadata: dbtMetadata('run-results'),
      results: [{ unique_id: 'test.bank.filled', status: 'pass', novel: 1 }],
    };
    expect(first(interpret({ r, PROJECT }))).toMatchObject({ verdict: 'passed', relevance: 'applies' });
  });

  it('does not pass a build in which a model broke', () => {
    expect(first(interpret({ r: runResults({ filled: 'pass', 'model.bank.other': 'error' }), PROJECT })).verdict).toBe(
      'inconclusive',
    );
  });

  it('does not claim zero failing rows for a pass under a threshold', () => {
    const config = { severity: 'WARN', warn_if: '>5' };
    const m = manifest([model('mart', 'own_funds'), dbtTest('filled', OWN_FUNDS, 'cet1', { config })]);
    expect(first(interpret({ passing, m })).checks[0]).toMatchObject({
      threshold: 'warns if >5',
      unexpected_count: null,
    });
    expect(first(interpret({ passing, PROJECT })).checks[0].unexpected_count).toBe(0);
  });

  it('sets aside a run for another reporting date, whose tests are then without a result', () => {
    const r = runResults({ filled: 'pass' }, { which: 'build' }, { env: { reporting_date: '2025-12-31' } });
    expect(codes(interpret({ r, PROJECT }).gaps)).toEqual(['VALIDATION_OTHER_PERIOD', 'CHECKS_WITHOUT_RESULT']);
  });

  it("says so when the manifest is another invocation's, or is missing", () => {
    const other = { ...PROJECT, metadata: dbtMetadata('manifest', { invocation_id: 'two' }) };
    expect(codes(interpret({ passing, other }).gaps)).toEqual(['DBT_MANIFEST_OTHER_RUN']);
    expect(codes(interpret({ passing }).gaps)).toEqual(['VALIDATION_UNPLACED']);
  });

  it('does not place the results of one target with the manifest of another', () => {
    const nodes = [
      model('mart', 'own_funds', [], { relation_name: 'bank.mart.own_funds' }),
      dbtTest('filled', OWN_FUNDS, 'cet1'),
    ];
    const r = {
      ...passing,
      results: [...passing.results, { unique_id: OWN_FUNDS, status: 'success', relation_name: 'dev.mart.own_funds' }],
    };
    expect(first(interpret({ r, m: manifest(nodes, { invocation_id: 'two' }) })).relevance).toBe('unplaced');
  });

  it("puts a source's relationships test on that source, under either of its names", () => {
    const test = dbtTest('filled', '', 'id', {
      depends_on: { nodes: [OWN_FUNDS, 'source.bank.raw.instruments'] },
      test_metadata: { kwargs: { model: "{{ get_where_subquery(source('raw', 'instruments')) }}" } },
    });
    const m = manifest([model('mart', 'own_funds'), source('instruments', { identifier: 'tbl_0042' }), test]);
    expect(first(interpret({ passing, m })).checks[0]).toMatchObject({
      tables: [RAW.table],
      columns: ['id'],
      relevance: 'applies',
    });
  });

  it.each(['own_funds', 'own_funds_v1'])(
    'does not put a test of version 2 on own_funds, where version 1 is %s',
    (alias) => {
      const version = (id: string, table: string) => ({
        [id]: model('mart', 'own_funds', [], { alias: table })[OWN_FUNDS],
      });
      const second = `${OWN_FUNDS}.v2`;
      const m = manifest([
        version(`${OWN_FUNDS}.v1`, alias),
        version(second, 'own_funds_v2'),
        dbtTest('filled', second, 'cet1'),
      ]);
      expect(first(interpret({ passing, m })).checks).toMatchObject([
        { tables: ['bank.mart.own_funds_v2'], relevance: 'not_in_lineage' },
      ]);
    },
  );

  it('walks through an ephemeral model for a singular test', () => {
    const inlined = model('mart', 'inlined', [OWN_FUNDS], { config: { materialized: 'ephemeral' } });
    const test = { 'test.bank.filled': { name: 'filled', depends_on: { nodes: ['model.bank.inlined'] } } };
    const m = manifest([model('mart', 'own_funds'), inlined, test]);
    expect(first(interpret({ passing, m })).checks[0]).toMatchObject({ scope: 'table', tables: [MART.table] });
  });

  it('notices a source that is missing from the freshness results', () => {
    const m = manifest([source('instruments', { freshness: { error_after: { count: 1, period: 'day' } } })]);
    const { summary } = interpret({ s: { metadata: dbtMetadata('sources'), results: [] }, m });
    expect(summary.checks_without_result).toMatchObject([
      { name: 'freshness:raw.instruments', threshold: 'fails after 1 day' },
    ]);
  });
});

import { describe, expect, it } from 'vitest';
import { qualityEvidence } from '../../../../src/evidence/checks/quality-evidence.js';
import type { Check } from '../../../../src/format/generated/types.js';
import {
  arelle,
  asserted,
  at,
  codes,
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
  pathOver,
  pinned,
  RAW,
  runResults,
} from './samples.js';

const PATH = pathOver([MART, ['cet1']], [RAW, ['amount']]);
const names = (checks: Check[]) => checks.map(({ name }) => name);
const rowCount = expectation('expect_table_row_count_to_be_between', { min_value: 1 }, true, { observed_value: 5 });

describe("a cell's quality evidence", () => {
  it('lists each outcome apart, and column checks apart from table checks', () => {
    const statuses = { a: 'pass', b: 'fail', c: 'error', d: 'warn', e: 'skipped' };
    const m = manifest([model('mart', 'own_funds'), ...[...'abcdef'].map((name) => dbtTest(name, OWN_FUNDS, 'CET1'))]);
    const evidence = qualityEvidence(interpret({ m, r: runResults(statuses), g: gx([rowCount]) }), PATH);
    const lists = Object.entries(evidence.column_checks).map(([outcome, checks]) => `${outcome}:${names(checks)}`);
    expect(lists).toEqual([
      'passed:a',
      'failed:b',
      'errored:c',
      'warned:d',
      'skipped:e',
      'not_executed:f',
      'examined_nothing:',
    ]);
    expect(evidence.table_checks.passed).toMatchObject([
      { tables: [RAW.table], observed: '5', threshold: 'min_value 1' },
    ]);
    expect(evidence.uncovered).toMatchObject([{ table: RAW.table, column: 'amount', table_checked: true }]);
  });

  it('says that no check covers a path whose checks were skipped, empty or on other columns', () => {
    const empty = expectation('expect_column_values_to_be_between', { column: 'amount' }, true, {
      element_count: 5,
      missing_count: 5,
    });
    const checks = interpret({
      PROJECT,
      r: runResults({ filled: 'skipped' }),
      g: gx([empty, notNull('id', false), notNull('isin')]),
    });
    const evidence = qualityEvidence(checks, PATH);
    expect(evidence).toMatchObject({
      coverage: 'none',
      column_checks: { passed: [] },
      other_column_exceptions: [{ columns: ['id'] }],
    });
    expect(evidence.statement).toMatch(/^No check covers this\. Column checks: 1 examined nothing, 1 skipped\./);
  });

  it.each([
    [{ row_condition: 'tier == 1' }, {}, {}, 'on only some of the rows'],
    [
      {},
      {},
      { batch_spec: { table_name: 'instruments', batch_identifiers: { month: 12 } } },
      'on only some of the rows',
    ],
    [{ mostly: 0.5 }, { unexpected_count: 2 }, {}, 'although some rows were unexpected'],
    [{}, {}, { validation_time: at('08:01') }, 'before the run that wrote the table had ended'],
  ])('says what a pass with %j %j %j is worth', (kwargs, result, meta, words) => {
    const check = expectation('expect_column_values_to_not_be_null', { column: 'amount', ...kwargs }, true, result);
    expect(qualityEvidence(interpret({ g: gx([check], meta) }), PATH).statement).toContain(
      `Column checks: 1 passed. 1 check passed ${words}.`,
    );
  });

  it('says that a Great Expectations result does not show which system it checked', () => {
    const { column_checks } = qualityEvidence(interpret({ g: gx([notNull('amount')]) }), PATH);
    expect(column_checks.passed.map(({ notes }) => notes)).toEqual([
      ['The result names no database server, so its table is matched by name alone.'],
    ]);
  });

  it('claims no column check where the columns on the path are unknown', () => {
    const evidence = qualityEvidence(interpret({ g: gx([notNull('amount')]) }), {
      ...pathOver([RAW, null]),
      complete: false,
    });
    expect(evidence).toMatchObject({
      coverage: 'none',
      undetermined_checks: [{ columns: ['amount'] }],
      uncovered: [{ column: null }],
    });
    expect(evidence.statement).toContain('more tables may lie on the path');
  });

  it("is only the filing's verdict for an unmapped cell", () => {
    const evidence = qualityEvidence(interpret({ a: arelle(), g: gx([rowCount]) }), null);
    expect(evidence).toMatchObject({
      filing: { verdict: 'passed' },
      coverage: 'unknown',
      table_checks: { passed: [] },
    });
  });

  it('matches the mart by name where there is no lineage, and says so', () => {
    const g = gx([notNull('cet1')], { batch_spec: { schema_name: 'mart', table_name: 'own_funds' } });
    const checks = interpret(
      { PROJECT, r: runResults({ filled: 'pass' }), g },
      { lineage: { filingRun: null, tables: [] } },
    );
    const evidence = qualityEvidence(checks, pathOver());
    expect(evidence.column_checks.passed).toHaveLength(2);
    expect(evidence.statement).toContain('matched by name');
  });

  it('shows a waiver beside the failed check that it names, and beside no other', () => {
    const waivers = [{ check: 'expect_column_values_to_not_be_null:amount', reason: 'Known', by: 'data-office' }];
    const checks = interpret(
      { g: gx([notNull('amount', false), notNull('amount'), notNull('id', false)]) },
      { waivers },
    );
    expect(qualityEvidence(checks, PATH)).toMatchObject({
      column_checks: { failed: [{ waivers }], passed: [{ waivers: [] }] },
      other_column_exceptions: [{ waivers: [] }],
    });
  });

  it('finds the one check on a table among thousands', () => {
    const tables = Array.from({ length: 3000 }, (_, i) => pinned(`bank.mart.t${i}`));
    const assertions = tables.map((dataset) =>
      asserted([{ assertion: dataset.table, column: 'c', success: true }], { dataset }),
    );
    const checks = interpret({}, { assertions, lineage: { filingRun: FILING_RUN, tables } });
    const found = tables.flatMap((table) =>
      names(qualityEvidence(checks, pathOver([table, ['c']])).column_checks.passed),
    );
    expect(found).toEqual(tables.map(({ table }) => table));
  });
});

describe('one test seen twice', () => {
  const onCell = (files: Record<string, unknown>, ...assertions: ReturnType<typeof asserted>[]) =>
    Object.values(qualityEvidence(interpret(files, { assertions }), PATH).column_checks)
      .flat()
      .map(({ tool, outcome }) => `${tool} ${outcome}`);

  it.each([
    { assertion: 'not_null', column: 'cet1' },
    { assertion: 'filled' },
    { assertion: 'not_null', name: 'filled', column: 'cet1' },
  ])('counts once where an assertion %j repeats it', (assertion) => {
    const checks = interpret(
      { PROJECT, r: runResults({ filled: 'warn' }) },
      { assertions: [asserted([{ ...assertion, success: false }])] },
    );
    expect([checks.onVersion(MART).all.length, codes(checks.findings)]).toEqual([1, ['CHECK_WARNED']]);
  });

  it('keeps a failed assertion that a passing result contradicts', () => {
    const failed = asserted([{ assertion: 'not_null', column: 'cet1', success: false }]);
    expect(onCell({ PROJECT, r: runResults({ filled: 'pass' }) }, failed)).toEqual([
      'dbt passed',
      'openlineage failed',
    ]);
  });

  it("counts once across a run's events, and stands in for the manifest's missing result", () => {
    const facet = [{ assertion: 'not_null', column: 'cet1', success: true }];
    expect(onCell({ PROJECT }, asserted(facet), asserted(facet, { time: at('08:41') }))).toEqual([
      'openlineage passed',
    ]);
  });

  it('counts once across copies of a report and the results of docs generate', () => {
    const r = runResults({ filled: 'fail' });
    expect(onCell({ PROJECT, r, copy: r, docs: runResults({ filled: 'success' }, { which: 'generate' }) })).toEqual([
      'dbt failed',
    ]);
  });

  it('takes nothing from assertions on an earlier version or another namespace', () => {
    const facet = [{ assertion: 'x', column: 'cet1', success: false }];
    const assertions = [
      asserted(facet, { time: at('07:00') }),
      asserted(facet, { dataset: { namespace: 'test', table: MART.table } }),
    ];
    const checks = interpret({}, { assertions });
    expect(checks.summary.reports.map(({ relevance }) => relevance)).toEqual(['other_run', 'not_in_lineage']);
    expect([checks.onVersion(MART).all, checks.gaps, checks.findings]).toEqual([[], [], []]);
  });
});

import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { ASSERTIONS_FACET } from '../../src/evidence/assertion-event.js';
import { checksAtFact } from '../../src/evidence/checks/fact-messages.js';
import { qualityEvidence } from '../../src/evidence/checks/quality-evidence.js';
import { lineageHealth } from '../../src/evidence/dbt/lineage-health.js';
import { dbtProjects } from '../../src/evidence/dbt/projects.js';
import { loadSqlParser } from '../../src/evidence/lineage/sql/parser.js';
import { corpus, corpusTable } from '../support/corpus.js';
import { fate, mutate, seededRandom } from '../unit/evidence/checks/mutations.js';
import { asserted, codes, interpret, pathOver, pinned, screen, screened } from '../unit/evidence/checks/samples.js';

const read = (name: string) => readFileSync(corpus('checks', name));
const files = (...names: string[]) => Object.fromEntries(names.map((name) => [name, read(name)]));
const reportOf = (...names: string[]) => interpret(files(...names)).summary.reports[0];
const REPORTS = readdirSync(corpus('checks'), { recursive: true, encoding: 'utf8' })
  .filter((name) => /\.(json|xml|log|txt)$/.test(name))
  .sort();
const NO_LINEAGE = { filingRun: null, tables: [] };
const about = (name: string) => ({ filing: { name, referenceDate: '2026-09-30' }, lineage: NO_LINEAGE });

describe('every report', () => {
  it.each(corpusTable('checks', 'EXPECTED.tsv'))('$file is counted exactly', ({ file, ...counts }) => {
    expect(reportOf(file).counts).toEqual(
      Object.fromEntries(Object.entries(counts).map(([key, n]) => [key, Number(n)])),
    );
  });

  it('loses every instrument id, holder name and email, and is unchanged by a second screening', () => {
    const rows = read('gx-0.18.19/input_bad.csv')
      .toString()
      .trim()
      .split(/\r?\n/)
      .slice(1)
      .map((line) => line.split(','));
    const secrets = rows.flatMap((row) => [row[0], row[4], row[5]]);
    const leaks = (text: string) => secrets.filter((secret) => text.includes(secret));
    expect(leaks(read('gx-0.18.19/complete_rows.json').toString())).not.toEqual([]);
    for (const name of REPORTS) {
      const { bytes, removed } = screen(name, read(name));
      const stored = `${bytes} ${removed} ${JSON.stringify(interpret(files(name)).summary)}`;
      expect(leaks(stored), name).toEqual([]);
      expect(stored, name).not.toMatch(/Traceback|Database Error|profiles-dir|enforced/);
      expect(screen(name, bytes), name).toEqual({ bytes, extension: 'json', removed: [] });
    }
  });

  it('gives a result or a clear refusal when mutated', () => {
    const random = seededRandom(Number(process.env.COREP_EVIDENCE_FUZZ_SEED ?? 1));
    const beside = { results: screened('r', read('dbt/build-pass/run_results.json')).bytes };
    const runs = Number(process.env.COREP_EVIDENCE_FUZZ_RUNS ?? 400);
    const fates = Array.from({ length: runs }, (_, i) =>
      fate(mutate(read(REPORTS[i % REPORTS.length]).toString(), random), beside),
    );
    expect(new Set(fates)).toEqual(new Set(['read', 'refused']));
  });

  it.each([
    'dbt/build-empty/run_results.json',
    'dbt/docs-generate/run_results.json',
    'dbt/docs-generate-after-failing-test/run_results.json',
    'dbt/select-nothing/run_results.json',
    'gx-0.18.19/empty_suite.json',
    'gx-0.18.19/empty_table.json',
    'gx-1.2.0/empty_suite.json',
    'arelle/valid-loglevel-warning.json',
  ])('%s checked nothing and is inconclusive', (name) => {
    const { summary, gaps } = interpret(files(name));
    expect(summary.reports[0].verdict).toBe('inconclusive');
    expect(codes(gaps)).toContain('VALIDATION_INCONCLUSIVE');
  });
});

describe('Arelle', () => {
  const PASSING = ['valid', 'calc-default', 'dups', 'formula-pass', 'formula-pass-nocounts'];

  it.each(corpusTable('checks', 'arelle', 'COMMANDS.tsv'))(
    'gives $case one verdict in every format',
    ({ case: name, args }) => {
      const logs = REPORTS.filter((file) => file.startsWith(`arelle/${name}.`));
      const verdicts = logs.map((log) => interpret(files(log), about(args.split(' ')[1])).summary.filing.verdict);
      expect(new Set(verdicts)).toEqual(new Set([PASSING.includes(name) ? 'passed' : 'failed']));
    },
  );

  it.each(['json', 'xml'])('counts assertions by severity in %s, with the failure that has no message', (format) => {
    const outcomes = reportOf(`arelle/formula-counts.${format}`).checks.map(
      ({ name, outcome }) => `${name} ${outcome}`,
    );
    expect(outcomes).toEqual([
      'v0001_m failed',
      'v0002_m warned',
      'v0003_m failed',
      'v0004_nomsg failed',
      'v0005_pass passed',
      'v0006_ok warned',
    ]);
  });

  it('says that a text log cannot tell warnings from errors', () => {
    expect(codes(interpret(files('arelle/formula.log'), about('formula.xbrl')).gaps)).toEqual([
      'VALIDATION_LEVELS_MISSING',
    ]);
  });

  it.each(['json', 'log'])('keeps two appended runs apart in %s', (format) => {
    const { summary, gaps } = interpret(files(`arelle/run-twice.${format}`), about('valid.xbrl'));
    expect(summary.reports.map(({ subject, verdict }) => `${subject} ${verdict}`)).toEqual([
      'calc.xbrl failed',
      'valid.xbrl passed',
    ]);
    expect([summary.filing.verdict, ...codes(gaps)]).toEqual(['passed', 'VALIDATION_OTHER_FILE']);
  });

  it('keeps two appended runs apart in XML', () => {
    const log = Buffer.concat([read('arelle/calc.xml'), read('arelle/valid.xml')]);
    expect(interpret({ log }).summary.reports.map(({ verdict }) => verdict)).toEqual(['failed', 'passed']);
  });

  it.each(['calc.json', 'calc.xml', 'run-twice.log'])('points from %s at the facts of a calculation', (log) => {
    const checks = interpret(files(`arelle/${log}`), about('calc.xbrl'));
    const count = (line: number) => checksAtFact(checks, { file: 'calc.xbrl', line, cell: null, concept: null }).length;
    expect([5, 6, 7, 8, 9].map(count)).toEqual([0, 1, 1, 1, 0]);
  });

  it('points at the line of a CSV table', () => {
    const checks = interpret(files('arelle/csv-calc.json'), about('report.json'));
    const count = (line: number) =>
      checksAtFact(checks, { file: 'c_01.00.csv', line, cell: null, concept: 't:CET1' }).length;
    expect([2, 3, 4].map(count)).toEqual([0, 1, 0]);
  });
});

describe('checks on data', () => {
  const [staged, raw] = [pinned('corep.staging.stg_capital_instruments'), pinned('corep.raw.capital_instruments')];
  const lineage = { filingRun: null, tables: [staged, raw] };

  it("place dbt's tests on the right table and column", () => {
    const { checks } = reportOf('dbt/build-pass/run_results.json', 'dbt/build-pass/manifest.json');
    const placeOf = (prefix: string) =>
      checks
        .filter(({ name }) => name.startsWith(prefix))
        .map(({ scope, tables, columns }) => `${scope} ${tables} ${columns}`)[0];
    expect(
      ['relationships', 'source_not_null', 'not_null_corep_c0300', 'cet1_floor', 'c0100_sums'].map(placeOf),
    ).toEqual([
      'column corep.staging.stg_rwa_exposures counterparty_id',
      'column corep.raw.capital_instruments amount',
      'column corep.mart.corep_c0300 cet1_ratio',
      'table corep.mart.corep_c0100,corep.mart.corep_c0300 ',
      'logic corep.mart.corep_c0100 ',
    ]);
  });

  it('reach a cell from dbt, freshness and Great Expectations together', () => {
    const names = [
      'dbt/test-mixed/run_results.json',
      'dbt/test-mixed/manifest.json',
      'dbt/freshness/sources.json',
      'gx-0.18.19/postgres.json',
    ];
    const evidence = qualityEvidence(
      interpret(files(...names), { lineage }),
      pathOver([staged, ['amount', 'tier']], [raw, ['amount']]),
    );
    expect(evidence.column_checks.passed.map(({ tool, columns }) => `${tool} ${columns}`)).toEqual([
      'dbt tier',
      'great_expectations amount',
      'great_expectations amount',
      'dbt amount',
    ]);
    expect(evidence.table_checks.passed.map(({ name }) => name)).toEqual([
      'expect_table_row_count_to_be_between',
      'freshness:raw.capital_instruments',
    ]);
    expect(evidence.other_column_exceptions.map(({ outcome }) => outcome)).toEqual(['warned', 'failed']);
    expect(evidence.uncovered).toMatchObject([{ table: staged.table, column: 'amount' }]);
  });

  it('name the tests that an empty selection left out', () => {
    const { summary } = interpret(files('dbt/select-nothing/run_results.json', 'dbt/build-pass/manifest.json'), {
      lineage,
    });
    expect(summary.checks_without_result).toHaveLength(6);
  });

  it("take nothing from a checkpoint's description, even when it is tied", () => {
    const checks = interpret(files('gx-1.2.0/checkpoint_describe_fail.json'), {
      lineage,
      ties: [{ report: '*', table: raw.table }],
    });
    expect([checks.onVersion(raw).all, codes(checks.gaps)]).toEqual([[], ['VALIDATION_UNPLACED']]);
  });

  it('do not count a pass on an all-null column as cover', () => {
    const passes = reportOf('gx-0.18.19/nonfinite.json').checks.filter(({ outcome }) => outcome === 'passed');
    expect(passes.map(({ columns, examined_nothing }) => `${columns} ${examined_nothing}`)).toEqual([
      'all_null true',
      'big_id false',
    ]);
  });

  it("are read from dbt-ol's assertions", () => {
    const [input] = JSON.parse(readFileSync(corpus('openlineage/events/dbt-postgres/event_017.json'), 'utf8')).inputs;
    const facet = ASSERTIONS_FACET(input.inputFacets.dataQualityAssertions, '', new Set());
    expect(interpret({}, { assertions: [asserted([], { facet })] }).summary.reports[0].counts).toMatchObject({
      total: 3,
      passed: 3,
    });
  });
});

describe('lineage health', () => {
  it('finds the four planted kinds of fault and nothing else', async () => {
    const findings = lineageHealth({
      projects: dbtProjects([screened('manifest.json', read('dbt/build-pass/manifest.json'))]),
      lineage: NO_LINEAGE,
      readers: [],
      mappedTables: ['mart.corep_c0100', 'mart.corep_c0200', 'mart.corep_c0300'],
      parseSql: await loadSqlParser(),
    });
    expect(findings.map(({ code, subject }) => `${code} ${subject}`)).toEqual([
      'HARD_CODED_RELATION corep.intermediate.int_capital_by_tier',
      'LAYER_BREAK corep.mart.corep_c0200',
      'LAYER_BREAK corep.staging.stg_rwa_exposures',
      'UNDECLARED_READER corep.mart.corep_c0200',
      'ORPHAN_MODEL corep.intermediate.int_unused',
    ]);
    expect(findings[0].message).toContain('raw.fx_rates');
  });
});

import { describe, expect, it } from 'vitest';
import { ASSERTIONS_FACET } from '../../../../src/evidence/assertion-event.js';
import { fate, mutate, seededRandom } from './mutations.js';
import {
  arelle,
  dbtTest,
  entry,
  expectation,
  gx,
  interpret,
  loaded,
  manifest,
  model,
  notNull,
  OWN_FUNDS,
  PROJECT,
  runResults,
  screen,
  screened,
  validated,
} from './samples.js';

const stored = (content: unknown) => screened('report', content).bytes.toString();
const TEXT_LOG =
  '[info] loaded in 0.2 secs at 2026-05-11T09:10:00 - /srv/filing.xbrl \n[info] validated in 0.1 secs - /srv/filing.xbrl \n';
const XML_LOG = `<?xml version="1.0"?>\n<log><entry code="EBA.1.6" level="error"><message a="b">[EBA.1.6] No</message><ref href="filing.xbrl" sourceLine="4"/></entry></log>\n`;

describe('screening', () => {
  it('keeps no row value of a Great Expectations result, wherever it sits', () => {
    const result = {
      observed_value: ['SECRET'],
      unexpected_rows: [{ holder: 'SECRET' }],
      details: { value_counts: ['SECRET'] },
      element_count: 'SECRET',
    };
    const kwargs = {
      column: 'holder',
      value_set: ['SECRET'],
      regex: 'SECRET',
      row_condition: 'SECRET',
      min_value: 'SECRET',
    };
    const raised = { exception_info: { "('SECRET',)": { raised_exception: true, exception_message: 'SECRET' } } };
    const results = [
      { ...expectation('expect_column_distinct_values_to_be_in_set', kwargs, true, result), ...raised },
      expectation('expect_column_max_to_be_between', { column: 'id' }, true, { observed_value: 777123 }),
    ];
    const report = gx(results, { batch_parameters: { dataframe: [{ holder: 'SECRET' }] }, 'SECRET-1': 1 });
    const checkpoint = { run_results: { 'Identifier::SECRET': { validation_result: report } } };
    for (const content of [report, checkpoint]) {
      const { bytes, removed } = screen('r', Buffer.from(JSON.stringify(content)));
      expect(`${bytes} ${removed}`).not.toMatch(/SECRET|777123/);
      expect(removed.join()).toContain('results[].result.unexpected_rows');
    }
  });

  it("keeps only the reporting date of dbt's environment, variables and command line", () => {
    const args = { which: 'build', vars: { password: 'SECRET' }, invocation_command: 'dbt --vars SECRET' };
    const results = runResults({ filled: 'error' }, args, { env: { reporting_date: '2026-03-31', SECRET: 'SECRET' } });
    Object.assign(results.results[0], { message: 'SECRET', compiled_code: 'SECRET' });
    expect(stored(results)).not.toContain('SECRET');
    expect(stored(results)).toContain('2026-03-31');
  });

  it("drops a manifest's Python source, test SQL, fixtures and credentials", () => {
    const nodes = [
      model('mart', 'py', [], { language: 'python', compiled_code: 'SECRET' }),
      model('mart', 'sql', [], {
        compiled_code: "select * from dblink('postgres://u:SECRET@db/x')",
        raw_code: 'SECRET',
      }),
      dbtTest('t', OWN_FUNDS, 'c', { compiled_code: 'SECRET', config: { where: 'SECRET' } }),
    ];
    const text = stored({ ...manifest(nodes), unit_tests: { u: { given: [{ rows: ['SECRET'] }] } } });
    expect(text).not.toContain('SECRET');
    expect(text).toContain('dblink');
  });

  it("drops Arelle's crashes, and what a script printed around its log", () => {
    expect(stored(arelle(entry('exception:KeyError', 'error', 'SECRET')))).not.toContain('SECRET');
    const noisy = `export T=SECRET\n${TEXT_LOG}SECRET\n[INFO] SECRET\n`;
    expect(stored(`${noisy}Traceback (most recent call last):\n  SECRET - x\n`)).not.toContain('SECRET');
    expect(interpret({ log: noisy }).summary.filing.verdict).toBe('passed');
    expect(interpret({ log: `${noisy}Traceback (most recent call last):\n` }).summary.filing.verdict).toBe('failed');
  });

  it("takes out of a model's SQL what is taken out of an event's", () => {
    const compiled_code = "select pgp_sym_decrypt(x, 'SECRET') from dblink('host=db password=SECRET', 'q') t";
    const text = stored(manifest([model('mart', 'sql', [], { compiled_code })]));
    expect(text).not.toContain('SECRET');
    expect(text).toContain('dblink');
  });

  it("keeps Arelle's messages about the filing, and of other files and traces only the counts", () => {
    const other = [
      loaded('exposures.xbrl'),
      entry('message:v1', 'error', 'SECRET is over its limit'),
      entry('formula:assertionUnsatisfied', 'info', 'v2, $a: SECRET'),
      entry('formula:trace', 'info', 'Value Assertion v3 evaluations : 1 satisfied, 0 not satisfied'),
      validated,
    ];
    const own = arelle(
      entry('formula:trace', 'info', 'Variable $a: SECRET'),
      entry('message:v4', 'error', '5 is not 6'),
    );
    const log = { log: [...other, ...own.log] };
    expect(stored(log)).not.toContain('SECRET');
    expect(stored(arelle(entry('info', 'info', 'Activation of plug-in Validate EBA')))).toContain('Validate EBA');
    const checks = interpret({ log }).summary.reports.flatMap((report) => report.checks);
    expect(checks.map(({ name, outcome, message }) => [name, outcome, message])).toEqual([
      ['v1', 'failed', '[removed]'],
      ['v2', 'failed', 'v2, [removed]'],
      ['v3', 'passed', null],
      ['v4', 'failed', '[message:v4] 5 is not 6'],
    ]);
  });

  it('reads bare Infinity and NaN, keeps every digit, and leaves strings alone', () => {
    const sum = (name: string) =>
      expectation('expect_column_sum_to_be_between', { column: 'NaN: Infinity' }, true, { observed_value: name });
    const values = ['-Infinity', 'NaN', '9007199254740993'];
    const json = JSON.stringify(gx(values.map(sum))).replace(/"observed_value":"(.+?)"/g, '"observed_value":$1');
    const { checks } = interpret({ json }).summary.reports[0];
    expect(checks.map(({ observed }) => observed)).toEqual(values);
    expect(checks[0].columns).toEqual(['NaN: Infinity']);
  });

  it('reads a log that PowerShell saved as UTF-16', () => {
    const log = Buffer.from(`\ufeff${TEXT_LOG.replaceAll('\n', '\r\n')}`, 'utf16le');
    expect(interpret({ log }).summary.filing.verdict).toBe('passed');
  });

  it.each([
    ['<!DOCTYPE html><html></html>', /Data Docs.*`attachments`/],
    ['', /is empty/],
    ['[INFO] another tool\n', /is not an Arelle log/],
    ['{"expectations": [], "name": "a suite"}', /is not an Arelle log/],
    ['<xbrl/>', /is not an Arelle log/],
    ['<log>\n<entry>', /not well-formed XML at line 2/],
    ['{"log": [\n1 2]}', /not valid JSON at line 2/],
  ])('refuses %j with the reason', (content, message) => {
    expect(() => stored(content)).toThrow(message);
  });

  it('does not quote a broken file in its refusal, which is stored as a gap', () => {
    expect(() => stored('{"results": [SECRET]}')).toThrow(/^(?!.*SECRET)report is not valid JSON/);
  });

  it('keeps the labels and counts of an assertions facet, and no other value', () => {
    const removed = new Set<string>();
    const written = {
      assertions: [
        {
          assertion: 'not_null',
          column: 'id',
          success: false,
          expected: '0',
          actual: '3',
          content: 'SECRET',
          params: { a: 'SECRET' },
        },
        { assertion: 'column_max', success: true, expected: '0', actual: '777123' },
        { assertion: 'in_set', success: true, expected: 'SECRET', actual: 'SECRET' },
      ],
    };
    const facet = ASSERTIONS_FACET(written, '', removed);
    expect(JSON.stringify(facet)).not.toMatch(/SECRET|777123/);
    expect(facet.assertions).toContainEqual({
      assertion: 'not_null',
      column: 'id',
      success: false,
      expected: '0',
      actual: '3',
    });
    expect([...removed].sort()).toEqual(
      ['actual', 'content', 'expected', 'params'].map((key) => `assertions[].${key}`),
    );
  });

  it('gives a result or a clear refusal for 600 mutated reports', () => {
    const random = seededRandom(1);
    const reports = [
      arelle(entry('message:v1', 'error', 'No')),
      gx([notNull('id')]),
      PROJECT,
      runResults({ filled: 'pass' }),
    ];
    const texts = [TEXT_LOG, XML_LOG, ...reports.map((report) => JSON.stringify(report))];
    const beside = { 'results.json': runResults({ filled: 'pass' }), 'manifest.json': PROJECT };
    const fates = Array.from({ length: 600 }, (_, i) => fate(mutate(texts[i % texts.length], random), beside));
    expect(new Set(fates)).toEqual(new Set(['read', 'refused']));
  });
});

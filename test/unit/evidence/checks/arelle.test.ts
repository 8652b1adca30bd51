import { describe, expect, it } from 'vitest';
import { checksAtFact } from '../../../../src/evidence/checks/fact-messages.js';
import { arelle, codes, entry, interpret, loaded, validated } from './samples.js';

const trace = (id: string, satisfied: number, not: number) =>
  entry('formula:trace', 'info', `Value Assertion ${id} evaluations : ${satisfied} satisfied, ${not} not satisfied`);
const filing = (name: string) => ({ filing: { name, referenceDate: '2026-03-31' } });

describe("Arelle's verdict", () => {
  it.each([
    ['warning', 'passed'],
    ['warning-semantic', 'passed'],
    ['info-semantic', 'passed'],
    ['assertion-satisfied', 'passed'],
    ['error', 'failed'],
    ['error-semantic', 'failed'],
    ['inconsistency', 'failed'],
    ['assertion-not-satisfied', 'failed'],
    ['never-heard-of', 'failed'],
  ])('for an entry of level %s is %s', (level, verdict) => {
    expect(interpret({ log: arelle(entry('x:y', level, 'text')) }).summary.filing.verdict).toBe(verdict);
  });

  it('is inconclusive where the file was loaded but not validated', () => {
    const { summary, gaps } = interpret({ log: { log: [loaded()] } });
    expect([summary.filing.verdict, ...codes(gaps)]).toEqual(['inconclusive', 'VALIDATION_INCONCLUSIVE']);
  });

  it('is not_supplied without a log', () => {
    expect(interpret({}).summary.filing.verdict).toBe('not_supplied');
  });

  it('tells rules that passed, never ran and failed without a message apart, in any order', () => {
    const traces = [trace('a', 2, 0), trace('b', 0, 0), trace('c', 1, 1), entry('message:a', 'info', 'holds')];
    const { summary } = interpret({ log: arelle(...traces) });
    expect(summary.reports[0].checks.map(({ outcome }) => outcome)).toEqual(['passed', 'not_executed', 'failed']);
    expect(interpret({ log: arelle(...traces.toReversed()) }).summary).toEqual(summary);
  });

  it('stays failed when a later run on a file of the same name passes', () => {
    const log = JSON.stringify(arelle(entry('EBA.1.6', 'error', 'No'))) + JSON.stringify(arelle());
    const { verdict, reports } = interpret({ log }).summary.filing;
    expect([verdict, reports.map(({ part }) => part)]).toEqual(['failed', [1, 2]]);
  });

  it('gives load errors to the file that is loaded next, and late messages to the one before', () => {
    const about = (code: string, href: string) => entry(code, 'error', 'No', [{ href }]);
    const log = [
      loaded('old.xbrl'),
      validated,
      about('late', 'old.xbrl'),
      about('early', 'filing.xbrl'),
      about('either', 'x.xsd'),
      loaded(),
      validated,
    ];
    const names = interpret({ log: { log } }).summary.reports.map(({ checks }) => checks.map(({ name }) => name));
    expect(names).toEqual([
      ['either', 'late'],
      ['early', 'either'],
    ]);
  });

  it('says how many exceptions it leaves to the summary', () => {
    const log = arelle(...Array.from({ length: 25 }, (_, i) => entry(`message:v${i}`, 'warning', 'No')));
    const { exceptions, more_exceptions } = interpret({ log }).summary.filing;
    expect([exceptions.length, more_exceptions]).toEqual([20, 5]);
  });

  it("shows a waiver of the EBA's rule beside its assertion, which still fails", () => {
    const waiver = { check: 'v0717_m', reason: 'Rule deactivated', by: 'reporting-team' };
    const typo = { ...waiver, check: 'v0717' };
    const { summary, findings, gaps } = interpret(
      { log: arelle(entry('message:v0717_m_1', 'error', 'No')) },
      { waivers: [waiver, typo] },
    );
    expect(summary.filing).toMatchObject({ verdict: 'failed', exceptions: [{ outcome: 'failed', waivers: [waiver] }] });
    expect(findings[0].message).toContain('Waived by reporting-team: Rule deactivated');
    expect([codes(gaps), summary.unmatched_waivers]).toEqual([['WAIVER_UNMATCHED'], [typo]]);
  });
});

describe('the file that a log is about', () => {
  it.each([
    ['q1.zip', 'applies'],
    ['q1.zip/q1/reports/report.json', 'applies'],
    ['q1/reports/report.json', 'applies'],
    ['q1/other.xbrl', 'other_file'],
    ['old-q1.zip', 'other_file'],
  ])('%s, set against q1.zip: %s', (path, relevance) => {
    expect(
      interpret({ log: { log: [loaded(path), validated] } }, filing('out/q1.zip')).summary.reports[0].relevance,
    ).toBe(relevance);
  });

  it('is another where its facts have another date, or it is older than the filing', () => {
    const ref = { href: 'filing.xbrl', properties: [['contextRef', 'c', [['instant', '2025-12-31']]]] };
    const { summary, gaps, findings } = interpret({
      a: arelle(entry('x:y', 'error', 'No', [ref])),
      b: { log: [loaded('filing.xbrl', '2026-02-11T09:00:00'), validated] },
    });
    expect(codes(gaps)).toEqual(['VALIDATION_OTHER_PERIOD', 'VALIDATION_OTHER_RUN']);
    expect(summary.reports.map(({ verdict }) => verdict)).toEqual(['failed', 'passed']);
    expect([summary.filing.verdict, findings]).toEqual(['not_supplied', []]);
  });
});

it("does not take last quarter's log of the same name for this one, even without lineage", () => {
  const log = { log: [loaded('filing.xbrl', '2026-02-11T09:00:00'), validated] };
  const { summary, gaps } = interpret({ log }, { lineage: { filingRun: null, tables: [] } });
  expect([summary.filing.verdict, ...codes(gaps)]).toEqual(['not_supplied', 'VALIDATION_OTHER_PERIOD']);
});

describe('messages at a fact', () => {
  const fact = { file: 'filing.xbrl', line: 7, cell: 'C 28.00 c0290', concept: 'eba_met:mi1' };
  const pointing = (...refs: Record<string, unknown>[]) =>
    interpret({ log: arelle(entry('message:v1', 'error', 'No', refs)) });
  const element = (n: number, sourceLine: number, concept = 'met:mi1') => ({
    href: `filing.xbrl#element(/1/${n})`,
    sourceLine,
    properties: [['QName', concept]],
  });

  it('are found by line and concept', () => {
    expect(checksAtFact(pointing(element(1, 7)), fact)).toMatchObject([{ name: 'v1' }]);
    expect(checksAtFact(pointing(element(1, 8), element(2, 7, 'met:mi2')), fact)).toEqual([]);
  });

  it('are not guessed where facts share a line', () => {
    expect(checksAtFact(pointing(element(1, 7), element(2, 7)), fact)).toEqual([]);
    expect(checksAtFact(pointing(element(1, 2)), { ...fact, line: 2 })).toEqual([]);
  });

  it('are found in a CSV table by row and column', () => {
    const checks = pointing({ href: 'report.xbrl#tC_28-00.r_6.c0290' });
    const inCsv = { ...fact, file: 'reports/c_28.00.csv' };
    expect(checksAtFact(checks, inCsv)).toHaveLength(1);
    expect(checksAtFact(checks, { ...inCsv, cell: 'C 28.00 c0300' })).toEqual([]);
    expect(checksAtFact(checks, { ...inCsv, file: 'reports/c_29.00.csv' })).toEqual([]);
  });
});

import { describe, expect, it } from 'vitest';
import { traceCell } from '../../../../src/questions/trace/trace.js';
import { parseQuery } from '../../../../src/questions/trace/where.js';
import { briefLines } from '../../../../src/views/terminal/brief-response.js';
import { caseWith, packaged } from '../../../support/requests.js';

const { bundle } = await packaged(caseWith('own-funds'));
const response = await traceCell(bundle, parseQuery('C 01.00 r0020 c0010'));
const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));

/** How many rows the lines take on a terminal of 120 columns. */
const rowsOf = (lines) => lines.reduce((sum, line) => sum + Math.max(1, Math.ceil(line.length / 120)), 0);

function briefWith(change) {
  const changed = JSON.parse(JSON.stringify(response));
  change(changed.answer, changed);
  return briefLines(changed);
}

const check = (name, outcome) => ({
  ...{ name, outcome, tables: ['mart.t'], columns: ['c'], threshold: `below ${name}`, observed: null },
  ...{ message: null, waivers: [], examined_nothing: false },
});
const owned = (table, name) => ({ table, owners: name ? [{ name }] : [], member: null, access: { members: [] } });

describe('the short form of an answer', () => {
  it('shows the figure, owners and thresholds, and names the flag', () => {
    const text = briefWith((answer) => {
      answer.quality_evidence.column_checks.passed = [check('limit', 'passed')];
      answer.security_controls = { summary: [], tables: [owned('mart.t', 'treasury')] };
    }).join('\n');
    expect(text).toContain('Filed: 4,250,000,000 EUR');
    expect(text).toContain('limit · mart.t: c · threshold: below limit');
    expect(text).toMatch(/treasury +mart\.t/);
    expect(text).toMatch(/\nLeft out: the place in the file; .* --full shows the whole answer\.$/);
  });

  it('fits two screens with hundreds of everything, and keeps what is adverse', () => {
    const lines = briefWith((answer, whole) => {
      const [source] = answer.sources;
      const [step] = answer.lineage_chain;
      const [run] = answer.runs;
      answer.sources = many(400, (at) => ({ ...source, table: `raw.t${at}`, origin: at === 399 ? null : 'file' }));
      step.inputs = answer.sources.map(({ namespace, table }) => ({ namespace, table, column: 'a', role: 'value' }));
      answer.runs = many(400, (at) => ({ ...run, job_name: `job${at}`, state: at === 399 ? 'FAILED' : 'COMPLETED' }));
      const { column_checks: checks, table_checks: tableChecks } = answer.quality_evidence;
      for (const outcome of Object.keys(checks)) checks[outcome] = tableChecks[outcome] = [];
      checks.passed = many(300, (at) => check(`p${at}`, 'passed'));
      tableChecks.failed = many(25, (at) => check(`f${at}`, 'failed'));
      answer.security_controls = {
        summary: ['Tagged as personal data and on the path: raw.t1.name.', 'No access policies were supplied.'],
        tables: many(400, (at) => owned(`raw.t${at}`, at < 399 && `team${at}`)),
      };
      whole.gaps = [];
      whole.findings = many(200, (at) => ({
        code: 'CHECK_FAILED',
        subject: `f${at}`,
        message: 'No.',
        remedy: 'Mend.',
      }));
    });
    const text = lines.join('\n');
    expect(rowsOf(lines)).toBeLessThanOrEqual(90);
    expect(text).toMatch(/raw\.t399 +origin unknown/);
    expect(text).toContain('And 394 more tables.');
    expect(text).toMatch(/job399 +FAILED/);
    expect(text).toContain('Failed  f0');
    expect(text).toContain('And 315 more checks: 15 failed, 300 passed.');
    expect(text).toMatch(/No owner +raw\.t399/);
    expect(text).toContain('Tagged as personal data and on the path');
    expect(text).toContain('Finding CHECK_FAILED (first of 200): f0: No.');
  });

  it('keeps a waiver beside its check, a repeated fact and lost rows', () => {
    const text = briefWith((answer) => {
      const waivers = [{ by: 'risk-control', reason: 'known', at: null }];
      answer.quality_evidence.table_checks.warned = [{ ...check('late', 'warned'), waivers }];
      answer.xbrl_fact.duplicates = [{ value: '7', location: { file: 'a.csv', line: 9 } }];
      const change = { explanation: 'unexplained', rows_unaccounted: 3, from_table: 'raw.a' };
      answer.run_log = {
        status: 'listed',
        tables_not_logged: [],
        stages: [{ table: 'stg.a', rejections: [], change }],
      };
    }).join('\n');
    expect(text).toMatch(/Warned +late .*Waived by risk-control: known/);
    expect(text).toContain('7 EUR at a.csv, line 9');
    expect(text).toContain('3 rows fewer than raw.a (unexplained)');
  });
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { EvidenceError } from '../../../../src/base/errors.js';
import { readEventFile } from '../../../../src/evidence/lineage/event-files.js';
import { screenEvent } from '../../../../src/evidence/lineage/events.js';
import { schemaProblems } from '../../../../src/format/schemas.js';
import { MART, pipeline, run, STAGE } from '../../../support/pipeline-events.js';
import { traced } from './resolving.js';

const EVENTS = pipeline();
const LINES = EVENTS.map((event) => JSON.stringify(event));
const read = (bytes: string | Buffer) => readEventFile({ name: 'events.json', bytes: Buffer.from(bytes) }, new Set());

describe('an event file', () => {
  it.each([
    ['JSON lines', LINES.join('\n')],
    ['lines with a BOM, CRLF and blank lines', `\ufeff\r\n${LINES.join('\r\n\r\n')}\r\n`],
    ['UTF-16, as PowerShell redirects it', Buffer.from(`\ufeff${LINES.join('\r\n')}`, 'utf16le')],
    ['an array', JSON.stringify(EVENTS, null, 2)],
    ['indented events one after another', EVENTS.map((event) => JSON.stringify(event, null, 2)).join('\n')],
    ["a saved reply of Marquez's", JSON.stringify({ totalCount: 8, events: EVENTS })],
  ])('may be %s', (_, bytes) => {
    expect(read(bytes)).toEqual(read(LINES.join('\n')));
    expect(read(bytes).events).toHaveLength(8);
  });

  it.each([0, 3, 7])('loses only the event on damaged line %i, and names it', (at) => {
    const { events, gaps } = read(LINES.with(at, LINES[at].slice(0, 90)).join('\n'));
    expect(events).toHaveLength(7);
    expect(gaps).toMatchObject([{ code: 'EVENTS_DAMAGED', message: expect.stringContaining(`line ${at + 1}`) }]);
  });

  it('may hold job and dataset events, which record no run', () => {
    expect(read(JSON.stringify({ eventTime: '2026-05-11T00:00:00Z', job: { name: 'static' } }))).toEqual({
      events: [],
      gaps: [],
    });
  });

  it('is refused without being quoted when it is something else', () => {
    expect(() => read('holder,amount\nSecret Holder,5\n')).toThrow(/^events.json is not valid JSON[^S]*Supply/);
    expect(read('{"events": 5}').gaps).toHaveLength(1);
  });
});

describe('screening', () => {
  it('keeps no environment, source code, error text, description or unknown facet', () => {
    const [event] = run({
      ...MART,
      runFacets: {
        environmentVariables: { environmentVariables: [{ name: 'PW', value: 'SECRET' }] },
        errorMessage: { message: 'row SECRET' },
        airflow: { task: { args: 'SECRET' } },
      },
      jobFacets: {
        sourceCode: { sourceCode: 'SECRET' },
        sourceCodeLocation: { url: 'https://ci:SECRET@git.example/bank', version: 'abc123' },
      },
      outputFacets: {
        dataSource: { uri: 'postgres://u:SECRET@db' },
        dataQualityMetrics: { columnMetrics: { amount: { max: 'SECRET' } } },
        schema: { fields: [{ name: 'total', description: 'SECRET' }] },
      },
    });
    const removed = new Set<string>();
    const { text } = screenEvent(event, removed);
    expect(text + [...removed]).not.toContain('SECRET');
    expect(text).toContain('abc123');
    expect([...removed]).toEqual(expect.arrayContaining(['run.facets.environmentVariables', 'job.facets.sourceCode']));
  });

  it('changes nothing the second time', () => {
    const once = screenEvent(
      run({ ...STAGE, sql: "insert into t values (1, 'a'); copy t from 's3://b' credentials 'x'" })[0],
      new Set(),
    );
    expect(screenEvent(once.body, new Set()).text).toBe(once.text);
  });
});

it('gives a valid trace or a clear error for any damage to the events', () => {
  const text = pipeline({ ...STAGE, sql: 'select amount, kind from db.raw.loans where amount > 0' })
    .map((event) => JSON.stringify(event))
    .join('\n');
  const tokens = text.match(/"(?:[^"\\]|\\.)*"|[^"]/g);
  const junk = fc.constantFrom(
    'null',
    '5',
    '""',
    '[]',
    '{}',
    '[null]',
    '"__proto__"',
    '"constructor"',
    '"FAIL"',
    '"9999-12-31T23:59:59Z"',
    '"0001-01-01T00:00:00Z"',
    '}',
    '\n',
    '',
    '"db.mart.totals"',
    '"*"',
  );
  const edits = fc.array(fc.tuple(fc.nat(tokens.length - 1), junk), { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(edits, (changes) => {
      const damaged = changes.reduce((all, [at, token]) => all.with(at, token), tokens).join('');
      try {
        const { said } = traced(read(damaged).events.map(({ body }) => body));
        const { jobs, gaps, findings, ...column } = said;
        const mart = { upstream_graph: [], column_lineage: { total: column } };
        const snapshot = {
          reporting_date: '2026-03-31',
          snapshot_taken: '2026-05-11T00:00:00Z',
          namespace: null,
          filing_run_id: null,
          xbrl_concept_map: [],
          mart_lineage: { mart },
          pipeline_jobs: jobs,
          gaps,
          findings,
        };
        expect(schemaProblems('lineage-snapshot', snapshot)).toEqual([]);
      } catch (error) {
        if (!(error instanceof EvidenceError && error.code === 'INPUT_UNREADABLE')) throw error;
      }
    }),
    { seed: 8493, numRuns: Number(process.env.COREP_EVIDENCE_FUZZ_RUNS ?? 300) },
  );
});

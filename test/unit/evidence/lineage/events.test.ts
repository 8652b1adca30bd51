import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { EvidenceError } from '../../../../src/base/errors.js';
import { readEventFile } from '../../../../src/evidence/lineage/event-files.js';
import { screenEvent } from '../../../../src/evidence/lineage/events.js';
import { screenSql } from '../../../../src/evidence/lineage/screen-sql.js';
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

  it.each([
    [
      "insert into raw.loans (holder) values ('SECRET; x'), ('SECRET'); select 1",
      'insert into raw.loans (holder) values /* rows removed */; select 1',
    ],
    ["INSERT INTO t VALUES ('it''s SECRET')", 'INSERT INTO t VALUES /* rows removed */'],
    [
      "copy t from 's3://b/k' credentials 'aws_secret_access_key=SECRET'",
      "copy t from 's3://b/k' credentials '[removed]'",
    ],
    [
      "create stage s credentials = (aws_secret_key = 'SECRET')",
      "create stage s credentials = (aws_secret_key = '[removed]')",
    ],
    [
      "select * from dblink('host=h password=SECRET', 'select 1')",
      "select * from dblink('host=h password=[removed]', 'select 1')",
    ],
  ])('takes rows and secrets out of %s', (sql, expected) => {
    expect(screenSql(sql).sql).toBe(expected);
  });

  it.each([
    "select replace(a, 'x', 'y') from (values ('CET1', 1)) as w (a, weight)",
    "select a from t where t.password = u.password and sort_key = 'x'",
    'merge into t using s on t.id = s.id when not matched then insert (id) values (s.id)',
    "select 'insert', a from t -- insert values\nwhere kind in ('values')",
    "select case when kind = 'token' then 'a' else 'b' end as c from t where asset in ('e-money token', 'other')",
  ])('leaves the logic of %s alone', (sql) => {
    expect(screenSql(sql)).toEqual({ sql, removed: [] });
  });
});

it.each([
  "insert into t select * from (values ('SECRET', 4711), ('SECRET', 4711)) as w (holder, amount)",
  "merge into t using (values ('SECRET')) s (a) on t.a = s.a when not matched then insert values (s.a, 'SECRET')",
  "create table t as values ('SECRET', 4711)",
  "replace into t values ('SECRET'); upsert into t values (4711)",
  'copy t from stdin;\nSECRET\t4711\n\\.',
  "insert into t values ('O\\'Brien', 'a; SECRET')",
  'create table t using jdbc options (url "jdbc:oracle:thin:etl/SECRET@db", password "SECRET")',
  'set fs.s3a.secret.key=SECRET;\nselect 1',
  `alter session set "fs.azure.account.key.bank.dfs" = 'SECRET'`,
  "create user u identified by SECRET; create role r password $$SECRET$$; alter role r password E'SECRET'",
  "select pgp_sym_decrypt(decode(c), 'SECRET') from dblink('password = SECRET', 'q') where master_key = 'SECRET'",
])('stores no row and no secret of %s', (sql) => {
  const once = screenSql(sql).sql;
  expect(once).not.toMatch(/SECRET|4711/);
  expect(screenSql(once).sql).toBe(once);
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

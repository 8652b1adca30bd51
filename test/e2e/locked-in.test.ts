import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { schemaProblems } from '../../src/format/schemas.js';
import { cli, ROOT } from '../support/cli.js';
import { evidenceText } from '../support/report-text.js';
import { CET1, caseWith, key } from '../support/requests.js';
import { unpacked } from '../support/rezip.js';
import { scratch } from '../support/scratch.js';
import { SECRET_NAMESPACES, SECRET_SQL } from '../support/secret-forms.js';

const env = { COREP_EVIDENCE_SIGNING_KEY: key.path };
const pack = (request: string) => cli(['package', request, '--archive', scratch(), '--json'], { env });

/** The own-funds events, where each secret is in a run whose table the first step reads. */
function eventsWithSecrets(): string {
  const warehouse = 'postgres://warehouse:5432';
  const runs = [
    ...SECRET_SQL.map((query) => ({ namespace: warehouse, facets: { sql: { query } } })),
    ...SECRET_NAMESPACES.map((namespace) => ({ namespace, facets: { sourceCodeLocation: { url: namespace } } })),
  ].map(({ namespace, facets }, n) => ({
    eventType: 'COMPLETE',
    eventTime: '2026-05-11T00:30:00Z',
    run: { runId: `feeding-${n}`, facets: { parent: { run: { runId: 'night' }, job: { namespace, name: 'night' } } } },
    job: { namespace, name: `feed_${n}`, facets },
    inputs: [{ namespace, name: `ledger.source_${n}` }],
    outputs: [{ namespace, name: `corep.raw.work_${n}` }],
  }));
  const lines = readFileSync(join(ROOT, 'test/fixtures/own-funds/events.jsonl'), 'utf8').trim().split('\n');
  const events = lines.map((line) => JSON.parse(line));
  for (const event of events.filter(({ job }) => job.name === 'ingest')) {
    event.inputs.push(...runs.flatMap(({ outputs }) => outputs));
    // Without column lineage, every input is on the cell's path.
    delete event.outputs[0].facets.columnLineage;
  }
  return [...runs, ...events].map((event) => JSON.stringify(event)).join('\n');
}

function manifestWithSecrets(): string {
  const model = (name: string, compiled_code: string, parents: string[] = []) => [
    `model.corep.${name}`,
    { resource_type: 'model', database: 'corep', schema: 'mart', name, compiled_code, depends_on: { nodes: parents } },
  ];
  const feeding = SECRET_SQL.map((sql, n) => model(`feed_${n}`, sql));
  const parents = feeding.map(([id]) => String(id));
  const nodes = [
    ...feeding,
    model('corep_c0100', "select a from t where kind = 'ON_THE_PATH'", parents),
    model('watch_list', "select a from t where holder = 'MARKER_off_the_path'"),
  ];
  const metadata = { dbt_schema_version: 'https://schemas.getdbt.com/dbt/manifest/v12.json' };
  return JSON.stringify({ metadata, nodes: Object.fromEntries(nodes) });
}

it('no secret in a namespace or in SQL reaches any member, the workbook or the terminal', async () => {
  const files = { 'events.jsonl': eventsWithSecrets(), 'manifest.json': manifestWithSecrets() };
  const { exit, json, stdout, stderr } = await pack(caseWith('own-funds', { validation: 'manifest.json' }, files));
  expect(exit, stderr).toBe(0);
  const members = await unpacked(json.location);
  const member = (ending: string) => members[Object.keys(members).find((name) => name.endsWith(ending)) ?? ''];
  const sheets = await unpacked(join(scratch({ 'book.zip': member('.xlsx') }), 'book.zip'));
  const texts = Object.entries({ ...members, ...sheets, stdout, stderr });
  expect(texts.filter(([, bytes]) => /MARKER/i.test(evidenceText(bytes))).map(([name]) => name)).toEqual([]);

  // The runs that held the secrets were stored and shown, so the search had something to find.
  const stored = String(member('lineage-events.jsonl'));
  expect(stored.match(/"feeding-\d+"/g)).toHaveLength(SECRET_SQL.length + SECRET_NAMESPACES.length);
  expect(Object.values(sheets).join()).toContain(`corep.raw.work_${SECRET_SQL.length}`);
  expect(evidenceText(member('START-HERE.html'))).toContain(`"corep.raw.work_${SECRET_SQL.length}"`);
  expect(String(member('/manifest.json'))).toContain('ON_THE_PATH');
});

describe('what looks personal', () => {
  const IBAN = 'DE89 3704 0044 0532 0130 00';
  const files = {
    'note.txt': `Agreed by phone.\nRefund to ${IBAN}, says treasury@bank.example\n`,
    'scan.pdf': '%PDF-1.7',
  };
  const request = caseWith('own-funds', { attachments: Object.keys(files) }, files);
  let sealed: Awaited<ReturnType<typeof cli>>;
  beforeAll(async () => {
    sealed = await pack(request);
  });

  it('is listed by check with its place, and masked', async () => {
    const { stdout } = await cli(['check', request]);
    expect(stdout).toMatch(/note\.txt, line 2: IBAN DE\*\*…\*\*00/);
    expect(stdout).toMatch(/note\.txt, line 2: e-mail address t\*\*\*@/);
    expect(stdout).toMatch(/scan\.pdf: not text/);
    expect(stdout).not.toMatch(/3704|treasury/);
  });

  it('is listed by package', () => {
    expect(schemaProblems('package-result', sealed.json)).toEqual([]);
    expect(sealed.json.sensitive_content.places).toMatchObject([
      { looks_like: 'iban', line: 2 },
      { looks_like: 'email', line: 2 },
    ]);
  });

  it("is in a cell's answer about personal data", async () => {
    const { stdout } = await cli(['trace', sealed.json.location, CET1, '--json']);
    expect(stdout).toMatch(/This bundle itself holds what looks like IBANs in \S+note\.txt \(1\)/);
    expect(stdout).toMatch(/1 file could not be searched in full: \S+scan\.pdf/);
  });
});

import { readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { withOldEvents } from '../support/busy-marquez.js';
import { onLoopback } from '../support/on-loopback.js';
import { startOpenMetadata } from '../support/openmetadata-stand-in.js';
import { run } from '../support/pipeline-events.js';
import { CET1, caseWith, codes, packaged } from '../support/requests.js';
import { scratch } from '../support/scratch.js';
import { startMarquezStandIn } from './servers/marquez-stand-in.js';

const fixture = (name: string) => readFileSync(join(import.meta.dirname, '../fixtures/own-funds', name), 'utf8');
const RUN_ID = '1a4fa75d-00db-5bea-9b4a-34bf272d1905';
const GLOSSARY = 'parent,name*,displayName,description\n,cet1,CET1,The best capital.\n';
const lenient = { requiredEvidence: [] };

describe('evidence that cannot be had', () => {
  it.each([
    'mapping',
    'mart_values',
    'validation',
    'glossary',
    'policies',
    'run_log',
    'adjustments',
    'receipt',
    'attachments',
    'taxonomy',
  ])('is a gap when the %s file is missing, and the filing is still sealed', async (role) => {
    const result = await packaged(caseWith('own-funds', { [role]: 'nothing.csv' }), lenient);
    expect(result).toMatchObject({ status: 'partial', facts: 4 });
    expect(codes(result.gaps)).toContain('EVIDENCE_NOT_FOUND nothing.csv');
  });

  it('is not stored when the wrong file is named, since it could hold anything', async () => {
    const roles = ['mapping', 'mart_values', 'validation', 'glossary', 'policies', 'run_log', 'adjustments'];
    const request = {
      ...Object.fromEntries(roles.map((role) => [role, 'customers.csv'])),
      lineage: { events: 'customers.csv' },
    };
    const result = await packaged(
      caseWith('own-funds', request, { 'customers.csv': 'holder,iban\nHOLDER-1,XX00HOLDER\n' }),
    );
    expect(await result.allText()).not.toContain('HOLDER');
    const states = (await result.json('data/summary.json')).evidence.filter(({ kind }) =>
      [...roles, 'lineage'].includes(kind),
    );
    expect(states.map(({ state }) => state)).toEqual(Array(8).fill('unavailable'));
    expect((await result.trace()).answer).toMatchObject({
      mart_source: null,
      lineage_status: 'none',
      adjustments: { status: 'unreadable' },
    });
  });

  it('is never fetched from a URL, whose credentials are not stored', async () => {
    const result = await packaged(caseWith('own-funds', { glossary: 'https://user:HIDDEN@127.0.0.1:9/glossary.csv' }));
    expect(result.gaps.map(({ message }) => message).join()).toContain('cannot name a https:// address');
    expect(await result.allText()).not.toContain('HIDDEN');
  });

  it('is a gap only where it is required, and never shows as passed', async () => {
    const mapping = `${fixture('mapping.yaml')}  - {cell: C 01.00 *, source_table: corep_c0100, source_column: own_funds}\n`;
    const request = caseWith('own-funds', {}, { 'mapping.yaml': mapping });
    const result = await packaged(request, lenient);
    expect(result).toMatchObject({ status: 'complete', gaps: [] });
    const { answer } = await result.trace();
    expect([answer.quality_evidence.filing.verdict, answer.approvals.status, answer.adjustments.status]).toEqual(
      Array(3).fill('not_supplied'),
    );
    expect(codes((await packaged(request, { requiredEvidence: ['approvals'] })).gaps)).toEqual([
      'EVIDENCE_NOT_SUPPLIED approvals',
    ]);
  });
});

it('keeps unrelated events out, and stores attachments whole, marked as not screened', async () => {
  const other = run({ name: 'payroll', at: 61, reads: ['db.hr.staff'], writes: 'db.hr.salaries' });
  const files = {
    'more.json': JSON.stringify(other),
    'a/Method note.pdf': '%PDF one',
    'b/method NOTE.pdf': '%PDF two',
    'c/con.txt': 'three',
  };
  const result = await packaged(
    caseWith(
      'own-funds',
      { lineage: { run_id: RUN_ID, events: ['*.json*'] }, attachments: ['a', 'b/*.pdf', 'c/'] },
      files,
    ),
  );
  expect(await result.allText()).not.toContain('salaries');
  const attached = (await result.json('data/sources/collection.json')).files.filter(
    ({ role }) => role === 'attachments',
  );
  expect(attached.map(({ member, screened }) => [member.split('/').at(-1), screened])).toEqual([
    ['Method_note.pdf', false],
    ['2-method_NOTE.pdf', false],
    ['_con.txt', false],
  ]);
  expect((await result.bundle.read(attached[1].member)).toString()).toBe('%PDF two');
});

it("doubts a run that began before the filing's reference date", async () => {
  const result = await packaged(
    caseWith('own-funds', {}, { 'events.jsonl': fixture('events.jsonl').replaceAll('2026-05-11', '2026-02-10') }),
  );
  expect(codes((await result.trace()).gaps)).toContain('FILING_RUN_DOUBTFUL filing.zip');
});

it('takes credentials out of a receipt', async () => {
  const result = await packaged(
    caseWith('own-funds', { receipt: 'r.txt' }, { 'r.txt': 'See https://bank:HIDDEN@portal.example/1' }),
  );
  expect(await result.allText()).not.toContain('HIDDEN');
});

it('loses no cell of a table, and no tag of a receipt, along with a token', async () => {
  const link = 'https://wiki.example/page?token=HIDDEN';
  const files = {
    'a.csv': `Register\n\ncell,reason,amount,maker,checker\n${CET1},${link},0,treasury,finance\n`,
    'r.xml': `<receipt><status>Rejected</status><link>${link}</link></receipt>`,
  };
  const result = await packaged(caseWith('own-funds', { adjustments: 'a.csv', receipt: 'r.xml' }, files));
  expect(await result.allText()).not.toContain('HIDDEN');
  expect((await result.trace()).answer).toMatchObject({
    adjustments: { entries: [{ amount: '0', checker: 'finance', line: 4 }] },
    receipt: { stated_status: 'Rejected' },
  });
});

it("takes neither an adjustment nor a mart value from another quarter's rows", async () => {
  const files = {
    'a.csv': `Reporting date,cell,amount\n31/12/2025,${CET1},-10000000\n31/03/2026,${CET1},-1000\n`,
    'mart_values.csv':
      'table,column,value,reference_date\ncorep_c0100,cet1_capital,7,2025-12-31\ncorep_c0100,cet1_capital,4250001000,2026-03-31\n',
  };
  const result = await packaged(caseWith('own-funds', { adjustments: 'a.csv' }, files));
  expect((await result.trace()).answer.mart_source).toMatchObject({
    reconciliation: 'exact',
    adjustment_total: '-1000',
  });
  expect(codes(result.gaps)).toContain('ADJUSTMENT_OTHER_PERIOD data/sources/adjustments/a.csv');
});

describe('the request digest', () => {
  it('ignores paths, and the spelling of the request', async () => {
    const archive = scratch();
    const first = await packaged(caseWith('own-funds'), { archive });
    const moved = caseWith(
      'own-funds',
      { mart_values: 'v.csv', submitted_at: '2026-05-11 11:30+02:00' },
      { 'v.csv': fixture('mart_values.csv') },
    );
    expect(await packaged(moved, { archive, requiredEvidence: [] })).toMatchObject({
      bundle_id: first.bundle_id,
      created: false,
      gaps: first.gaps,
    });
  });

  it.each([
    [{ reason: 'Audited' }, {}],
    [{ adjustments: 'none' }, {}],
    [{}, { 'mart_values.csv': 'table,column,value\n' }],
    [{}, { 'events.jsonl': '' }],
  ])('refuses the same id for %j %j', async (changes, files) => {
    const archive = scratch();
    await packaged(caseWith('own-funds'), { archive });
    await expect(packaged(caseWith('own-funds', changes, files), { archive })).rejects.toMatchObject({
      code: 'SUBMISSION_ID_REUSED',
    });
  });

  it('is the one that format 1 bundles hold, or a retry would be refused after an upgrade', async () => {
    expect((await packaged(caseWith('plain-xbrl'))).bundle.info.requestDigest).toBe(
      'af16179c8662a1832caafc17131c7354a3d75394be801a3a683325c03f795f50',
    );
  });
});

describe('a supplement', () => {
  const supplement = (changes: object, files = {}) => {
    const request = { submission_id: 'late', filing: 'copy.zip', supplements: '2026q1-own-funds-1', ...changes };
    const folder = scratch({ ...files, 'request.json': JSON.stringify(request) });
    renameSync(join(dirname(caseWith('own-funds')), 'filing.zip'), join(folder, 'copy.zip'));
    return join(folder, 'request.json');
  };

  it('reuses the earlier evidence, adds to its lists and asks no server again', async () => {
    const archive = scratch();
    const approvals = (role: string) => [{ role, by: `${role}-team` }];
    const first = await packaged(
      caseWith('own-funds', { glossary: 'g.csv', approvals: approvals('preparer') }, { 'g.csv': GLOSSARY }),
      { archive },
    );
    const asked: string[] = [];
    const url = await onLoopback((request, response) => response.writeHead(500).end(String(asked.push(request.url))));
    const request = supplement(
      { receipt: 'r.xml', approvals: approvals('approver') },
      { 'r.xml': '<receipt><status>Accepted</status></receipt>' },
    );
    const second = await packaged(request, { archive, marquez: { url }, openMetadata: { url } });
    expect(asked).toEqual([]);
    expect(second).toMatchObject({ version: 2, kind: 'supplement', findings: first.findings });
    expect(second.bundle.info).toMatchObject({
      submittedAt: first.bundle.info.submittedAt,
      supplements: { id: first.bundle_id },
    });
    const [before, after] = [(await first.trace()).answer, (await second.trace()).answer];
    expect(after).toMatchObject({
      lineage_chain: before.lineage_chain,
      mart_source: before.mart_source,
      receipt: { stated_status: 'Accepted' },
    });
    expect(after.approvals.entries.map(({ role }) => role)).toEqual(['preparer', 'approver']);
  });

  it('closes the gaps that it supplies, and keeps the others', async () => {
    const archive = scratch();
    const url = await onLoopback((_, response) => response.writeHead(503).end());
    const request = caseWith('own-funds', {
      lineage: { run_id: RUN_ID },
      policies: 'ranger.json',
      mart_values: 'wrong.csv',
    });
    const first = await packaged(request, { archive, marquez: { url, retries: 0 }, ...lenient });
    expect(codes(first.gaps)).toEqual(
      expect.arrayContaining(['SOURCE_UNAVAILABLE Marquez', 'EVIDENCE_NOT_FOUND wrong.csv']),
    );
    const files = { 'e.jsonl': fixture('events.jsonl'), 'v.csv': fixture('mart_values.csv') };
    const second = await packaged(supplement({ lineage: { events: 'e.jsonl' }, mart_values: 'v.csv' }, files), {
      archive,
    });
    expect(codes(second.gaps)).toEqual(['EVIDENCE_NOT_FOUND ranger.json', 'CELLS_UNMAPPED C 01.00 r0750 c0010']);
    expect((await second.trace()).answer).toMatchObject({
      lineage_status: 'traced',
      mart_source: { reconciliation: 'within_precision' },
    });
  });

  it('is partial from a Marquez too busy to be read, until the events come in a file', async () => {
    const archive = scratch();
    const events = fixture('events.jsonl');
    const standIn = await startMarquezStandIn(
      events
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    );
    onTestFinished(standIn.stop);
    const marquez = { url: await withOldEvents(standIn.url, '9999') };
    const first = await packaged(caseWith('own-funds', { lineage: { run_id: RUN_ID } }), { archive, marquez });
    const unread = ({ gaps }) => codes(gaps).filter((code) => code.startsWith('SERVER_READ_IN_PART'));
    expect(unread(first)).toContain('SERVER_READ_IN_PART corep.staging.stg_capital_instruments');
    expect(unread(first)).toEqual([...new Set(unread(first))]);
    expect((await first.trace()).answer.lineage_status).toBe('partial');

    const glossary = supplement({ submission_id: 'terms', glossary: 'g.csv' }, { 'g.csv': GLOSSARY });
    const second = await packaged(glossary, { archive, marquez });
    expect((await second.trace()).answer.lineage_status).toBe('partial');

    const third = await packaged(supplement({ lineage: { events: 'e.jsonl' } }, { 'e.jsonl': events }), { archive });
    expect(unread(third)).toEqual([]);
    expect((await third.trace()).answer.lineage_status).toBe('traced');
  });

  it('keeps a file whose replacement is missing, and the gap of a folder that it does not name', async () => {
    const archive = scratch();
    await packaged(caseWith('own-funds', { attachments: ['methods/'] }), { archive });
    const second = await packaged(
      supplement({ mapping: 'mistyped.yaml', attachments: ['other.pdf'] }, { 'other.pdf': '%PDF' }),
      { archive },
    );
    expect(codes(second.gaps)).toEqual(
      expect.arrayContaining(['EVIDENCE_NOT_FOUND methods/', 'EVIDENCE_NOT_FOUND mistyped.yaml']),
    );
    expect((await second.trace()).answer.lineage_status).toBe('traced');
  });

  it('says so when it changes the time of a read and the events of that time were not kept', async () => {
    const archive = scratch();
    // A manifest speaks only for the runs of dbt.
    const job = '"name": "stg_capital_instruments", "facets": {';
    const events = fixture('events.jsonl').replaceAll(`${job}}`, `${job}"jobType": {"integration": "DBT"}}`);
    await packaged(caseWith('own-funds', {}, { 'events.jsonl': events }), { archive });
    const id = 'model.bank.stg_capital_instruments';
    const node = {
      unique_id: id,
      resource_type: 'model',
      database: 'corep',
      schema: 'staging',
      name: 'stg_capital_instruments',
      config: { materialized: 'view' },
    };
    const manifest = {
      metadata: { dbt_schema_version: 'https://schemas.getdbt.com/dbt/manifest/v12.json' },
      nodes: { [id]: node },
    };
    const second = await packaged(
      supplement({ validation: 'manifest.json' }, { 'manifest.json': JSON.stringify(manifest) }),
      { archive },
    );
    expect(codes(second.gaps)).toContain('EVENTS_PRUNED lineage');
  });

  it('names what a version in between added, until a further supplement brings it', async () => {
    const archive = scratch();
    const rejection = { 'r.txt': 'Status: Rejected' };
    await packaged(caseWith('own-funds'), { archive });
    await packaged(supplement({ submission_id: 'second', receipt: 'r.txt' }, rejection), { archive });
    const chain = [
      supplement({ submission_id: 'third', adjustments: 'none' }),
      supplement({ submission_id: 'fourth', supplements: 'third', reason: 'Audit' }),
      supplement({ submission_id: 'fifth', supplements: 'fourth', receipt: 'r.txt' }, rejection),
    ];
    const open = [];
    for (const request of chain)
      open.push(codes((await packaged(request, { archive })).gaps).includes('EVIDENCE_LEFT_BEHIND r.txt'));
    expect(open).toEqual([true, true, false]);
  });

  it.each([
    ['the approval by finance as approver', { approvals: [{ role: 'approver', by: 'finance' }] }],
    ['the waiver of v1_m', { waivers: [{ check: 'v1_m', reason: 'Deactivated', by: 'finance' }] }],
    ['a run id', { lineage: { run_id: 'other' } }],
    ['the declaration of no adjustments', { adjustments: 'none' }],
  ])('names %s if a version in between stated it, until it is stated again', async (subject, stated) => {
    const archive = scratch();
    await packaged(caseWith('own-funds'), { archive });
    await packaged(supplement({ submission_id: 'second', ...stated }), { archive });
    const chain = [
      supplement({ submission_id: 'third' }),
      supplement({ submission_id: 'fourth', supplements: 'third' }),
      supplement({ submission_id: 'fifth', supplements: 'fourth', ...stated }),
    ];
    const open = [];
    for (const request of chain)
      open.push(codes((await packaged(request, { archive })).gaps).filter((code) => code.includes('LEFT_BEHIND')));
    expect(open).toEqual([[`EVIDENCE_LEFT_BEHIND ${subject}`], [`EVIDENCE_LEFT_BEHIND ${subject}`], []]);
  });

  it('keeps the unchanged files of a glossary folder that replaces the earlier one', async () => {
    const archive = scratch();
    const unchanged = { 'g/capital.csv': GLOSSARY };
    await packaged(
      caseWith('own-funds', { glossary: 'g/' }, { ...unchanged, 'g/old.csv': 'name,description\nold,Gone.\n' }),
      { archive },
    );
    const files = { ...unchanged, 'g/new.csv': 'name,description\nat1,The next best.\n' };
    const second = await packaged(supplement({ glossary: 'g/' }, files), { archive });
    expect((await second.json('data/glossary.json')).terms.map(({ term }) => term)).toEqual(['at1', 'cet1']);
  });

  it('is refused when there is nothing of that id to supplement', async () => {
    await expect(packaged(supplement({}))).rejects.toThrow(
      /supplements 2026q1-own-funds-1, but .* has no such submission/,
    );
  });
});

it('asks a stand-in for OpenMetadata about the tables on the path, and stores no token', async () => {
  const server = await startOpenMetadata({
    terms: [{ name: 'COREP.cet1', description: 'The best capital.', teams: ['capital-management'] }],
    tables: [{ name: 'warehouse.corep.raw.capital_instruments', columns: { amount: ['PII.Sensitive'], tier: [] } }],
  });
  onTestFinished(server.close);
  const mapping = `mappings: [{cell: ${CET1}, source_table: corep_c0100, source_column: cet1_capital, term: COREP.cet1}]`;
  const result = await packaged(caseWith('own-funds', {}, { 'mapping.yaml': mapping }), {
    openMetadata: { url: server.url, headers: { authorization: `Bearer ${server.token}` } },
    catalog: { services: { 'postgres://warehouse:5432': 'warehouse' } },
  });
  const { answer } = await result.trace();
  expect(answer.business_definition).toMatchObject({
    text: 'The best capital.',
    owners: [{ name: 'capital-management' }],
  });
  expect(answer.security_controls.personal_data.on_path).toMatchObject([
    { table: 'corep.raw.capital_instruments', column: 'amount' },
  ]);
  expect(await result.allText()).not.toContain(server.token);
});

import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { cli } from '../support/cli.js';
import { AFTER_RERUN, dbtRequest, edited, FILING, fixtureText, WRITER } from '../support/dbt-project.js';
import { codes, packaged } from '../support/requests.js';
import { scratch } from '../support/scratch.js';

const OWN_FUNDS = 'C 01.00 r0010 c0010';
const TOTAL_RISK = 'C 02.00 r0010 c0010';
const LINEAGE_ONLY = { requiredEvidence: ['lineage' as const] };
const MANIFEST = 'build/manifest.json';

const sealed = (changes = {}, files = {}, settings = {}) =>
  packaged(dbtRequest(changes, files), { ...LINEAGE_ONLY, ...settings });
const runsOf = async (bundle) => (await bundle.json('data/lineage-snapshot.json')).pipeline_jobs;
const checksOf = async (bundle) => (await bundle.json('data/validation-summary.json')).reports.flatMap((r) => r.checks);

describe("lineage from dbt's files and a declared writer", async () => {
  const bundle = await sealed({ lineage: { dbt: 'build/', produced_by: WRITER, code_version: '3f9c2ab' } });

  it('traces every cell, cites the files and stores no events', async () => {
    expect([bundle.coverage.cells, bundle.coverage.cells_traced, bundle.gaps]).toEqual([6, 6, []]);
    const { answer } = await bundle.trace(OWN_FUNDS);
    expect(answer.sources.filter(({ role }) => role === 'value')).toMatchObject([
      { table: 'corep.raw.capital_items', column: 'amount', origin: 'dbt_source' },
    ]);
    expect(answer.lineage_chain[0]).toMatchObject({ basis: 'parsed', member: 'data/sources/dbt/manifest.json' });
    expect(bundle.bundle.members.filter((member) => member.includes('events'))).toEqual([]);
  });

  it("has dbt's checksums and row counts, and marks what is only declared", async () => {
    const { nodes } = JSON.parse(fixtureText(MANIFEST));
    const runs = await runsOf(bundle);
    const named = (name: string) => runs.find(({ job_name }) => job_name === name);
    for (const id of ['seed.corep.risk_weights', 'model.corep.corep_c0100'])
      expect(named(id)).toMatchObject({ checksum: nodes[id].checksum.checksum, code_version_declared: true });
    expect(named('model.corep.corep_c0100')).toMatchObject({ code_version: '3f9c2ab', outputs: [{ row_count: 1 }] });
    // For an incremental model dbt counts the rows that it added.
    expect(named('model.corep.int_exposures_history').outputs).toMatchObject([{ row_count: null }]);
    expect(named(WRITER.system)).toMatchObject({ declared: true, code_version: null });
  });

  it('has the owners and descriptions', async () => {
    const { business_definition, security_controls } = (await bundle.trace(OWN_FUNDS)).answer;
    expect(business_definition.description.text).toBe('Own funds, CRR Articles 4(1)(118) and 72.');
    expect(security_controls.tables.map(({ owners }) => owners?.[0].name)).toEqual([
      'regulatory-reporting',
      undefined,
      'financial-control',
    ]);
  });

  it('says in the trace and the letter that the writer is declared', async () => {
    const trace = await cli(['trace', bundle.location, OWN_FUNDS]);
    expect(trace.stdout).toMatch(/read the marts at 2026-12-25 16:38:20 UTC .* declared, not recorded/);
    expect(trace.stdout).toContain('3f9c2ab (declared)');
    const letter = `${scratch()}/letter.html`;
    await cli(['reply', bundle.location, OWN_FUNDS, '--output', letter]);
    expect(readFileSync(letter, 'utf8')).toContain('are our own statement');
  });
});

describe("dbt's files that do not show what was read", () => {
  it('trace nothing that was built after the declared time', async () => {
    const early = { ...WRITER, read_at: '2026-12-25T16:38:09Z' };
    const { coverage, gaps } = await sealed({ lineage: { dbt: 'build', produced_by: early } });
    expect(coverage.cells_traced).toBe(2);
    expect(codes(gaps)).toContain('MART_NOT_IN_LINEAGE mart.corep_long');
  });

  it("take no SQL from another invocation's manifest", async () => {
    const { coverage, gaps } = await sealed({}, { [MANIFEST]: fixtureText('rerun/manifest.json') });
    expect(coverage.cells_traced).toBe(0);
    expect(codes(gaps)).toContain('DBT_MANIFEST_OTHER_RUN build/run_results.json');
  });

  it('take no run from results that `docs generate` overwrote', async () => {
    const files = edited('build/run_results.json', ({ args }) => Object.assign(args, { which: 'generate' }));
    const { coverage, gaps } = await sealed({}, files);
    expect(coverage.cells_traced).toBe(0);
    expect(codes(gaps)).toContain('DBT_RUNS_MISSING lineage.dbt');
  });

  it('do not trace a mart that a hook updates, until its hop is declared', async () => {
    const hook = { sql: "update {{ this }} set r0010 = r0010 + 5 where note = 'MARKER'" };
    const files = edited(MANIFEST, ({ nodes }) => nodes['model.corep.corep_c0100'].config['post-hook'].push(hook));
    const hooked = await sealed({}, files);
    expect(hooked.coverage.cells_traced).toBe(4);
    expect(codes(hooked.gaps)).toContain('DBT_BUILD_NOT_UNDERSTOOD corep.mart.corep_c0100');
    expect(await hooked.allText()).not.toContain('MARKER');

    const hop =
      'hops: [{ table: mart.corep_c0100, column: r0010, inputs: [{ table: stg_capital_items, column: amount }] }]\n';
    const declared = await sealed({}, { ...files, 'mapping.yaml': fixtureText('mapping.yaml') + hop });
    expect(declared.coverage.cells_traced).toBe(5);
  });
});

describe("dbt's files beside its events", async () => {
  const bundle = await sealed({ lineage: { dbt: 'build', events: 'events.jsonl' } });

  it('count each run once, and add the seeds and checksums', async () => {
    const runs = await runsOf(bundle);
    const writers = (table: string) => runs.filter(({ outputs }) => outputs.some((one) => one.table.endsWith(table)));
    expect(writers('corep_long')).toMatchObject([
      { member: expect.stringContaining('events'), checksum: expect.any(String) },
    ]);
    expect(writers('risk_weights')).toMatchObject([{ job_name: 'seed.corep.risk_weights' }]);
    expect([bundle.coverage.cells_traced, bundle.gaps]).toEqual([6, []]);
  });

  it('count a test once that is in both', () => {
    expect(bundle.findings.filter(({ code }) => code === 'CHECK_WARNED')).toHaveLength(1);
  });
});

describe('a rerun of one model', () => {
  const rerun = { dbt: ['build', 'rerun'], produced_by: AFTER_RERUN };

  it('supersedes the earlier results of its tests, with no gap', async () => {
    const bundle = await sealed({ lineage: rerun });
    expect([bundle.coverage.cells_traced, bundle.gaps]).toEqual([6, []]);
    const ofLong = (await checksOf(bundle)).filter(({ name }) => name.includes('corep_long'));
    expect(new Set(ofLong.map(({ report, relevance }) => `${report} ${relevance}`))).toEqual(
      new Set(['build/run_results.json superseded', 'rerun/run_results.json applies']),
    );
  });

  it('is not taken for a filing that was written before it', async () => {
    const bundle = await sealed({ lineage: { ...rerun, produced_by: WRITER } });
    const { answer } = await bundle.trace(TOTAL_RISK);
    expect(answer.lineage_chain[0].run_id).toContain(JSON.parse(fixtureText(MANIFEST)).metadata.invocation_id);
    expect(codes(bundle.findings)).toContain('TABLE_REBUILT corep.mart.corep_long');
  });

  it('is added by a supplement, which closes only the gap of the folder that it names', async () => {
    const archive = scratch();
    const missing = { ...rerun, dbt: ['build', 'late/rerun'] };
    const first = await sealed({ lineage: missing }, {}, { archive });
    expect(codes(first.gaps)).toEqual(['EVIDENCE_NOT_FOUND late/rerun']);
    const supplement = (id: string, supplements: string, dbt: string) =>
      sealed({ submission_id: id, supplements, mapping: undefined, lineage: { dbt } }, {}, { archive });
    expect(codes((await supplement('again', 'q3', 'build')).gaps)).toEqual(['EVIDENCE_NOT_FOUND late/rerun']);

    const whole = await supplement('whole', 'again', 'rerun');
    expect([whole.coverage.cells_traced, whole.gaps]).toEqual([6, []]);
    const { invocation_id } = JSON.parse(fixtureText('rerun/manifest.json')).metadata;
    expect((await whole.trace(TOTAL_RISK)).answer.lineage_chain[0].run_id).toContain(invocation_id);
  });
});

describe('a bundle is not complete', () => {
  it('where validation is required and only the data was checked', async () => {
    const { status, gaps } = await sealed({}, {}, { requiredEvidence: ['validation'] });
    expect([status, codes(gaps)]).toEqual(['partial', [`FILING_NOT_VALIDATED ${FILING}`]]);
  });

  it('where the mapping is only comments', async () => {
    const files = { 'mapping.yaml': 'mappings:\n#  - { cell: "*", source_table: a, source_column: b }\n' };
    const { status, gaps } = await sealed({}, files, { requiredEvidence: ['mapping'] });
    expect([status, gaps[0].message]).toEqual(['partial', expect.stringContaining('The mapping has no entry')]);
  });
});

it("links terms by dbt's meta and by name, and gives one gap for all other cells", async () => {
  const files = {
    ...edited(MANIFEST, ({ nodes }) =>
      Object.assign(nodes['model.corep.corep_c0100'].columns.r0010.meta, { term: 'own-funds' }),
    ),
    'glossary.csv': 'name,description\nown-funds,Tier 1 and Tier 2.\nr0020,CET1 capital.\n',
  };
  const bundle = await sealed({ glossary: 'glossary.csv' }, files, { requiredEvidence: ['glossary'] });
  const definitionOf = async (cell: string) => (await bundle.trace(cell)).answer.business_definition;
  expect(await definitionOf(OWN_FUNDS)).toMatchObject({ linked_by: 'dbt', text: 'Tier 1 and Tier 2.' });
  expect(await definitionOf('C 01.00 r0020 c0010')).toMatchObject({ linked_by: 'name', text: 'CET1 capital.' });
  expect(codes(bundle.gaps)).toEqual(['TERM_NOT_LINKED glossary']);
});

it("shows a failure on the long mart's column as the column's, with its waiver", async () => {
  const check = 'not_null_corep_long_value';
  const files = edited('build/run_results.json', ({ results }) =>
    Object.assign(
      results.find(({ unique_id }) => unique_id.includes(check)),
      { status: 'fail', failures: 1 },
    ),
  );
  const waivers = [{ check, reason: 'A nil row', by: 'data-office', at: '2026-12-24', issue: 'DQ-17' }];
  const bundle = await sealed({ waivers }, files);
  const { column_checks, statement } = (await bundle.trace(TOTAL_RISK)).answer.quality_evidence;
  expect(column_checks.failed).toMatchObject([{ name: check, cells_fed: 4, waivers }]);
  expect(statement).toContain('may concern another of them');
  expect(bundle.findings.find(({ code }) => code === 'CHECK_FAILED').message).toContain(
    'Waived by data-office on 2026-12-24 (issue DQ-17): A nil row',
  );
});

it.each([
  [{ lineage: { produced_by: { ...WRITER, read_at: 'Friday' } } }, 'read_at "Friday" is not a time'],
  [{ lineage: { produced_by: WRITER, run_id: 'a' } }, 'both run_id and produced_by'],
  [{ waivers: [{ check: 'a', reason: 'b', by: 'c', at: '01/02/2026' }] }, 'at "01/02/2026" is not a time'],
])('refuses %j', async (changes, message) => {
  await expect(sealed(changes)).rejects.toThrow(message);
});

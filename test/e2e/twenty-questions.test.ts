import { describe, expect, it } from 'vitest';
import { sha256 } from '../../src/base/hash.js';
import { fileRanges } from '../../src/bundle/file-ranges.js';
import { openBundle } from '../../src/bundle/open-bundle.js';
import { traceCell } from '../../src/questions/trace/trace.js';
import { bankArchive } from '../support/bank-archive.js';

const { demo } = bankArchive();
const [original, withReceipt] = await Promise.all(
  demo.bundles.slice(0, 2).map(({ location }) => openBundle(fileRanges(location))),
);
const nextQuarter = await openBundle(fileRanges(demo.bundles[5].location));
const ask = async (text: string, bundle = withReceipt) => (await traceCell(bundle, { text, where: {} })).answer;
const member = async (path: string, bundle = withReceipt) => JSON.parse((await bundle.read(path)).toString());
const [cet1, risk] = await Promise.all([ask('C 01.00 r0020 c0010'), ask('Total risk exposure amount')]);

it('packages every recorded filing as complete, with each cell traced', () => {
  expect(demo.bundles).toHaveLength(8);
  for (const { status, coverage } of demo.bundles)
    expect([status, coverage.cells_traced]).toEqual(['complete', coverage.cells]);
  expect(demo.verification).toMatchObject({ intact: true, signer: { status: 'trusted' } });
});

describe("a supervisor's questions, from a bundle alone", () => {
  it('1: what was filed, and was it accepted?', async () => {
    const { xbrl_fact: fact, receipt } = cet1;
    expect(fact).toMatchObject({
      value: '4250000000',
      unit: 'EUR',
      decimals: '-4',
      location: { file: 'reports/c_01.00.csv', line: 4 },
    });
    expect(sha256(await withReceipt.read(fact.member))).toBe(fact.xbrl_sha256);
    expect(receipt).toMatchObject({
      status: 'supplied',
      stated_status: expect.stringMatching(/accepted/i),
      stated_reference: expect.any(String),
      stated_time: expect.any(String),
    });
    expect((await ask('dp33411', original)).receipt.status).toBe('not_supplied');
  });

  it('2: trace it to source', () => {
    const amounts = cet1.lineage_chain.filter(({ column }) => !['tier', 'kind'].includes(column));
    expect(amounts.map(({ layer, column, basis }) => [layer, column, basis])).toEqual([
      ['mart', 'cet1_capital', 'parsed'],
      ['intermediate', 'eligible_amount', 'parsed'],
      ['staging', 'amount', 'parsed'],
      ['raw', 'amount', 'emitted'],
    ]);
    expect(cet1.sources.filter(({ role }) => role === 'value')).toMatchObject([
      { table: 'landing/capital_instruments.csv', column: 'amount', origin: 'file' },
    ]);
  });

  it('3: how was it calculated?', () => {
    const [mart] = cet1.lineage_chain;
    expect(mart.transform).toBe("sum(eligible_amount) filter (where tier = 'CET1')");
    expect(cet1.runs.find(({ run_id }) => run_id === mart.run_id).sql).toContain(mart.transform);
    expect(cet1.business_definition.legal_references).toMatchObject([{ name: 'CRR Article 50' }]);
  });

  it('4: which system and run?', () => {
    expect(cet1.runs).toHaveLength(5);
    expect(cet1.runs.map(({ job_name }) => job_name).join()).not.toMatch(/exposures|liquidity/);
    expect(cet1.runs[1]).toMatchObject({
      engine: expect.stringMatching(/^dbt 1\.\d+\.\d+$/),
      state: 'COMPLETED',
      started_at: expect.any(String),
    });
  });

  it('5 and 6: do the rows add up, and what was left out?', () => {
    expect(risk.run_log.basis).toBe('reported');
    const staging = risk.run_log.stages.find(({ table }) => table === 'corep.staging.stg_exposures');
    expect(staging).toMatchObject({
      rejections: [{ rows: 1, reason: 'Left out by amount > 0' }],
      change: { row_difference: -1, explanation: 'rejections' },
    });
    expect(risk.lineage_chain.flatMap(({ filters }) => filters ?? [])).toContainEqual({
      kind: 'where',
      text: 'amount > 0',
    });
  });

  it('12: which checks covered this cell?', () => {
    const { filing, column_checks, table_checks, uncovered } = cet1.quality_evidence;
    expect(filing.verdict).toBe('passed');
    expect(column_checks.passed.map(({ name }) => name)).toContain('not_null_corep_c0100_cet1_capital');
    expect(table_checks.passed).toContainEqual(
      expect.objectContaining({
        name: 'expect_table_row_count_to_equal',
        threshold: expect.stringContaining('1'),
        observed: '1',
      }),
    );
    expect(column_checks.failed).toEqual([]);
    expect(uncovered).toContainEqual(expect.objectContaining({ column: 'eligible_amount' }));
  });

  it('13: who accepted the failed check, and why?', () => {
    expect(risk.quality_evidence.column_checks.failed).toMatchObject([
      {
        name: 'expect_column_min_to_be_between',
        outcome: 'failed',
        waivers: [{ by: 'credit-risk-data', reason: expect.stringContaining('in credit') }],
      },
    ]);
  });

  it('14: who owned the data then?', () => {
    const tables = cet1.security_controls.tables.filter(({ namespace }) => namespace !== 'file');
    expect(tables).toHaveLength(4);
    for (const { owners } of tables) expect(owners).toMatchObject([{ type: 'team' }]);
  });

  it('15: which definition and taxonomy applied?', async () => {
    expect(cet1.business_definition).toMatchObject({
      term: 'COREP.capital.cet1-capital',
      status: 'Approved',
      text: expect.stringContaining('Ordinary shares'),
    });
    const taxonomy = await member('data/sources/taxonomy.json');
    expect(taxonomy).toMatchObject({
      entry_point: expect.stringContaining('/corep/4.2/mod/corep_of.json'),
      module_version: '4.1.0',
      sha256: expect.stringMatching(/^\w{64}$/),
    });
  });

  it('16: was there a manual adjustment?', async () => {
    const adjusted = await ask('Retained earnings');
    expect(adjusted.adjustments).toMatchObject({
      status: 'listed',
      entries: [{ amount: '12000000', maker: expect.any(String), checker: expect.any(String) }],
    });
    expect(adjusted.mart_source).toMatchObject({
      adjustment_total: '12000000',
      reconciliation: expect.stringMatching(/exact|within_precision/),
    });
    expect(cet1.adjustments.status).toBe('none_listed');
    expect((await ask('dp33411', nextQuarter)).adjustments.status).toBe('declared_none');
  });

  it('17: who approved this exact file?', () => {
    const tied = { filing_sha256: cet1.xbrl_fact.xbrl_sha256, covers: 'this_filing', after_submission: false };
    expect(cet1.approvals).toMatchObject({
      identity: 'asserted',
      entries: [
        { by: 'regulatory-reporting', ...tied },
        { by: 'finance-directorate', ...tied },
      ],
    });
  });

  it('18: is personal data in the chain?', () => {
    const { on_path, not_carried, unclassified } = risk.security_controls.personal_data;
    expect(on_path).toEqual([]);
    expect(not_carried.map(({ table, column }) => `${table}.${column}`)).toContain(
      'corep.staging.stg_exposures.counterparty_name',
    );
    expect(unclassified.length).toBeGreaterThan(0);
  });
});

it('seals the same responses that trace gives, each citing members that exist', async () => {
  const { responses, other_facts } = await member('data/auditor-response.json');
  expect([responses.length, other_facts.count]).toEqual([10, 0]);
  for (const { query, answer } of responses) expect(await ask(query.text)).toEqual(answer);
  const cited = new Set([...JSON.stringify(responses).matchAll(/"member":"([^"]+)"/g)].map(([, path]) => path));
  expect(withReceipt.members).toEqual(expect.arrayContaining([...cited]));
});

it('indexes the BCBS 239 principles with what is missing, and claims nothing', async () => {
  const { principles } = await member('data/bcbs-239-index.json', original);
  expect(principles.map(({ number }) => number)).toEqual([1, 2, 3, 4, 5, 6, 7, 11]);
  expect(principles[2].finding_codes).toEqual(['CHECK_FAILED']);
  expect(principles[4].missing).toContain("The supervisor's receipt: not supplied.");
  for (const path of original.members)
    expect((await original.read(path)).toString()).not.toMatch(/compliant|enforced/i);
});

it('names neither its id nor its version under data/', async () => {
  for (const path of withReceipt.members.filter(
    (name) => name.startsWith('data/') && !name.startsWith('data/schemas/'),
  ))
    expect((await withReceipt.read(path)).toString()).not.toMatch(
      new RegExp(`${withReceipt.id}|"bundle_id"|"kind": ?"supplement"`),
    );
});

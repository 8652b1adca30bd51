import { cpSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import Big from 'big.js';
import { describe, expect, it } from 'vitest';
import { sha256 } from '../../src/base/hash.js';
import { fileRanges } from '../../src/bundle/file-ranges.js';
import { openBundle } from '../../src/bundle/open-bundle.js';
import { traceCell } from '../../src/questions/trace/trace.js';
import { BANK, bankArchive } from '../support/bank-archive.js';
import { bankQuestions, OWN_FUNDS } from '../support/bank-questions.js';
import { cli, ROOT } from '../support/cli.js';
import { entriesOf, rawZip, unpacked } from '../support/rezip.js';
import { scratch } from '../support/scratch.js';

const { demo, archive, annex, publicKey, signingKey } = bankArchive();
const [Q1, Q2] = [`${OWN_FUNDS}/2026-03-31`, `${OWN_FUNDS}/2026-06-30`];
const [CET1, RISK, TIER2] = ['C 01.00 r0020 c0010', 'C 02.00.a r0010 c0010', 'C 01.00 r0750 c0010'];
const [original, withReceipt] = await Promise.all(
  demo.bundles.slice(0, 2).map(({ location }) => openBundle(fileRanges(location))),
);
const nextQuarter = await openBundle(fileRanges(demo.bundles[5].location));
const ask = async (text: string, bundle = withReceipt) => (await traceCell(bundle, { text, where: {} })).answer;
const member = async (path: string, bundle = withReceipt) => JSON.parse((await bundle.read(path)).toString());
const fromAnnex = async (...args: string[]) =>
  (await cli([...args, '--archive', archive, '--annex', annex, '--json'])).json;
const sum = (amounts: string[]) => amounts.reduce((total, amount) => total.plus(amount), new Big(0)).toFixed();
const [cet1, risk] = await Promise.all([ask(CET1), ask('Total risk exposure amount')]);

it('packages every recorded filing as complete, with each cell traced and each fact reproduced', () => {
  expect(demo.bundles).toHaveLength(8);
  for (const { status, facts, coverage } of demo.bundles)
    expect([status, coverage.cells_traced, coverage.facts_reproduced]).toEqual(['complete', coverage.cells, facts]);
  expect(demo.verification).toMatchObject({ intact: true, signer: { status: 'trusted' } });
});

describe("a supervisor's twenty questions, from the archive and the annex alone", () => {
  it('1: what was filed, and was it accepted?', async () => {
    const { xbrl_fact: fact, receipt } = cet1;
    expect(fact).toMatchObject({
      value: '4250000000',
      unit: 'EUR',
      decimals: '-4',
      location: { file: 'reports/c_01.00.csv', line: 4 },
    });
    expect(withReceipt.info.series).toEqual({ entity: BANK, module: 'corep_of', referenceDate: '2026-03-31' });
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
    const expressions = mart.transform.split(';\n');
    expect(expressions.at(-1)).toBe('r0030 + retained_earnings + r0200 + r0300 as cet1_capital');
    const { sql } = cet1.runs.find(({ run_id }) => run_id === mart.run_id);
    expect(expressions.filter((expression) => !sql.includes(expression))).toEqual([]);
    expect(cet1.business_definition.legal_references).toMatchObject([{ name: 'CRR Article 50' }]);
  });

  it('4: which system, run and code version?', () => {
    expect(cet1.runs).toHaveLength(5);
    expect(cet1.runs.map(({ job_name }) => job_name).join()).not.toMatch(/exposures|liquidity/);
    expect(cet1.runs[1]).toMatchObject({
      engine: expect.stringMatching(/^dbt 1\.\d+\.\d+$/),
      code_version: 'release-2026.1',
      state: 'COMPLETED',
      started_at: expect.any(String),
    });
  });

  it('5: do the source rows add up to it?', async () => {
    const cell = 'C 01.00 r0130 c0010';
    const [{ tables, value }, answer] = await Promise.all([fromAnnex('rows', Q1, cell), ask(cell)]);
    expect(answer.recomputation).toMatchObject({ status: 'reproduced', value, bridge: { adjustments: '12000000' } });
    const rows = sum(tables[0].rows.map(({ contribution }) => contribution));
    expect([rows, answer.mart_source.value, answer.xbrl_fact.value]).toEqual([
      '1980001234.56',
      '1980001234.56',
      '1992000000',
    ]);
    expect(answer.run_log.basis).toBe('reported');
    expect(answer.run_log.stages.at(-1).sources).toMatchObject([
      { version: '2026q1', sha256: expect.stringMatching(/^\w{64}$/) },
    ]);
  });

  it('5: and for a ratio, do those of its numerator and denominator?', async () => {
    const { status, additive, ratio } = await fromAnnex('rows', Q1, 'C 03.00 r0010 c0010');
    const total = ({ tables }) => sum(tables[0].rows.map(({ contribution }) => contribution));
    expect([status, additive, total(ratio.numerator), total(ratio.denominator)]).toEqual([
      'reproduced',
      false,
      '4250001234.56',
      '31175450000',
    ]);
  });

  it('6: what was left out?', async () => {
    const leftOut = { step: 'corep.staging.stg_exposures', reason: 'amount > 0' };
    // One of the three rows has an amount, so their total is not sealed. The annex gives it.
    expect(risk.recomputation.bridge.left_out).toEqual([{ ...leftOut, rows: 3, total: null }]);
    const [exposures] = (await fromAnnex('rows', Q1, RISK)).tables;
    expect(exposures.left_out_counts).toEqual([{ ...leftOut, rows: 3, total: '-35000000' }]);
    expect(exposures.left_out.map(({ key }) => key.exposure_id)).toEqual(['EX-007', 'EX-008', 'EX-009']);
    expect(risk.run_log.stages.find(({ table }) => table === leftOut.step)).toMatchObject({
      rejections: [{ rows: 3, reason: 'Left out by amount > 0' }],
      change: { row_difference: -3, explanation: 'rejections' },
    });
  });

  it('7: does it agree with the ledger and FINREP?', async () => {
    const explained = { explained: '-680000000', reviewer: 'financial-control', outcome: 'explained' };
    expect(cet1.reconciliations).toMatchObject([
      { against: 'General ledger', amount: '4930001234.56', unexplained: '-1234.56', ...explained },
      { against: 'FINREP F 01.03', amount: '4930000000', difference: '-680000000', unexplained: '0', ...explained },
    ]);
    const { answer, findings } = await traceCell(withReceipt, { text: TIER2, where: {} });
    expect(answer.reconciliations).toMatchObject([{ amount: '690000000', unexplained: '60000000' }]);
    expect(findings.map(({ code }) => code)).toContain('RECONCILIATION_UNEXPLAINED');
  });

  bankQuestions(archive);

  it('8: and which row changed it?', async () => {
    const { changes } = await fromAnnex('diff', `${Q1}@1`, Q1, '--cell', TIER2);
    expect(changes[0].rows).toMatchObject([
      { key: { instrument_id: 'CI-008' }, before: '300000000', after: '240000000' },
    ]);
  });

  it('9: and how much of the movement came from the data, and how much from the SQL?', async () => {
    const [{ rows, rows_summary: totals, difference }] = (await fromAnnex('diff', Q1, Q2, '--cell', RISK)).changes;
    expect(sum(rows.map((row) => row.difference))).toBe(difference);
    expect(totals).toMatchObject({ before: '31175450000', with_old_sql: '31573620000', after: '31183620000' });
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
        waivers: [
          {
            by: 'credit-risk-data',
            at: expect.any(String),
            issue: 'DQ-17',
            reason: expect.stringContaining('in credit'),
          },
        ],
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
    expect(cet1.xbrl_fact.names.row).toBe('COMMON EQUITY TIER 1 CAPITAL');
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
    expect(risk.security_controls.summary).toContain(
      "No IBAN, e-mail address or key was found in the text of this bundle's own sources.",
    );
  });

  // The interop suite gives the third verdict a timestamp authority.
  it('19: is this the ZIP made that day?', async () => {
    const verify = async (path: string, key = publicKey) =>
      (await cli(['verify', path, '--trust', key, '--json'])).json;
    const { location } = demo.bundles[0];
    const files = await unpacked(location);
    const changed = { ...files, 'data/sources/collection.json': `${files['data/sources/collection.json']} ` };
    const [whole, altered, foreign] = await Promise.all([
      verify(location),
      verify(join(scratch({ 'altered.zip': rawZip(entriesOf(changed)) }), 'altered.zip')),
      verify(location, '0'.repeat(64)),
    ]);
    expect(whole).toMatchObject({ intact: true, signer: { status: 'trusted' }, timestamp: { status: 'absent' } });
    expect(altered.intact).toBe(false);
    expect(altered.problems).toContainEqual(expect.objectContaining({ subject: 'data/sources/collection.json' }));
    expect(foreign).toMatchObject({ intact: true, signer: { status: 'untrusted' } });
  });

  it('20: was any version withheld?', async () => {
    const [copy, held] = [scratch(), scratch()];
    cpSync(archive, copy, { recursive: true });
    const made = await cli(['checkpoint', '--archive', copy, '--signing-key', signingKey, '--output', held, '--json']);
    const calendar = join(ROOT, 'examples/bank/catalog/calendar.csv');
    const evidence = ['--trust', publicKey, '--checkpoint', made.json.checkpoints[0].path, '--calendar', calendar];
    const audit = async () => (await cli(['audit', '--archive', copy, ...evidence, '--json'])).json;
    expect(await audit()).toMatchObject({ passed: true, bundles: 8, filings_due: 6, problems: [] });

    const [resubmission, liquidity] = [demo.bundles[4], demo.bundles[7]];
    for (const { location } of [resubmission, liquidity]) rmSync(join(copy, relative(archive, location)));
    const { passed, problems } = await audit();
    expect(passed).toBe(false);
    expect(problems.map(({ code, subject }) => `${code} ${subject}`)).toEqual([
      `SERIES_MISSING ${BANK}/corep_lcr_da/2026-06-30/`,
      `VERSION_MISSING ${Q1}/v000003.zip`,
      `FILING_NOT_ARCHIVED ${BANK}/corep_lcr_da/2026-06-30`,
    ]);
  });
});

it('seals the same responses that trace gives, each citing members that exist', async () => {
  const { responses, other_facts } = await member('data/auditor-response.json');
  expect([responses.length, other_facts.count]).toEqual([85, 376]);
  for (const { query, answer } of responses) expect((await traceCell(withReceipt, query)).answer).toEqual(answer);
  const cited = new Set([...JSON.stringify(responses).matchAll(/"member":"([^"]+)"/g)].map(([, path]) => path));
  expect(withReceipt.members).toEqual(expect.arrayContaining([...cited]));
});

it('indexes the BCBS 239 principles with what is missing, and claims nothing', async () => {
  const { principles } = await member('data/bcbs-239-index.json', original);
  expect(principles.map(({ number }) => number)).toEqual([1, 2, 3, 4, 5, 6, 7, 11]);
  expect(principles[2].finding_codes).toEqual(['CHECK_FAILED', 'RECONCILIATION_UNEXPLAINED']);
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

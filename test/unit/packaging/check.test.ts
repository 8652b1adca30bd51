import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { schemaProblems } from '../../../src/format/schemas.js';
import { checkFiling } from '../../../src/index.js';
import { movementLines } from '../../../src/views/terminal/movements.js';
import { oneFactRequest } from '../../support/recomputing.js';
import { caseWith, packaged } from '../../support/requests.js';
import { entriesOf, rawZip, unpacked } from '../../support/rezip.js';
import { scratch } from '../../support/scratch.js';
import { diffBundles } from '../../support/whole-diff.js';

const FIXTURES = join(import.meta.dirname, '../../fixtures');
const [OWN_FUNDS, CET1, AT1, TIER2] = ['0010', '0020', '0530', '0750'].map((row) => `C 01.00 r${row} c0010`);
const march = await unpacked(join(FIXTURES, 'own-funds/filing.zip'));

/** The request of the worked case, with other facts and parameters in its filing. */
function requestWith(facts, { date = '2026-06-30', scope = 'CON' } = {}, changes = {}, files = {}) {
  const parameters = String(march['reports/parameters.csv']).replace('2026-03-31', date).replace('.CON', `.${scope}`);
  const filing = {
    ...march,
    'reports/parameters.csv': parameters,
    'reports/c_01.00.csv': `datapoint,factValue\n${facts.join('\n')}\n`,
  };
  const request = { submission_id: `${date}-${scope}`, ...changes };
  return caseWith('own-funds', request, { 'filing.zip': rawZip(entriesOf(filing, 'filing/')), ...files });
}

/** The readiness page as a reader sees it, without the templates behind it. */
async function checked(request, options = {}) {
  const report = join(scratch(), 'readiness.html');
  const result = await checkFiling(request, { ...options, report });
  const html = readFileSync(report, 'utf8');
  const front = html.slice(html.indexOf('<main>'), html.indexOf('<section id="templates">'));
  return { result, front, text: front.replace(/<[^>]+>/g, ' ').replace(/\s+/g, ' ') };
}

const archive = scratch();
const earlier = await packaged(caseWith('own-funds'), { archive });
// CET1 is filed in thousands, AT1 has changed sign, and Tier 2 is gone.
const JUNE = ['dp33413,5900000000', 'dp33411,4250001', 'dp33410,-500000000'];

describe('check against an earlier bundle', async () => {
  const files = () => readdirSync(archive, { recursive: true }).sort();
  const held = files();
  const request = requestWith(JUNE);
  const { result, text } = await checked(request, { archive, against: `${earlier.entity}/corep_of/2026-03-31` });

  it('lists a possible error of scale first, and the others by size', () => {
    expect(result.movements.map(({ cell }) => cell)).toEqual([CET1, AT1, TIER2, OWN_FUNDS]);
    expect(result.comparison.groups).toEqual([
      { reason: 'scale', count: 1, positions: [0] },
      { reason: 'sign', count: 1, positions: [1] },
      { reason: 'vanished', count: 1, positions: [2] },
      { reason: 'amount', count: 1, positions: [3] },
    ]);
    expect(schemaProblems('check-result', result)).toEqual([]);
  });

  it('gives the changes that diff gives once the filing is sealed', async () => {
    const { changes, counts } = await diffBundles(earlier.bundle, (await packaged(request)).bundle);
    expect(result.movements.toSorted((a, b) => a.cell.localeCompare(b.cell))).toEqual(changes);
    expect(result.comparison.counts).toEqual(counts);
  });

  it('stores nothing', () => {
    expect(files()).toEqual(held);
  });

  it('words the movements on the terminal and on the page', () => {
    expect(movementLines(result).join('\n')).toContain(
      '4,250,000,000 EUR → 4,250,001 EUR (-4,245,749,999, about ÷1,000)',
    );
    expect(text).toContain(`Possibly in the wrong scale 1 Figure Before To be filed Movement Proportion ${CET1}`);
    expect(text).toContain(`${TIER2} 750,000,000 EUR not filed`);
    expect(text).toContain(`${OWN_FUNDS} 5,500,000,000 EUR 5,900,000,000 EUR +400,000,000 +7.3%`);
  });

  it('warns of another entity, a later date and a version that is not current', async () => {
    const own = scratch();
    const first = await packaged(requestWith(JUNE), { archive: own });
    const again = { submission_id: 'again', submitted_at: '2026-05-12T09:30:00Z' };
    await packaged(requestWith(['dp33413,1'], {}, again), { archive: own });
    const solo = requestWith(JUNE, { date: '2026-03-31', scope: 'IND' });
    const { result, text } = await checked(solo, { archive: own, against: first.location });
    expect(result.comparison.gaps.map(({ code }) => code)).toEqual(
      expect.arrayContaining(['AGAINST_NOT_CURRENT', 'AGAINST_LATER_DATE', 'SERIES_DIFFER']),
    );
    expect(result.movements).toEqual([]);
    expect(text).toContain('from another entity or module');
  });

  it('reads a bundle of format 1', async () => {
    const against = join(FIXTURES, 'format-1/archive', earlier.entity, 'corep_of/2026-03-31/v000001.zip');
    const { movements } = await checkFiling(request, { against });
    expect(movements[0]).toMatchObject({ cell: CET1, before: '4250000000', after: '4250001' });
  });

  it('refuses a bundle that is not there before it reads the request, and writes no page', async () => {
    const report = join(scratch(), 'readiness.html');
    await expect(checkFiling('absent.yaml', { against: 'lost', report })).rejects.toMatchObject({
      code: 'BUNDLE_NOT_FOUND',
    });
    expect(existsSync(report)).toBe(false);
  });
});

describe('the readiness page', () => {
  const failure = (name) => ({
    success: false,
    expectation_config: { type: name, kwargs: { column: 'cet1_capital', min_value: 7 } },
    result: { unexpected_count: 1 },
  });
  const report = {
    success: false,
    statistics: { evaluated_expectations: 2, successful_expectations: 0, unsuccessful_expectations: 2 },
    results: [failure('expect_column_values_to_be_between'), failure('expect_column_min_to_be_between')],
    meta: { great_expectations_version: '1.3.0', active_batch_definition: { data_asset_name: 'mart.corep_c0100' } },
  };

  it('lists mismatches, checks with their waivers, adjustments and gaps by owner', async () => {
    const table = {
      name: 'corep_c0100',
      fullyQualifiedName: 'warehouse.corep.mart.corep_c0100',
      columns: [],
      owners: [{ name: 'reporting', type: 'team' }],
    };
    const changes = {
      adjustments: 'adjustments.csv',
      reconciliations: 'ledger.csv',
      validation: ['gx.json'],
      glossary: ['tables.json'],
      waivers: [{ check: 'expect_column_min_to_be_between', reason: 'Known', by: 'risk-control' }],
    };
    const { result, front, text } = await checked(
      requestWith(JUNE, { date: '2026-03-31' }, changes, {
        'adjustments.csv': `cell,amount,reason,maker\n${OWN_FUNDS},400000000,<b>Late</b> issue,treasury\n`,
        'ledger.csv': `cell,against,amount,explained,explanation\n${OWN_FUNDS},Ledger,5800000000,60000000,Timing\n`,
        'gx.json': JSON.stringify(report),
        'tables.json': JSON.stringify({ data: [table] }),
      }),
    );
    expect(result).not.toHaveProperty('movements');
    expect(text).toContain('3 figures: 2 differing, 1 within the filed accuracy.');
    expect(text).toContain(`${CET1} 4,250,001 EUR 4,250,001,234.56 EUR -4,245,751,233.56 reporting`);
    expect(text).toContain('about 1,000 times too small');
    expect(text).toContain(`${OWN_FUNDS} 5,900,000,000 EUR 5,800,000,000 EUR +40,000,000 reporting`);
    expect(text).toMatch(
      /Failed expect_column_values_to_be_between .* None .*min_to_be_between .*Waived by risk-control: Known/,
    );
    expect(text).toContain(`${OWN_FUNDS} +400,000,000 EUR &lt;b&gt;Late&lt;/b&gt; issue treasury not named`);
    expect(text).toMatch(/by owner reporting .*Nobody checked an adjustment .* No recorded owner /);
    for (const { code } of [...result.gaps, ...result.findings])
      if (code !== 'CHECK_FAILED') expect(text).toContain(code);
    expect(front).not.toMatch(/\bgood\b|complian/i);
  });

  it('lists a figure that its source data does not give, after scale and adjustments', async () => {
    const sql = 'create table mart.totals as select sum(amount) as total from raw.loans';
    const runs = [{ name: 'mart', at: 30, reads: ['db.raw.loans'], writes: 'db.mart.totals', sql }];
    const files = { 'loans.csv': 'id,amount\nA,6\nB,4\n', 'late.csv': `cell,amount\n${OWN_FUNDS},500\n` };
    const changes = { source_data: [{ table: 'raw.loans', file: 'loans.csv', key: ['id'] }], adjustments: 'late.csv' };
    const { text } = await checked(oneFactRequest(runs, files, changes, { scale: 1000 }));
    expect(text).toContain(`${OWN_FUNDS} 1,001 EUR 10,500 EUR -9,499`);
  });

  it('says that a validation which passed may have been of other bytes', async () => {
    const log = readFileSync(join(FIXTURES, '../../examples/bank/recordings/2026q1/corep_of/arelle.json'), 'utf8');
    const files = { 'arelle.json': log.replace(/DUMMYLEI\w+\.CON_[\w-]+\.zip/g, 'filing.zip') };
    const { text } = await checked(caseWith('own-funds', { validation: ['arelle.json'] }, files));
    expect(text).toMatch(/filing itself: Passed\. .*does not show which bytes were validated/);
  });

  it('does not show what was never compared as none', async () => {
    const { text } = await checked(caseWith('own-funds', { mart_values: undefined }));
    for (const tile of ['Mismatches', 'Adverse checks', 'Adjustments', 'Movements'])
      expect(text).toContain(`${tile} Not known`);
    expect(text).toContain('With the marts Not compared: 4 figures.');
    expect(text).toContain('It does not say that the filing is right');
  });
});

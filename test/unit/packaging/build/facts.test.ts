import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { MEMBERS } from '../../../../src/format/members.js';
import { filledFiling, RELEASE, syntheticTable, taxonomyTexts } from '../../../support/synthetic-filing.js';
import { csvOf, xmlOf } from '../../evidence/filing/reading.js';
import { build, codesOf } from './building.js';

const capital = syntheticTable('C_01.00');
const leverage = syntheticTable('C_47.00', { rows: 1, first: 2 });
const exposures = syntheticTable('C_28.00', { rows: 'open', columns: 2, first: 10 });
const taxonomy = taxonomyTexts([capital, leverage, exposures], `t/${RELEASE}`);
const CET1 = 'C 01.00 r0020 c0010';

/** Entry N maps `mart.t.cN`. */
function built(filing: string | Buffer, entries: object[], { withTaxonomy = true, mart = '' } = {}) {
  const mappings = entries.map((entry, at) => ({ source_table: 'mart.t', source_column: `c${at}`, ...entry }));
  return build(
    { filing, ...taxonomy, 'm.json': JSON.stringify(mappings), 'v.csv': `table,column,value\n${mart}` },
    { mapping: 'm.json', taxonomy: withTaxonomy ? 't' : undefined, mart_values: mart ? 'v.csv' : undefined },
  );
}

describe('accounting for facts', () => {
  it('counts each as mapped or unmapped, and answers in full for the cells named one by one', async () => {
    const filing = csvOf(filledFiling([capital, exposures], 3), { 'x_09.00.csv': 'datapoint,factValue\ndp99,1\n' });
    const { summary, answers, trace } = await built(filing, [{ cell: CET1 }, { cell: 'C 28.00 *' }]);
    expect(summary.facts).toBe(10);
    expect(summary.coverage).toMatchObject({
      cells: 6,
      cells_mapped: 3,
      facts_mapped: 7,
      facts_unmapped: 3,
      facts_without_cell: 1,
    });
    const unmapped = summary.gaps.filter(({ code }) => code === 'CELLS_UNMAPPED');
    expect(unmapped.map(({ subject }) => subject)).toEqual(['C 01.00', 'dp99']);
    expect((await trace('C 28.00 c0020', { qINC: 'CP3' })).answer).toMatchObject({
      xbrl_fact: { value: '11003' },
      mart_source: { column: 'c1' },
    });
    expect(codesOf(await trace('C 01.00 r0010 c0010'))).toContain('CELLS_UNMAPPED');
    const { responses, other_facts } = await answers.document(MEMBERS.responses, 'auditor-response');
    expect([responses.map(({ query }) => query.text), other_facts.count]).toEqual([[CET1], 9]);
  });

  it('counts an XML fact in two cells once, even after a second pass, and answers for both', async () => {
    const filing = xmlOf({ ...filledFiling([capital]), indicators: { 'C_01.00': true, 'C_47.00': true } });
    const late = filing.replace(/(<context id="c3".*\n)([\s\S]*)(<\/xbrl>)/, '$2$1$3');
    const { summary, trace } = await built(late, [{ cell: 'C 47.00 *' }]);
    expect(summary).toMatchObject({ facts: 3, coverage: { cells: 4, facts_mapped: 1, facts_unmapped: 2 } });
    const { xbrl_fact } = (await trace('C 47.00 r0010 c0010')).answer;
    expect(xbrl_fact).toMatchObject({ value: '2001', other_cells: [CET1], duplicates: [] });
  });

  it('finds each fact of a cell that fills several parts', async () => {
    const { answers, trace } = await built(csvOf(filledFiling([exposures], 15_000)), []);
    const { parts } = await answers.document(MEMBERS.index, 'fact-index');
    expect(parts).toHaveLength(2);
    for (const { keys } of [parts[0].last, parts[1].first]) {
      const { qINC } = JSON.parse(keys);
      const { value } = (await trace('C 28.00 c0020', { qINC })).answer.xbrl_fact;
      expect(value).toBe(String(11_000 + Number(qINC.slice(2))));
    }
  });

  it('tells absent, unreadable and declared evidence apart', async () => {
    const values = { mapping: 'm.yaml', adjustments: 'none', taxonomy: ['t', 'lost.zip'] };
    const { summary } = await build({ filing: csvOf(filledFiling([capital])), 'm.yaml': '[', ...taxonomy }, values);
    expect(Object.fromEntries(summary.evidence.map(({ kind, state }) => [kind, state]))).toMatchObject({
      taxonomy: 'partly_supplied',
      mapping: 'unavailable',
      adjustments: 'supplied',
      validation: 'not_supplied',
    });
    expect(summary).toMatchObject({ status: 'partial', coverage: { facts_unmapped: 3 } });
  });
});

describe('duplicates', () => {
  it('are merged where they agree, and never chosen between where they do not', async () => {
    const rows = 'datapoint,factValue\ndp1,5\ndp2,1\ndp1,5.0\ndp2,2\ndp3,1 000\n';
    const { summary, trace } = await built(csvOf(filledFiling([capital]), { 'c_01.00.csv': rows }), []);
    expect(summary).toMatchObject({
      facts: 5,
      findings: [{ code: 'VALUE_NOT_NUMERIC' }, { code: 'DUPLICATES_INCONSISTENT', subject: CET1 }],
    });
    expect((await trace('dp1')).answer.xbrl_fact).toMatchObject({
      value: '5',
      duplicates: [{ location: { line: 4 } }],
    });
    await expect(trace(CET1)).rejects.toMatchObject({ code: 'QUERY_AMBIGUOUS' });
  });

  it('are reported in both cells where one datapoint has two values', async () => {
    const filing = csvOf(filledFiling([capital, leverage]), { 'c_47.00.csv': 'datapoint,factValue\ndp2,7\n' });
    const { trace } = await built(filing, []);
    for (const cell of [CET1, 'C 47.00 r0010 c0010'])
      expect(codesOf(await trace(cell))).toContain('DUPLICATES_INCONSISTENT');
  });
});

describe('a cell that only the mapping declares', () => {
  it('is marked so, and is not given to the same datapoint in another table', async () => {
    const filing = csvOf(filledFiling([capital, leverage]));
    const { summary, trace } = await built(filing, [{ cell: CET1, datapoint: 'dp2' }], { withTaxonomy: false });
    const response = await trace(CET1);
    expect(response.answer.xbrl_fact).toMatchObject({ cell_basis: 'declared', duplicates: [] });
    expect([summary.coverage.facts_mapped, codesOf(response)]).toEqual([
      1,
      expect.arrayContaining(['CELL_NOT_VERIFIED']),
    ]);
  });

  it('does not take in an unknown fact where the taxonomy has that table', async () => {
    const filing = xmlOf(filledFiling([capital, syntheticTable('C_09.00', { first: 50 })]));
    const { summary, trace } = await built(filing, [{ cell: CET1, concept_id: 'qMET' }]);
    expect((await trace(CET1)).answer.xbrl_fact).toMatchObject({ value: '2001', cell_basis: 'taxonomy' });
    expect(summary.coverage).toMatchObject({ facts_mapped: 1, facts_without_cell: 3 });
  });
});

describe('a mart column that may be wrong', () => {
  it.each([{}, { datapoint: 'dp2' }, { cell: 'C 01.00 *' }])(
    'has a gap and no mismatch where a concept with %j fits several facts',
    async (rest) => {
      const options = { withTaxonomy: false, mart: 'mart.t,c0,2001' };
      const { summary } = await built(xmlOf(filledFiling([capital])), [{ concept_id: 'qMET', ...rest }], options);
      expect([codesOf(summary), summary.findings]).toEqual([expect.arrayContaining(['MAPPING_TOO_WIDE']), []]);
    },
  );

  it.each([
    [{ cell: 'C 01.00 r0021 c0010' }, { cell: 'C 01.00 *' }, CET1, {}],
    [{ datapoint: 'dp2', dimensions: { qACK: 'qx9' } }, { concept_id: 'qMET' }, CET1, {}],
    [
      { cell: 'C 28.00 c0010', dimensions: { qINK: 'CP1' } },
      { cell: 'C 28.00 c0010' },
      'C 28.00 c0010',
      { qINC: 'CP1' },
    ],
  ])('has a gap where the mistyped %j leaves its fact to %j', async (mistyped, wide, cell, where) => {
    const { trace } = await built(csvOf(filledFiling([capital, exposures])), [mistyped, wide]);
    expect(codesOf(await trace(cell, where))).toContain('MAPPING_ENTRY_STRAY');
  });

  it.each([
    ['C 76.00 r0010 c0010', true],
    ['C 76.00.a r0010 c0010', true],
    ['C 76.00.a r0010 c0010 s*', false],
    ['C 76.00.w r0010 c0010', false],
  ])('has a gap where %s seems one cell and fits several: %s', async (cell, wide) => {
    const tables = [
      syntheticTable('C_76.00.a', { sheets: 2 }),
      syntheticTable('C_76.00.w', { sheets: 'open', first: 20 }),
    ];
    const mapping = JSON.stringify([{ cell, source_table: 'mart.t', source_column: 'lcr' }]);
    const files = { filing: csvOf(filledFiling(tables)), 'm.json': mapping, ...taxonomyTexts(tables, `t/${RELEASE}`) };
    const { summary } = await build(files, { mapping: 'm.json', taxonomy: 't' });
    expect(codesOf(summary).includes('MAPPING_TOO_WIDE')).toBe(wide);
  });

  it('has no such gap for entries whose cells were only left empty', async () => {
    const filing = csvOf(filledFiling([capital, exposures]), { 'c_01.00.csv': 'datapoint,factValue\ndp1,1\n' });
    const unfiled = [
      { cell: CET1 },
      { cell: 'C 28.00 c0010', dimensions: { qINC: 'CP9' } },
      { cell: 'C 47.00 r0010 c0010' },
    ];
    const { summary } = await built(filing, [...unfiled, { cell: 'C 01.00 *' }, { cell: 'C 28.00 *' }]);
    expect(codesOf(summary)).not.toContain('MAPPING_ENTRY_STRAY');
  });

  it('is not stated where entries conflict', async () => {
    const { trace } = await built(csvOf(filledFiling([capital])), [
      { cell: CET1 },
      { cell: CET1 },
      { cell: 'C 01.00 *' },
    ]);
    const response = await trace(CET1);
    expect([response.answer.mart_source, codesOf(response)]).toEqual([
      null,
      expect.arrayContaining(['MAPPING_CONFLICT']),
    ]);
  });
});

describe('an amount filed in thousands', () => {
  const fixture = (name: string) =>
    readFileSync(join(import.meta.dirname, '../../../fixtures/plain-xbrl', name), 'utf8');

  it.each([
    ['', 'mismatch', ['MART_MISMATCH']],
    ['    scale: 0.001\n', 'exact', ['SCALE_NOT_UNITS']],
  ])('with %j added to its entry reconciles as %s', async (scale, reconciliation, findings) => {
    const files = {
      filing: fixture('COREP_2026-03-31_20260331T011623Z.xbrl'),
      'm.yaml': fixture('mart_to_xbrl_mapping.yaml') + scale,
      'v.csv': fixture('mart_values.csv'),
    };
    const response = await (await build(files, { mapping: 'm.yaml', mart_values: 'v.csv' })).trace('c0020');
    expect(response.answer).toMatchObject({ xbrl_fact: { value: '4250000' }, mart_source: { reconciliation } });
    expect(response.findings.map(({ code }) => code)).toEqual(findings);
  });

  it("is reported where the mapping's unit or accuracy is not the filed one", async () => {
    const { summary } = await built(csvOf(filledFiling([capital])), [{ cell: CET1, unit: 'USD', decimals: -3 }]);
    expect(summary.findings).toMatchObject([{ code: 'MAPPING_DIFFERS', message: expect.stringContaining('USD') }]);
  });
});

import { describe, expect, it } from 'vitest';
import { traceCell } from '../../../../src/questions/trace/trace.js';
import { parseQuery } from '../../../../src/questions/trace/where.js';
import { draftReply } from '../../../../src/views/letter/reply.js';
import { filledFiling, RELEASE, syntheticTable, taxonomyTexts } from '../../../support/synthetic-filing.js';
import { csvOf, xmlOf } from '../../evidence/filing/reading.js';
import { CLOSED, COUNT, EXPOSURE, entry, filed } from '../../questions/filings.js';
import { build, codesOf } from './building.js';

const leverage = syntheticTable('C_47.00', { rows: 1, first: 2 });
const [CET1, TWIN] = [COUNT, 'C 47.00 r0010 c0010'];
const indicators = { 'C_01.00': true, 'C_47.00': true };
const FILINGS = {
  // Both cells show dp2, which is filed as 2001.
  xml: xmlOf({ ...filledFiling([CLOSED]), indicators }),
  csv: csvOf(filledFiling([CLOSED, leverage]), { 'c_47.00.csv': 'datapoint,factValue\ndp2,2001\n' }),
};
const register = (...rows) => ['cell,amount,reason,maker,checker', ...rows.map((row) => `${row},x,a,b`)].join('\n');

function built(format, rows, { mart = '2000', taxonomy = true, mapped = { cell: TWIN } } = {}) {
  const files = {
    filing: FILINGS[format],
    ...taxonomyTexts([CLOSED, leverage], `t/${RELEASE}`),
    'm.json': JSON.stringify([{ ...mapped, source_table: 'mart.t', source_column: 'c' }]),
    'v.csv': `table,column,value\nmart.t,c,${mart}`,
    'a.csv': register(...rows),
  };
  const values = { mapping: 'm.json', mart_values: 'v.csv', adjustments: 'a.csv' };
  return build(files, { ...values, taxonomy: taxonomy ? 't' : undefined });
}

const listed = ({ answer }) => answer.adjustments.entries.map(({ amount, match }) => `${amount} ${match}`);

describe.each(['xml', 'csv'])('an adjustment of a datapoint that two cells show, in %s', (format) => {
  it('is listed for both, and for no other', async () => {
    const { summary, trace } = await built(format, [`${CET1},1`]);
    expect([listed(await trace(CET1)), listed(await trace(TWIN))]).toEqual([['1 exact'], ['1 other_cell']]);
    expect((await trace('C 01.00 r0010 c0010')).answer.adjustments.status).toBe('none_listed');
    expect(codesOf(summary).filter((code) => /^(ADJUSTMENT|MART_MISMATCH)/.test(code))).toEqual([]);
  });

  it.each([
    ['2000', 'exact', '1'],
    ['2001', 'exact', null],
    ['900000', 'mismatch', '1'],
  ])('makes the mart value %s of the other cell %s', async (mart, reconciliation, adjustment_total) => {
    const { trace } = await built(format, [`${CET1},1`], { mart });
    expect((await trace(TWIN)).answer.mart_source).toMatchObject({ reconciliation, adjustment_total });
  });

  it.each([
    [[`${CET1},1`, `${TWIN},1`], ['1 exact']],
    [['dp2,1'], ['1 exact']],
    [
      [`${CET1},1`, `${CET1},1`, `${TWIN},1`],
      ['1 other_cell', '1 exact'],
    ],
    [
      ['dp2,1', `${CET1},1`],
      ['1 exact', '1 other_cell'],
    ],
  ])('counts %j as %j', async (rows, expected) => {
    expect(listed(await (await built(format, rows)).trace(TWIN))).toEqual(expected);
  });
});

describe('a register that names facts in a way that only the taxonomy could place', () => {
  it.each([CET1, 'qMET'])('does not pass a fact as unadjusted beside a row for %s', async (name) => {
    const { summary, trace } = await built('csv', [`${name},1`], { taxonomy: false, mapped: { datapoint: 'dp1' } });
    const response = await trace('dp1');
    expect(response.answer).toMatchObject({
      adjustments: { status: 'undetermined' },
      mart_source: { reconciliation: 'not_comparable', reason: 'ambiguous_adjustment' },
    });
    expect([codesOf(response), summary.findings]).toEqual([expect.arrayContaining(['ADJUSTMENT_AMBIGUOUS']), []]);
  });

  it('rules the row out once the mapping declares its cell', async () => {
    const { trace } = await built('csv', [`${CET1},1`], { taxonomy: false, mapped: { cell: CET1, datapoint: 'dp2' } });
    expect((await trace('dp1')).answer.adjustments.status).toBe('none_listed');
  });
});

describe('a row whose key no fact of its cell has', () => {
  const adjusting = (key) => {
    const files = { 'a.csv': `cell,qINC,amount,reason,maker,checker\n${EXPOSURE},${key},77123,x,a,b` };
    return filed({ request: { adjustments: 'a.csv' }, files });
  };
  const FIRST = `${EXPOSURE} --where qINC=CP1`;
  const doubts = async ({ bundle }, asked) =>
    (await traceCell(bundle, parseQuery(asked))).gaps.filter(({ code }) => code.startsWith('ADJUSTMENT'));

  it("is named in that cell's answers and in no other, without its key or amount", async () => {
    const filing = await adjusting('CPI');
    expect(await doubts(filing, FIRST)).toMatchObject([
      { code: 'ADJUSTMENT_UNMATCHED', message: expect.stringContaining('No filed fact fits line 2 of the register') },
    ]);
    expect(await doubts(filing, COUNT)).toEqual([]);
    const letter = String(await draftReply(filing.bundle, [parseQuery(FIRST)], 'md'));
    expect(letter).toContain('The row fits no filed fact');
    expect(letter).not.toMatch(/CPI|77,?123/);
  });

  it('is not made of a row about another fact of the cell', async () => {
    expect(await doubts(await adjusting('CP2'), FIRST)).toEqual([]);
  });
});

describe('the letter', () => {
  const letter = async (spec, asked) => {
    const files = { 'a.csv': register(`${CET1},7`) };
    const { bundle } = await filed({ tables: [CLOSED, leverage], request: { adjustments: 'a.csv' }, files, ...spec });
    return String(await draftReply(bundle, [parseQuery(asked)], 'md'));
  };

  it('states the adjustment of another cell without naming that cell', async () => {
    const rows = [CET1, TWIN].map((cell) => [cell, '20']);
    const text = await letter({ rows, mappings: [entry(TWIN, 'n')] }, TWIN);
    expect(text).toMatch(/adjustment of .*7.* to it under another cell that shows the same datapoint/);
    expect(text).not.toContain(CET1);
  });

  it('does not deny an adjustment that could not be placed', async () => {
    const text = await letter({ rows: [[CET1, '20']], taxonomy: false, mappings: [] }, 'dp2');
    expect(text).toContain('has an entry that may concern this figure');
    expect(text).not.toContain('lists none');
  });
});

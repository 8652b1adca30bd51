import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { writeXlsx } from '../../../../src/base/tables/xlsx.js';
import { reconciledFacts } from '../../../../src/evidence/reconciliations/reconciled-facts.js';
import { readReconciliations } from '../../../../src/evidence/reconciliations/reconciliations.js';
import { traceCell } from '../../../../src/questions/trace/trace.js';
import { answerParts } from '../../../../src/views/sections/sections.js';
import { CET1, caseWith, packaged } from '../../../support/requests.js';
import { scratch } from '../../../support/scratch.js';
import { SERIES } from '../../../support/sealing.js';
import { codesOf } from '../../packaging/build/building.js';
import { COUNT, EXPOSURE, filed } from '../../questions/filings.js';

const HEADER = 'cell,against,amount,explained,explanation,reviewer';
const kindOf = (changes = {}) => ({
  cell: CET1,
  datapoint: 'dp1',
  concept: 'mi1',
  dimensions: {},
  unit: 'EUR',
  decimals: '-4',
  ...changes,
});
const factOf = (changes = {}, value = '4250000000', keys = {}) => ({ kind: kindOf(changes), keys, value });

/** What a table says of the first of some filed facts, and of the filing as a whole. */
function reconciled(lines: string[], facts = [factOf()]) {
  const text = [...(lines[0].startsWith('cell') ? [] : [HEADER]), ...lines].join('\n');
  const table = readReconciliations({ name: 'r.csv', member: 'r.csv', bytes: Buffer.from(text) }, SERIES);
  const all = reconciledFacts(
    table,
    facts.map(({ kind }) => kind),
    () => facts,
  );
  const { reconciliations, gaps = [], findings = [] } = all.ofFact(facts[0]) ?? all.ofKind(facts[0].kind);
  return {
    ...reconciliations,
    codes: codesOf({ gaps, findings }),
    ofBundle: codesOf({ gaps: [], findings: [], ...all.remarks }),
  };
}

const ledger = (amount, explained = '', explanation = explained && 'Goodwill', reviewer = 'control') =>
  [CET1, 'Ledger', amount, explained, explanation, reviewer].join();

describe('a filed figure against another amount', () => {
  it.each([
    ['4250000000', '', 'agrees', '0', '0'],
    ['4250005000', '', 'agrees', '-5000', '-5000'],
    ['4250005000.01', '', 'unexplained', '-5000.01', '-5000.01'],
    ['4430001234.56', '-180000000', 'explained', '-180001234.56', '-1234.56'],
    ['4430000000', '(170000000)', 'unexplained', '-180000000', '-10000000'],
    ['4250000000', '90000', 'unexplained', '0', '-90000'],
  ])('of %s, with "%s" explained, is %s', (amount, explained, outcome, difference, unexplained) => {
    const { entries, codes } = reconciled([ledger(amount, explained)]);
    expect(entries).toMatchObject([
      { against: 'Ledger', amount, difference, unexplained, outcome, reviewer: 'control' },
    ]);
    expect(codes).toEqual(outcome === 'unexplained' ? ['RECONCILIATION_UNEXPLAINED'] : []);
  });

  it.each([
    ['4430000000', '180000000', 'explained amount has the opposite sign'],
    ['-4250000000', '', 'Check the filed sign'],
    ['4250000', '', 'filed value is about 1,000 times larger than the amount. Either may be'],
    ['425000000000', '', 'about 100 times smaller'],
    ['4930000000000', '-680000000000', 'about 1,000 times smaller'],
    ['4430000000', '-180', 'explained amount is about 1,000,000 times too small'],
  ])('of %s, with "%s" explained, is not explained, and the slip is named', (amount, explained, hint) => {
    expect(reconciled([ledger(amount, explained)]).entries).toMatchObject([
      { outcome: 'unexplained', hint: expect.stringContaining(hint) },
    ]);
  });

  it('takes a percentage for the ratio that it is', () => {
    const ratio = factOf({ unit: 'pure', decimals: '4' }, '0.1363');
    expect(reconciled([ledger('13.63%')], [ratio]).entries).toMatchObject([{ outcome: 'agrees' }]);
  });

  it.each([
    ['other_currency', ledger('4250000000 USD'), factOf()],
    ['fact_not_numeric', ledger('1'), factOf({}, null)],
    ['precision_unknown', ledger('1'), factOf({ decimals: null })],
    ['partial_address', ledger('4250000000'), factOf({}, '4250000000', { qINC: 'CP1' })],
  ])('is not judged for %s', (reason, line, fact) => {
    expect(reconciled([line], [fact])).toMatchObject({
      entries: [{ outcome: 'not_comparable', reason }],
      codes: ['RECONCILIATION_NOT_COMPARED'],
    });
  });

  it.each(['', 'tbd', '-'])('has no reviewer where the table says "%s"', (reviewer) => {
    expect(reconciled([ledger('4250000000', '', '', reviewer)])).toMatchObject({
      entries: [{ reviewer: null }],
      codes: ['RECONCILIATION_NO_REVIEWER'],
    });
  });

  it('needs words for an explained amount, and an amount for words', () => {
    expect(reconciled([ledger('4430000000', '-180000000', '')]).codes).toEqual(['RECONCILIATION_INCOMPLETE']);
    expect(reconciled([ledger('4430000000', '', 'Goodwill')]).codes).toEqual(['RECONCILIATION_UNEXPLAINED']);
  });
});

describe('several rows for one cell', () => {
  it('are the items of one reconciliation, whether or not they repeat its amount', () => {
    const lines = [ledger('4470000000', '-180000000'), ledger('', '-30000000', 'Dividend', '')];
    lines.push(
      ledger('4470000000', '-10000000', 'Valuation').replace('Ledger', 'LEDGER'),
      `${CET1},FINREP,4250000000,,,a`,
    );
    expect(reconciled(lines)).toMatchObject({
      entries: [
        {
          explained: '-220000000',
          unexplained: '0',
          explanation: 'Goodwill; Dividend; Valuation',
          reviewer: 'control',
        },
        { against: 'FINREP', outcome: 'agrees' },
      ],
      codes: [],
    });
  });

  it('count once if they say the same', () => {
    const line = ledger('4610000000', '-180000000');
    expect(reconciled([line, line])).toMatchObject({
      entries: [{ explained: '-180000000', outcome: 'unexplained' }],
      codes: ['RECONCILIATION_UNEXPLAINED', 'RECONCILIATION_REPEATED'],
    });
  });

  it('are not added up or chosen between if their amounts differ', () => {
    const { entries } = reconciled([ledger('4250000000'), ledger('7')]);
    expect(entries.map(({ amount, reason }) => `${amount} ${reason}`)).toEqual([
      '4250000000 several_amounts',
      '7 several_amounts',
    ]);
  });
});

describe('the rows that count', () => {
  it('are those of this date and entity that are no drafts, though they failed', () => {
    const lines = ['cell,against,amount,reviewer,Reporting date,Status'];
    for (const rest of ['A,1,r,2025-12-31,final', 'B,1,r,2026-03-31,draft', 'C,1,r,31/03/2026,Failed'])
      lines.push(`${CET1},${rest}`);
    expect(reconciled(lines)).toMatchObject({
      entries: [{ against: 'C', outcome: 'unexplained' }],
      ofBundle: ['RECONCILIATION_OTHER_PERIOD', 'ROWS_SET_ASIDE', 'ROWS_SET_ASIDE'],
    });
  });

  it('include those for another cell that shows the same datapoint', () => {
    const twin = factOf({ cell: 'C 47.00 r0010 c0010' });
    expect(reconciled([ledger('4250000000')], [twin, factOf()]).entries).toMatchObject([
      { cell: CET1, outcome: 'agrees' },
    ]);
  });

  it('leave a gap if they fit no fact, and a doubt where they may mean this one', () => {
    const stray = 'C 01.00 r0999 c0010,Ledger,1,,,a';
    const ofBundle = ['RECONCILIATION_UNMATCHED'];
    expect(reconciled([stray])).toMatchObject({ status: 'none_listed', codes: [], ofBundle });
    expect(reconciled([stray], [factOf({ cell: null })])).toMatchObject({ status: 'undetermined', codes: ofBundle });
    const mistyped = ['cell,qINC,against,amount', `${CET1},CPI,Ledger,1`];
    expect(reconciled(mistyped, [factOf({}, '1', { qINC: 'CP1' })])).toMatchObject({
      status: 'undetermined',
      ofBundle,
    });
  });

  it.each([
    [[`${CET1},,1,,,`], /r\.csv.*line 2.*against is empty/],
    [[ledger('')], /line 2.*amount has no value/],
    [[ledger('', '5')], /line 2.*here or in another row/],
    [[ledger('4.25bn')], /line 2.*4\.25bn/],
    [['cell,against,amount (EUR m)', `${CET1},Ledger,4250`], /the header lacks amount/],
  ])('cannot be read from %j', (lines, message) => {
    expect(() => reconciled(lines)).toThrow(message);
  });
});

describe('in a bundle', () => {
  const words = ({ answer }) => JSON.stringify(answerParts(answer).find(({ title }) => title === 'Reconciliations'));

  it('say that none was supplied without a gap, and can be added from a workbook by a supplement', async () => {
    const archive = scratch();
    const first = await packaged(caseWith('own-funds'), { archive });
    const before = await first.trace();
    expect(before.answer).toMatchObject({ reconciliations: [], reconciliation_table: { status: 'not_supplied' } });
    expect(words(before)).toContain('None was supplied.');
    expect(JSON.stringify(first.gaps)).not.toMatch(/reconciliations/i);

    const workbook = join(scratch(), 'r.xlsx');
    const columns = ['Cell', 'Reconciled to', 'Amount (EUR)', 'Account holder', 'Reviewed by'].map((header) => ({
      header,
    }));
    await writeXlsx(workbook, [{ name: 'Q1', columns, rows: [[CET1, 'Ledger', 4430000000, 'MARKER', 'control']] }]);
    const supplement = { submission_id: 'later', supplements: first.submission_id, reconciliations: 'r.xlsx' };
    const second = await packaged(caseWith('own-funds', supplement, { 'r.xlsx': readFileSync(workbook) }), { archive });
    const after = await second.trace();
    expect(after.answer.reconciliations).toMatchObject([{ amount: '4430000000', unexplained: '-180000000' }]);
    expect(words(after)).toMatch(/4,430,000,000.*-180,000,000.*control.*Difference not explained/);
    for (const remarks of [after, second]) expect(codesOf(remarks)).toContain('RECONCILIATION_UNEXPLAINED');
    expect(second.bundle.members).toContain(after.answer.reconciliations[0].member);
    const text = await second.allText();
    expect([text.includes('MARKER'), text.includes('Ledger reconciliations')]).toEqual([false, true]);
  });

  it('are tied to open rows by their keys', async () => {
    const files = { 'r.csv': `cell;qINC;against;amount;reviewer\n${EXPOSURE};CP2;Loan book;700,00;credit` };
    const { bundle } = await filed({ request: { reconciliations: 'r.csv' }, files });
    const ask = async (text, where = {}) => (await traceCell(bundle, { text, where })).answer;
    expect((await ask(EXPOSURE, { qINC: 'CP2' })).reconciliations).toMatchObject([
      { difference: '0', keys: { qINC: 'CP2' } },
    ]);
    for (const other of [await ask(EXPOSURE, { qINC: 'CP1' }), await ask(COUNT)])
      expect(other).toMatchObject({ reconciliations: [], reconciliation_table: { status: 'none_listed' } });
  });

  it('say so if the table could not be read', async () => {
    const { trace, gaps } = await filed({ request: { reconciliations: 'r.csv' }, files: { 'r.csv': 'cell,amount\n' } });
    expect((await trace(COUNT)).answer.reconciliation_table.status).toBe('unreadable');
    expect(JSON.stringify(gaps)).toContain('the header lacks against');
  });
});

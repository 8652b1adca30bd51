import { describe, expect, it } from 'vitest';
import { caseCount } from '../../../src/format/notice-weights.js';
import { NoticeList } from '../../../src/packaging/build/notice-list.js';
import { cellOfSubject, rankedRemarks } from '../../../src/views/remarks/ranked-remarks.js';

const notice = (code, subject, message = `${subject} is wrong.`) => ({ code, subject, message, remedy: 'Mend it.' });
const mismatch = (amount) =>
  notice('MART_MISMATCH', `dp${Math.abs(amount)}`, `1 was filed. The difference is ${amount}; so.`);

describe('findings and gaps', () => {
  it('come by severity, then findings before gaps, then by amount', () => {
    const findings = [notice('CHECK_WARNED', 'a'), notice('CHECK_FAILED', 'b'), mismatch(5), mismatch(-70)];
    const ranked = rankedRemarks({ findings, gaps: [notice('TERM_NOT_LINKED', 'c'), notice('CELLS_UNMAPPED', 'd')] });
    expect(ranked.flatMap(({ notices }) => notices.map(({ subject }) => subject))).toEqual([
      'dp70',
      'dp5',
      'b',
      'd',
      'a',
      'c',
    ]);
  });

  it('fold what is said of many subjects', () => {
    const gaps = ['x.a', 'x.b', 'x.c'].map((subject) => notice('TERM_NOT_LINKED', subject));
    const [{ cases, count }] = rankedRemarks({ findings: [], gaps });
    expect([count, cases]).toEqual([3, [{ notice: gaps[0], others: ['x.b', 'x.c'] }]]);
  });

  it('keep the largest of a list that is cut short, and count each case once', () => {
    const all = Array.from({ length: 1500 }, (_, at) => mismatch(at + 1));
    const findings = new NoticeList().add(all).add(all).list();
    const [{ count, unlisted, notices }] = rankedRemarks({ findings, gaps: [] });
    expect([count, unlisted, notices[0].subject, notices.at(-1).subject]).toEqual([1500, 1000, 'dp1500', 'dp1001']);
  });

  it('are counted in full in format 1', () => {
    const rest = notice(
      'MART_MISMATCH',
      'further cases',
      'Only the first 500 of this kind are listed. It arose 1,000 more times.',
    );
    expect(caseCount([mismatch(1), rest])).toBe(1001);
  });

  it.each([
    ['C 28.00 c0040 (qA=x, y, qB=1=2)', { cell: 'C 28.00 c0040', keys: { qA: 'x, y', qB: '1=2' } }],
    ['dp33411', { cell: 'dp33411', keys: {} }],
    ['C 01.00', null],
    ['mart.c0100.cet1', null],
  ])('know which cell %s names', (subject, cell) => expect(cellOfSubject(subject)).toEqual(cell));
});

import { describe, expect, it } from 'vitest';
import { impactWithin } from '../../../src/questions/impact/impact.js';
import { traceCell } from '../../../src/questions/trace/trace.js';
import { parseQuery } from '../../../src/questions/trace/where.js';
import { draftReply } from '../../../src/views/letter/reply.js';
import { impactLines } from '../../../src/views/terminal/impact.js';
import { responseLines } from '../../../src/views/terminal/response.js';
import { EXPOSURE, filed, TOTAL } from './filings.js';

describe('what is printed for people', async () => {
  const { bundle, trace } = await filed({
    request: { adjustments: 'adjustments.csv', receipt: 'receipt.txt' },
    files: {
      'adjustments.csv': `cell,amount,reason\n${EXPOSURE},42,late booking\n${TOTAL},7,rounding\n`,
      'receipt.txt': 'Thank you for a file.',
    },
  });

  it('keeps the doubts about an adjustment and a receipt in a trace', async () => {
    const response = await traceCell(bundle, parseQuery(`${EXPOSURE} --where qINC=CP1`));
    const text = responseLines(response).join('\n');
    expect(text).toMatch(/42: late booking .*it may mean another fact/);
    expect(text).toContain('It was not found to name this filing.');
  });

  it('does not say that a figure includes an adjustment that was never reconciled', async () => {
    expect((await trace(TOTAL)).answer.mart_source?.reconciliation).toBe('not_comparable');
    const letter = String(await draftReply(bundle, [parseQuery(TOTAL)], 'md'));
    expect(letter).toContain('Our register lists a manual adjustment of EUR\u00a07');
  });

  it('counts the doubtful bundles in the verdict of an impact', async () => {
    const [verdict] = impactLines(await impactWithin(bundle, { table: 'loans.csv' }));
    expect(verdict).toContain('in 1 of the 1 bundle searched. In 1, the dependence of some cells is unknown.');
  });
});

import { describe, expect, it } from 'vitest';
import { adjustmentRemarks } from '../../../../src/evidence/adjustments/adjustment-remarks.js';
import { adjustmentsFor, readAdjustments } from '../../../../src/evidence/adjustments/adjustments.js';
import { codes, exposure, fact, fitting, source } from '../control-samples.js';

const register = (...rows: string[]) =>
  readAdjustments(source('Cell;Amount;Reason;Prepared by;Approved by;qINC;Ticket', ...rows));
const FACTS = [fact('1'), fact('1', { cell: 'C 04.00 r0010 c0010' }), exposure('1', 'A'), exposure('1', 'B')];

describe('adjustments', () => {
  it('lists the rows of a fact, with their keys and lines', () => {
    const adjustments = register('C 28.00 c290;1;x;a;b;A', 'c28.00 c290;-2.500,75;Late booking;treasury;finance;B;T-1');
    expect(fitting('adjustments', adjustmentsFor(adjustments, exposure('1', 'B')))).toEqual({
      status: 'listed',
      member: 'data/sources/input.csv',
      entries: [
        {
          cell: 'C 28.00 c290',
          keys: { qINC: 'B' },
          amount: '-2500.75',
          reason: 'Late booking',
          maker: 'treasury',
          checker: 'finance',
          at: null,
          match: 'exact',
          line: 3,
        },
      ],
    });
  });

  it('sets aside a row that is marked as withdrawn, and says so', () => {
    const series = { entity: 'DUMMYLEI123456789012.CON', module: 'corep_of', referenceDate: '2026-03-31' };
    const read = readAdjustments(source('cell,amount,status', 'dp1,5,Approved', 'dp1,7,Withdrawn'), series);
    expect(read.rows.map(({ amount }) => amount)).toEqual(['5']);
    expect(read.findings).toMatchObject([{ code: 'ROWS_SET_ASIDE', message: expect.stringContaining('line 3') }]);
  });

  it('keeps the four ways of having no adjustment apart', () => {
    const kinds = [
      register(),
      { status: 'declared_none', member: 'request.json' },
      { status: 'not_supplied' },
      { status: 'unreadable' },
    ] as const;
    const statuses = kinds.map((kind) => fitting('adjustments', adjustmentsFor(kind, fact('1'))).status);
    expect(statuses).toEqual(['none_listed', 'declared_none', 'not_supplied', 'unreadable']);
  });

  it.each([
    ['C 02.00 r10 c10', 'exact'],
    ['DP33411', 'exact'],
    ['C 02.00.a r0010', 'partial'],
    ['qABJ', 'partial'],
    ['C 02.00.b r10 c10', undefined],
  ])('rates the address %s as %s', (address, match) => {
    const filed = fact('1', { cell: 'C 02.00.a r0010 c0010', dimensions: { BAS: 'eba_BA:x11' } });
    expect(adjustmentsFor(register(`${address};1`), filed).entries[0]?.match).toBe(match);
  });

  it.each([
    ['dp33411;1;x;treasury;finance', []],
    ['dp33411;1;x;Reporting Team;reporting-team', ['finding ADJUSTMENT_SELF_CHECKED']],
    ['dp33411;1;x;treasury;n/a', ['finding ADJUSTMENT_NO_CHECKER']],
    ['dp33411;1;;;finance', ['gap ADJUSTMENT_INCOMPLETE']],
    ['C 28.00 c290;1;x;treasury;finance;Z', ['gap ADJUSTMENT_UNMATCHED']],
    ['C 28.00 c290;1;x;treasury;finance', ['gap ADJUSTMENT_AMBIGUOUS']],
    ['Total;1', []],
  ])('remarks on %s with %j', (row, expected) => {
    expect(codes(adjustmentRemarks(register(row), FACTS))).toEqual(expected);
  });

  it.each([
    ['dp1;n/a', 'amount has no value'],
    ['dp1;1,234', 'amount "1,234" is ambiguous'],
    ['own funds;5', 'cell is not a cell'],
  ])('refuses the row %s', (row, cause) => {
    expect(() => register(row)).toThrow(`input.csv, line 2: ${cause}`);
  });
});

import { describe, expect, it } from 'vitest';
import { at, codes, interpret, MART, PROJECT, runResults } from './samples.js';

// The mart was built from 08:00 to 08:05 and read at 09:00.
const tested = (clock: string, status: string, args = {}) =>
  runResults({ filled: status }, { which: 'test', ...args }, { generated_at: at(clock) });

function both(earlier: object, later: object) {
  const checks = interpret({ a: earlier, b: later, manifest: PROJECT });
  return {
    counted: checks.onVersion(MART).all.map(({ outcome }) => outcome),
    notices: codes([...checks.gaps, ...checks.findings]),
  };
}

describe('two results of one test', () => {
  it('count as the later one where the table was rebuilt between them', () => {
    expect(both(tested('07:00', 'fail'), tested('08:30', 'pass'))).toEqual({ counted: ['passed'], notices: [] });
  });

  it('count as the later one where both came before the table was read', () => {
    expect(both(tested('08:10', 'fail'), tested('08:30', 'pass'))).toEqual({ counted: ['passed'], notices: [] });
    expect(both(tested('08:10', 'pass'), tested('08:30', 'fail'))).toEqual({
      counted: ['failed'],
      notices: ['CHECK_FAILED'],
    });
  });

  it('leave no gap for a skipped test that ran later', () => {
    expect(both(tested('08:10', 'skipped'), tested('08:30', 'pass'))).toEqual({ counted: ['passed'], notices: [] });
  });

  it.each([
    ['came after the table was read', tested('09:30', 'pass')],
    ['saw a sample', tested('08:30', 'pass', { sample: '3 days' })],
    ['saw no rows', tested('08:30', 'pass', { empty: true })],
    ['was skipped', tested('08:30', 'skipped')],
  ])('keep a failure where the later one %s', (_, later) => {
    const { counted, notices } = both(tested('08:10', 'fail'), later);
    expect([counted[0], notices]).toEqual(['failed', expect.arrayContaining(['CHECK_FAILED'])]);
  });
});

import { describe, expect, it } from 'vitest';
import { inputs, parse, reason } from './tracing.js';

function chain(length: number, next: (previous: string) => string): string {
  const steps = Array.from({ length }, (_, at) => `c${at + 1} as (${next(`c${at}`)})`);
  return `with c0 as (select * from t), ${steps.join(', ')} select * from c${length}`;
}

describe('large SQL', () => {
  it('is traced through 2,000 CTEs', () => {
    expect(
      inputs(
        chain(2000, (c) => `select * from ${c}`),
        'x',
      ),
    ).toBe('t.x');
  });

  it.each([
    ['joined', (c: string) => `select l.x + r.x as x from ${c} l, ${c} r`],
    ['united', (c: string) => `select * from ${c} union all select * from ${c}`],
  ])('is traced where each of 100 CTEs is %s with itself', (_, next) => {
    expect(inputs(chain(100, next), 'x')).toBe('t.x');
  });

  it('is unresolved where the number of columns doubles at each step', () => {
    expect(
      reason(
        chain(60, (c) => `select *, 1 as y from ${c} l, ${c} r`),
        'x',
      ),
    ).toMatch(/too large to trace/);
  });

  it.each([
    ['brackets', `select ${'('.repeat(5000)}1${')'.repeat(5000)}`],
    ['subqueries', `${'select * from ('.repeat(40)}select 1${') q'.repeat(40)}`],
    ['operators', `select a${' + a'.repeat(10_000)}`],
    ['negations', `select ${'not '.repeat(1000)}a`],
    ['unions', `select 1${' union select 1'.repeat(3000)}`],
    ['characters', `select '${'a'.repeat(1_000_000)}'`],
  ])('is unparsed with too many %s, and the parser still works', (_, sql) => {
    expect(parse(sql, 'postgres')).toEqual({ status: 'unparsed', reason: expect.stringMatching(/Split it/) });
    expect(inputs('select x from t', 'x')).toBe('t.x');
  });
});

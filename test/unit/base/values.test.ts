import { describe, expect, it } from 'vitest';
import { withoutCredentials } from '../../../src/base/credentials.js';
import { fitsPattern, matchName } from '../../../src/base/names.js';
import { decodeText } from '../../../src/base/text.js';
import { shiftInstant, toInstant } from '../../../src/base/time.js';
import { areConsistent } from '../../../src/format/duplicates.js';

describe('names', () => {
  it.each([
    ['mart.t', ['mart.t']],
    ['t', ['mart.t', 'db.mart.t']],
    ['U', ['raw.U']],
    ['RAW.u', ['raw.U', 'raw.u']],
    ['art.t', []],
    ['in.csv', ['data/in.csv']],
  ])('typed as %s mean %j', (typed, meant) => {
    expect(matchName(typed, ['mart.t', 'db.mart.t', 'raw.U', 'raw.u', 'data/in.csv'], String)).toEqual(meant);
  });

  it('fit a pattern only whole, with a dot as a dot', () => {
    const names = ['a.raw.t1', 'a.rawXt1', 'a.raw.t12', 'a.RAW.t1'];
    expect(names.filter((name) => fitsPattern('*.raw.t?', name))).toEqual(['a.raw.t1']);
  });
});

describe('times', () => {
  it.each([
    ['2026-05-11T09:30:00Z', '2026-05-11T09:30:00.000000Z'],
    ['2026-05-11 09:30', '2026-05-11T09:30:00.000000Z'],
    ['2026-01-01T00:30:00,1234567+0100', '2025-12-31T23:30:00.123456Z'],
    ['2026-05-11T09:30:00-03:30', '2026-05-11T13:00:00.000000Z'],
    ['2026-02-30T09:30:00Z', undefined],
    ['2026-05-11T25:00:00Z', undefined],
    ['2026-05-11', undefined],
    ['11/05/2026 09:30', undefined],
  ])('read %s as %s', (text, instant) => {
    expect(toInstant(text)).toBe(instant);
  });

  it('keep their microseconds when shifted', () => {
    expect(shiftInstant('2026-01-01T00:00:00.123456Z', -1)).toBe('2025-12-31T23:59:59.123456Z');
  });
});

it.each([
  ['UTF-8 with a BOM', Buffer.from('\uFEFFa €')],
  ['UTF-16LE', Buffer.from('a €', 'utf16le')],
  ['UTF-16BE with a BOM', Buffer.from('\uFEFFa €', 'utf16le').swap16()],
  ['Windows-1252', Buffer.from([0x61, 0x20, 0x80])],
])('decodes %s', (_, bytes) => {
  expect(decodeText(bytes)).toBe('a €');
});

it.each([
  ['1000@-3', '1000.0@-3', true],
  ['1000@-3', '1001@-3', false],
  ['1000@-3', '1500@INF', true],
  ['1000@-3', '1500.01@INF', false],
  ['0.1420@4', '0.14205@INF', true],
  ['9007199254740993@0', '9007199254740992@0', false],
  ['007', '7', false],
  ['nil@0', '0@0', false],
])('finds the duplicates %s and %s consistent: %s', (a, b, consistent) => {
  const facts = [a, b].map((text) => {
    const [value, decimals = null] = text.split('@');
    return { value: value === 'nil' ? null : value, decimals, unit: decimals && 'EUR' };
  });
  expect(areConsistent(facts)).toBe(consistent);
});

it.each([
  ['postgres://user:p@ss@db:5432/x', 'postgres://db:5432/x'],
  ['https://token@git.example/x', 'https://git.example/x'],
  ['jdbc:sqlserver://db;user=a;Password=b;x=1', 'jdbc:sqlserver://db;user=a;Password=[removed];x=1'],
  ['https://a.example/f?X-Amz-Signature=1&v=2', 'https://a.example/f?X-Amz-Signature=[removed]&v=2'],
  ['<a>https://a.example/?token=b</a>', '<a>https://a.example/?token=[removed]</a>'],
  ['host=db user=a password=b sslmode=require', 'host=db user=a password=[removed] sslmode=require'],
  ['jdbc:oracle:thin:a/b@db:1521/x', 'jdbc:oracle:thin:@db:1521/x'],
  ['abfss://container@account/x', 'abfss://container@account/x'],
])('stores %s as %s', (text, stored) => {
  expect(withoutCredentials(text)).toBe(stored);
});

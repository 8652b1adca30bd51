import Big from 'big.js';

const NUMBER = /^([+-]?)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$/;
const PLAIN = /^(?!-0$)-?(?:0|[1-9]\d*)(?:\.\d*[1-9])?$/;
// Wide enough for any double, yet `1e999999999` cannot fill the memory with zeros.
const MAX_EXPONENT = 400;
const MAX_LENGTH = 1000;

/**
 * An XBRL numeric value (`+5`, `.50`, `1e3`) in plain notation without needless zeros, so that equal numbers are equal
 * text. Undefined for anything else, including `INF`, `NaN` and numbers beyond the bounds above.
 */
export function toDecimal(text: string): string | undefined {
  const trimmed = text.trim();
  if (trimmed.length > MAX_LENGTH) return undefined;
  if (PLAIN.test(trimmed)) return trimmed;
  const [, sign, whole = '', fraction = '', exponent = '0'] = NUMBER.exec(trimmed) ?? [];
  if (whole + fraction === '' || Math.abs(Number(exponent)) > MAX_EXPONENT) return undefined;
  return new Big(`${sign === '-' ? '-' : ''}${whole || '0'}.${fraction || '0'}e${Number(exponent)}`).toFixed();
}

// The arithmetic takes plain decimals, as `toDecimal` gives them, and never rounds.
export function add(a: string, b: string): string {
  return new Big(a).plus(b).toFixed();
}

export function subtract(a: string, b: string): string {
  return a === b ? '0' : new Big(a).minus(b).toFixed();
}

export function multiply(a: string, b: string): string {
  return new Big(a).times(b).toFixed();
}

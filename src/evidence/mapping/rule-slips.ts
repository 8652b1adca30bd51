import { isObject } from '../../base/json.js';
import type { MappingEntry } from './mapping.js';
import { textsOf } from './placeholders.js';

const ONLY_A_CODE = /^[rcs]?\{(?:template|table|row|column|sheet|datapoint)\}$/;
const MISWRITTEN = /^\$\{|\{\{|\}\}|\{[^}]*$|^[^{]*\}|^[“”„‘’].*[“”‘’]$/;
const LOCAL_DATE = /^(?:\d\d?[./-]\d\d?[./-]\d{4}|\d{4}[./]\d\d?[./]\d\d?|\d\d?[ -][a-z]{3,9}[ -]\d{4})$/i;

function holdsCode(value: unknown): boolean {
  if (isObject(value)) return Object.values(value).some(holdsCode);
  return typeof value === 'string' && ONLY_A_CODE.test(value);
}

/** A slip in typing a rule, which would be read without complaint and pick other rows than were meant. */
export function slipIn(
  written: object,
  knownKeys: readonly string[],
  mart: Pick<MappingEntry, 'table' | 'column' | 'where'>,
): string | undefined {
  const stray = Object.entries(written).find(([key, value]) => !knownKeys.includes(key) && holdsCode(value));
  if (stray) return `"${stray[0]}" is not a key of the mapping. Put the columns that pick a row under "where"`;
  const miswritten = textsOf(mart).find((text) => MISWRITTEN.test(text));
  if (miswritten) return `${miswritten} cannot be read. Write a placeholder like "{row}", in straight quotes`;
  const date = Object.values(mart.where).find((text) => LOCAL_DATE.test(text));
  return date && `the date "${date}" under "where" would be compared as text. Write it like 2026-03-31`;
}

import { distinct } from '../../base/collections.js';
import { fitsPattern } from '../../base/names.js';

/** A folder whose name holds a year, as in `2026-03-31`, `dt=20260331` or `2026q1`, with a month and day below it. */
const DATED_FOLDER = /(?<=^|\/)[^/]*(?<!\d)(?:19|20)\d\d[^/]*(?:\/(?:\w+=|q)?\d\d?){0,2}(?=\/)/gi;

export const isPattern = (typed: string): boolean => typed.includes('*');

/** Whether a name, or its dotted or slashed ending, fits a pattern in any case. */
export function fitsFeed(pattern: string, name: string): boolean {
  return ['', '*/', '*.'].some((start) => fitsPattern(start + pattern.toLowerCase(), name.toLowerCase()));
}

/** The one pattern of names that differ only in the numbers of their dated folders, if they do. */
export function datedFeedOf(names: readonly string[]): string | undefined {
  const patterns = distinct(names.map((name) => name.replace(DATED_FOLDER, '*')));
  const withoutNumbers = distinct(names.map((name) => name.replace(/\d+/g, '0')));
  return patterns.length === 1 && withoutNumbers.length === 1 ? patterns.find(isPattern) : undefined;
}

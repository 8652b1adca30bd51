import { compareText, isObject } from '../../base/json.js';
import { WITHHELD } from '../../format/withheld.js';

/** Whether `part` says only what `whole` says. Each place where it says less is passed to `mayLack`, which can object. */
export function isPartOf(part: unknown, whole: unknown, place: string, mayLack: (place: string) => boolean): boolean {
  if (part === whole) return true;
  if (part === null || part === WITHHELD) return whole !== undefined && mayLack(place);
  if (Array.isArray(part) && Array.isArray(whole)) {
    if (part.length < whole.length && !mayLack(place)) return false;
    let next = 0;
    return part.every((item) => {
      // Trying an item against the wrong one must not count as a place that says less.
      const fits = (other: unknown): boolean => isPartOf(item, other, `${place}[]`, () => true);
      while (next < whole.length && !fits(whole[next])) next++;
      return next < whole.length && isPartOf(item, whole[next++], `${place}[]`, mayLack);
    });
  }
  if (!isObject(part) || !isObject(whole)) return false;
  const placeOf = (key: string): string => (place ? `${place}.${key}` : key);
  return [...new Set([...Object.keys(part), ...Object.keys(whole)])].every((key) => {
    if (part[key] === undefined) return whole[key] === undefined || mayLack(placeOf(key));
    return isPartOf(part[key], whole[key], placeOf(key), mayLack);
  });
}

/** The places where `part` says less than `whole`. */
export function withheldFrom(whole: unknown, part: unknown): string[] {
  const places = new Set<string>();
  const note = (place: string): boolean => places.add(place).has(place);
  if (!isPartOf(part, whole, '', note)) throw new Error('What is disclosed differs from the answer.');
  return [...places].sort(compareText);
}

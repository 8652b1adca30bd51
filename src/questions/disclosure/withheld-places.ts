import { compareText, isObject } from '../../base/json.js';
import { WITHHELD } from '../../format/withheld.js';

/** Keys whose absence is itself a statement: a source without `possible` is certain. */
const TELLING_KEYS = /\.(possible|declared|code_version_declared|currency|where|cells_fed)$/;

const mayFit: MayLack = (place, absent) => !(absent && TELLING_KEYS.test(place));

/** Whether a text is the whole one with some stretches withheld. */
function isTextOf(part: string, whole: string): boolean {
  const [first = '', ...pieces] = part.split(WITHHELD);
  const last = pieces.pop();
  if (last === undefined || !whole.startsWith(first)) return false;
  let reached = first.length;
  for (const piece of pieces) {
    const at = whole.indexOf(piece, reached);
    if (at < 0) return false;
    reached = at + piece.length;
  }
  return whole.slice(reached).endsWith(last);
}

/** Asked of each place where something is left out. `absent` tells a missing key from a null, a mark or a short list. */
export type MayLack = (place: string, absent: boolean) => boolean;

/** Whether `part` says only what `whole` says. It knows no rule of what is cut. */
export function isPartOf(part: unknown, whole: unknown, place: string, mayLack: MayLack): boolean {
  if (part === whole) return true;
  if (part === null) return whole !== undefined && mayLack(place, false);
  if (typeof part === 'string' && typeof whole === 'string') return isTextOf(part, whole) && mayLack(place, false);
  if (Array.isArray(part) && Array.isArray(whole)) {
    if (part.length < whole.length && !mayLack(place, false)) return false;
    if (part.length === whole.length) return part.every((item, at) => isPartOf(item, whole[at], `${place}[]`, mayLack));
    let next = 0;
    return part.every((item) => {
      // Trying an item against the wrong one must not count as a place that says less.
      const fits = (other: unknown): boolean => isPartOf(item, other, `${place}[]`, mayFit);
      while (next < whole.length && !fits(whole[next])) next++;
      return next < whole.length && isPartOf(item, whole[next++], `${place}[]`, mayLack);
    });
  }
  if (!isObject(part) || !isObject(whole)) return false;
  const placeOf = (key: string): string => (place ? `${place}.${key}` : key);
  return [...new Set([...Object.keys(part), ...Object.keys(whole)])].every((key) => {
    if (part[key] === undefined)
      return whole[key] === undefined || (mayFit(placeOf(key), true) && mayLack(placeOf(key), true));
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

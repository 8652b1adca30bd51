import { canonicalJson } from './json.js';

/** The value kept under a key, which is made on first use. */
export function remembered<Key, Value>(cache: Map<Key, Value>, key: Key, make: () => Value): Value {
  const known = cache.get(key);
  if (known !== undefined) return known;
  const value = make();
  cache.set(key, value);
  return value;
}

export function addTo<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  remembered(lists, key, () => []).push(value);
}

/** Each value once, in the order of its first coming, where values are equal if their JSON is. */
export function distinctValues<T>(items: readonly T[]): T[] {
  return [...new Map(items.map((item) => [canonicalJson(item), item])).values()];
}

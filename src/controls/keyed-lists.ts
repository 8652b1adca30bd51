export function remembered<Value>(cache: Map<string, Value>, key: string, make: () => Value): Value {
  const known = cache.get(key);
  if (known !== undefined) return known;
  const value = make();
  cache.set(key, value);
  return value;
}

export function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  remembered(lists, key, () => []).push(item);
}

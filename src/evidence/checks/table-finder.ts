import { groupsOf } from '../../base/collections.js';
import { matchName } from '../../base/names.js';

function lastPart(name: string): string {
  return (name.split(/[./\\]/).at(-1) ?? '').toLowerCase();
}

/** Whether `long` is `short` with more qualifiers in front. A bare table name is too weak to be matched this way. */
function qualifies(long: string, short: string): boolean {
  const qualified = long.includes('/') ? short.includes('/') : short.includes('.');
  return qualified && matchName(short.replace(/^\//, ''), [long], (name) => name).length > 0;
}

/** Finds things by a table name that one side may qualify further than the other. Several matches are all returned. */
export function tableFinder<T>(items: Iterable<T>, nameOf: (item: T) => string): (name: string) => T[] {
  const byLastPart = groupsOf(items, (item) => lastPart(nameOf(item)));
  return (name) => {
    const candidates: T[] = byLastPart.get(lastPart(name.trim())) ?? [];
    const matches = matchName(name, candidates, nameOf);
    return matches.length > 0 ? matches : candidates.filter((item) => qualifies(name, nameOf(item)));
  };
}

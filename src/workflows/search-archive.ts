import { CHECKPOINTS, mayBeFolderOf, parseKey } from '../archive/keys.js';
import { listRegister, openEntry, type RegisterEntry } from '../archive/register.js';
import type { OpenBundle } from '../bundle/open-bundle.js';
import { addTo } from '../model/collections.js';
import type { ByteRanges, KeyHistory, Store } from '../model/storage-ports.js';

export interface Search {
  entity: string | null;
  module: string | null;
  from: string | null;
  to: string | null;
}

const PARALLEL_SERIES = 8;

/** One series' folder as a store of its own, which reads each ZIP's tail once for the register and the question. */
function folderView(store: Store, histories: KeyHistory[]): Store {
  const tails = new Map<string, ReturnType<ByteRanges['tail']>>();
  const opened = new Map<string, ByteRanges>();
  return {
    location: store.location,
    list: async () => histories,
    create: (key, file) => store.create(key, file),
    ranges(object) {
      const ranges = opened.get(object.key) ?? store.ranges(object);
      opened.set(object.key, ranges);
      return {
        location: ranges.location,
        stream: (start, end) => ranges.stream(start, end),
        tail(length) {
          const tail = tails.get(`${length} ${object.key}`) ?? ranges.tail(length);
          tails.set(`${length} ${object.key}`, tail);
          return tail;
        },
      };
    },
  };
}

/**
 * Visits each bundle that fits a search, and gives the results in the order of their keys. `latest` is the last
 * reference date of the bundle's entity and module, whatever period was searched.
 */
export async function searchArchive<T>(
  store: Store,
  search: Search,
  visit: (bundle: OpenBundle, entry: RegisterEntry, latest: string) => Promise<T>,
): Promise<T[]> {
  const folders = new Map<string, KeyHistory[]>();
  for (const history of await store.list('')) {
    const folder = parseKey(history.key)?.folder;
    if (!folder || folder.startsWith(CHECKPOINTS)) continue;
    const [entity = '', module = ''] = folder.split('/');
    const fits = mayBeFolderOf(search.entity ?? entity, entity) && mayBeFolderOf(search.module ?? module, module);
    if (fits) addTo(folders, folder, history);
  }
  const dateOf = (folder: string): string => folder.slice(-11, -1);
  const dates = new Map<string, string[]>();
  for (const folder of folders.keys()) addTo(dates, folder.slice(0, -11), dateOf(folder));

  async function visitFolder([folder, histories]: [string, KeyHistory[]]): Promise<T[]> {
    const view = folderView(store, histories);
    const filter = { entity: search.entity ?? undefined, module: search.module ?? undefined };
    const latest = dates.get(folder.slice(0, -11))?.sort().at(-1) ?? dateOf(folder);
    const results: T[] = [];
    for (const entry of await listRegister(view, filter))
      results.push(await visit(await openEntry(view, entry), entry, latest));
    return results;
  }

  const inPeriod = (date: string): boolean => (search.from ?? date) <= date && date <= (search.to ?? date);
  const wanted = [...folders].filter(([folder]) => inPeriod(dateOf(folder)));
  const results: T[] = [];
  for (let start = 0; start < wanted.length; start += PARALLEL_SERIES)
    results.push(...(await Promise.all(wanted.slice(start, start + PARALLEL_SERIES).map(visitFolder))).flat());
  return results;
}

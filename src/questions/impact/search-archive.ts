import pMap from 'p-map';
import { PARALLEL_READS } from '../../archive/chain.js';
import { problemOfUnread } from '../../archive/damage.js';
import { partsOf } from '../../archive/keys.js';
import { listBundles, mayFit, openRegister, type RegisterEntry } from '../../archive/register.js';
import { groupsOf } from '../../base/collections.js';
import type { Store, StoredObject } from '../../base/storage-ports.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';
import type { Problem } from '../../bundle/problems.js';

export interface Search {
  entity: string | null;
  module: string | null;
  from: string | null;
  to: string | null;
}

/** What the sound series gave, and a problem for each version that keeps its series out. */
interface Found<T> {
  results: T[];
  problems: Problem[];
}

/** The folder of an object's entity and module. */
function moduleFolderOf({ key }: StoredObject): string {
  const { entity, module } = partsOf(key);
  return `${entity}/${module}`;
}

/**
 * Visits each bundle that fits a search, and gives the results in the order of their keys. `latest` is the last
 * reference date of the bundle's entity and module, whatever period was searched.
 */
export async function searchArchive<T>(
  store: Store,
  search: Search,
  visit: (bundle: OpenBundle, entry: RegisterEntry, latest: string) => Promise<T>,
): Promise<Found<T>> {
  const objects = await listBundles(store);
  // Keys are sorted, so the date that stays for a module is its last.
  const latestDates = new Map(objects.map((object) => [moduleFolderOf(object), partsOf(object.key).date]));
  const wanted = objects.filter(({ key }) => mayFit(key, search));

  async function visitSeries(versions: [StoredObject, ...StoredObject[]]): Promise<Found<T>> {
    const latest = latestDates.get(moduleFolderOf(versions[0])) ?? '';
    const { opened, problems } = await openRegister(store, versions, search);
    const results: T[] = [];
    for (const { bundle, entry } of opened) {
      try {
        results.push(await visit(bundle, entry, latest));
      } catch (error) {
        problems.push(problemOfUnread(entry.object.key, error));
      }
    }
    return { results: problems.length > 0 ? [] : results, problems };
  }

  const bySeries = groupsOf(wanted, ({ key }) => partsOf(key).folder);
  const found = await pMap(bySeries.values(), visitSeries, PARALLEL_READS);
  return { results: found.flatMap(({ results }) => results), problems: found.flatMap(({ problems }) => problems) };
}

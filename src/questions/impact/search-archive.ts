import pMap from 'p-map';
import { PARALLEL_READS } from '../../archive/chain.js';
import { partsOf } from '../../archive/keys.js';
import { listBundles, mayFit, openRegister, type RegisterEntry } from '../../archive/register.js';
import { groupsOf } from '../../base/collections.js';
import type { Store, StoredObject } from '../../base/storage-ports.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';

export interface Search {
  entity: string | null;
  module: string | null;
  from: string | null;
  to: string | null;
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
): Promise<T[]> {
  const objects = await listBundles(store);
  // Keys are sorted, so the date that stays for a module is its last.
  const latestDates = new Map(objects.map((object) => [moduleFolderOf(object), partsOf(object.key).date]));
  const wanted = objects.filter(({ key }) => mayFit(key, search));

  async function visitSeries(versions: [StoredObject, ...StoredObject[]]): Promise<T[]> {
    const latest = latestDates.get(moduleFolderOf(versions[0])) ?? '';
    const results: T[] = [];
    for (const { bundle, entry } of await openRegister(store, versions, search))
      results.push(await visit(bundle, entry, latest));
    return results;
  }

  const bySeries = groupsOf(wanted, ({ key }) => partsOf(key).folder);
  return (await pMap(bySeries.values(), visitSeries, PARALLEL_READS)).flat();
}

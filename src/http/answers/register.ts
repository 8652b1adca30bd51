import { mayBeFolderOf } from '../../archive/keys.js';
import { listRegister, type RegisterEntry } from '../../archive/register.js';
import { compareText } from '../../model/json.js';
import type { Store } from '../../model/storage-ports.js';
import { type Paging, staleCursor } from '../paging.js';
import type { Given } from '../parameters.js';

/** Each bundle on a page costs a read, and a page must be done within the gateway's 29 seconds. */
const MOST_BUNDLES = 200;

interface Folder {
  path: string;
  entity: string;
  module: string;
  date: string;
}

function folderOf(key: string): Folder {
  const [entity = '', module = '', date = ''] = key.split('/');
  return { path: `${entity}/${module}/${date}`, entity, module, date };
}

const compareFolders = (a: Folder, b: Folder): number =>
  compareText(a.entity, b.entity) || compareText(b.date, a.date) || compareText(a.module, b.module);

function folderAfter(cursor: string): Folder {
  const folder = folderOf(Buffer.from(cursor, 'base64url').toString());
  if (!/^\d{4}-\d\d-\d\d$/.test(folder.date)) throw staleCursor();
  return folder;
}

/**
 * The register by entity, newest date first. A page holds whole series and only its own bundles are read. Its cursor
 * names the last series, so a bundle that arrives meanwhile shifts nothing.
 */
export async function registerPage(
  archive: Store,
  given: Given,
  { cursor, limit }: Paging,
): Promise<{ entries: RegisterEntry[]; folders: Folder[]; next: string | null }> {
  const [entity, module, from, to] = (['entity', 'module', 'from', 'to'] as const).map(given.maybe);
  const after = cursor === undefined ? undefined : folderAfter(cursor);
  const histories = await archive.list('');
  const folders = histories.map(({ key }) => folderOf(key)).sort(compareFolders);
  const wanted = folders.filter(
    (folder) =>
      (!entity || mayBeFolderOf(entity, folder.entity)) &&
      (!module || mayBeFolderOf(module, folder.module)) &&
      (from ?? folder.date) <= folder.date &&
      folder.date <= (to ?? folder.date) &&
      (!after || compareFolders(folder, after) > 0),
  );
  const paths = new Set(wanted.slice(0, Math.min(limit, MOST_BUNDLES)).map(({ path }) => path));
  const onPage = histories.filter(({ key }) => paths.has(folderOf(key).path));
  const entries = await listRegister({ ...archive, list: async () => onPage }, { entity, module });
  return {
    entries: entries.sort((a, b) => compareFolders(folderOf(a.object.key), folderOf(b.object.key))),
    folders,
    next: onPage.length < wanted.length ? Buffer.from([...paths].at(-1) ?? '').toString('base64url') : null,
  };
}

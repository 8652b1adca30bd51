import { type KeyParts, partsOf } from '../../archive/keys.js';
import { listBundles, mayFit, readRegister, type SoundRegister } from '../../archive/register.js';
import { compareText } from '../../base/json.js';
import type { Store } from '../../base/storage-ports.js';
import { isDate } from '../../base/time.js';
import { type Paging, staleCursor } from '../paging.js';
import type { Given } from '../parameters.js';

/** Each bundle on a page costs a read, and a page must be done within the gateway's 29 seconds. */
const MOST_BUNDLES = 200;

const compareSeries = (a: KeyParts, b: KeyParts): number =>
  compareText(a.entity, b.entity) || compareText(b.date, a.date) || compareText(a.module, b.module);

function seriesAt(cursor: string): KeyParts {
  const parts = partsOf(Buffer.from(cursor, 'base64url').toString());
  if (!isDate(parts.date)) throw staleCursor();
  return parts;
}

/**
 * The register by entity, newest date first. A page holds whole series and only its own bundles are read. Its cursor
 * names the last series, so a bundle that arrives meanwhile shifts nothing.
 */
export async function registerPage(
  archive: Store,
  given: Given,
  { cursor, limit }: Paging,
): Promise<SoundRegister & { folders: KeyParts[]; next: string | null }> {
  const filter = {
    entity: given.maybe('entity'),
    module: given.maybe('module'),
    from: given.maybe('from'),
    to: given.maybe('to'),
  };
  const after = cursor === undefined ? undefined : seriesAt(cursor);
  const objects = await listBundles(archive);
  const wanted = objects
    .filter(({ key }) => mayFit(key, filter))
    .map(({ key }) => partsOf(key))
    .filter((parts) => !after || compareSeries(parts, after) > 0)
    .sort(compareSeries);
  const onPage = new Set(wanted.slice(0, Math.min(limit, MOST_BUNDLES)).map(({ folder }) => folder));
  const toRead = objects.filter(({ key }) => onPage.has(partsOf(key).folder));
  const { entries, problems } = await readRegister(archive, toRead, filter);
  return {
    entries: entries.sort((a, b) => compareSeries(partsOf(a.object.key), partsOf(b.object.key))),
    problems,
    folders: objects.map(({ key }) => partsOf(key)),
    next: toRead.length < wanted.length ? Buffer.from([...onPage].at(-1) ?? '').toString('base64url') : null,
  };
}

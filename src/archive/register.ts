import { type OpenBundle, openBundle } from '../bundle/open-bundle.js';
import { type BundleInfo, type Series, seriesName } from '../model/bundle-info.js';
import { EvidenceError } from '../model/errors.js';
import type { RegisterRow } from '../model/generated/types.js';
import { compareText } from '../model/json.js';
import type { Store } from '../model/storage-ports.js';
import { shortInstant } from '../model/time.js';
import { type Link, originals, readLinks } from './chain.js';
import { CHECKPOINTS, mayBeFolderOf, seriesFolder } from './keys.js';

export interface RegisterEntry extends Link<BundleInfo> {
  /** It has the latest `submitted_at` of its series, and among those the highest version. */
  current: boolean;
}

/** Entity and module match in any case. */
export type RegisterFilter = Partial<Series>;

function compareLinks({ info: a }: Link<BundleInfo>, { info: b }: Link<BundleInfo>): number {
  return (
    compareText(a.series.entity, b.series.entity) ||
    compareText(a.series.module, b.series.module) ||
    compareText(a.series.referenceDate, b.series.referenceDate) ||
    a.version - b.version
  );
}

function entriesOf(links: readonly Link[]): RegisterEntry[] {
  const bundles = links.filter((link): link is Link<BundleInfo> => link.info.kind !== 'checkpoint').sort(compareLinks);
  const current = new Map<string, Link<BundleInfo>>();
  for (const link of bundles) {
    const folder = seriesFolder(link.info.series);
    if (link.info.submittedAt >= (current.get(folder)?.info.submittedAt ?? '')) current.set(folder, link);
  }
  const chosen = new Set(current.values());
  return bundles.map((link) => ({ ...link, current: chosen.has(link) }));
}

/** One series, oldest first. Versions in `known` are not read again. */
export async function listSeries(store: Store, series: Series, known: readonly Link[] = []): Promise<RegisterEntry[]> {
  const objects = originals(await store.list(seriesFolder(series)));
  const unread = objects.filter(({ key }) => !known.some((link) => link.object.key === key));
  return entriesOf([...known, ...(await readLinks(store, unread))]);
}

/** The bundles of an archive, by series and version. One that cannot be read is ARCHIVE_DAMAGED, never left out. */
export async function listRegister(store: Store, filter: RegisterFilter = {}): Promise<RegisterEntry[]> {
  const fits = (series: Series, test: (typed: string, actual: string) => boolean) =>
    (['entity', 'module', 'referenceDate'] as const).every((part) => !filter[part] || test(filter[part], series[part]));
  const objects = originals(await store.list('')).filter(({ key }) => {
    const [entity = '', module = '', referenceDate = ''] = key.split('/');
    return !key.startsWith(CHECKPOINTS) && fits({ entity, module, referenceDate }, mayBeFolderOf);
  });
  const entries = entriesOf(await readLinks(store, objects));
  return entries.filter(({ info }) =>
    fits(info.series, (typed, actual) => typed.toLowerCase() === actual.toLowerCase()),
  );
}

/** How the register and every answer name a bundle. */
export function bundleIdentity({ id, location, info }: Pick<OpenBundle, 'id' | 'location' | 'info'>) {
  return {
    bundle_id: id,
    location,
    version: info.version,
    kind: info.kind,
    status: info.status,
    entity: info.series.entity,
    module: info.series.module,
    reference_date: info.series.referenceDate,
    submission_id: info.submissionId,
    submitted_at: shortInstant(info.submittedAt),
    submitted_at_assumed: info.submittedAtAssumed,
  };
}

export function registerRow({ id, location, current, info }: RegisterEntry): RegisterRow {
  return {
    ...bundleIdentity({ id, location, info }),
    current,
    sealed_at: shortInstant(info.sealedAt),
    previous_bundle_id: info.previous,
    supplements_version: info.supplements?.version ?? null,
    filing_sha256: info.filingSha256,
  };
}

/** `ENTITY/MODULE/DATE@VERSION`. */
export function referenceOf({ info }: Link<BundleInfo>): string {
  return `${seriesName(info.series)}@${info.version}`;
}

export async function openEntry(store: Store, entry: RegisterEntry): Promise<OpenBundle> {
  const bundle = await openBundle(store.ranges(entry.object));
  if (bundle.id === entry.id) return bundle;
  throw new EvidenceError('ARCHIVE_DAMAGED', `${entry.location} was replaced after it was listed. Run audit.`);
}

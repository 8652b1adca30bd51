import { groupsOf } from '../base/collections.js';
import { EvidenceError } from '../base/errors.js';
import { compareText } from '../base/json.js';
import type { Store, StoredObject } from '../base/storage-ports.js';
import { isDate, shortInstant } from '../base/time.js';
import { type OpenBundle, openBundle } from '../bundle/open-bundle.js';
import type { Problem } from '../bundle/problems.js';
import { type BundleInfo, type BundleKind, isBundle, type Series, versionName } from '../format/bundle-info.js';
import type { RegisterRow } from '../format/generated/types.js';
import { type Link, linkOf, listVersions, openStored, originals, readLinks } from './chain.js';
import { failureOf, isInSoundSeries, readEach } from './damage.js';
import { isBundleKey, mayBeFolderOf, partsOf, seriesFolder } from './keys.js';

export interface RegisterEntry extends Link<BundleInfo> {
  /** It has the latest `submitted_at` of its series, and among those the highest version. */
  current: boolean;
  /** By the order of submission. The sealed kind knows only the versions that were archived before it. */
  kind: BundleKind;
  /** The version with the filing that this one's filing replaced, and the latest evidence for that. */
  replaces: number | null;
}

/** Entity and module match in any case. `from` and `to` are reference dates, and both are included. */
export type RegisterFilter = Partial<Record<keyof Series | 'from' | 'to', string | null>>;

function compareLinks({ info: a }: Link<BundleInfo>, { info: b }: Link<BundleInfo>): number {
  return (
    compareText(a.series.entity, b.series.entity) ||
    compareText(a.series.module, b.series.module) ||
    compareText(a.series.referenceDate, b.series.referenceDate) ||
    a.version - b.version
  );
}

/** The order in which the filings were sent. A supplement keeps its filing's time. */
export function bySubmission({ info: a }: Link<BundleInfo>, { info: b }: Link<BundleInfo>): number {
  return compareText(a.submittedAt, b.submittedAt) || a.version - b.version;
}

/** `versions` are those of one series, oldest first. */
function seriesEntries(versions: readonly Link<BundleInfo>[]): RegisterEntry[] {
  const sent = versions.toSorted(bySubmission);
  return versions.map((link) => {
    const { filingSha256, kind } = link.info;
    const first = versions.find(({ info }) => info.filingSha256 === filingSha256) ?? link;
    const before = sent.slice(0, sent.indexOf(first)).at(-1)?.info.filingSha256;
    const replaces = versions.findLast(({ info }) => info.filingSha256 === before)?.info.version ?? null;
    const newFiling = replaces === null ? 'submission' : 'resubmission';
    return { ...link, current: link === sent.at(-1), kind: kind === 'supplement' ? kind : newFiling, replaces };
  });
}

function entriesOf(links: readonly Link[]): RegisterEntry[] {
  const bundles = links.filter((link): link is Link<BundleInfo> => isBundle(link.info)).sort(compareLinks);
  return [...groupsOf(bundles, ({ info }) => seriesFolder(info.series)).values()].flatMap(seriesEntries);
}

/** One series, oldest first. Versions in `known` are not read again. */
export async function listSeries(store: Store, series: Series, known: readonly Link[] = []): Promise<RegisterEntry[]> {
  const objects = originals(await store.list(seriesFolder(series)));
  const unread = objects.filter(({ key }) => !known.some((link) => link.object.key === key));
  return entriesOf([...known, ...(await readLinks(store, unread))]);
}

/** A bundle's series, oldest first. An archive that does not hold this very bundle says nothing about it. */
export async function seriesHolding({ id, info }: OpenBundle, store: Store | undefined): Promise<RegisterEntry[]> {
  const entries = store ? await listSeries(store, info.series) : [];
  return entries.some((entry) => entry.id === id) ? entries : [];
}

export async function listBundles(store: Store): Promise<StoredObject[]> {
  return (await listVersions(store)).filter(({ key }) => isBundleKey(key));
}

/** Whether the bundle under a key could fit a filter. It spares reading those that cannot. */
export function mayFit(key: string, filter: RegisterFilter): boolean {
  const { entity, module, date } = partsOf(key);
  return (
    (!filter.entity || mayBeFolderOf(filter.entity, entity)) &&
    (!filter.module || mayBeFolderOf(filter.module, module)) &&
    (!filter.referenceDate || date === filter.referenceDate) &&
    (!filter.from || date >= filter.from) &&
    (!filter.to || date <= filter.to)
  );
}

/** Filters by the names inside a bag, since a folder that is named by a hash does not show them. */
export function fitsNames(series: Series, { entity, module }: RegisterFilter): boolean {
  const fits = (typed: string | null | undefined, name: string) => !typed || typed.toLowerCase() === name.toLowerCase();
  return fits(entity, series.entity) && fits(module, series.module);
}

function fittingEntries(links: readonly Link[], filter: RegisterFilter): RegisterEntry[] {
  return entriesOf(links).filter(({ info }) => fitsNames(info.series, filter));
}

/** The entries of the sound series, and a problem for each version that keeps its series out. */
export interface SoundRegister {
  entries: RegisterEntry[];
  problems: Problem[];
}

/** The entries of whole series, whose keys passed `mayFit`. */
export async function readRegister(
  store: Store,
  objects: readonly StoredObject[],
  filter: RegisterFilter,
): Promise<SoundRegister> {
  const { results, problems } = await readEach(objects, async (object) =>
    linkOf(await openStored(store, object), object),
  );
  const sound = results.filter(({ object }) => isInSoundSeries(object.key, problems));
  return { entries: fittingEntries(sound, filter), problems };
}

/** The same with each bundle open, from the one read of its tail. */
export async function openRegister(
  store: Store,
  objects: readonly StoredObject[],
  filter: RegisterFilter,
): Promise<{ opened: { entry: RegisterEntry; bundle: OpenBundle }[]; problems: Problem[] }> {
  const { results, problems } = await readEach(objects, async (object) => ({
    object,
    bag: await openStored(store, object),
  }));
  const sound = results.filter(({ object }) => isInSoundSeries(object.key, problems));
  const entries = fittingEntries(
    sound.map(({ bag, object }) => linkOf(bag, object)),
    filter,
  );
  const opened = sound.flatMap(({ bag, object }) => {
    const entry = entries.find((each) => each.object === object);
    return entry ? { entry, bundle: { ...bag, info: entry.info } } : [];
  });
  return { opened, problems };
}

/** Refuses a typed date that could fit no bundle. */
export function requireDate(typed: string): void {
  if (!isDate(typed)) throw new EvidenceError('USAGE', `"${typed}" is not a date. Write it like 2026-03-31.`);
}

/** The bundles of an archive's sound series, by series and version. */
export async function listSoundSeries(store: Store, filter: RegisterFilter = {}): Promise<SoundRegister> {
  if (filter.referenceDate) requireDate(filter.referenceDate);
  const objects = (await listBundles(store)).filter(({ key }) => mayFit(key, filter));
  return readRegister(store, objects, filter);
}

/** The same for a caller that needs every series. It throws if one cannot be read. */
export async function listRegister(store: Store, filter: RegisterFilter = {}): Promise<RegisterEntry[]> {
  const { entries, problems } = await listSoundSeries(store, filter);
  if (problems.length > 0) throw failureOf(problems);
  return entries;
}

/** How the register and every answer name a bundle. */
export function bundleIdentity(bundle: Pick<OpenBundle, 'id' | 'location' | 'info'> & { kind?: BundleKind }) {
  const { id, location, info, kind = info.kind } = bundle;
  return {
    bundle_id: id,
    location,
    version: info.version,
    kind,
    status: info.status,
    entity: info.series.entity,
    module: info.series.module,
    reference_date: info.series.referenceDate,
    submission_id: info.submissionId,
    submitted_at: shortInstant(info.submittedAt),
    submitted_at_assumed: info.submittedAtAssumed,
  };
}

export function registerRow({ id, location, current, kind, info }: RegisterEntry): RegisterRow {
  return {
    ...bundleIdentity({ id, location, info, kind }),
    current,
    sealed_at: shortInstant(info.sealedAt),
    previous_bundle_id: info.previous,
    supplements_version: info.supplements?.version ?? null,
    filing_sha256: info.filingSha256,
  };
}

/** `ENTITY/MODULE/DATE@VERSION`. */
export function referenceOf({ info }: Link<BundleInfo>): string {
  return versionName(info.series, info.version);
}

export async function openEntry(store: Store, entry: RegisterEntry): Promise<OpenBundle> {
  const bundle = await openBundle(store.ranges(entry.object));
  if (bundle.id === entry.id) return bundle;
  throw new EvidenceError('ARCHIVE_DAMAGED', `${entry.location} was replaced after it was listed. Run audit.`);
}

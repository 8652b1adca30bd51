import { EvidenceError } from '../base/errors.js';
import type { Store } from '../base/storage-ports.js';
import { listed } from '../base/wording.js';
import { seriesName } from '../format/bundle-info.js';
import { failureOf } from './damage.js';
import { listSeries, listSoundSeries, mayFit, type RegisterEntry, referenceOf } from './register.js';

const ID = /^[0-9a-f]{4,64}$/i;
const SERIES = /^(.+)\/([^/]+)\/(\d{4}-\d\d-\d\d)(?:@v?(\d+))?$/s;

function only(matches: readonly RegisterEntry[], near: readonly RegisterEntry[], store: Store, reference: string) {
  const [match, ...others] = matches;
  if (match && others.length === 0) return match;
  const candidates = (match ? matches : near).map(referenceOf);
  if (match) {
    const message = `${reference} fits several bundles: ${listed(candidates)}. Name one of them.`;
    throw new EvidenceError('QUERY_AMBIGUOUS', message, { candidates });
  }
  const hint = candidates.length > 0 ? `It has ${listed(candidates)}.` : 'Run list to see what it has.';
  throw new EvidenceError('BUNDLE_NOT_FOUND', `${store.location} has no bundle ${reference}. ${hint}`, { candidates });
}

/** The bundle with an id or a unique start of one, or `ENTITY/MODULE/DATE[@VERSION]`: by default the current one. */
export async function findEntry(store: Store, reference: string): Promise<RegisterEntry> {
  if (ID.test(reference)) {
    const { entries, problems } = await listSoundSeries(store);
    const matches = entries.filter(({ id }) => id.startsWith(reference.toLowerCase()));
    // It may be the very bundle that cannot be read.
    if (matches.length === 0 && problems.length > 0) throw failureOf(problems);
    return only(matches, [], store, reference);
  }
  const [, entity, module, referenceDate, version] = SERIES.exec(reference) ?? [];
  if (!entity || !module || !referenceDate) {
    const forms = 'a bundle id (at least its first 4 digits) nor ENTITY/MODULE/YYYY-MM-DD[@VERSION]';
    throw new EvidenceError('BUNDLE_NOT_FOUND', `${reference} is neither ${forms}.`);
  }
  const series = { entity, module, referenceDate };
  let entries = await listSeries(store, series);
  if (entries.length === 0) {
    // The name may be in another case, or its module may hold a slash.
    const typed = seriesName(series);
    const { entries: sameDate, problems } = await listSoundSeries(store, { referenceDate });
    entries = sameDate.filter(({ info }) => seriesName(info.series) === typed);
    if (entries.length === 0)
      entries = sameDate.filter(({ info }) => seriesName(info.series).toLowerCase() === typed.toLowerCase());
    const suspects = problems.filter(({ subject }) => mayFit(subject, series));
    if (suspects.length > 0 && !entries.some(({ info }) => seriesName(info.series) === typed))
      throw failureOf(suspects);
  }
  const matches = entries.filter(({ info, current }) => (version ? info.version === Number(version) : current));
  return only(matches, entries, store, reference);
}

import { failureOf } from '../../archive/damage.js';
import { openEntry, requireDate } from '../../archive/register.js';
import { distinct, groupsOf } from '../../base/collections.js';
import { EvidenceError } from '../../base/errors.js';
import type { Store } from '../../base/storage-ports.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';
import type { BundleInfo, BundleKind } from '../../format/bundle-info.js';
import type { Impact, ImpactBundle, ImpactQuestion } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { StoredAnswers } from '../../format/stored-answers.js';
import { describeBundle } from '../trace/trace.js';
import { DatasetNames } from './dataset-names.js';
import { cellsDependingOn, type Dependents, readDependents } from './dependents.js';
import { laterStartGaps, laterStarts } from './later-starts.js';
import { neighboursOf, tableSteps } from './neighbours.js';
import { searchArchive } from './search-archive.js';

export interface ImpactQuery {
  table: string;
  column?: string;
  entity?: string;
  module?: string;
  /** Reference dates, both included. */
  from?: string;
  to?: string;
}

type Searched = { bundle: Omit<ImpactBundle, 'cells' | 'possible' | 'undetermined'>; dependents: Dependents };

function questionOf(query: ImpactQuery): ImpactQuestion {
  const given = (text: string | undefined): string | null => text?.trim() || null;
  const table = given(query.table);
  const from = given(query.from);
  const to = given(query.to);
  if (table === null) throw new EvidenceError('USAGE', 'Name a table or a source file.');
  for (const date of [from, to]) if (date !== null) requireDate(date);
  if (from && to && from > to) throw new EvidenceError('USAGE', `The period starts on ${from}, after its end, ${to}.`);
  return { table, column: given(query.column), entity: given(query.entity), module: given(query.module), from, to };
}

function identityOf({ id, info: { series, version, status } }: OpenBundle, kind: BundleKind) {
  const { entity, module, referenceDate } = series;
  return { bundle_id: id, entity, module, reference_date: referenceDate, version, kind, status };
}

/** The EBA's guidelines on resubmission go back a year, and less far for monthly data. */
function lookBackOf(date: string, latest: string) {
  return { latest, within: date.slice(0, 7) >= `${Number(latest.slice(0, 4)) - 1}${latest.slice(4, 7)}` };
}

function answer(query: ImpactQuestion, names: DatasetNames, searched: readonly Searched[]) {
  const { meant, ...name } = names.settle(query.table, query.column);
  const wanted = meant.map((dataset) => ({ dataset, mappedAs: names.mappedAs(dataset) }));
  const bundles = searched
    .map(({ bundle, dependents }) => ({ ...bundle, ...cellsDependingOn(wanted, dependents) }))
    .filter(({ cells, undetermined }) => cells.length + undetermined.length > 0);
  const impact: Impact = { query, ...name, bundles_searched: searched.length, bundles, graph: null, problems: [] };
  return { impact, meant };
}

/** An answer with what lies behind it: every bundle that was searched, whether or not it is listed. */
export interface ImpactSearch {
  impact: Impact;
  searched: SearchedBundle[];
}

export interface SearchedBundle {
  id: string;
  info: BundleInfo;
  /** Null without the archive. */
  current: boolean | null;
  /** `latest` is the last reference date of its entity and module. Null where one bundle was asked. */
  lookBack: { latest: string; within: boolean } | null;
  /** The tables at which its lineage starts, and which the dataset feeds in other bundles. */
  laterStarts: string[];
  open(): Promise<OpenBundle>;
}

export async function searchImpact(store: Store, query: ImpactQuery): Promise<ImpactSearch> {
  const question = questionOf(query);
  const names = new DatasetNames();
  const { results, problems } = await searchArchive(store, question, async (bundle, entry, latest) => {
    const lookBack = lookBackOf(bundle.info.series.referenceDate, latest);
    return {
      entry,
      lookBack,
      bundle: { ...identityOf(bundle, entry.kind), current: entry.current, within_look_back: lookBack.within },
      dependents: await readDependents(bundle, question.table, names),
    };
  });
  if (results.length === 0) {
    const message =
      'No bundle fits the entity, module and period, so nothing was searched. Run list to see the bundles.';
    throw failureOf(problems) ?? new EvidenceError('BUNDLE_NOT_FOUND', message);
  }
  const { impact, meant } = answer(question, names, results);
  const paths = results.map(({ entry, dependents: { tables } }) => ({ entry, tables }));
  const starts = await laterStarts(store, meant, paths);
  const startsById = groupsOf(starts, ({ entry }) => entry.id);
  return {
    impact: { ...impact, gaps: [...impact.gaps, ...laterStartGaps(starts)], problems },
    searched: results.map(({ entry, lookBack }) => ({
      id: entry.id,
      info: entry.info,
      current: entry.current,
      lookBack,
      laterStarts: distinct(startsById.get(entry.id)?.map(({ table }) => table) ?? []),
      open: () => openEntry(store, entry),
    })),
  };
}

/** Every filed cell in an archive that depends on a table or column, or may. It is whole only without `problems`. */
export async function impactOf(store: Store, query: ImpactQuery): Promise<Impact> {
  return (await searchImpact(store, query)).impact;
}

/** The same within one bundle, with what lies upstream and downstream of the table or column. */
export async function impactWithin(
  bundle: OpenBundle,
  query: Pick<ImpactQuery, 'table' | 'column'>,
  archive?: Store,
): Promise<Impact> {
  const question = questionOf({ table: query.table, column: query.column });
  const answers = new StoredAnswers(bundle);
  const names = new DatasetNames();
  const dependents = await readDependents(bundle, question.table, names);
  const snapshot = await answers.document(MEMBERS.snapshot, 'lineage-snapshot');
  // A run can read a table from which no filed column takes anything.
  for (const node of tableSteps(snapshot)) names.add(node, []);
  const { current, kind } = await describeBundle(bundle, archive);
  const { impact, meant } = answer(question, names, [
    { bundle: { ...identityOf(bundle, kind), current, within_look_back: null }, dependents },
  ]);
  return { ...impact, graph: impact.dataset && (await neighboursOf(meant, snapshot, answers)) };
}

/** The search of one bundle, in the form of an archive's. */
export async function searchWithin(bundle: OpenBundle, query: ImpactQuery, archive?: Store): Promise<ImpactSearch> {
  const { id, info } = bundle;
  const impact = await impactWithin(bundle, query, archive);
  const { current } = await describeBundle(bundle, archive);
  return { impact, searched: [{ id, info, current, lookBack: null, laterStarts: [], open: async () => bundle }] };
}

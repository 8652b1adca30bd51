import { distinct, groupsOf } from '../../base/collections.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';
import { nameOf } from '../../format/address.js';
import type { ApiCell, ApiFact, DirectoryCell } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { namesOf } from '../../format/respond.js';
import { StoredAnswers, type StoredFact } from '../../format/stored-answers.js';
import { ranked } from '../../questions/search/search.js';
import { openSearch, searchFacts } from '../../questions/search/search-bundle.js';
import { numberKey } from '../../questions/search/search-words.js';
import { findMeant } from '../../questions/trace/find-meant.js';
import { type Page, type Paging, pageMadeOf, pageOf } from '../paging.js';

const holds = (texts: (string | null)[], search: string): boolean =>
  texts.some((text) => text?.toLowerCase().includes(search.toLowerCase()));

function factOf({ kind, keys, value, line, member }: StoredFact): ApiFact {
  const { label, unit, decimals, file } = kind;
  return { cell: nameOf(kind), keys, label, value, unit, decimals, location: { file, line }, member };
}

/** The directory has a row for each mart column that feeds a cell. */
async function cellOf(
  answers: StoredAnswers,
  [first, ...others]: [DirectoryCell, ...DirectoryCell[]],
): Promise<ApiCell> {
  const facts = others.reduce((sum, row) => sum + row.facts, first.facts);
  let fact: ApiFact | null = null;
  if (facts === 1) for await (const only of answers.factsAt(first.address)) fact = factOf(only);
  return {
    cell: nameOf(first),
    label: others.every(({ label }) => label === first.label) ? first.label : null,
    facts,
    fact,
    mapped: first.mapped && others.every(({ mapped }) => mapped),
    lineage_status: others.every((row) => row.lineage_status === first.lineage_status)
      ? first.lineage_status
      : 'partial',
  };
}

/** A cell with its rows of the directory, or one fact in it that was found by its key or value. */
interface Found {
  rows: [DirectoryCell, ...DirectoryCell[]];
  fact?: StoredFact;
}

/** What a text fits, best first. Last come the cells whose codes or label merely hold it. Without one, every cell. */
async function fitting(
  answers: StoredAnswers,
  text: string | undefined,
): Promise<{ found: Found[]; isComplete: boolean }> {
  const { cells } = await answers.document(MEMBERS.cells, 'cell-directory');
  const byAddress = groupsOf(cells, (row) => row.address);
  if (!text) return { found: [...byAddress.values()].map((rows) => ({ rows })), isComplete: true };
  const search = await openSearch(answers);
  const cellHits = search.cells(text);
  const { hits, isComplete } = cellHits[0]?.exact
    ? { hits: [], isComplete: true }
    : await searchFacts(answers, search, text);
  const best = ranked<string | StoredFact>([...cellHits.map((hit) => ({ ...hit, item: hit.item.address })), ...hits]);
  const holding = cells.filter((row) => holds([row.cell, row.datapoint, row.concept, row.label], text));
  const items = [...best.map(({ item }) => item), ...holding.map(({ address }) => address)];
  const found = new Map<Found['rows'] | StoredFact, Found>();
  for (const item of items) {
    const fact = typeof item === 'string' ? undefined : item;
    const rows = byAddress.get(typeof item === 'string' ? item : item.kind.address);
    const isItsCell = rows?.length === 1 && rows[0].facts === 1;
    if (rows) found.set(fact && !isItsCell ? fact : rows, { rows, fact });
  }
  return { found: [...found.values()], isComplete };
}

/** The filed cells in template order or, with a search, best match first. */
export async function cellPage(
  bundle: OpenBundle,
  search: string | undefined,
  paging: Paging,
): Promise<Page<ApiCell> & { total: number }> {
  const answers = new StoredAnswers(bundle);
  const cells = distinct((await fitting(answers, search)).found.map(({ rows }) => rows));
  const page = await pageMadeOf(cells, [bundle.id, search], paging, (rows) => cellOf(answers, rows));
  return { ...page, total: cells.length };
}

/** The same for people: a fact that is found by its key or value stands for itself, and not for its cell. */
export async function foundPage(answers: StoredAnswers, bundleId: string, search: string, paging: Paging) {
  const { found, isComplete } = await fitting(answers, search);
  const page = await pageMadeOf(found, [bundleId, search], paging, async ({ rows: all, fact }): Promise<ApiCell> => {
    const own = all.find(({ trace }) => trace === fact?.kind.trace.id);
    if (!fact || !own) return cellOf(answers, all);
    const { mapped, lineage_status } = own;
    return { cell: nameOf(own), label: fact.kind.label, facts: 1, fact: factOf(fact), mapped, lineage_status };
  });
  return { ...page, total: found.length, isComplete };
}

/** Every fact that a text names: what `trace` would not choose between. With none this throws, and suggests cells. */
export async function factPage(
  bundle: OpenBundle,
  text: string,
  search: string | undefined,
  paging: Paging,
): Promise<Page<ApiFact>> {
  const answers = new StoredAnswers(bundle);
  const meant = await findMeant(answers, text);
  async function* named(): AsyncIterable<StoredFact> {
    if ('facts' in meant) yield* meant.facts;
    else for (const address of distinct(meant.cells.map((row) => row.address))) yield* answers.factsAt(address);
  }
  async function fits(fact: StoredFact, wanted: string): Promise<boolean> {
    const members = Object.values((await namesOf(answers, fact)).keys).map(({ value }) => value);
    const number = numberKey(wanted);
    if (number !== undefined && number === numberKey(fact.value ?? '')) return true;
    return holds([nameOf(fact.kind), fact.kind.label, ...Object.values(fact.keys), ...members], wanted);
  }
  async function* facts(): AsyncIterable<ApiFact> {
    for await (const fact of named()) if (!search || (await fits(fact, search))) yield factOf(fact);
  }
  return pageOf(facts(), [bundle.id, text, search], paging);
}

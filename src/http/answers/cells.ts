import { distinct, groupsOf } from '../../base/collections.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';
import { nameOf } from '../../format/address.js';
import type { ApiCell, ApiFact, DirectoryCell } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { namesOf } from '../../format/respond.js';
import { StoredAnswers, type StoredFact } from '../../format/stored-answers.js';
import { ranked } from '../../questions/search/search.js';
import { openSearch, searchFacts } from '../../questions/search/search-bundle.js';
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

/** The addresses of the cells that a text fits, best first. Last come those whose codes or label merely hold it. */
async function addressesFitting(answers: StoredAnswers, cells: DirectoryCell[], text: string): Promise<string[]> {
  const search = await openSearch(answers);
  const cellHits = search.cells(text);
  const factHits = cellHits[0]?.exact ? [] : (await searchFacts(answers, search, text)).hits;
  const hits = ranked([
    ...cellHits.map((hit) => ({ ...hit, item: hit.item.address })),
    ...factHits.map((hit) => ({ ...hit, item: hit.item.kind.address })),
  ]);
  const holding = cells.filter((row) => holds([row.cell, row.datapoint, row.concept, row.label], text));
  return distinct([...hits.map(({ item }) => item), ...holding.map(({ address }) => address)]);
}

/** The filed cells in template order or, with a search, best match first. */
export async function cellPage(
  bundle: OpenBundle,
  search: string | undefined,
  paging: Paging,
): Promise<Page<ApiCell> & { total: number }> {
  const answers = new StoredAnswers(bundle);
  const { cells } = await answers.document(MEMBERS.cells, 'cell-directory');
  const byAddress = groupsOf(cells, (row) => row.address);
  const addresses = search ? await addressesFitting(answers, cells, search) : [...byAddress.keys()];
  const fitting = addresses.map((address) => byAddress.get(address)).filter((rows) => rows !== undefined);
  const page = await pageMadeOf(fitting, [bundle.id, search], paging, (rows) => cellOf(answers, rows));
  return { ...page, total: fitting.length };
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
    return holds([nameOf(fact.kind), fact.kind.label, ...Object.values(fact.keys), ...members], wanted);
  }
  async function* facts(): AsyncIterable<ApiFact> {
    for await (const fact of named()) if (!search || (await fits(fact, search))) yield factOf(fact);
  }
  return pageOf(facts(), [bundle.id, text, search], paging);
}

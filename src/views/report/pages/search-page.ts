import { distinct, groupsOf, remembered } from '../../../base/collections.js';
import type { StoredFact } from '../../../format/answer-reader.js';
import { coversCell, parseCell } from '../../../format/cell.js';
import { type Hit, ranked } from '../../../questions/search/search.js';
import { parseSearch, type SearchQuery } from '../../../questions/search/search-query.js';
import { plainWords, shortWords } from '../../../questions/search/search-words.js';
import { findingsOn } from '../../grid/grid-view.js';
import { titleOf } from '../../remarks/titles.js';
import { tableAddress } from './address.js';
import type { HeldFiling } from './held-filing.js';
import { listPage } from './list-page.js';
import type { PageMaker } from './page.js';

const MOST_TABLES = 12;
/** A figure found by its finding comes after one found by its name, and before one found by the names around it. */
const SCORE_OF_A_FINDING = 300;

const holdsAll = (text: string, words: string[]): boolean => words.every((word) => ` ${text}`.includes(` ${word}`));

/** The facts whose findings a text such as "mismatch" names. */
function byFinding(facts: readonly StoredFact[], { within, words }: SearchQuery): Hit<StoredFact>[] {
  const known = new Map<string, boolean>();
  const isNamed = (code: string): boolean =>
    remembered(
      known,
      code,
      () => holdsAll(plainWords(`findings ${code} ${code}es`), words) || words.join(' ') === shortWords(titleOf(code)),
    );
  const isWithin = ({ kind }: StoredFact): boolean => {
    const cell = within && parseCell(kind.cell ?? '');
    return !within || (cell !== undefined && coversCell(within, cell));
  };
  const found = facts.filter((fact) => findingsOn(fact).some(({ code }) => isNamed(code)) && isWithin(fact));
  return words.length > 0 ? found.map((item) => ({ item, score: SCORE_OF_A_FINDING, exact: false })) : [];
}

function tablesFound({ tables, names }: HeldFiling, { within, words }: SearchQuery) {
  const all = tables.map(({ table }) => ({
    table,
    title: names.layout(table)?.title ?? null,
    link: tableAddress(table),
  }));
  const fitting = all.filter(({ table, title }) => {
    if (!within) return words.length > 0 && holdsAll(`${shortWords(title ?? '')} ${plainWords(title ?? '')}`, words);
    return coversCell({ table: within.table }, { table });
  });
  return fitting.sort((a, b) => (a.table < b.table ? -1 : 1)).slice(0, MOST_TABLES);
}

/** The figures that a text fits, best first, by the search that the command line and the portal use. */
export const searchPage: PageMaker = async (filing, given) => {
  const text = given.get('search') ?? '';
  const query = parseSearch(text);
  const [search, facts] = await Promise.all([filing.search(), filing.allFacts()]);
  const byAddress = groupsOf(facts, ({ kind }) => kind.address);
  const ofCells = search.cells(text).flatMap((hit) => {
    const own = byAddress.get(hit.item.address)?.filter(({ kind }) => kind.trace.id === hit.item.trace) ?? [];
    return own.map((item) => ({ ...hit, item }));
  });
  const searched = search.mayFitFacts(text) ? facts.map((fact) => ({ ...fact, address: fact.kind.address, fact })) : [];
  const ofFacts = search.facts(text, searched).map((hit) => ({ ...hit, item: hit.item.fact }));
  return listPage(filing, given, {
    title: `Search for “${text}”`,
    facts: distinct(ranked([...ofCells, ...ofFacts, ...byFinding(facts, query)]).map(({ item }) => item)),
    none: 'No figure was found. Try a cell such as C 01.00 r0020, a name, a counterparty’s code or a filed amount.',
    tables: tablesFound(filing, query),
  });
};

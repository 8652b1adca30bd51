import type { CellDirectory } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import type { StoredAnswers, StoredFact } from '../../format/stored-answers.js';
import { type Hit, ranked, Search } from './search.js';

/** Keys and values have no index, so a search for one reads the facts, up to this many parts of 1 MB. */
const MOST_PARTS = 32;

export interface FactHits {
  hits: Hit<StoredFact>[];
  /** False where the filing has more facts than were searched. */
  isComplete: boolean;
}

/** A bundle's directory and mart columns. Format 1 has those only among its dependencies. */
async function directoryOf(answers: StoredAnswers): Promise<CellDirectory> {
  const directory = await answers.document(MEMBERS.cells, 'cell-directory');
  if (directory.marts) return directory;
  const { traces } = await answers.document(MEMBERS.dependencies, 'dependencies');
  const marts = traces.flatMap(({ id, table, column }) =>
    table && column ? { trace: id, table, column, terms: [] } : [],
  );
  return { ...directory, marts };
}

export async function openSearch(answers: StoredAnswers): Promise<Search> {
  return new Search(await directoryOf(answers));
}

/** The facts that a text fits by key or value. None is read for a text that looks like neither. */
export async function searchFacts(answers: StoredAnswers, search: Search, text: string): Promise<FactHits> {
  if (!search.mayFitFacts(text)) return { hits: [], isComplete: true };
  const { parts } = await answers.document(MEMBERS.index, 'fact-index');
  const hits: Hit<StoredFact>[] = [];
  for (const { member } of parts.slice(0, MOST_PARTS)) {
    const facts = (await answers.factsOfPart(member)).map((fact) => ({ ...fact, address: fact.kind.address }));
    for (const found of search.facts(text, facts)) hits.push(found);
  }
  return { hits: ranked(hits), isComplete: parts.length <= MOST_PARTS };
}

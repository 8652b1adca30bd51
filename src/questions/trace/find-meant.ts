import { distinct } from '../../base/collections.js';
import { parseCell } from '../../format/cell.js';
import type { DirectoryCell } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import type { StoredAnswers, StoredFact } from '../../format/stored-answers.js';
import { MOST_SUGGESTIONS } from '../nearest.js';
import { cellsNamed } from '../search/named-cells.js';
import { bestOf, ranked } from '../search/search.js';
import { openSearch, searchFacts } from '../search/search-bundle.js';
import { noCellNamed, refusal } from './find-cells.js';

export interface MeantFacts {
  facts: StoredFact[];
  /** False where the filing has more facts than were searched. */
  isComplete: boolean;
}

/**
 * What a text is the whole name of: cells or, by a key or value, facts. A text that is only a part of a name means
 * nothing for certain, so this throws CELL_NOT_FILED with the best matches as candidates.
 */
export async function findMeant(
  answers: StoredAnswers,
  text: string,
): Promise<{ cells: DirectoryCell[] } | MeantFacts> {
  const { cells } = await answers.document(MEMBERS.cells, 'cell-directory');
  const named = cellsNamed(text.trim(), cells);
  if (named.length > 0) return { cells: named };
  const nothing = async () => noCellNamed(text, cells, await answers.document(MEMBERS.summary, 'summary'));
  if (parseCell(text)) throw await nothing();

  const search = await openSearch(answers);
  const cellHits = search.cells(text);
  if (cellHits[0]?.exact) return { cells: bestOf(cellHits) };
  const { hits: factHits, isComplete } = await searchFacts(answers, search, text);
  if (factHits[0]?.exact) return { facts: bestOf(factHits), isComplete };

  const byAddress = new Map(cells.map((cell) => [cell.address, cell]));
  const ofFacts = factHits.map((hit) => ({ ...hit, item: byAddress.get(hit.item.kind.address) }));
  const near = distinct(ranked([...cellHits, ...ofFacts]).flatMap(({ item }) => item ?? [])).slice(0, MOST_SUGGESTIONS);
  if (near.length === 0 && isComplete) throw await nothing();
  const unsearched = isComplete ? '' : ' The filing is too large to search all its keys and values.';
  throw refusal(`No filed cell, datapoint, concept or label is "${text}".${unsearched}`, near);
}

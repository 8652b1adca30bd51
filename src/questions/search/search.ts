import { localName } from '../../base/names.js';
import { type Cell, coversCell, parseCell } from '../../format/cell.js';
import type { CellDirectory, DirectoryCell, DirectoryMart, Keys } from '../../format/generated/types.js';
import { TemplateNames } from '../../format/template-names.js';
import { folded } from '../nearest.js';
import { cellsNamed } from './named-cells.js';
import { parseSearch, type SearchQuery } from './search-query.js';
import { numberKey, plainWords, shortWords } from './search-words.js';

export interface Hit<Item> {
  item: Item;
  /** Higher is better. The scores of cells and of facts can be compared. */
  score: number;
  /** Whether the text is the whole of one of its names, keys or values. */
  exact: boolean;
}

/** As much of a fact as a search needs. `address` is that of its cell in the directory. */
export interface SearchedFact {
  address: string;
  keys: Keys;
  value: string | null;
}

/** A name with and without abbreviations. */
interface Forms {
  short: string;
  plain: string;
}

interface Entry {
  row: DirectoryCell;
  cell: Cell | undefined;
  /** Its whole names. */
  names: Forms[];
  /** Those, its codes and the names around it. Each word follows a space. */
  text: string;
  /** Its facts have keys, so its name alone is not the name of a figure. */
  isOpen: boolean;
}

/** A match of some words only adds less than 100 to its score, for how much of a name they are. */
const SCORE = { named: 1000, name: 900, openName: 800, keyOrValue: 700, inName: 400, inKey: 200, around: 100 };

const hit = <Item>(item: Item, score: number): Hit<Item> => ({ item, score, exact: score >= SCORE.keyOrValue });
const holdsAll = (text: string, words: string[]): boolean => words.every((word) => text.includes(` ${word}`));

/** Best first. Equal ones keep their order. */
export function ranked<Item>(hits: Hit<Item>[]): Hit<Item>[] {
  return hits.sort((a, b) => b.score - a.score);
}

/** The exact matches that share the best score. A text clearly means something only if that is one thing. */
export function bestOf<Item>(hits: readonly Hit<Item>[]): Item[] {
  return hits.filter(({ exact, score }) => exact && score === hits[0]?.score).map(({ item }) => item);
}

function scoreOf(
  { cell, names, text, isOpen }: Entry,
  { within, phrase, headline, words, number }: SearchQuery,
): number {
  if (words.length === 0 || (within && !(cell && coversCell(within, cell)))) return 0;
  const isItsName = names.some(({ short }) => short === phrase || short === headline);
  // A number is more likely a filed value than the name of a column such as "20%".
  if (isItsName && number === undefined) return isOpen ? SCORE.openName : SCORE.name;
  if (!holdsAll(text, words)) return 0;
  const share = (name: string): number => 99 * Math.min(phrase.length / name.length, 1);
  const holding = names.flatMap(({ short, plain }) => [short, plain]).filter((name) => holdsAll(` ${name}`, words));
  return holding.length > 0 ? SCORE.inName + Math.max(...holding.map(share)) : SCORE.around + share(text);
}

/** The search of the command line, the portal and the report. It needs nothing of Node, so a page can use it. */
export class Search {
  private readonly rows: DirectoryCell[];
  private readonly names: TemplateNames;
  private readonly entries: Entry[];
  private readonly members: string[];
  private readonly forms = new Map<string, Forms>();

  constructor({ cells, marts = [], names }: CellDirectory) {
    this.rows = cells;
    this.names = new TemplateNames(names);
    this.members = Object.values(names?.members ?? {}).map((label) => ` ${shortWords(label)}`);
    const martOfTrace = new Map(marts.map((mart) => [mart.trace, mart]));
    this.entries = cells.map((row) => this.entryOf(row, martOfTrace.get(row.trace)));
  }

  /** The cells that a text fits by their codes, names, glossary terms or mart columns, best first. */
  cells(text: string): Hit<DirectoryCell>[] {
    const query = parseSearch(text);
    const named = new Set(cellsNamed(text.trim(), this.rows));
    const hits = this.entries.map((entry) =>
      hit(entry.row, named.has(entry.row) ? SCORE.named : scoreOf(entry, query)),
    );
    return ranked(hits.filter(({ score }) => score > 0));
  }

  /** Whether a text looks like a key or a value, so that the facts are worth reading. */
  mayFitFacts(text: string): boolean {
    const { words, rest, number } = parseSearch(text);
    if (words.length === 0) return false;
    if (number !== undefined || (/\d/.test(rest) && !rest.includes(' '))) return true;
    const isOfCells = (word: string): boolean => this.entries.some((entry) => entry.text.includes(` ${word} `));
    return !words.every(isOfCells) || this.members.some((label) => holdsAll(label, words));
  }

  /** The facts that a text fits by a key, a key's name or the filed value, best first. */
  facts<Fact extends SearchedFact>(text: string, facts: Iterable<Fact>): Hit<Fact>[] {
    const query = parseSearch(text);
    const { within } = query;
    const covered = this.entries.filter(({ cell }) => !within || (cell && coversCell(within, cell)));
    const byAddress = new Map(covered.map((entry) => [entry.row.address, entry]));
    const typed = folded(query.rest);
    const hits: Hit<Fact>[] = [];
    for (const fact of query.words.length > 0 ? facts : []) {
      const entry = byAddress.get(fact.address);
      const score = entry ? this.factScore(fact, entry, query, typed) : 0;
      if (score > 0) hits.push(hit(fact, score));
    }
    return ranked(hits);
  }

  private factScore({ keys, value }: SearchedFact, entry: Entry, query: SearchQuery, typed: string): number {
    const isValue =
      query.number === undefined ? folded(value ?? '') === typed : numberKey(value ?? '') === query.number;
    const spellings = Object.values(keys).flatMap((key) => [key, localName(key), this.names.member(key) ?? key]);
    if (isValue || spellings.some((key) => folded(key) === typed)) return SCORE.keyOrValue;
    const keyText = ` ${plainWords(spellings.join(' '))}`;
    const isInKey = query.words.some((word) => keyText.includes(` ${word}`));
    const needsKey = isInKey && query.number === undefined && !holdsAll(entry.text, query.words);
    return needsKey && holdsAll(entry.text + keyText, query.words) ? SCORE.inKey : 0;
  }

  private entryOf(row: DirectoryCell, mart: DirectoryMart | undefined): Entry {
    const cell = parseCell(row.cell ?? '');
    const place = this.names.of(row.cell);
    const columns = mart ? [mart.column, `${mart.table}.${mart.column}`, lastNames(mart, 2), lastNames(mart, 1)] : [];
    const own = [row.label, this.names.label(row.cell), ...(mart?.terms ?? []), ...columns];
    const around = [place.table, ...place.row_path, place.row, ...place.column_path, place.column, place.sheet];
    const formsOf = (all: (string | null)[]): Forms[] => all.flatMap((name) => (name ? this.formsOf(name) : []));
    const names = formsOf(own);
    // The long forms are kept too, so that "equity" finds "Common Equity Tier 1".
    const texts = new Set(
      [...names, ...formsOf([...around, row.concept])].flatMap(({ short, plain }) => [short, plain]),
    );
    const codes = plainWords(`${row.cell ?? ''} ${row.datapoint ?? ''}`);
    const isOpen = row.facts > 1 || (this.names.layout(cell?.table ?? '')?.keys.length ?? 0) > 0;
    return { row, cell, names, text: ` ${[...texts].join(' ')} ${codes} `, isOpen };
  }

  /** Thousands of cells share each name, so it is shortened once. */
  private formsOf(text: string): Forms {
    const forms = this.forms.get(text) ?? { short: shortWords(text), plain: plainWords(text) };
    this.forms.set(text, forms);
    return forms;
  }
}

/** `mart.own_funds.cet1` of `corep.mart.own_funds` and `cet1`, with two of the table's names. */
function lastNames({ table, column }: DirectoryMart, count: number): string {
  return [...table.split('.').slice(-count), column].join('.');
}

import { remembered } from '../../base/collections.js';
import { MEMBERS } from '../../format/members.js';
import type { StoredAnswers, StoredFact } from '../../format/stored-answers.js';
import { TemplateNames } from '../../format/template-names.js';
import { openSearch } from '../../questions/search/search-bundle.js';
import { NO_TABLE, tableOf } from '../../views/grid/tables.js';

/** Only its file tells the table of a fact without a cell, and the directory lacks that. So many parts are read for it. */
const MOST_PARTS = 32;
/** A table with more facts is cut to its first sets of keys. */
const MOST_FACTS = 60_000;
const LEAST_KEY_SETS = 300;

export interface FiledTable {
  addresses: Set<string>;
  cells: number;
  traced: number;
  facts: number;
}

export interface FiledTables {
  names: TemplateNames;
  tables: Map<string, FiledTable>;
}

/** The tables of the cells that no taxonomy placed, by their address. */
async function tablesByFile(answers: StoredAnswers): Promise<Map<string, Set<string>>> {
  const found = new Map<string, Set<string>>();
  for (const { member } of (await answers.document(MEMBERS.index, 'fact-index')).parts.slice(0, MOST_PARTS))
    for (const kind of Object.values((await answers.document(member, 'fact-part')).kinds))
      if (kind.cell === null) remembered(found, kind.address, () => new Set<string>()).add(tableOf(kind));
  return found;
}

export async function filedTables(answers: StoredAnswers): Promise<FiledTables> {
  const { cells, names } = await answers.document(MEMBERS.cells, 'cell-directory');
  const byFile = cells.some(({ cell }) => cell === null) ? await tablesByFile(answers) : undefined;
  const doubtful = new Set(cells.flatMap((row) => (row.lineage_status === 'traced' ? [] : row.address)));
  const tables = new Map<string, FiledTable>();
  for (const { address, cell, facts } of cells) {
    for (const name of byFile?.get(address) ?? [tableOf({ cell, file: '' })]) {
      const table = remembered(tables, name, () => ({ addresses: new Set<string>(), cells: 0, traced: 0, facts: 0 }));
      table.facts += facts;
      if (table.addresses.has(address)) continue;
      table.addresses.add(address);
      table.cells++;
      if (!doubtful.has(address)) table.traced++;
    }
  }
  return { names: new TemplateNames(names), tables };
}

async function* partsOfTable(answers: StoredAnswers, name: string, { addresses }: FiledTable) {
  const sorted = [...addresses];
  for (const { member, first, last } of (await answers.document(MEMBERS.index, 'fact-index')).parts) {
    if (!sorted.some((address) => first.address <= address && address <= last.address)) continue;
    const facts = (await answers.factsOfPart(member)).filter(({ kind }) => addresses.has(kind.address));
    yield facts.filter(({ kind }) => name === NO_TABLE || kind.cell !== null || tableOf(kind) === name);
  }
}

const keysOf = ({ keys }: Pick<StoredFact, 'keys'>): string => JSON.stringify(keys);

/** The sets of keys under which a fact of the table fits a text. */
async function keysFitting(answers: StoredAnswers, parts: AsyncIterable<StoredFact[]>, text: string) {
  const search = await openSearch(answers);
  const found = new Set<string>();
  for await (const part of parts) {
    const facts = part.map(({ kind, keys, value }) => ({ address: kind.address, keys, value }));
    for (const { item } of search.facts(text, facts)) found.add(keysOf(item));
  }
  return found;
}

/** The facts of a table. A search, and the cut of a huge table, keep or drop all the facts of one set of keys. */
export async function factsOfTable(
  answers: StoredAnswers,
  name: string,
  table: FiledTable,
  search: string | undefined,
) {
  const wanted = search ? await keysFitting(answers, partsOfTable(answers, name, table), search) : undefined;
  const mostKeys = table.facts > MOST_FACTS ? Math.max(LEAST_KEY_SETS, MOST_FACTS / table.cells) : Infinity;
  const kept = new Set<string>();
  const facts: StoredFact[] = [];
  let isCut = false;
  for await (const part of partsOfTable(answers, name, table)) {
    for (const fact of part) {
      const keys = keysOf(fact);
      if (wanted && !wanted.has(keys)) continue;
      if (kept.size < mostKeys) kept.add(keys);
      if (kept.has(keys)) facts.push(fact);
      else isCut = true;
    }
  }
  return { facts, isCut };
}

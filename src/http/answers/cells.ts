import { groupsOf } from '../../base/collections.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';
import { nameOf } from '../../format/address.js';
import type { ApiCell, ApiFact, DirectoryCell } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { StoredAnswers, type StoredFact } from '../../format/stored-answers.js';
import { cellsNamed } from '../../questions/trace/find-cells.js';
import { findFact } from '../../questions/trace/find-fact.js';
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

/** The filed cells in template order. A search finds what `trace` would, and any name or label that holds the text. */
export async function cellPage(
  bundle: OpenBundle,
  search: string | undefined,
  paging: Paging,
): Promise<Page<ApiCell> & { total: number }> {
  const answers = new StoredAnswers(bundle);
  const { cells } = await answers.document(MEMBERS.cells, 'cell-directory');
  const named = new Set(search ? cellsNamed(search, cells) : []);
  const fits = (row: DirectoryCell) =>
    !search || named.has(row) || holds([row.cell, row.datapoint, row.concept, row.label], search);
  const byAddress = groupsOf(cells, (row) => row.address);
  const fitting = [...byAddress.values()].filter((rows) => rows.some(fits));
  const page = await pageMadeOf(fitting, [bundle.id, search], paging, (rows) => cellOf(answers, rows));
  return { ...page, total: fitting.length };
}

/** Every fact of the cells that a text names: what `trace` would not choose between. */
export async function factPage(
  bundle: OpenBundle,
  text: string,
  search: string | undefined,
  paging: Paging,
): Promise<Page<ApiFact>> {
  const answers = new StoredAnswers(bundle);
  const named = cellsNamed(text, (await answers.document(MEMBERS.cells, 'cell-directory')).cells);
  // With no cell of that name this throws, and suggests near ones.
  if (named.length === 0) await findFact(answers, { text, where: {} });
  async function* facts(): AsyncIterable<ApiFact> {
    for (const address of new Set(named.map((row) => row.address)))
      for await (const fact of answers.factsAt(address))
        if (!search || holds([nameOf(fact.kind), fact.kind.label, ...Object.values(fact.keys)], search))
          yield factOf(fact);
  }
  return pageOf(facts(), [bundle.id, text, search], paging);
}

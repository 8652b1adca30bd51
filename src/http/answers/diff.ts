import { canonicalJson } from '../../base/json.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';
import { nameOf } from '../../format/address.js';
import type { ApiDiff, Diff, DiffChange, ResponseQuery } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { StoredAnswers } from '../../format/stored-answers.js';
import { openSearch } from '../../questions/search/search-bundle.js';
import type { TouchedCells } from '../../views/diff-differences.js';
import { type Paging, pageOf } from '../paging.js';
import type { Question } from '../route.js';
import { inBlocks, type SharedDiff } from './comparisons.js';

/** Two bundles, and which of their changes are wanted. */
export interface DiffQuestion {
  before: OpenBundle;
  after: OpenBundle;
  search?: string;
  /** One fact, by the name and the keys that it has in `after`. */
  fact?: ResponseQuery;
}

/** A change goes by its cell, which only the other bundle may know. Its keys are then the other's too. */
function isOfFact({ cell, keys, after_fact: after }: DiffChange, { text, where }: ResponseQuery): boolean {
  if (cell === text) return canonicalJson(keys) === canonicalJson(where);
  return after?.datapoint === text || after?.concept === text;
}

/** Finds the changes that a text fits on one side, as that bundle's own search would. */
async function finderIn(bundle: OpenBundle, side: 'before' | 'after', text: string) {
  const answers = new StoredAnswers(bundle);
  const search = await openSearch(answers);
  const { cells } = await answers.document(MEMBERS.cells, 'cell-directory');
  const addresses = new Map(cells.map((row) => [nameOf(row), row.address]));
  const named = new Set(search.cells(text).map(({ item }) => nameOf(item)));
  const byFact = search.mayFitFacts(text);
  return (changes: DiffChange[]): DiffChange[] => {
    const facts = (byFact ? changes : [])
      .filter((change) => change[`${side}_fact`])
      .map((change) => ({ change, address: addresses.get(change.cell) ?? '', keys: change.keys, value: change[side] }));
    const found = facts.length > 0 ? search.facts(text, facts).map(({ item }) => item.change) : [];
    return [...changes.filter(({ cell }) => named.has(cell)), ...found];
  };
}

async function* wanted(changes: AsyncIterable<DiffChange>, asked: DiffQuestion): AsyncIterable<DiffChange> {
  const { before, after, search, fact } = asked;
  const finders = search ? [await finderIn(before, 'before', search), await finderIn(after, 'after', search)] : [];
  for await (const block of inBlocks(changes)) {
    const found = new Set(finders.flatMap((find) => find(block)));
    yield* block.filter((change) => (!search || found.has(change)) && (!fact || isOfFact(change, fact)));
  }
}

/** Gives `use` a comparison with only the wanted changes. Its counts and gaps are of the whole. */
export function withDiff<T>({ comparisons }: Question, asked: DiffQuestion, use: (diff: SharedDiff) => Promise<T>) {
  return comparisons.read(asked.before, asked.after, (diff) => use({ ...diff, changes: wanted(diff.changes, asked) }));
}

/** Reads a page of changes. `touched` learns of every wanted change, on the page or not. */
export function readChanges(question: Question, asked: DiffQuestion, paging: Paging, touched?: TouchedCells) {
  const source = [asked.before.id, asked.after.id, ...[asked.search, asked.fact].filter(Boolean)];
  return withDiff(question, asked, async ({ before, after, changes: all, rest, isCounted, outline }) => {
    const known = asked.search || asked.fact ? undefined : outline;
    if (touched && known) for (const change of known()) touched.add(change);
    const changes = all[Symbol.asyncIterator]();
    async function take(): Promise<IteratorResult<DiffChange>> {
      const taken = await changes.next();
      if (!taken.done) touched?.add(taken.value);
      return taken;
    }
    // Without `return`, the end of the page leaves the comparison open, to be counted to its end.
    const { items, next } = await pageOf({ [Symbol.asyncIterator]: () => ({ next: take }) }, source, paging);
    if ((touched && !known) || !isCounted) while (!(await take()).done);
    return { diff: { before, after, changes: items, ...rest() }, next } satisfies ApiDiff;
  });
}

/** Only the paths and SQL that the listed changes refer to. */
export function referredTo(diff: Diff): Diff {
  const pathIds = new Set(diff.changes.map(({ path }) => path));
  const paths = diff.paths.filter(({ id }) => pathIds.has(id));
  const sqlIds = new Set(paths.flatMap(({ sql }) => sql));
  return { ...diff, paths, sql: diff.sql.filter(({ id }) => sqlIds.has(id)) };
}

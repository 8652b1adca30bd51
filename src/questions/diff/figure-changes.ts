import { toDecimal } from '../../base/decimal.js';
import { type ErrorCode, EvidenceError } from '../../base/errors.js';
import { canonicalJson } from '../../base/json.js';
import { present } from '../../base/wording.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';
import { nameOf } from '../../format/address.js';
import type {
  DiffChange,
  DiffFact,
  DiffPath,
  DiffSql,
  ResponseQuery,
  SealedResponse,
} from '../../format/generated/types.js';
import { type FoundFact, respond } from '../../format/respond.js';
import { StoredAnswers, type StoredFact } from '../../format/stored-answers.js';
import { findFact } from '../trace/find-fact.js';
import { streamDiff } from './diff.js';
import { type Both, both } from './table-change.js';

/** One figure in two bundles. */
export interface FigureChange {
  /** Null on a side that does not show the figure. */
  responses: Both<SealedResponse | null>;
  /** Null where the comparison lists nothing, since the value and its recorded basis stayed. */
  change: DiffChange | null;
  path: DiffPath | null;
  /** The SQL that differs on that path. */
  sql: DiffSql[];
}

/** A figure as it was found: in the later bundle or, if that lacks it, in the earlier. */
interface Asked extends FoundFact {
  side: 0 | 1;
  query: ResponseQuery;
}

const factOn = (change: DiffChange, side: 0 | 1): DiffFact | null =>
  [change.before_fact, change.after_fact][side] ?? null;
const hasCode = (error: unknown, code: ErrorCode): boolean => error instanceof EvidenceError && error.code === code;
const isNotFiled = (error: unknown): boolean => hasCode(error, 'CELL_NOT_FILED');

async function ask(answers: Both<StoredAnswers>, query: ResponseQuery): Promise<Asked> {
  try {
    return { side: 1, query, ...(await findFact(answers[1], query)) };
  } catch (error) {
    if (!isNotFiled(error)) throw error;
    const found = await findFact(answers[0], query).catch((other) => Promise.reject(isNotFiled(other) ? error : other));
    return { side: 0, query, ...found };
  }
}

function liesAt({ kind, line }: StoredFact, { location, datapoint, concept }: DiffFact): boolean {
  return (
    line === location.line && kind.file === location.file && kind.datapoint === datapoint && kind.concept === concept
  );
}

const isNamedAs = ({ kind, keys }: StoredFact, change: DiffChange): boolean =>
  nameOf(kind) === change.cell && canonicalJson(keys) === canonicalJson(change.keys);

/** A change goes by its cell, which only the other bundle may know. Then the place in the filing tells. */
function isOf(change: DiffChange, { side, fact, duplicates }: Asked): boolean {
  if (nameOf(fact.kind) === change.cell) return isNamedAs(fact, change);
  const own = factOn(change, side);
  return own !== null && fact.kind.cell === null && [fact, ...duplicates].some((one) => liesAt(one, own));
}

/** The fact that a change has on one side. */
async function factOf(answers: StoredAnswers, change: DiffChange, side: 0 | 1): Promise<StoredFact | undefined> {
  const own = factOn(change, side);
  const value = [change.before, change.after][side];
  const facts = own ? (await answers.factsOfPart(own.member)).filter((fact) => liesAt(fact, own)) : [];
  return facts.find((fact) => isNamedAs(fact, change)) ?? facts.find((fact) => fact.value === value);
}

/** The twin of a fact for which no change is listed. Without it, nothing shows that the figure stayed. */
async function twinOf(answers: StoredAnswers, { kind, keys, value }: StoredFact): Promise<StoredFact | undefined> {
  const plain = (text: string | null) => (text && toDecimal(text)) ?? text;
  for (const text of present(kind.cell, kind.datapoint, kind.concept)) {
    const found = await findFact(answers, { text, where: keys }).catch((error) => {
      if (!hasCode(error, 'CELL_NOT_FILED') && !hasCode(error, 'QUERY_AMBIGUOUS')) throw error;
    });
    if (found) return plain(found.fact.value) === plain(value) ? found.fact : undefined;
  }
  return undefined;
}

async function responsesOf(answers: Both<StoredAnswers>, asked: Asked, change: DiffChange | null) {
  const { side, query } = asked;
  const own = await respond(answers[side], asked, query);
  const otherSide = side === 0 ? 1 : 0;
  const fact = await (change ? factOf(answers[otherSide], change, otherSide) : twinOf(answers[otherSide], asked.fact));
  const other = fact ? await respond(answers[otherSide], { fact, duplicates: [] }, query) : null;
  const responses: Both<SealedResponse | null> = side === 0 ? [own, other] : [other, own];
  return responses;
}

/** Compares the figures that were asked about, each once. It is enough that one of the bundles has filed a figure. */
export async function figureChanges(bundles: Both<OpenBundle>, queries: readonly ResponseQuery[]) {
  const answers = both(bundles, (bundle) => new StoredAnswers(bundle));
  const figures = new Map<string, Asked>();
  for (const query of queries) {
    const asked = await ask(answers, query);
    figures.set(canonicalJson([asked.fact.kind.address, asked.fact.keys, asked.fact.line]), asked);
  }
  const all = [...figures.values()];
  if (all.length === 0) throw new EvidenceError('USAGE', 'Name at least one cell to reply about.');

  const diff = await streamDiff(
    ...bundles,
    all.map(({ fact }) => nameOf(fact.kind)),
  );
  const changes = new Map<Asked, DiffChange[]>(all.map((asked) => [asked, []]));
  for await (const change of diff.changes)
    for (const [asked, own] of changes) if (isOf(change, asked)) own.push(change);
  const { paths, sql } = diff.rest();

  const compared: FigureChange[] = [];
  for (const [asked, [change = null, second]] of changes) {
    if (second) {
      const message = `"${asked.query.text}" was filed more than once, with different values or units.`;
      throw new EvidenceError('QUERY_AMBIGUOUS', `${message} Run diff with --cell to see each.`);
    }
    const path = paths.find(({ id }) => id === change?.path) ?? null;
    const responses = await responsesOf(answers, asked, change);
    compared.push({ responses, change, path, sql: sql.filter(({ id }) => path?.sql.includes(id)) });
  }
  return compared;
}

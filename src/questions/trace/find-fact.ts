import { distinct } from '../../base/collections.js';
import { EvidenceError } from '../../base/errors.js';
import { canonicalJson } from '../../base/json.js';
import { localName } from '../../base/names.js';
import { joined, keyPairs, listed } from '../../base/wording.js';
import { nameOf } from '../../format/address.js';
import { cellKey, parseCell } from '../../format/cell.js';
import type { Keys, ResponseQuery } from '../../format/generated/types.js';
import { merged } from '../../format/merge-duplicates.js';
import type { FoundFact } from '../../format/respond.js';
import type { StoredAnswers, StoredFact } from '../../format/stored-answers.js';
import { MOST_SUGGESTIONS } from '../nearest.js';
import { withLabel } from './find-cells.js';
import { findMeant, type MeantFacts } from './find-meant.js';

const MOST_CANDIDATES = 20;

const whereText = (keys: Keys): string =>
  keyPairs(keys)
    .map((pair) => ` --where ${pair}`)
    .join('');
/** The question that finds a fact. */
const questionFor = ({ kind, keys }: StoredFact): string => nameOf(kind) + whereText(keys);

function ambiguous(text: string, candidates: string[], advice: string): EvidenceError {
  const more = candidates.length > MOST_CANDIDATES ? ' These are the first; `facts` lists all.' : '';
  return new EvidenceError('QUERY_AMBIGUOUS', `"${text}" fits several facts. ${advice}${more}`, {
    candidates: candidates.slice(0, MOST_CANDIDATES),
  });
}

/** A fact's value for a typed key. `unit`, `line` and the fixed dimensions serve as keys too. */
function keyValue({ kind, keys, line }: StoredFact, typed: string): string | undefined {
  const own = Object.entries({ unit: kind.unit ?? '', line: String(line), ...kind.dimensions, ...keys });
  const name = localName(typed);
  const entry = own.find(([key]) => key === name) ?? own.find(([key]) => key.toLowerCase() === name.toLowerCase());
  return entry?.[1];
}

/** A member may be given without its prefix. */
function fits(fact: StoredFact, where: Keys): boolean {
  return Object.entries(where).every(([name, wanted]) => {
    const value = keyValue(fact, name);
    return value !== undefined && (value === wanted || (/^[\w.]+:\w+$/.test(value) && localName(value) === wanted));
  });
}

async function factsFitting(
  answers: StoredAnswers,
  addresses: string[],
  where: Keys,
  keep: (fact: StoredFact) => boolean,
): Promise<StoredFact[]> {
  const found: StoredFact[] = [];
  const keys = canonicalJson(where);
  const [only, second] = addresses;
  // Whole keys lead straight to one part, however many facts the cell has.
  if (only && !second && keys !== '{}')
    for await (const fact of answers.factsAt(only, keys))
      if (keep(fact) && JSON.stringify(fact.keys) === keys) found.push(fact);
  if (found.length > 0) return found;
  const identities = new Set<string>();
  for (const address of addresses) {
    for await (const fact of answers.factsAt(address)) {
      if (!keep(fact) || !fits(fact, where)) continue;
      found.push(fact);
      identities.add(address + JSON.stringify(fact.keys));
      if (identities.size > MOST_CANDIDATES) return found;
    }
  }
  return found;
}

function choose(text: string, facts: StoredFact[]): FoundFact {
  if (new Set(facts.map(questionFor)).size > 1) {
    // Beside facts that have keys, one that has none can be asked for only by its line.
    const keyed = new Set(facts.flatMap(({ kind, keys }) => (whereText(keys) ? kind.address : [])));
    const names = facts.map((fact) =>
      keyed.has(fact.kind.address) && !whereText(fact.keys)
        ? `${questionFor(fact)} --where line=${fact.line}`
        : questionFor(fact),
    );
    throw ambiguous(text, distinct(names), 'Name one cell, with --where for its keys.');
  }
  const found = merged(facts);
  if (found) return found;
  const places = facts.map(
    (fact) => `${questionFor(fact)} --where line=${fact.line} (${joined([fact.value ?? 'nil', fact.kind.unit], ' ')})`,
  );
  throw ambiguous(text, places, 'It was filed more than once, with different values or units.');
}

/** `filed` are the first facts of the cell. A key that none of them has says nothing about what was filed. */
function noFactWith({ text, where }: ResponseQuery, filed: readonly StoredFact[]): EvidenceError {
  const misnamed = Object.keys(where).some((name) => filed.every((fact) => keyValue(fact, name) === undefined));
  const verdict = misnamed
    ? `${text} has no fact that fits${whereText(where)}: check the name of the key.`
    : `${text} was not filed with${whereText(where)}.`;
  const questions = distinct(filed.map(questionFor));
  const candidates = questions.slice(0, MOST_SUGGESTIONS);
  const more = questions.length > candidates.length ? ' and more, which `facts` lists' : '';
  return new EvidenceError('CELL_NOT_FILED', `${verdict} It was filed as ${listed(candidates)}${more}.`, {
    candidates,
  });
}

/** The one fact with a key or value. Where not all were searched, even a single one may not be the only one. */
function chooseAmong({ facts, isComplete }: MeantFacts, query: ResponseQuery): FoundFact {
  const fitting = facts.filter((fact) => fits(fact, query.where));
  if (fitting.length > 0 && isComplete) return choose(query.text, fitting);
  if (isComplete) throw noFactWith(query, facts);
  const advice = 'The filing is too large to search all its keys and values. Name one cell, with --where for its keys.';
  throw new EvidenceError('QUERY_AMBIGUOUS', `"${query.text}" may fit several facts. ${advice}`, {
    candidates: distinct(facts.map(questionFor)).slice(0, MOST_CANDIDATES),
  });
}

/** The one fact that a question means. Throws CELL_NOT_FILED or QUERY_AMBIGUOUS, each with its candidates. */
export async function findFact(answers: StoredAnswers, { text, where }: ResponseQuery): Promise<FoundFact> {
  const cell = parseCell(text);
  const direct = cell ? await factsFitting(answers, [cellKey(cell)], where, () => true) : [];
  if (direct.length > 0) return choose(text, direct);
  const meant = await findMeant(answers, text);
  if ('facts' in meant) return chooseAmong(meant, { text, where });
  const named = meant.cells;
  const addresses = distinct(named.map(({ address }) => address));
  if (addresses.length > 1 && Object.keys(where).length === 0)
    throw ambiguous(text, distinct(named.map(withLabel)), 'Name one cell.');
  const wanted = new Set(named.map(({ address, trace, label }) => `${address}\0${trace}\0${label}`));
  const isNamed = ({ kind }: StoredFact): boolean => wanted.has(`${kind.address}\0${kind.trace.id}\0${kind.label}`);
  const facts = await factsFitting(answers, addresses, where, isNamed);
  if (facts.length > 0) return choose(text, facts);
  throw noFactWith({ text, where }, await factsFitting(answers, addresses, {}, isNamed));
}

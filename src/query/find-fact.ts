import { distance } from 'fastest-levenshtein';
import { nameOf } from '../model/address.js';
import { cellKey, coversCell, formatCell, parseCell } from '../model/cell.js';
import { accuracyOf, areConsistent } from '../model/duplicates.js';
import { EvidenceError } from '../model/errors.js';
import type { BundleSummary, DirectoryCell, Keys, ResponseQuery } from '../model/generated/types.js';
import { canonicalJson } from '../model/json.js';
import { MEMBERS } from '../model/members.js';
import { localName } from '../model/names.js';
import { listed } from '../model/wording.js';
import type { FoundFact } from './respond.js';
import type { StoredAnswers, StoredFact } from './stored-answers.js';

const MOST_CANDIDATES = 20;

const plain = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
const described = (cell: DirectoryCell): string => (cell.label ? `${nameOf(cell)} (${cell.label})` : nameOf(cell));
const whereText = (keys: Keys): string =>
  Object.entries(keys)
    .map(([name, value]) => ` --where ${name}=${value}`)
    .join('');

/** The filed cells that a text names: as a cell, else as a datapoint or concept, else as a label. */
export function cellsNamed(text: string, cells: readonly DirectoryCell[]): DirectoryCell[] {
  const [typed, pattern] = [plain(text), parseCell(text)];
  const tests: ((cell: DirectoryCell) => boolean)[] = [
    ({ address }) => pattern !== undefined && address === cellKey(pattern),
    ({ cell }) => {
      const filed = pattern && parseCell(cell ?? '');
      return pattern !== undefined && filed !== undefined && coversCell(pattern, filed);
    },
    ({ datapoint, concept }) => datapoint === text || concept === text || localName(concept ?? '') === text,
    ({ datapoint, concept }) =>
      [datapoint, concept, localName(concept ?? '')].some((name) => name && plain(name) === typed),
    ({ concept }) => /^[\w.]+:\w+$/.test(text) && localName(concept ?? '') === localName(text),
    ({ label }) => label !== null && plain(label) === typed,
  ];
  for (const test of tests) {
    const found = typed ? cells.filter(test) : [];
    if (found.length > 0) return found;
  }
  return [];
}

function notFiled(text: string, cells: readonly DirectoryCell[], { gaps }: BundleSummary): EvidenceError {
  const pattern = parseCell(text);
  const typed = plain(pattern ? formatCell(pattern) : text).slice(0, 200);
  const farness = (cell: DirectoryCell): number => {
    const names = (pattern ? [cell.cell] : [cell.label, cell.datapoint, cell.concept]).flatMap((name) =>
      name ? plain(name) : [],
    );
    return Math.min(...names.map((name) => (name.includes(typed) ? 0 : distance(typed, name))));
  };
  const near = cells
    .map((cell) => ({ cell, far: farness(cell) }))
    .filter(({ far }) => far <= Math.max(2, typed.length / 3))
    .sort((a, b) => a.far - b.far);
  const candidates = [...new Set(near.slice(0, 5).map(({ cell }) => described(cell)))];
  // Where facts have no cell, their absence from a cell proves nothing.
  const unplaced = cells.some(({ cell }) => cell === null) || gaps.some(({ code }) => code === 'TAXONOMY_LACKS_TABLE');
  const verdict = !pattern
    ? `No filed cell, datapoint, concept or label is "${text}".`
    : unplaced
      ? `No fact is known to be in ${formatCell(pattern)}. The bundle's taxonomy does not place every fact in a cell, so ask by datapoint or concept.`
      : `${formatCell(pattern)} was not filed.`;
  return new EvidenceError(
    'CELL_NOT_FILED',
    `${verdict}${candidates.length > 0 ? ` Near it: ${listed(candidates)}.` : ''}`,
    { candidates },
  );
}

function ambiguous(text: string, candidates: string[], advice: string): EvidenceError {
  const more = candidates.length > MOST_CANDIDATES ? ' These are the first; `facts` lists all.' : '';
  return new EvidenceError('QUERY_AMBIGUOUS', `"${text}" fits several facts. ${advice}${more}`, {
    candidates: candidates.slice(0, MOST_CANDIDATES),
  });
}

/** `unit`, `line` and the fixed dimensions can select too. A member may be given without its prefix. */
function fits(fact: StoredFact, where: Keys): boolean {
  const own = Object.entries({
    unit: fact.kind.unit ?? '',
    line: String(fact.line),
    ...fact.kind.dimensions,
    ...fact.keys,
  });
  return Object.entries(where).every(([typed, wanted]) => {
    const name = localName(typed);
    const [, value] =
      own.find(([key]) => key === name) ?? own.find(([key]) => key.toLowerCase() === name.toLowerCase()) ?? [];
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
      if (identities.add(address + JSON.stringify(fact.keys)).size > MOST_CANDIDATES) return found;
    }
  }
  return found;
}

/** One fact of several filed in the same place, if they agree. Inconsistent duplicates are never chosen between. */
export function merged(facts: readonly StoredFact[]): FoundFact | undefined {
  const filed = facts.map((fact) => ({ fact, ...fact.kind, value: fact.value }));
  if (new Set(filed.map(({ unit }) => unit)).size > 1 || !areConsistent(filed)) return undefined;
  const [fact, ...duplicates] = filed.sort((a, b) => accuracyOf(b) - accuracyOf(a) || 0).map((one) => one.fact);
  return fact && { fact, duplicates };
}

function choose(text: string, facts: StoredFact[]): FoundFact {
  const nameIn = ({ kind, keys }: StoredFact): string => nameOf(kind) + whereText(keys);
  if (new Set(facts.map(nameIn)).size > 1) {
    // Beside facts that have keys, one that has none can be asked for only by its line.
    const keyed = new Set(facts.flatMap(({ kind, keys }) => (whereText(keys) ? kind.address : [])));
    const names = facts.map((fact) =>
      keyed.has(fact.kind.address) && !whereText(fact.keys)
        ? `${nameIn(fact)} --where line=${fact.line}`
        : nameIn(fact),
    );
    throw ambiguous(text, [...new Set(names)], 'Name one cell, with --where for its keys.');
  }
  const found = merged(facts);
  if (found) return found;
  const places = facts.map(
    (fact) =>
      `${nameIn(fact)} --where line=${fact.line} (${[fact.value ?? 'nil', fact.kind.unit ?? []].flat().join(' ')})`,
  );
  throw ambiguous(text, places, 'It was filed more than once, with different values or units.');
}

/** The one fact that a question means. Throws CELL_NOT_FILED or QUERY_AMBIGUOUS, each with its candidates. */
export async function findFact(answers: StoredAnswers, { text, where }: ResponseQuery): Promise<FoundFact> {
  const cell = parseCell(text);
  const direct = cell ? await factsFitting(answers, [cellKey(cell)], where, () => true) : [];
  if (direct.length > 0) return choose(text, direct);
  const { cells } = await answers.document(MEMBERS.cells, 'cell-directory');
  const named = cellsNamed(text.trim(), cells);
  if (named.length === 0) throw notFiled(text, cells, await answers.document(MEMBERS.summary, 'summary'));
  const addresses = [...new Set(named.map(({ address }) => address))];
  if (addresses.length > 1 && Object.keys(where).length === 0)
    throw ambiguous(text, [...new Set(named.map(described))], 'Name one cell.');
  const wanted = new Set(named.map(({ address, trace, label }) => `${address}\0${trace}\0${label}`));
  const isNamed = ({ kind }: StoredFact): boolean => wanted.has(`${kind.address}\0${kind.trace.id}\0${kind.label}`);
  const facts = await factsFitting(answers, addresses, where, isNamed);
  if (facts.length > 0) return choose(text, facts);
  const filed = (await factsFitting(answers, addresses, {}, isNamed)).slice(0, 5);
  const candidates = filed.map(({ kind, keys }) => nameOf(kind) + whereText(keys));
  throw new EvidenceError(
    'CELL_NOT_FILED',
    `${text} was not filed with${whereText(where)}. It was filed as ${listed(candidates)}.`,
    { candidates },
  );
}

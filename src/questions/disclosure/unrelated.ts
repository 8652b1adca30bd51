import { firstWhere } from '../../base/collections.js';
import { multiply, toDecimal } from '../../base/decimal.js';
import { canonicalJson } from '../../base/json.js';
import { addressOf } from '../../format/address.js';
import type { AnswerReader, StoredFact } from '../../format/answer-reader.js';
import type { CellAnswer, XbrlFact } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { type Unrelated, wordsIn } from './screen.js';

/** Which filed fact is meant. */
export type FactIdentity = Pick<XbrlFact, 'cell' | 'datapoint' | 'concept' | 'keys'>;

const sizeOf = (amount: string): number => Math.abs(Number(amount));
const martOf = ({ detail, kind }: StoredFact) => (detail ?? kind.detail).mart_source;

export async function storedFacts(answers: AnswerReader, identities: readonly FactIdentity[]): Promise<StoredFact[]> {
  const found: StoredFact[] = [];
  for (const identity of identities) {
    const keys = canonicalJson(identity.keys);
    for await (const fact of answers.factsAt(addressOf(identity), keys))
      if (canonicalJson(fact.keys) === keys) found.push(fact);
  }
  return found;
}

/** The names in a figure's own calculation: its columns and tables, and the words of its parsed SQL. */
function ownNames({ lineage_chain: chain, sources, mart_source: mart }: CellAnswer): string[] {
  const columns = [...chain, ...chain.flatMap(({ inputs }) => inputs), ...sources, ...(mart ? [mart] : [])];
  const sql = chain
    .filter(({ basis }) => basis === 'parsed')
    .flatMap(({ transform, filters }) => [transform ?? '', ...(filters ?? []).map(({ text }) => text)]);
  return [
    ...columns.flatMap(({ table, column }) => [column?.toLowerCase() ?? '', ...wordsIn(table)]),
    ...[...sql, ...Object.keys(mart?.where ?? {})].flatMap(wordsIn),
  ];
}

/** The columns on the paths of the filing's other cells, and those that may be named. */
export async function columnsOf(
  answers: AnswerReader,
  asked: readonly CellAnswer[],
  shown: readonly StoredFact[],
): Promise<Omit<Unrelated, 'isValue'>> {
  const shownColumns = shown.map((fact) => martOf(fact)?.column.toLowerCase() ?? '');
  const ownColumns = new Set([...asked.flatMap(ownNames), ...shownColumns]);
  const columns = new Set<string>();
  const martColumns = new Set<string>();
  for (const { column, tables } of (await answers.document(MEMBERS.dependencies, 'dependencies')).traces) {
    const names = [column ?? '', ...tables.flatMap((table) => table.columns.map(({ name }) => name))];
    for (const name of names.map((one) => one.toLowerCase())) if (name && !ownColumns.has(name)) columns.add(name);
    if (column && !ownColumns.has(column.toLowerCase())) martColumns.add(column.toLowerCase());
  }
  return { columns, martColumns, ownColumns };
}

/** A fact's amounts without their signs: as filed, and as its mart holds it. */
function sizesOf(fact: StoredFact): number[] {
  const mart = martOf(fact);
  const scaled = mart?.value && multiply(mart.value, mart.scale);
  return [toDecimal(fact.value ?? ''), mart?.value, scaled].flatMap((amount) => (amount ? sizeOf(amount) : []));
}

/** Which of these amounts are the value of a fact that is not shown. Only this reads the whole filing. */
export async function valuesAmong(
  answers: AnswerReader,
  amounts: ReadonlySet<string>,
  shown: readonly StoredFact[],
): Promise<Unrelated['isValue']> {
  // Zero says nothing, and an amount that a shown figure has is disclosed with that figure.
  const own = new Set([0, ...shown.flatMap(sizesOf)]);
  const sizes = [...new Set([...amounts].map(sizeOf))].filter((size) => !own.has(size)).sort((a, b) => a - b);
  const wanted = new Set(sizes);
  const exact = new Set<number>();
  const near = new Set<number>();
  for await (const fact of sizes.length > 0 ? answers.facts() : []) {
    for (const size of sizesOf(fact)) if (wanted.has(size)) exact.add(size);
    const filed = sizeOf(toDecimal(fact.value ?? '') ?? '0');
    if (own.has(filed)) continue;
    const scale = sizeOf(martOf(fact)?.scale ?? '1');
    const accuracy = 10 ** -Number(fact.kind.decimals ?? 'INF') / 2 || 0;
    for (const factor of new Set([1, scale])) {
      const from = firstWhere(sizes.length, (at) => (sizes[at] ?? 0) * factor >= filed - accuracy);
      const to = firstWhere(sizes.length, (at) => (sizes[at] ?? 0) * factor > filed + accuracy);
      for (const size of sizes.slice(from, to)) near.add(size);
    }
  }
  return (amount, rounded) => exact.has(sizeOf(amount)) || (rounded && near.has(sizeOf(amount)));
}

import { EvidenceError } from '../model/errors.js';
import { sha256 } from '../model/hash.js';

const PAGE_BYTES = 2 * 2 ** 20;

export interface Paging {
  cursor: string | undefined;
  limit: number;
}

export interface Page<Item> {
  items: Item[];
  /** How many came before. */
  start: number;
  next: string | null;
}

export const sizeOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

export function staleCursor(): EvidenceError {
  return new EvidenceError(
    'USAGE',
    'The cursor is of another question, or the answer has changed. Start from the first page.',
  );
}

/**
 * One page of a sequence. `source` is what the sequence was made from. The cursor is tied to it, so that pages of two
 * versions are never joined when a resubmission arrives between them.
 */
export async function pageOf<Item>(
  sequence: Iterable<Item> | AsyncIterable<Item>,
  source: unknown,
  { cursor, limit }: Paging,
): Promise<Page<Item>> {
  const mark = sha256(JSON.stringify(source)).slice(0, 12);
  const [, digits = '0', marked] = /^(\d{1,9})-(\w+)$/.exec(cursor ?? '') ?? [];
  if (cursor !== undefined && marked !== mark) throw staleCursor();
  const start = Number(digits);
  const items: Item[] = [];
  let [passed, bytes] = [0, 0];
  for await (const item of sequence) {
    if (passed++ < start) continue;
    bytes += sizeOf(item);
    const isFull = items.length >= limit || (items.length > 0 && bytes > PAGE_BYTES);
    if (isFull) return { items, start, next: `${start + items.length}-${mark}` };
    items.push(item);
  }
  return { items, start, next: null };
}

/** One page of several lists, taken as one sequence. */
export async function pageOfLists<Lists extends Record<string, unknown[]>>(
  lists: Lists,
  source: unknown,
  paging: Paging,
): Promise<{ lists: Lists; next: string | null }> {
  const { items, start, next } = await pageOf(Object.values(lists).flat(), source, paging);
  let before = 0;
  const parts = Object.entries(lists).map(([name, list]) => {
    const from = start - before;
    before += list.length;
    return [name, list.slice(Math.max(from, 0), Math.max(from + items.length, 0))];
  });
  return { lists: Object.fromEntries(parts), next };
}

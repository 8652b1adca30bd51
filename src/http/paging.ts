import { EvidenceError } from '../base/errors.js';
import { sha256 } from '../base/hash.js';
import { MIB } from '../base/limit-table.js';

const PAGE_BYTES = 2 * MIB;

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

type Sequence<Item> = Iterable<Item> | AsyncIterable<Item>;

export function staleCursor(): EvidenceError {
  return new EvidenceError(
    'USAGE',
    'The cursor is of another question, or the answer has changed. Start from the first page.',
  );
}

/**
 * One page of a sequence, of which only the page's part is made into items. `source` is what the sequence came from.
 * The cursor is tied to it, so that pages of two versions are never joined when a resubmission arrives between them.
 */
export async function pageMadeOf<Part, Item>(
  sequence: Sequence<Part>,
  source: unknown,
  { cursor, limit }: Paging,
  itemOf: (part: Part) => Item | Promise<Item>,
): Promise<Page<Item>> {
  const mark = sha256(JSON.stringify(source)).slice(0, 12);
  const [, digits = '0', marked] = /^(\d{1,9})-(\w+)$/.exec(cursor ?? '') ?? [];
  if (cursor !== undefined && marked !== mark) throw staleCursor();
  const start = Number(digits);
  const items: Item[] = [];
  let passed = 0;
  let bytes = 0;
  for await (const part of sequence) {
    if (passed++ < start) continue;
    const item = await itemOf(part);
    bytes += Buffer.byteLength(JSON.stringify(item));
    const isFull = items.length >= limit || (items.length > 0 && bytes > PAGE_BYTES);
    if (isFull) return { items, start, next: `${start + items.length}-${mark}` };
    items.push(item);
  }
  return { items, start, next: null };
}

export function pageOf<Item>(sequence: Sequence<Item>, source: unknown, paging: Paging): Promise<Page<Item>> {
  return pageMadeOf(sequence, source, paging, (item) => item);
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

import { addTo, remembered } from '../../base/collections.js';
import { isObject, type JsonObject } from '../../base/json.js';
import { mapValues } from '../../format/shared-parts.js';

/** A shorter value is cheaper to repeat than to refer to. */
const SHORTEST_PART = 60;
/** Lists of at least this many items share all but their first, which is often the mart's own. */
const SHORTEST_SHARED_LIST = 4;
const REMEMBERED_OBJECTS = 10_000;

interface Part {
  id: number;
  text: string;
  /** The parts that its text refers to. */
  inner: Part[];
  /** The member that used it first. */
  owner: number;
  /** Whether a second member uses it. */
  shared: boolean;
}

/** A value as JSON, with references in place of its parts. */
interface Encoded {
  text: string;
  inner: Part[];
  /** Set where the whole value is one part. */
  id?: number;
}

const NO_PARTS: Part[] = [];
const EMPTY_LIST: Encoded = { text: '[]', inner: NO_PARTS };

/** Splits values into parts, as `format/shared-parts.ts` reads them, and keeps each distinct part once. */
export class PartStore {
  /** The number of the member that is being filled. */
  member = 0;
  /** The characters of all the parts so far. */
  size = 0;
  private readonly byText = new Map<string, Part>();
  // Neighbouring values share most of their objects. To remember all of them would cost more than it saves.
  private recent = new Map<object, Encoded>();
  private older = new Map<object, Encoded>();
  /** By its second item: the last list that had it there, and the reference to all but its first. */
  private readonly tails = new WeakMap<object, { items: unknown[]; encoded: Encoded }>();
  private readonly keys = new Map<string, string>();
  private firstNewId = 0;

  /** Values must not change once they are encoded. */
  encode(value: unknown): string {
    if (this.recent.size > REMEMBERED_OBJECTS) [this.older, this.recent] = [this.recent, new Map()];
    this.firstNewId = this.byText.size;
    const encoded = this.encoded(value);
    for (const part of encoded.inner) this.use(part);
    return encoded.text;
  }

  /** The value that was encoded last, less the items of its lists that were stored before. */
  newIn(value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if (!Array.isArray(value)) return mapValues(value, (inner) => this.newIn(inner));
    if (value.length === 0 || this.isOld(this.encoded(value))) return [];
    const items = this.isOld(this.knownTail(value)) ? value.slice(0, 1) : value;
    return items.filter((item) => !isObject(item) || !this.isOld(this.encoded(item))).map((item) => this.newIn(item));
  }

  /** The parts as the entries of a JSON object, by the one member that uses them. Those of several are under null. */
  entries(): Map<number | null, string[]> {
    const entries = new Map<number | null, string[]>();
    for (const { id, text, owner, shared } of this.byText.values()) {
      addTo(entries, shared ? null : owner, `"${id}":${text}`);
    }
    return entries;
  }

  private isOld(encoded: Encoded | undefined): boolean {
    return (encoded?.id ?? this.firstNewId) < this.firstNewId;
  }

  private knownTail(items: unknown[]): Encoded | undefined {
    const known = isObject(items[1]) ? this.tails.get(items[1]) : undefined;
    const isSame =
      known?.items.length === items.length && items.every((item, at) => at === 0 || item === known.items[at]);
    return isSame ? known.encoded : undefined;
  }

  private use(part: Part): void {
    if (part.shared || part.owner === this.member) return;
    part.shared = true;
    for (const inner of part.inner) this.use(inner);
  }

  private encoded(value: unknown): Encoded {
    if (typeof value !== 'object' || value === null) return { text: JSON.stringify(value ?? null), inner: NO_PARTS };
    if (Array.isArray(value) && value.length === 0) return EMPTY_LIST;
    let encoded = this.recent.get(value);
    if (!encoded) {
      encoded = this.older.get(value) ?? this.partOf(value);
      this.recent.set(value, encoded);
    }
    return encoded;
  }

  private partOf(value: object): Encoded {
    const whole = Array.isArray(value) ? this.list(value) : this.object(value as JsonObject);
    return whole.text.length < SHORTEST_PART ? whole : this.reference('$part', whole);
  }

  private object(object: JsonObject): Encoded {
    // A string that grows by `+=` keeps all its pieces in memory.
    const pieces = ['{'];
    const inner: Part[] = [];
    for (const key of Object.keys(object)) {
      const value = object[key];
      if (value === undefined) continue;
      if (pieces.length > 1) pieces.push(',');
      pieces.push(this.keys.get(key) ?? this.newKey(key));
      if (typeof value !== 'object' || value === null) {
        pieces.push(JSON.stringify(value));
        continue;
      }
      const encoded = this.encoded(value);
      pieces.push(encoded.text);
      for (const part of encoded.inner) inner.push(part);
    }
    pieces.push('}');
    return { text: pieces.join(''), inner };
  }

  private newKey(key: string): string {
    return remembered(this.keys, key, () => `${JSON.stringify(key)}:`);
  }

  private list(items: unknown[]): Encoded {
    if (items.length < SHORTEST_SHARED_LIST) return listOf(items.map((item) => this.encoded(item)));
    const first = this.encoded(items[0]);
    const tail =
      this.knownTail(items) ?? this.reference('$items', listOf(items.slice(1).map((item) => this.encoded(item))));
    if (isObject(items[1])) this.tails.set(items[1], { items, encoded: tail });
    return listOf([first, tail]);
  }

  private reference(key: '$part' | '$items', { text, inner }: Encoded): Encoded {
    let part = this.byText.get(text);
    if (!part) {
      part = { id: this.byText.size, text, inner, owner: this.member, shared: false };
      this.byText.set(text, part);
      this.size += text.length;
      for (const used of inner) this.use(used);
    }
    return { text: `{"${key}":${part.id}}`, inner: [part], id: part.id };
  }
}

function listOf(items: Encoded[]): Encoded {
  const inner: Part[] = [];
  for (const item of items) for (const part of item.inner) inner.push(part);
  return { text: ['[', items.map(({ text }) => text).join(), ']'].join(''), inner };
}

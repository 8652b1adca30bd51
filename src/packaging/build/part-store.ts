import { addTo } from '../../base/collections.js';

/** A shorter value is cheaper to repeat than to refer to. */
const SHORTEST_PART = 60;
/** Lists of at least this many items share all but their first, which is often the mart's own. */
const SHORTEST_SHARED_LIST = 4;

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
}

const NO_PARTS: Part[] = [];

/** Splits values into parts, as `format/shared-parts.ts` reads them, and keeps each distinct part once. */
export class PartStore {
  /** The number of the member that is being filled. */
  member = 0;
  /** The characters of all the parts so far. */
  size = 0;
  private readonly byText = new Map<string, Part>();
  private readonly byObject = new WeakMap<object, Encoded>();

  /** Values must not change once they are encoded. */
  encode(value: unknown): string {
    const encoded = this.encoded(value);
    for (const part of encoded.inner) this.use(part);
    return encoded.text;
  }

  /** The parts as the entries of a JSON object, by the one member that uses them. Those of several are under null. */
  entries(): Map<number | null, string[]> {
    const entries = new Map<number | null, string[]>();
    for (const { id, text, owner, shared } of this.byText.values()) {
      addTo(entries, shared ? null : owner, `"${id}":${text}`);
    }
    return entries;
  }

  private use(part: Part): void {
    if (part.shared || part.owner === this.member) return;
    part.shared = true;
    for (const inner of part.inner) this.use(inner);
  }

  private encoded(value: unknown): Encoded {
    if (typeof value !== 'object' || value === null) return { text: JSON.stringify(value ?? null), inner: NO_PARTS };
    let encoded = this.byObject.get(value);
    if (!encoded) {
      const whole = Array.isArray(value) ? this.list(value) : this.object(value);
      encoded = whole.text.length < SHORTEST_PART ? whole : this.reference('$part', whole);
      this.byObject.set(value, encoded);
    }
    return encoded;
  }

  private object(object: object): Encoded {
    const entries = Object.entries(object).filter(([, value]) => value !== undefined);
    const values = entries.map(([, value]) => this.encoded(value));
    const texts = entries.map(([key], at) => `${JSON.stringify(key)}:${values[at]?.text}`);
    return { text: `{${texts.join()}}`, inner: values.flatMap(({ inner }) => inner) };
  }

  private list(items: unknown[]): Encoded {
    const [first, ...rest] = items.map((item) => this.encoded(item));
    if (!first) return listOf([]);
    if (items.length < SHORTEST_SHARED_LIST) return listOf([first, ...rest]);
    return listOf([first, this.reference('$items', listOf(rest))]);
  }

  private reference(key: '$part' | '$items', { text, inner }: Encoded): Encoded {
    let part = this.byText.get(text);
    if (!part) {
      part = { id: this.byText.size, text, inner, owner: this.member, shared: false };
      this.byText.set(text, part);
      this.size += text.length;
      for (const used of inner) this.use(used);
    }
    return { text: `{"${key}":${part.id}}`, inner: [part] };
  }
}

function listOf(items: Encoded[]): Encoded {
  return { text: `[${items.map(({ text }) => text).join()}]`, inner: items.flatMap(({ inner }) => inner) };
}

import { remembered } from '../base/collections.js';
import { isObject } from '../base/json.js';

/**
 * Format 2 stores whatever several answers have in common once, as a numbered part. In a stored document,
 * `{"$part": 7}` stands for part 7, and `{"$items": 7}` in a list stands for all the items of part 7.
 */
export type Parts = (id: number) => unknown;

export class PartFault extends Error {}

/** No document of ours comes near this. It stops a few kilobytes of references from standing for terabytes. */
const MOST_VALUES = 2_000_000_000;

function referenceIn(value: unknown, key: '$part' | '$items'): number | undefined {
  const id = isObject(value) ? value[key] : undefined;
  return typeof id === 'number' ? id : undefined;
}

export function mapValues(object: object, change: (value: unknown, key: string) => unknown): object {
  const changed: Record<string, unknown> = { ...object };
  for (const key of Object.keys(changed)) changed[key] = change(changed[key], key);
  return changed;
}

/** Puts documents together again. A part becomes one object, however many places refer to it. */
export class PartExpander {
  private readonly expanded = new Map<number, { value: unknown; size: number }>();
  private readonly parts: Parts;
  private size = 0;

  constructor(parts: Parts) {
    this.parts = parts;
  }

  /** A part refers only to parts with lower numbers, so there are no circles. `below` holds it to that. */
  expand(value: unknown, below = Number.POSITIVE_INFINITY): unknown {
    this.size++;
    if (Array.isArray(value)) return this.list(value, below);
    if (!isObject(value)) return value;
    const id = referenceIn(value, '$part');
    return id === undefined ? mapValues(value, (inner) => this.expand(inner, below)) : this.part(id, below);
  }

  private list(stored: unknown[], below: number): unknown[] {
    const items: unknown[] = [];
    for (const item of stored) {
      const id = referenceIn(item, '$items');
      if (id === undefined) items.push(this.expand(item, below));
      else for (const inner of this.itemsOf(id, below)) items.push(inner);
    }
    return items;
  }

  private itemsOf(id: number, below: number): unknown[] {
    const stored = this.parts(id);
    const isPlainList = Array.isArray(stored) && !stored.some((inner) => referenceIn(inner, '$items') !== undefined);
    if (!isPlainList) throw new PartFault(`part ${id} is no plain list`);
    return this.part(id, below) as unknown[];
  }

  private part(id: number, below: number): unknown {
    if (id >= below || this.parts(id) === undefined) throw new PartFault(`part ${id} is missing or out of order`);
    const before = this.size;
    const known = this.expanded.get(id) ?? { value: this.expand(this.parts(id), id), size: this.size - before };
    this.expanded.set(id, known);
    this.size = before + known.size;
    if (this.size > MOST_VALUES) throw new PartFault('its parts stand for more than any bundle holds');
    return known.value;
  }
}

/**
 * A document without the items of its lists that are repeats. Checking that against the schema checks every part,
 * and takes as long as the stored document and not as the whole one. `name` is the key under which a list stands.
 */
function thinned(value: unknown, isRepeat: (item: object, name: string) => boolean, name = ''): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (!Array.isArray(value)) return mapValues(value, (inner, key) => thinned(inner, isRepeat, key));
  const fresh = value.filter((item) => !isObject(item) || !isRepeat(item, name));
  return fresh.map((item) => thinned(item, isRepeat, name));
}

/** An expanded document in which each part stands once in the lists of one name. */
export function withoutRepeats(document: unknown): unknown {
  const seen = new Map<string, Set<object>>();
  return thinned(document, (item, name) => {
    const items = remembered(seen, name, () => new Set<object>());
    const isRepeat = items.has(item);
    items.add(item);
    return isRepeat;
  });
}

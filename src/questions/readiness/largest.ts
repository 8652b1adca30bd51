import { remembered } from '../../base/collections.js';

export interface Weight {
  /** Sizes are compared only within a unit, since no exchange rate is known. */
  unit: string | null;
  size: number;
}

/** How many are kept of the commonest unit, and of each other unit. */
export interface Room {
  main: number;
  other: number;
}

type Weighed<Item> = { item: Item; size: number };

const bySize = <Item>(a: Weighed<Item>, b: Weighed<Item>): number => b.size - a.size;

/** The size of a decimal, to rank by. */
export const sizeOf = (amount: string | null): number => Math.abs(Number(amount)) || 0;

/** Counts any number of items, and keeps the largest of each unit. Items of one size keep their order. */
export class Largest<Item> {
  count = 0;
  private readonly room: Room;
  private readonly units = new Map<string | null, { count: number; kept: Weighed<Item>[] }>();

  constructor(room: Room) {
    this.room = room;
  }

  add(item: Item, { unit, size }: Weight): void {
    const own = remembered(this.units, unit, () => ({ count: 0, kept: [] }));
    this.count++;
    own.count++;
    own.kept.push({ item, size });
    if (own.kept.length >= 2 * this.room.main) own.kept = own.kept.sort(bySize).slice(0, this.room.main);
  }

  /** The commonest unit first, and the largest first within a unit. */
  list(): Item[] {
    const units = [...this.units.values()].sort((a, b) => b.count - a.count);
    return units.flatMap(({ kept }, at) => {
      const largest = kept.toSorted(bySize).slice(0, at === 0 ? this.room.main : this.room.other);
      return largest.map(({ item }) => item);
    });
  }
}

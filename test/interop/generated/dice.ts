import { createHash } from 'node:crypto';

/** Choices that depend on nothing but the seed. */
export class Dice {
  private readonly seed: string;
  private bytes = Buffer.alloc(0);
  private throws = 0;

  constructor(seed: number | string) {
    this.seed = String(seed);
  }

  /** From 0 up to, but not including, the limit. */
  below(limit: number): number {
    if (this.bytes.length === 0)
      this.bytes = createHash('sha512')
        .update(`${this.seed} ${this.throws++}`)
        .digest();
    const number = this.bytes.readUInt32BE();
    this.bytes = this.bytes.subarray(4);
    return number % limit;
  }

  percent(chance: number): boolean {
    return this.below(100) < chance;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  /** One of the names, each as often as its weight says. */
  weighted<Name extends string>(weights: Record<Name, number>): Name {
    return this.pick(Object.entries<number>(weights).flatMap(([name, weight]) => Array(weight).fill(name)));
  }
}

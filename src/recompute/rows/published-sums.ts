/** What is left of a weight below this is put down to the rounding of single rows. */
const NOISE = 1e-3;
/** A combination that consists of one or two rows gives one of them a leverage of a half or more. */
const EXPOSED = 0.5 - NOISE;

/**
 * Sums over the rows of one table, from which nobody can work out the amounts of fewer than three rows.
 *
 * The rows come in groups that every sum treats alike, and a sum is its weight for each group. A reader can add,
 * subtract and scale the sums. A row's leverage is the largest share that it can have in such a combination, by
 * squared weight. It is the sum of the row's squared weights in an orthonormal basis of the sums.
 */
export class PublishedSums {
  private readonly sizes: readonly number[];
  private readonly basis: Float64Array[] = [];
  private leverages: Float64Array;

  /** `sizes` are the numbers of rows in the groups. */
  constructor(sizes: readonly number[]) {
    this.sizes = sizes;
    this.leverages = new Float64Array(sizes.length);
  }

  /** Adds a sum, unless that would expose a row. Its largest weight must be about 1. */
  admit(weights: Float64Array): boolean {
    const novel = this.beyondBasis(weights);
    if (novel.every((weight) => Math.abs(weight) < NOISE)) return true;
    const length = Math.sqrt(this.product(novel, novel));
    const unit = novel.map((weight) => weight / length);
    const leverages = this.leverages.map((leverage, group) => leverage + (unit[group] ?? 0) ** 2);
    if (!leverages.every((leverage) => leverage < EXPOSED)) return false;
    this.basis.push(unit);
    this.leverages = leverages;
    return true;
  }

  /** The part of a sum that does not follow from the earlier ones. */
  private beyondBasis(weights: Float64Array): Float64Array {
    const left = weights.slice();
    for (const unit of this.basis) {
      const share = this.product(left, unit);
      for (let group = 0; group < left.length; group++) left[group] = (left[group] ?? 0) - share * (unit[group] ?? 0);
    }
    return left;
  }

  private product(a: Float64Array, b: Float64Array): number {
    return this.sizes.reduce((sum, size, group) => sum + size * (a[group] ?? 0) * (b[group] ?? 0), 0);
  }
}

import { add, multiply, subtract, toDecimal } from '../../base/decimal.js';
import type { StoredFact } from '../../format/answer-reader.js';
import type { AdjustmentEntry, AdjustmentEvidence, ReconciliationEntry } from '../../format/generated/types.js';
import { NOT_SUPPLIED } from '../../format/respond.js';
import { Largest, sizeOf } from './largest.js';

const ROOM = { main: 25, other: 5 };
const ADJUSTMENT_ROOM = { main: 50, other: 10 };

/** A filed figure that differs from another record of it. */
export type Mismatch = { fact: StoredFact } & (
  | { against: 'mart' | 'recomputation' }
  | { against: 'reconciliation'; entry: ReconciliationEntry }
);

export interface Adjusted {
  fact: StoredFact;
  entry: AdjustmentEntry;
}

/** How the figures fared in one kind of comparison. */
export class Tally {
  agree = 0;
  readonly differ = new Largest<Mismatch>(ROOM);
  notCompared = 0;
  /** Why the first of those was not compared, where that is known. */
  obstacle: string | null = null;
}

/** Goes through the figures of a filing, and keeps the largest mismatches and adjustments. */
export class FigureReview {
  readonly mart = new Tally();
  readonly recomputation = new Tally();
  /** This one counts reconciliations, of which a figure may have several or none. */
  readonly reconciliation = new Tally();
  readonly registerStates = new Set<AdjustmentEvidence['status']>();
  /** By their line in the register, since one adjustment can show in several cells. */
  private readonly adjusted = new Map<number, Adjusted>();

  add(fact: StoredFact): void {
    const { mart_source: mart, recomputation, reconciliations, adjustments } = fact.detail ?? fact.kind.detail;
    const differs = (tally: Tally, mismatch: Mismatch, difference: string | null): void =>
      tally.differ.add(mismatch, { unit: fact.kind.unit, size: sizeOf(difference) });

    if (mart?.reconciliation === 'mismatch') differs(this.mart, { fact, against: 'mart' }, mart.difference);
    else if (mart?.reconciliation === 'exact' || mart?.reconciliation === 'within_precision') this.mart.agree++;
    else this.mart.notCompared++;

    if (recomputation?.status === 'differs')
      differs(this.recomputation, { fact, against: 'recomputation' }, recomputedDifference(fact));
    else if (recomputation?.status === 'reproduced') this.recomputation.agree++;
    else {
      this.recomputation.notCompared++;
      this.recomputation.obstacle ??= (recomputation ?? NOT_SUPPLIED).reason;
    }

    for (const entry of reconciliations?.entries ?? []) {
      if (entry.outcome === 'unexplained')
        differs(this.reconciliation, { fact, against: 'reconciliation', entry }, entry.unexplained);
      else if (entry.outcome === 'agrees' || entry.outcome === 'explained') this.reconciliation.agree++;
      else this.reconciliation.notCompared++;
    }

    this.registerStates.add(adjustments.status);
    for (const entry of adjustments.entries)
      if (this.adjusted.get(entry.line)?.entry.match !== 'exact') this.adjusted.set(entry.line, { fact, entry });
  }

  adjustments(): Largest<Adjusted> {
    const largest = new Largest<Adjusted>(ADJUSTMENT_ROOM);
    for (const one of this.adjusted.values())
      largest.add(one, { unit: one.entry.currency ?? one.fact.kind.unit, size: sizeOf(one.entry.amount) });
    return largest;
  }
}

/** What the source data gives for the filed figure: the recomputed mart value after scale and adjustments. */
export function recomputedFigure({ detail, kind }: StoredFact): string | null {
  const { recomputation, mart_source: mart, adjustments } = detail ?? kind.detail;
  const value = toDecimal(recomputation?.value ?? '');
  if (value === undefined || !mart) return null;
  return adjustments.entries.reduce((sum, { amount }) => add(sum, amount), multiply(value, mart.scale));
}

export function recomputedDifference(fact: StoredFact): string | null {
  const filed = toDecimal(fact.value ?? '');
  const expected = recomputedFigure(fact);
  return filed === undefined || expected === null ? null : subtract(filed, expected);
}

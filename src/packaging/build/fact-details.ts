import { distinct } from '../../base/collections.js';
import {
  adjustmentRemarks,
  remarksOnAdjustmentsOf,
  undecidedGaps,
  unmatchedGaps,
} from '../../evidence/adjustments/adjustment-remarks.js';
import { type Adjustments, adjustmentsFor, unadjusted } from '../../evidence/adjustments/adjustments.js';
import { placeRegister } from '../../evidence/adjustments/place-register.js';
import { checksAtFact } from '../../evidence/checks/fact-messages.js';
import { rowConditionsOf } from '../../evidence/mapping/apply-entry.js';
import type { MappingEntry } from '../../evidence/mapping/read-mapping.js';
import type { RowCondition } from '../../evidence/mapping/row-conditions.js';
import { type MartLookup, martValueFinder } from '../../evidence/marts/find-value.js';
import { reconcile } from '../../evidence/marts/reconcile.js';
import { type ReconciledFacts, reconciledFacts } from '../../evidence/reconciliations/reconciled-facts.js';
import { nameOf } from '../../format/address.js';
import type { Fact } from '../../format/fact.js';
import type { FactDetail } from '../../format/generated/types.js';
import { type Finding, mergeRemarks, type Remarks } from '../../format/notices.js';
import type { Verdicts } from '../../recompute/verdict.js';
import { blurredGap, isBlurred, sharedEntries } from './blurred-entries.js';
import type { FactSpool, SpooledFact } from './fact-spool.js';
import type { Interpretation } from './interpret.js';
import { kindRemarks, looseEntries, unmappedGap } from './kind-remarks.js';
import type { MappedKind } from './mapped-kinds.js';
import { namedFacts } from './named-facts.js';
import type { WrittenTraces } from './write-traces.js';

/** Reconciles each fact and attaches what else concerns it alone. */
export class FactDetails {
  /** How many of the facts asked about so far were reproduced from the source data. */
  reproduced = 0;
  private readonly adjusted: Fact[];
  private readonly unmatchedGaps: ReturnType<typeof unmatchedGaps>;
  private readonly adjustments: Adjustments;
  private readonly reconciled: ReconciledFacts;
  private readonly findMartValue: ReturnType<typeof martValueFinder>;
  private readonly loose: Set<MappingEntry>;
  private readonly shared: ReadonlyMap<MappingEntry, MappedKind[]>;
  private readonly blurred = new Set<MappingEntry>();
  private readonly anyOwn: boolean;
  private readonly evidence: Interpretation;
  private readonly traces: WrittenTraces;
  private readonly verdicts: Verdicts | undefined;

  constructor(
    kinds: readonly MappedKind[],
    spool: FactSpool,
    evidence: Interpretation,
    traces: WrittenTraces,
    verdicts?: Verdicts,
  ) {
    this.verdicts = verdicts;
    this.evidence = evidence;
    this.traces = traces;
    const { adjustments } = evidence;
    const filed = kinds.map(({ kind }) => kind);
    this.adjustments = adjustments.status === 'read' ? placeRegister(adjustments, filed) : adjustments;
    this.adjusted = this.adjustments.status === 'read' ? namedFacts(this.adjustments, kinds, spool) : [];
    this.reconciled = reconciledFacts(evidence.reconciliations, filed, (rows) => namedFacts(rows, kinds, spool));
    this.unmatchedGaps = unmatchedGaps(this.adjustments, this.adjusted);
    this.loose = looseEntries(kinds);
    const tables = traces.all.flatMap(({ mart }) => mart?.table ?? []);
    this.findMartValue = martValueFinder(evidence.mart_values, distinct(tables));
    const { values, exports } = evidence.mart_values;
    this.anyOwn =
      values.length + exports.length > 0 ||
      adjustments.status === 'read' ||
      evidence.reconciliations.status === 'read' ||
      evidence.checks.factMessages.size > 0;
    this.shared = sharedEntries(kinds);
    const hasOwnRow = (mapped: MappedKind, fact: Fact) => {
      const mart = this.martValueOf(mapped, fact);
      return mart.status === 'found' && mart.exact;
    };
    // A loose entry has a gap of its own.
    for (const [entry, own] of this.shared)
      if (!this.loose.has(entry) && isBlurred(own, spool, hasOwnRow)) this.blurred.add(entry);
  }

  /** What the bundle as a whole must say of a kind. */
  remarksOn(mapped: MappedKind): Remarks {
    const { entry, kind } = mapped;
    return mergeRemarks([
      kindRemarks(mapped, this.loose),
      { gaps: entry && this.blurred.has(entry) ? [blurredGap(entry)] : [] },
      { gaps: undecidedGaps(this.adjustments, kind) },
    ]);
  }

  /** The detail of every fact of a kind that has none of its own. */
  ofKind(mapped: MappedKind): FactDetail {
    const fact = { kind: mapped.kind, keys: {}, value: null };
    const adjustments = unadjusted(this.adjustments, mapped.kind);
    const source = this.sourceOf(mapped, mapped.entry?.conditions ?? []);
    const name = nameOf(mapped.kind);
    const { reconciliations, gaps: doubts } = this.reconciled.ofKind(mapped.kind);
    return {
      mart_source: source && reconcile({ ...source, fact, mart: { status: 'absent' }, adjustments }).martSource,
      adjustments,
      ...(reconciliations && { reconciliations }),
      validator_messages: [],
      ...mergeRemarks([
        this.remarksOn(mapped),
        { gaps: this.unmatchedGaps(mapped.kind) },
        { gaps: doubts },
        { gaps: source ? [] : [unmappedGap([name], mapped.facts, name)] },
      ]),
    };
  }

  /** Null where the kind's detail says it all. Its gaps and findings add to the kind's. */
  ofFact(mapped: MappedKind, row: SpooledFact, inconsistent: Finding | undefined): FactDetail | null {
    const isPlain = !inconsistent && !this.verdicts;
    if (!this.anyOwn && isPlain) return null;
    const { kind, file } = mapped;
    const fact: Fact = { kind, keys: JSON.parse(row.keys), value: JSON.parse(row.value) };
    const adjustments = adjustmentsFor(this.adjustments, fact);
    const messages = checksAtFact(this.evidence.checks, {
      file,
      line: row.line,
      cell: kind.cell,
      concept: kind.concept,
    });
    const mart = this.martValueOf(mapped, fact);
    const withOthers = this.reconciled.ofFact(fact);
    const isListed = adjustments.entries.length + messages.length > 0 || withOthers !== null;
    if (!isListed && mart.status === 'absent' && isPlain) return null;
    const source = this.sourceOf(mapped, mapped.entry ? rowConditionsOf(mapped.entry, fact) : []);
    const reconciled = source && reconcile({ ...source, fact, mart, adjustments });
    const verdict = this.verdicts?.of({ fact, source, adjustments, gaps: this.remarksOn(mapped).gaps });
    if (mapped.primary && verdict?.recomputation.status === 'reproduced') this.reproduced += 1;
    return {
      mart_source: reconciled?.martSource ?? null,
      ...(verdict && { recomputation: verdict.recomputation }),
      adjustments,
      ...(withOthers && { reconciliations: withOthers.reconciliations }),
      validator_messages: messages,
      ...mergeRemarks([
        reconciled ?? {},
        verdict ?? {},
        { findings: inconsistent ? [inconsistent] : [] },
        remarksOnAdjustmentsOf(this.adjustments, fact),
        withOthers ?? {},
      ]),
    };
  }

  /** What the bundle as a whole must say of the register, the mart values and the reconciliations. */
  registerRemarks(): Remarks {
    const { findings } = this.evidence.mart_values;
    return mergeRemarks([adjustmentRemarks(this.adjustments, this.adjusted), { findings }, this.reconciled.remarks]);
  }

  private martValueOf({ entry }: MappedKind, fact: Fact): MartLookup {
    const { mart } = this.traces.of(entry);
    if (!entry || !mart) return { status: 'absent' };
    const byPattern = this.shared.has(entry) || this.loose.has(entry);
    return this.findMartValue({ table: mart.table, column: mart.column, fact, entry, byPattern });
  }

  private sourceOf({ entry }: MappedKind, conditions: RowCondition[]) {
    const { mart } = this.traces.of(entry);
    if (!entry || !mart) return null;
    const pairs = conditions.map(({ column, value }) => [column, value]);
    const where = pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
    return { table: mart.table, column: mart.column, where, scale: entry.scale };
  }
}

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
import type { MappingEntry } from '../../evidence/mapping/read-mapping.js';
import { martValueFinder } from '../../evidence/marts/mart-values.js';
import { reconcile } from '../../evidence/marts/reconcile.js';
import { nameOf } from '../../format/address.js';
import type { Fact } from '../../format/fact.js';
import type { FactDetail } from '../../format/generated/types.js';
import { type Finding, mergeRemarks, type Remarks } from '../../format/notices.js';
import { adjustedFacts } from './adjusted-facts.js';
import type { FactSpool, SpooledFact } from './fact-spool.js';
import type { Interpretation } from './interpret.js';
import { kindRemarks, looseEntries, unmappedGap } from './kind-remarks.js';
import type { MappedKind } from './mapped-kinds.js';
import type { WrittenTraces } from './write-traces.js';

/** Reconciles each fact and attaches what else concerns it alone. */
export class FactDetails {
  private readonly adjusted: Fact[];
  private readonly unmatchedGaps: ReturnType<typeof unmatchedGaps>;
  private readonly adjustments: Adjustments;
  private readonly findMartValue: ReturnType<typeof martValueFinder>;
  private readonly loose: Set<MappingEntry>;
  private readonly shared = new Set<MappingEntry>();
  private readonly anyOwn: boolean;
  private readonly evidence: Interpretation;
  private readonly traces: WrittenTraces;

  constructor(kinds: readonly MappedKind[], spool: FactSpool, evidence: Interpretation, traces: WrittenTraces) {
    this.evidence = evidence;
    this.traces = traces;
    const { adjustments } = evidence;
    const filed = kinds.map(({ kind }) => kind);
    this.adjustments = adjustments.status === 'read' ? placeRegister(adjustments, filed) : adjustments;
    this.adjusted = adjustedFacts(this.adjustments, kinds, spool);
    this.unmatchedGaps = unmatchedGaps(this.adjustments, this.adjusted);
    this.loose = looseEntries(kinds);
    const tables = traces.all.flatMap(({ mart }) => mart?.table ?? []);
    this.findMartValue = martValueFinder(evidence.mart_values, distinct(tables));
    this.anyOwn =
      evidence.mart_values.length > 0 || adjustments.status === 'read' || evidence.checks.factMessages.size > 0;
    const first = new Map<MappingEntry, string>();
    for (const { entry, kind, address } of kinds) {
      if (!entry) continue;
      if ((first.get(entry) ?? kind.datapoint ?? address) !== (kind.datapoint ?? address)) this.shared.add(entry);
      first.set(entry, kind.datapoint ?? address);
    }
  }

  /** What the bundle as a whole must say of a kind. */
  remarksOn(mapped: MappedKind): Remarks {
    return mergeRemarks([kindRemarks(mapped, this.loose), { gaps: undecidedGaps(this.adjustments, mapped.kind) }]);
  }

  /** The detail of every fact of a kind that has none of its own. */
  ofKind(mapped: MappedKind): FactDetail {
    const fact = { kind: mapped.kind, keys: {}, value: null };
    const adjustments = unadjusted(this.adjustments, mapped.kind);
    const source = this.sourceOf(mapped);
    const name = nameOf(mapped.kind);
    return {
      mart_source: source && reconcile({ ...source, fact, mart: { status: 'absent' }, adjustments }).martSource,
      adjustments,
      validator_messages: [],
      ...mergeRemarks([
        this.remarksOn(mapped),
        { gaps: this.unmatchedGaps(mapped.kind) },
        { gaps: source ? [] : [unmappedGap([name], mapped.facts, name)] },
      ]),
    };
  }

  /** Null where the kind's detail says it all. Its gaps and findings add to the kind's. */
  ofFact(mapped: MappedKind, row: SpooledFact, inconsistent: Finding | undefined): FactDetail | null {
    if (!this.anyOwn && !inconsistent) return null;
    const { kind, entry, file } = mapped;
    const fact: Fact = { kind, keys: JSON.parse(row.keys), value: JSON.parse(row.value) };
    const adjustments = adjustmentsFor(this.adjustments, fact);
    const messages = checksAtFact(this.evidence.checks, {
      file,
      line: row.line,
      cell: kind.cell,
      concept: kind.concept,
    });
    const source = this.sourceOf(mapped);
    const byPattern = entry !== null && (this.shared.has(entry) || this.loose.has(entry));
    const mart = source
      ? this.findMartValue({ table: source.table, column: source.column, fact, byPattern })
      : { status: 'absent' as const };
    if (adjustments.entries.length + messages.length === 0 && mart.status === 'absent' && !inconsistent) return null;
    const reconciled = source && reconcile({ ...source, fact, mart, adjustments });
    return {
      mart_source: reconciled?.martSource ?? null,
      adjustments,
      validator_messages: messages,
      ...mergeRemarks([
        reconciled ?? {},
        { findings: inconsistent ? [inconsistent] : [] },
        remarksOnAdjustmentsOf(this.adjustments, fact),
      ]),
    };
  }

  /** What the bundle as a whole must say of the register. */
  registerRemarks(): Remarks {
    return adjustmentRemarks(this.adjustments, this.adjusted);
  }

  private sourceOf({ entry }: MappedKind): { table: string; column: string; scale: string } | null {
    const { mart } = this.traces.of(entry);
    return entry && mart ? { ...mart, scale: entry.scale } : null;
  }
}

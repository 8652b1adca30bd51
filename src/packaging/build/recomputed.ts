import { distinct, groupsOf } from '../../base/collections.js';
import type { EvidenceSet } from '../../evidence/evidence-set.js';
import type { RecomputationPlan } from '../../format/generated/types.js';
import type { Gap } from '../../format/notices.js';
import { type MartUse, planRecomputation, unusedExport } from '../../recompute/plan.js';
import { failedOutcome, type Recomputer } from '../../recompute/recompute.js';
import { Verdicts } from '../../recompute/verdict.js';
import type { Interpretation } from './interpret.js';
import type { MappedKind } from './mapped-kinds.js';
import type { FiledFacts } from './read-facts.js';

export interface Recomputed {
  plan: RecomputationPlan;
  verdicts: Verdicts;
  gaps: Gap[];
}

/** An evidence set, and what recomputes its marts where it has source data. */
export type BuildInput = EvidenceSet & { recomputer?: Recomputer };

export function martUses(kinds: readonly MappedKind[]): MartUse[] {
  return [...groupsOf(kinds, ({ entry }) => entry?.table)].flatMap(([typed, own]) => {
    const columns = distinct(own.flatMap(({ entry }) => entry?.column ?? []));
    const keys = own.flatMap(({ entry, kind, keyNames = [] }) => [
      ...Object.keys({ ...entry?.where, ...kind.dimensions }),
      ...keyNames,
    ]);
    return typed === undefined ? [] : { typed, columns, keys: distinct(keys) };
  });
}

/** Runs the sealed SQL on the source data. Undefined where there is none. */
export async function recomputed(
  set: BuildInput,
  facts: FiledFacts,
  evidence: Interpretation,
): Promise<Recomputed | undefined> {
  if (evidence.source_data.length === 0) return undefined;
  const { plan, gaps } = planRecomputation(evidence.lineage, martUses(facts.kinds), evidence.source_data);
  const outcome =
    (await set.recomputer?.(plan, set.folder)) ??
    failedOutcome('This deployment does not recompute, since it has no `annex_days`.');
  plan.engine = outcome.engine;
  for (const { step: position, profile, problem } of outcome.exports) {
    const step = plan.steps[position];
    if (step && profile) step.profile = profile;
    if (step?.export && problem)
      gaps.push(unusedExport(step.export, problem, 'Export it again, and add it with a `supplements` request.'));
  }
  return { plan, gaps, verdicts: new Verdicts(outcome, facts.series) };
}

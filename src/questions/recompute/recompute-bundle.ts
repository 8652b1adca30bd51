import type { OpenBundle } from '../../bundle/open-bundle.js';
import { nameOf } from '../../format/address.js';
import { detailOf } from '../../format/answer-reader.js';
import type {
  RecomputationPlan,
  RecomputedCell,
  RecomputeResult,
  ResponseQuery,
} from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { NOT_SUPPLIED } from '../../format/respond.js';
import { StoredAnswers, type StoredFact } from '../../format/stored-answers.js';
import type { RecomputePorts } from '../../recompute/database.js';
import { recompute } from '../../recompute/recompute.js';
import { type JudgedFact, Verdicts } from '../../recompute/verdict.js';
import { findFact } from '../trace/find-fact.js';

export function judgedFact(stored: StoredFact): JudgedFact {
  const { kind, keys, value } = stored;
  const { mart_source: source, adjustments } = detailOf(stored);
  return { fact: { kind, keys, value }, source, adjustments, gaps: kind.detail.gaps };
}

/** The sealed plan, for all marts or for one fact's column. Undefined for a bundle without source data. */
export async function sealedPlan(bundle: OpenBundle, fact?: StoredFact): Promise<RecomputationPlan | undefined> {
  if (!bundle.members.includes(MEMBERS.recomputation)) return undefined;
  const plan = await new StoredAnswers(bundle).document(MEMBERS.recomputation, 'recomputation');
  if (!fact) return plan;
  const { source } = judgedFact(fact);
  const marts = plan.marts.flatMap((mart) =>
    mart.table === source?.table ? { ...mart, columns: [source.column] } : [],
  );
  return { ...plan, marts };
}

/** Runs a bundle's sealed SQL again on the annex's files, for every fact or for one. */
export async function recomputeBundle(
  bundle: OpenBundle,
  query: ResponseQuery | undefined,
  ports: RecomputePorts,
): Promise<RecomputeResult> {
  const answers = new StoredAnswers(bundle);
  const asked = query && (await findFact(answers, query)).fact;
  const plan = await sealedPlan(bundle, asked);
  const outcome = plan && (await recompute(plan, ports));
  const verdicts = outcome && new Verdicts(outcome, bundle.info.series);
  const cells: RecomputedCell[] = [];
  for await (const fact of asked ? [asked] : answers.facts()) {
    const { status, value, reason } = verdicts?.of(judgedFact(fact)).recomputation ?? NOT_SUPPLIED;
    cells.push({ cell: nameOf(fact.kind), keys: fact.keys, filed: fact.value, value, status, reason });
  }
  return { bundle_id: bundle.id, engine: outcome?.engine ?? null, missing_files: outcome?.missingFiles ?? [], cells };
}

import { distinct, distinctValues } from '../../base/collections.js';
import { withoutCredentials } from '../../base/credentials.js';
import { sha256 } from '../../base/hash.js';
import { canonicalJson } from '../../base/json.js';
import { toInstant } from '../../base/time.js';
import { declaresNoAdjustments } from '../../evidence/adjustments/source.js';
import type { DeclaredWriter, SourceRole, Statements, SubmissionRequest } from '../../format/generated/types.js';

/** A value with the credentials taken out of every text in it. */
export function screenedValue<T>(value: T): T {
  return JSON.parse(
    JSON.stringify(value, (_, inner: unknown) => (typeof inner === 'string' ? withoutCredentials(inner) : inner)),
  );
}

function declaredWriter({ lineage }: SubmissionRequest): DeclaredWriter | undefined {
  const writer = lineage?.produced_by;
  return writer && { ...writer, read_at: toInstant(writer.read_at) ?? writer.read_at };
}

/** What a request states. A supplement's lists add to the earlier ones, and it keeps the earlier time. */
export function statementsOf(request: SubmissionRequest, now: string, earlier?: Statements): Statements {
  const stated = toInstant(request.submitted_at ?? '');
  return screenedValue({
    submission_id: request.submission_id,
    submitted_at: earlier?.submitted_at ?? stated ?? now,
    submitted_at_assumed: earlier?.submitted_at_assumed ?? !stated,
    reason: request.reason ?? earlier?.reason ?? null,
    entity: request.entity ?? earlier?.entity ?? null,
    module: request.module ?? earlier?.module ?? null,
    reference_date: request.reference_date ?? earlier?.reference_date ?? null,
    // A run id and a declared writer answer one question, so a supplement's replaces the other.
    run_id: request.lineage?.run_id ?? (request.lineage?.produced_by ? null : earlier?.run_id) ?? null,
    produced_by: declaredWriter(request) ?? (request.lineage?.run_id ? undefined : earlier?.produced_by),
    code_version: request.lineage?.code_version ?? earlier?.code_version,
    no_adjustments:
      request.adjustments === undefined ? (earlier?.no_adjustments ?? false) : declaresNoAdjustments(request),
    approvals: distinctValues([...(earlier?.approvals ?? []), ...(request.approvals ?? [])]),
    waivers: distinctValues([...(earlier?.waivers ?? []), ...(request.waivers ?? [])]),
    supplements: request.supplements ?? null,
  });
}

/**
 * Covers the request's values and the content of its files: not their paths or order, server replies or defaults.
 * Retries are recognised by it for as long as the archive lives, so what it covers must never change.
 */
export function requestDigest(request: SubmissionRequest, contents: ReadonlyMap<SourceRole, string[]>): string {
  const { submission_id, reason, entity, module, reference_date, supplements } = request;
  const values = {
    submission_id,
    reason,
    entity,
    module,
    reference_date,
    supplements,
    submitted_at: toInstant(request.submitted_at ?? ''),
    run_id: request.lineage?.run_id,
    produced_by: declaredWriter(request),
    code_version: request.lineage?.code_version,
    encoding: request.encoding,
    no_adjustments: declaresNoAdjustments(request) || undefined,
    approvals: request.approvals?.length ? request.approvals : undefined,
    waivers: request.waivers?.length ? request.waivers : undefined,
  };
  const files = Object.fromEntries([...contents].map(([role, hashes]) => [role, distinct(hashes).sort()]));
  return sha256(canonicalJson({ values, files }));
}

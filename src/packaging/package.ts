import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { CommitPorts } from '../archive/append.js';
import { commitBundle, findSubmission } from '../archive/commit.js';
import { bundleIdentity, listSeries } from '../archive/register.js';
import { EvidenceError } from '../base/errors.js';
import { asObject, asText } from '../base/json.js';
import { searchContent } from '../evidence/policies/search-content.js';
import type { BundleSummary, CheckResult, PackageResult } from '../format/generated/types.js';
import { MEMBERS } from '../format/members.js';
import { buildPayload } from './build/build.js';
import type { BuildInput } from './build/recomputed.js';
import { packageWarnings, summaryOf } from './package-warnings.js';

export interface PackagePorts extends CommitPorts {
  progress?: (step: string) => void;
}

export function checkResult(summary: BundleSummary): CheckResult {
  const { status, entity, module, reference_date, submission_id, facts, coverage, gaps, findings } = summary;
  return { status, entity, module, reference_date, submission_id, facts, coverage, gaps, findings };
}

/** Builds, seals and stores an evidence set. If its submission is archived already, that bundle is returned. */
export async function packageEvidence(evidence: BuildInput, ports: PackagePorts): Promise<PackageResult> {
  const { statements, request_digest: requestDigest } = evidence.collection;
  const { summary, files, report } = await buildPayload(evidence, { progress: ports.progress });
  const sensitive = await searchContent(evidence);
  const stored = asObject(JSON.parse(await readFile(join(evidence.folder, MEMBERS.request), 'utf8')));
  const request = { supplements: statements.supplements, submittedAt: asText(stored.submitted_at) };
  const series = { entity: summary.entity, module: summary.module, referenceDate: summary.reference_date };
  const supplements = statements.supplements
    ? await findSubmission(ports.store, series, statements.supplements)
    : undefined;
  if (statements.supplements && !supplements)
    throw new EvidenceError(
      'BUNDLE_NOT_FOUND',
      `${ports.store.location} has no submission ${statements.supplements} to supplement.`,
    );
  ports.progress?.('Sealing and storing the bundle');
  const { entry: link, created } = await commitBundle(
    {
      series,
      submissionId: statements.submission_id,
      requestDigest,
      filingSha256: summary.filing.sha256,
      submittedAt: statements.submitted_at,
      submittedAtAssumed: statements.submitted_at_assumed,
      supplements,
      status: summary.status,
      payload: files,
      report,
    },
    ports,
  );
  // The servers may answer differently today, and the receipt must describe what was sealed.
  const sealed = created ? summary : await summaryOf(ports.store, link);
  const versions = await listSeries(ports.store, series, [link]);
  const entry = versions.find(({ id }) => id === link.id) ?? link;
  return {
    ...bundleIdentity(entry),
    created,
    current: entry.current,
    supplements_version: entry.info.supplements?.version ?? null,
    ...checkResult(sealed),
    sensitive_content: sensitive,
    warnings: await packageWarnings({ entry, summary: sealed, request, series: versions }, ports.store),
  };
}

import { parseS3Url } from '../adapters/s3-client.js';
import type { ObjectAddress, Publish } from '../base/cloud-ports.js';
import { EvidenceError } from '../base/errors.js';
import type { PackageResult, RequestOutcome } from '../format/generated/types.js';
import { caseCount } from '../format/notice-weights.js';
import { type PackagePorts, packageEvidence } from '../packaging/package.js';
import type { Recomputer } from '../recompute/recompute.js';
import { withWorkspace } from '../wiring/workspace.js';
import type { Receiver } from './deliveries.js';
import { findOutcome, findVersion, outcomeKey, urlOf, writeOutcome } from './inbox.js';
import { type Intake, reject, requireRequest } from './intake.js';
import { fetchEvidence, readStagedSet, stagedAddress } from './staging.js';

export interface Packager extends Intake {
  sealing: Omit<PackagePorts, 'workspace'>;
  publish: Publish;
  /** Absent where the deployment has no annex. */
  recomputer?: Recomputer;
}

/** Gaps and findings could outgrow an event, so it counts them and points to the receipt. */
function announcement(request: ObjectAddress, { gaps, findings, coverage: _, ...bundle }: PackageResult): object {
  const receipt = urlOf({ bucket: request.bucket, key: outcomeKey(request, 'sealed') });
  return {
    ...bundle,
    gap_count: caseCount(gaps),
    finding_count: caseCount(findings),
    request: urlOf(request),
    receipt,
  };
}

async function packageOnce(staged: ObjectAddress, packager: Packager): Promise<RequestOutcome> {
  const { buckets, sealing, recomputer } = packager;
  const set = await readStagedSet(staged, buckets);
  const request = parseS3Url(set.request);
  const earlier = await findOutcome(request, buckets);
  if (earlier?.outcome === 'sealed') return earlier;
  let bundle: PackageResult;
  try {
    bundle = await withWorkspace(async (workspace) =>
      packageEvidence(
        { ...(await fetchEvidence(staged, set, workspace, buckets)), recomputer },
        { ...sealing, workspace },
      ),
    );
  } catch (error) {
    return reject(request, error, packager);
  }
  const receipt = { outcome: 'sealed', request: set.request, bundle } as const;
  const detail = announcement(request, bundle);
  // The receipt ends the retries, so it comes last: an event may be sent twice, but is never lost.
  await packager.publish('Bundle sealed', detail);
  await writeOutcome(request, receipt, buckets);
  packager.log('bundle_sealed', detail);
  return receipt;
}

async function stagedFor(address: ObjectAddress, packager: Packager): Promise<ObjectAddress> {
  const request = await requireRequest(address, packager);
  const staged = stagedAddress(packager.staging, request);
  if (await findVersion(staged, packager.buckets)) return staged;
  throw new EvidenceError('USAGE', `Nothing is staged for ${urlOf(request)}. Invoke the collect function first.`);
}

/** Builds, seals and commits staged evidence, and publishes the receipt. */
export function packageStagedSets(packager: Packager): Receiver {
  return {
    async queued(object) {
      if (object.bucket !== packager.staging) throw new EvidenceError('USAGE', `${urlOf(object)} is not in staging.`);
      return packageOnce({ bucket: object.bucket, key: object.key }, packager);
    },
    direct: async (request) => packageOnce(await stagedFor(request, packager), packager),
  };
}

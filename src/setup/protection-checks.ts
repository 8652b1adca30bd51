import type { StoredObject } from '../base/storage-ports.js';
import { counted } from '../base/wording.js';
import type { ArchiveProbe, LockSettings, Protection } from './archive-probe.js';
import { failed, notConfigured, notTested, type Outcome, type Outcomes, passed, unlessFailing } from './outcome.js';

type LockChecks = Outcomes<'archive_lock' | 'archive_retention'>;
type ProtectionChecks = LockChecks & Outcomes<'archive_versioning' | 'archive_probe_locked'>;

const SET_RETENTION =
  'Give the bucket Object Lock and a default retention (aws s3api put-object-lock-configuration). Packaging sets none itself.';

export function unprotected(outcome: Outcome): ProtectionChecks {
  return {
    archive_versioning: outcome,
    archive_lock: outcome,
    archive_retention: outcome,
    archive_probe_locked: outcome,
  };
}

async function checkVersioning(protection: Protection): Promise<Outcome> {
  if (await protection.isVersioned()) return passed('Versioning is on.');
  const message = 'Versioning is off, so a bundle that is deleted or written over is gone.';
  return failed(message, 'Turn it on (aws s3api put-bucket-versioning).');
}

function retentionOutcome(retention: LockSettings['retention']): Outcome {
  if (!retention) return failed('There is no default retention, so new bundles are not locked.', SET_RETENTION);
  const { mode, count, unit } = retention;
  const bypass = mode === 'GOVERNANCE' ? ' Anyone with s3:BypassGovernanceRetention can lift that.' : '';
  return passed(`The default retention is ${counted(count, unit)} in ${mode} mode.${bypass}`);
}

async function checkLock(protection: Protection): Promise<LockChecks> {
  const { enabled, retention } = await protection.lock();
  const remedy = 'Turn it on. Some stores allow that only for a new bucket (--object-lock-enabled-for-bucket).';
  return {
    archive_lock: enabled ? passed('Object Lock is on.') : failed('Object Lock is off.', remedy),
    archive_retention: retentionOutcome(enabled ? retention : null),
  };
}

// Some stores accept a default retention and do not apply it.
async function checkProbeLocked(protection: Protection, probe: StoredObject | Outcome, now: Date): Promise<Outcome> {
  if ('status' in probe) return probe;
  const until = await protection.lockedUntil(probe);
  return until && until > now
    ? passed(`The store says that the probe is locked until ${until.toISOString().slice(0, 10)}.`)
    : failed('The probe is not locked, and a bundle would not be either.', SET_RETENTION);
}

/** Packaging needs no right to read these settings, so a refusal leaves them untested rather than failed. */
export async function checkProtection(
  { protection, remedy }: ArchiveProbe,
  /** Or why there is none. */
  probe: StoredObject | Outcome,
  now: Date,
): Promise<ProtectionChecks> {
  if (!protection) {
    const message = 'A folder has no versions and no lock: whoever may write to it can delete a bundle.';
    return unprotected(
      notConfigured(message, 'Use a bucket with Object Lock, or keep checkpoints and copies elsewhere.'),
    );
  }
  return {
    archive_versioning: await unlessFailing(
      () => checkVersioning(protection),
      (error) => notTested(error.message, remedy(error, 's3:GetBucketVersioning')),
    ),
    ...(await unlessFailing(
      () => checkLock(protection),
      (error) => {
        const unknown = notTested(error.message, remedy(error, 's3:GetBucketObjectLockConfiguration'));
        return { archive_lock: unknown, archive_retention: unknown };
      },
    )),
    archive_probe_locked: await unlessFailing(
      () => checkProbeLocked(protection, probe, now),
      (error) => notTested(error.message, remedy(error, 's3:GetObjectRetention')),
    ),
  };
}

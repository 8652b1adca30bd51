import type { EvidenceError } from '../base/errors.js';
import type { ArchiveProbe, LockSettings, Protection } from '../setup/archive-probe.js';
import { httpStatusOf, parseS3Url, type S3Connection, type S3Connector, s3Connector, s3Failure } from './s3-client.js';
import { s3Store } from './s3-store.js';

const NO_LOCK = /^(ObjectLockConfigurationNotFoundError|NoSuchObjectLockConfiguration)$/;
const BAD_CREDENTIALS = /^(CredentialsProviderError|InvalidAccessKeyId|SignatureDoesNotMatch|(Expired|Invalid)Token)$/;
const WRONG_REGION = /^(PermanentRedirect|AuthorizationHeaderMalformed|InvalidRegion)$/;

const errorName = (error: unknown): string => (error instanceof Error ? error.name : '');

function remedy({ code, cause }: EvidenceError, rights: string): string {
  const name = errorName(cause);
  const status = httpStatusOf(cause);
  if (code === 'SETTING_INVALID' || WRONG_REGION.test(name)) return "Set AWS_REGION to the bucket's region.";
  // The listing came first, so the credentials are good. MinIO answers 400 where a signed header is gone.
  if (
    rights !== 's3:ListBucketVersions' &&
    (name === 'SignatureDoesNotMatch' || `${status} ${name}` === '400 AccessDenied')
  )
    return 'Let every proxy before the store pass on all signed headers unchanged, such as If-None-Match and Range.';
  if (BAD_CREDENTIALS.test(name))
    return 'Give current credentials: AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.';
  if (name === 'NoSuchBucket') return "Correct the bucket's name, or create it with Object Lock.";
  if (name === 'RequestTimeTooSkewed') return "Correct this machine's clock.";
  if (status === 403) return `Allow ${rights} on the archive, and the use of its encryption key if it has one.`;
  if (status === 501) return `Use a store that implements ${rights} as Amazon S3 does.`;
  return 'Check AWS_ENDPOINT_URL_S3, the network and any proxy. A private CA needs NODE_EXTRA_CA_CERTS.';
}

/** A bucket without Object Lock answers with an error, which here is an answer. */
function orUnlocked(error: unknown): undefined {
  const lacksLock = errorName(error) === 'InvalidRequest' && /missing object ?lock ?configuration/i.test(String(error));
  if (lacksLock || NO_LOCK.test(errorName(error))) return undefined;
  throw error;
}

async function readLock({ sdk, client }: S3Connection, Bucket: string): Promise<LockSettings> {
  const reply = await client.send(new sdk.GetObjectLockConfigurationCommand({ Bucket })).catch(orUnlocked);
  const { ObjectLockEnabled, Rule } = reply?.ObjectLockConfiguration ?? {};
  const { Mode: mode, Days, Years } = Rule?.DefaultRetention ?? {};
  const count = Years || Days;
  return {
    enabled: ObjectLockEnabled === 'Enabled',
    retention: mode && count ? { mode, count, unit: Years ? 'year' : 'day' } : null,
  };
}

function protectionOf(location: string, connect: S3Connector): Protection {
  const { bucket: Bucket } = parseS3Url(location);
  const asking = <T>(what: string, ask: (connection: S3Connection) => Promise<T>): Promise<T> =>
    connect()
      .then(ask)
      .catch((cause: unknown) => {
        throw s3Failure(what, 'read', cause);
      });
  return {
    isVersioned: () =>
      asking(`The versioning of s3://${Bucket}`, async ({ sdk, client }) => {
        const { Status } = await client.send(new sdk.GetBucketVersioningCommand({ Bucket }));
        return Status === 'Enabled';
      }),
    lock: () => asking(`The lock settings of s3://${Bucket}`, (connection) => readLock(connection, Bucket)),
    lockedUntil: ({ key, versionId }) =>
      asking("The probe's retention", async ({ sdk, client }) => {
        const object = { Bucket, Key: parseS3Url(`${location}/${key}`).key, VersionId: versionId ?? undefined };
        const reply = await client.send(new sdk.GetObjectRetentionCommand(object)).catch(orUnlocked);
        return reply?.Retention?.RetainUntilDate ?? null;
      }),
  };
}

/** The archive at `s3://bucket[/prefix]`. It never deletes, not even its own probe: a delete marker would stay too. */
export function bucketProbe(url: string, connect: S3Connector = s3Connector()): ArchiveProbe {
  const store = s3Store(url, connect);
  return { store, protection: protectionOf(store.location, connect), remedy };
}

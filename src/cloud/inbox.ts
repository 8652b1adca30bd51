import type { Buckets, ObjectAddress, ObjectVersion } from '../base/cloud-ports.js';
import { EvidenceError } from '../base/errors.js';
import { jsonBytes } from '../base/json.js';
import { parseJson } from '../base/json-documents.js';
import type { SkippedInput } from '../evidence/input-ports.js';
import type { RequestOutcome, RequestRejection } from '../format/generated/types.js';
import { conform, conformStored, schemaProblems } from '../format/schemas.js';

export const REQUEST_NAME = 'submission.json';
/** Where `submit` puts a request's files. Nothing in it is a request, whatever its name. */
export const UPLOADS = '_files';
export const OUTCOME_ENDINGS = { sealed: '.receipt.json', rejected: '.rejection.json' } as const;

export function urlOf({ bucket, key, versionId }: ObjectAddress): string {
  return `s3://${bucket}/${key}${versionId ? `?versionId=${versionId}` : ''}`;
}

export function isUpload(key: string): boolean {
  return key.split('/').includes(UPLOADS);
}

/** `submit` uploads an empty object under such a key for each file that it skipped, so that the gap is not lost. */
export const skipMarker = (key: string, reason: SkippedInput['reason']): string => `${key}.skipped-${reason}`;

/** Why the file that a key stands for was skipped, if the key is such a marker. */
export function reasonOfMarker(key: string): SkippedInput['reason'] | undefined {
  const reasons = ['hidden', 'link', 'folder'] as const;
  return isUpload(key) ? reasons.find((reason) => key.endsWith(skipMarker('', reason))) : undefined;
}

export function isRequest(key: string): boolean {
  return key.endsWith(REQUEST_NAME) && !isUpload(key);
}

export function isOutcome(key: string): boolean {
  return !isUpload(key) && /submission\.json\.[^/]+\.(receipt|rejection)\.json$/.test(key);
}

/** Each version of a request has its own outcome, so that a late event cannot answer for a newer upload. */
export function outcomeKey({ key, versionId = 'null' }: ObjectAddress, outcome: RequestOutcome['outcome']): string {
  return `${key}.${encodeURIComponent(versionId)}${OUTCOME_ENDINGS[outcome]}`;
}

/** The version of an object that the address names, or its latest. */
export async function findVersion(address: ObjectAddress, buckets: Buckets): Promise<ObjectVersion | undefined> {
  for await (const version of buckets.versions(address.bucket, address.key)) {
    const wanted = address.versionId ? version.versionId === address.versionId : version.latest;
    if (version.key === address.key && wanted) return version.deleteMarker ? undefined : version;
  }
  return undefined;
}

/** The functions may be of a later release than `submit`, and a key that they added must not fail a sealed filing. */
export function outcomeIn(document: unknown, subject: string): RequestOutcome {
  return conformStored('outcome', document, subject);
}

/** A receipt counts before a rejection, since its bundle exists whatever another delivery found. */
export async function findOutcome(request: ObjectAddress, buckets: Buckets): Promise<RequestOutcome | undefined> {
  for (const status of ['sealed', 'rejected'] as const) {
    const found = await findVersion({ bucket: request.bucket, key: outcomeKey(request, status) }, buckets);
    if (!found) continue;
    const file = { name: urlOf(found), bytes: await buckets.read(found) };
    return outcomeIn(parseJson(file, 'the request again'), file.name);
  }
  return undefined;
}

export async function writeOutcome(request: ObjectAddress, outcome: RequestOutcome, buckets: Buckets): Promise<void> {
  const address = { bucket: request.bucket, key: outcomeKey(request, outcome.outcome) };
  await buckets.create(address, jsonBytes(conform('outcome', outcome, urlOf(address))));
}

/** The rejection for a failure that is the request's own fault. Any other failure is the operator's, and is retried. */
export function rejectionOf(request: ObjectAddress, error: unknown): RequestRejection | undefined {
  if (!(error instanceof EvidenceError)) return undefined;
  const rejection = { outcome: 'rejected', request: urlOf(request), code: error.code, message: error.message };
  return schemaProblems('outcome', rejection).length === 0 ? (rejection as RequestRejection) : undefined;
}

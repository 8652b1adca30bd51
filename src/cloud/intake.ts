import type { Buckets, ObjectAddress, ObjectVersion } from '../base/cloud-ports.js';
import { EvidenceError } from '../base/errors.js';
import type { RequestRejection } from '../format/generated/types.js';
import { findVersion, isRequest, REQUEST_NAME, rejectionOf, urlOf, writeOutcome } from './inbox.js';
import type { Log } from './log.js';

/** What `collect` and `package` share: the names of the two buckets, and the way to them. */
export interface Intake {
  inbox: string;
  staging: string;
  buckets: Buckets;
  log: Log;
}

/** The version of a request that the address names, or its latest. */
export async function requireRequest(address: ObjectAddress, { inbox, buckets }: Intake): Promise<ObjectVersion> {
  if (address.bucket !== inbox || !isRequest(address.key))
    throw new EvidenceError('USAGE', `${urlOf(address)} is no request. Name a ${REQUEST_NAME} in s3://${inbox}.`);
  const request = await findVersion(address, buckets);
  if (!request) throw new EvidenceError('USAGE', `There is no ${urlOf(address)}. Upload it.`);
  return request;
}

/** Answers a bad request beside it, so that it is not tried again. Any other failure is thrown on. */
export async function reject(request: ObjectAddress, error: unknown, intake: Intake): Promise<RequestRejection> {
  const rejection = rejectionOf(request, error);
  if (!rejection) throw error;
  // The message may quote the request, which expires sooner than the log.
  intake.log('request_rejected', { request: rejection.request, code: rejection.code }, { Rejections: 1 });
  await writeOutcome(request, rejection, intake.buckets);
  return rejection;
}

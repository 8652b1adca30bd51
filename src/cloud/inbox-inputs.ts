import { posix } from 'node:path';
import picomatch from 'picomatch';
import { parseS3Url } from '../adapters/s3-client.js';
import { resolveS3Reference } from '../adapters/s3-inputs.js';
import type { Buckets, ObjectAddress, ObjectVersion } from '../base/cloud-ports.js';
import { withoutCredentials } from '../base/credentials.js';
import { EvidenceError } from '../base/errors.js';
import { compareText } from '../base/json.js';
import { requireWithin } from '../base/limits.js';
import { type InputRef, type Inputs, isHiddenEvidence, type OnSkipped } from '../evidence/input-ports.js';
import { findVersion, isOutcome, isUpload, reasonOfMarker, skipMarker } from './inbox.js';

const NOT_RELATIVE = /^([/\\]|[a-z]:[/\\]|[a-z][\w+.-]*:\/\/)/i;

function sourceFailure(error: unknown): never {
  const down = error instanceof EvidenceError && error.code === 'STORAGE_UNAVAILABLE';
  throw down ? new EvidenceError('SOURCE_UNAVAILABLE', error.message, { cause: error }) : error;
}

function objectNamed(reference: string, request: ObjectAddress, allowed: readonly string[]): ObjectAddress {
  const bucket = /^s3:\/\/([^/]*)/.exec(reference)?.[1];
  const isAllowed = bucket === undefined ? !NOT_RELATIVE.test(reference) : allowed.includes(bucket);
  if (isAllowed) return parseS3Url(resolveS3Reference(`s3://${request.bucket}/${request.key}`, reference));
  throw new EvidenceError(
    'REQUEST_INVALID',
    `${posix.basename(request.key)} names ${withoutCredentials(reference)}. A request in the inbox may name only paths relative to itself and objects in ${allowed.map((name) => `s3://${name}`).join(', ')}.`,
  );
}

/**
 * The files of a request in the inbox, as they were when it was uploaded. Its event may be handled an hour later, when
 * the pipeline has put the next filing under the same names.
 */
export function inboxInputs(request: ObjectVersion, allowed: readonly string[], buckets: Buckets): Inputs {
  function fileOf(version: ObjectVersion, name: string): InputRef {
    const location = `s3://${version.bucket}/${version.key}`;
    const read = () => buckets.read(version).catch(sourceFailure);
    const copyTo = (path: string) => buckets.download(version, path).catch(sourceFailure);
    return { name, location, size: version.size, read, copyTo };
  }

  /** A file uploaded after the request counts as unreadable, so that it is a gap. It may be a report of failure. */
  function fileThen(version: ObjectVersion, name: string): InputRef {
    const file = fileOf(version, name);
    if (version.modified <= request.modified) return file;
    const message = `${file.location} was written after the request. Upload the files first, then the request.`;
    const refuse = () => Promise.reject(new EvidenceError('INPUT_UNREADABLE', message));
    return { ...file, read: refuse, copyTo: refuse };
  }

  /** Each key's version at the time of the request or, for a key that came later, its first. */
  async function versionsThen(bucket: string, prefix: string, fits: (key: string) => boolean) {
    const found = new Map<string, ObjectVersion>();
    for await (const version of buckets.versions(bucket, prefix)) {
      if (!fits(version.key) || (found.get(version.key)?.modified ?? Infinity) <= request.modified) continue;
      found.set(version.key, version);
      requireWithin('files', found.size, `s3://${bucket}/${prefix}`);
    }
    return [...found.values()].filter(({ deleteMarker }) => !deleteMarker).sort((a, b) => compareText(a.key, b.key));
  }

  async function filesBelow({ bucket, key }: ObjectAddress, glob: string, onSkipped?: OnSkipped): Promise<InputRef[]> {
    const prefix = key.replace(/([^/])$/, '$1/');
    // `submit` has already chosen which hidden files belong.
    const isFound = picomatch(glob, { dot: isUpload(prefix) });
    const matches = picomatch(glob, { dot: true });
    const fits = (found: string) => !found.endsWith('/') && !isOutcome(found) && matches(found.slice(prefix.length));
    const files: InputRef[] = [];
    for (const version of await versionsThen(bucket, prefix, fits)) {
      const below = version.key.slice(prefix.length);
      const file = fileThen(version, posix.join(posix.basename(prefix), below));
      const { name, location } = file;
      const reason = reasonOfMarker(version.key);
      if (reason) onSkipped?.({ name: name.slice(0, -skipMarker('', reason).length), location, reason });
      else if (isFound(below)) files.push(file);
      else if (isHiddenEvidence(below)) onSkipped?.({ name, location, reason: 'hidden' });
    }
    return files;
  }

  async function find(reference: string, onSkipped?: OnSkipped): Promise<InputRef[]> {
    const address = objectNamed(reference, request, allowed);
    const { bucket, key, versionId } = address;
    if (versionId) {
      const pinned = await findVersion(address, buckets);
      return pinned ? [fileOf(pinned, posix.basename(key))] : [];
    }
    const [file] = await versionsThen(bucket, key, (found) => found === key && !key.endsWith('/'));
    if (file) return [fileThen(file, posix.basename(key))];
    const folder = await filesBelow(address, '**', onSkipped);
    // Only the reference can be a glob: the request's own folder may have brackets in its name.
    const { base, glob } = picomatch.scan(reference.replaceAll('\\', '/'));
    return folder.length > 0 || !glob
      ? folder
      : filesBelow(objectNamed(base || '.', request, allowed), glob, onSkipped);
  }

  return { find: (reference, onSkipped) => find(reference, onSkipped).catch(sourceFailure) };
}

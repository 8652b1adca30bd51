import { createWriteStream } from 'node:fs';
import { posix } from 'node:path';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import picomatch from 'picomatch';
import { EvidenceError, systemCodeOf } from '../base/errors.js';
import { requireWithin } from '../base/limits.js';
import { type InputRef, type Inputs, isHiddenEvidence, type OnSkipped } from '../evidence/input-ports.js';
import { httpStatusOf, parseS3Url, type S3Connector, s3Failure } from './s3-client.js';
import { getObject, type PinnedObject } from './s3-objects.js';

interface Found extends PinnedObject {
  size: number;
}

function failure(url: string, cause: unknown): unknown {
  if (systemCodeOf(cause) === 'ENOSPC') return cause;
  const { code, message } = s3Failure(url, 'read', cause);
  if (code === 'SETTING_INVALID') return new EvidenceError(code, message, { cause });
  const refused = httpStatusOf(cause) === 403 || httpStatusOf(cause) === 404;
  return new EvidenceError(refused ? 'INPUT_UNREADABLE' : 'SOURCE_UNAVAILABLE', message, { cause });
}

function objectRef(found: Found, name: string, connect: S3Connector): InputRef {
  const location = `s3://${found.bucket}/${found.key}`;
  async function withBody<T>(use: (body: Readable) => Promise<T>): Promise<T> {
    try {
      const { Body } = await getObject(await connect(), found);
      return await use(Body);
    } catch (cause) {
      throw failure(location, cause);
    }
  }
  return {
    name,
    location,
    size: found.size,
    read: () => withBody(buffer),
    copyTo: (path) => withBody((body) => pipeline(body, createWriteStream(path))),
  };
}

async function head(url: string, connect: S3Connector): Promise<Found | undefined> {
  const { bucket, key, versionId } = parseS3Url(url);
  if (key === '' || key.endsWith('/')) return undefined;
  const { sdk, client } = await connect();
  try {
    const reply = await client.send(new sdk.HeadObjectCommand({ Bucket: bucket, Key: key, VersionId: versionId }));
    return { bucket, key, size: reply.ContentLength ?? 0, versionId: reply.VersionId, etag: reply.ETag };
  } catch (cause) {
    if (httpStatusOf(cause) === 404) return undefined;
    throw cause;
  }
}

async function objectsBelow(url: string, connect: S3Connector, onSkipped?: OnSkipped): Promise<InputRef[]> {
  const { bucket, key } = parseS3Url(url);
  const { base, glob } = picomatch.scan(key);
  const prefix = base.replace(/([^/])$/, '$1/');
  const fits = picomatch(glob || '**', { dot: true });
  const isFound = picomatch(glob || '**');
  const { sdk, client } = await connect();
  const files: InputRef[] = [];
  for await (const page of sdk.paginateListObjectsV2({ client }, { Bucket: bucket, Prefix: prefix })) {
    for (const { Key = '', Size = 0, ETag } of page.Contents ?? []) {
      const below = Key.slice(prefix.length);
      if (!below || below.endsWith('/') || !fits(below)) continue;
      const name = posix.join(posix.basename(prefix), below);
      const file = objectRef({ bucket, key: Key, size: Size, etag: ETag }, name, connect);
      if (isFound(below)) files.push(file);
      else if (isHiddenEvidence(below)) onSkipped?.({ name, location: file.location, reason: 'hidden' });
      requireWithin('files', files.length, url);
    }
  }
  return files;
}

/** The URL of a reference in a request that lies at `requestUrl`. */
export function resolveS3Reference(requestUrl: string, reference: string): string {
  if (reference.startsWith('s3://')) return reference;
  const { bucket, key } = parseS3Url(requestUrl);
  return `s3://${bucket}${posix.join('/', posix.dirname(key), reference.replaceAll('\\', '/'))}`;
}

/** Objects named by s3:// URLs. Each is read as it was when it was found. */
export function s3Inputs(connect: S3Connector): Inputs {
  return {
    async find(url, onSkipped) {
      try {
        const object = await head(url, connect);
        return object
          ? [objectRef(object, posix.basename(object.key), connect)]
          : await objectsBelow(url, connect, onSkipped);
      } catch (cause) {
        throw cause instanceof EvidenceError ? cause : failure(url, cause);
      }
    },
  };
}

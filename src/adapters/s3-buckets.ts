import { createReadStream, createWriteStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { ObjectVersion as Listed } from '@aws-sdk/client-s3';
import type { Buckets, ObjectAddress, ObjectVersion } from '../base/cloud-ports.js';
import { EvidenceError, messageOf, systemCodeOf } from '../base/errors.js';
import { sha256OfFile } from '../base/hash.js';
import { type S3Connection, type S3Connector, s3Connector, s3Failure } from './s3-client.js';
import { getObject, putIfFree, putObject, versionPages } from './s3-objects.js';

// The SDK repeats a failed request only if its body is in memory.
const LARGEST_IN_MEMORY = 32 * 2 ** 20;

function versionOf(bucket: string, listed: Listed, deleteMarker: boolean): ObjectVersion {
  if (!listed.Key || !listed.LastModified) throw new Error('the listing has an entry without a key or a time');
  return {
    bucket,
    key: listed.Key,
    versionId: listed.VersionId ?? 'null',
    size: listed.Size ?? 0,
    etag: listed.ETag,
    modified: listed.LastModified.getTime(),
    latest: listed.IsLatest === true,
    deleteMarker,
  };
}

async function* listVersions(s3: S3Connection, bucket: string, prefix: string): AsyncIterable<ObjectVersion> {
  for await (const page of versionPages(s3, bucket, prefix)) {
    // The SDK lists delete markers and versions separately. Within one second, only the latest has a known order.
    yield* [
      ...(page.Versions ?? []).map((listed) => versionOf(bucket, listed, false)),
      ...(page.DeleteMarkers ?? []).map((listed) => versionOf(bucket, listed, true)),
    ].sort((a, b) => Number(b.latest) - Number(a.latest) || b.modified - a.modified);
  }
}

async function contentOf(path: string) {
  try {
    const { size } = await stat(path);
    return {
      ContentLength: size,
      ChecksumSHA256: Buffer.from(await sha256OfFile(path), 'hex').toString('base64'),
      Body: size > LARGEST_IN_MEMORY ? createReadStream(path) : await readFile(path),
    };
  } catch (cause) {
    const message = `${path} cannot be read (${systemCodeOf(cause) ?? messageOf(cause)}). Check its permissions.`;
    throw new EvidenceError('INPUT_UNREADABLE', message, { cause });
  }
}

async function putFile(s3: S3Connection, { bucket, key }: ObjectAddress, path: string): Promise<void> {
  await putObject(s3, { Bucket: bucket, Key: key, ...(await contentOf(path)) });
}

async function createDocument(s3: S3Connection, { bucket, key }: ObjectAddress, document: Buffer) {
  const written = await putIfFree(s3, { Bucket: bucket, Key: key, Body: document, ContentType: 'application/json' });
  return written && { bucket, key, versionId: written.VersionId };
}

export function s3Buckets(connect: S3Connector = s3Connector()): Buckets {
  async function attempt<T>(object: ObjectAddress, action: string, work: (s3: S3Connection) => Promise<T>): Promise<T> {
    try {
      return await work(await connect());
    } catch (cause) {
      // A full workspace is not the bucket's fault.
      throw systemCodeOf(cause) === 'ENOSPC' ? cause : s3Failure(`s3://${object.bucket}/${object.key}`, action, cause);
    }
  }
  return {
    async *versions(bucket, prefix) {
      try {
        yield* listVersions(await connect(), bucket, prefix);
      } catch (cause) {
        throw s3Failure(`s3://${bucket}/${prefix}`, 'listed', cause);
      }
    },
    read: (object) => attempt(object, 'read', async (s3) => buffer((await getObject(s3, object)).Body)),
    download: (object, path) =>
      attempt(object, 'read', async (s3) => pipeline((await getObject(s3, object)).Body, createWriteStream(path))),
    upload: (object, path) => attempt(object, 'written', (s3) => putFile(s3, object, path)),
    create: (object, document) => attempt(object, 'written', (s3) => createDocument(s3, object, document)),
  };
}

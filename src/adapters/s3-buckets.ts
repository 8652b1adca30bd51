import { createReadStream, createWriteStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { ObjectVersion as Listed } from '@aws-sdk/client-s3';
import type { Buckets, ObjectAddress, ObjectVersion } from '../model/cloud-ports.js';
import { EvidenceError, messageOf, systemCodeOf } from '../model/errors.js';
import { sha256OfFile } from '../model/hash.js';
import { httpStatusOf, type S3Connection, type S3Connector, s3Connector, s3Failure } from './s3-client.js';

// The SDK repeats a failed request only if its body is in memory.
const LARGEST_IN_MEMORY = 32 * 2 ** 20;
const PRECONDITION_FAILED = 412;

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

async function* listVersions({ sdk, client }: S3Connection, bucket: string, prefix: string) {
  let after: { KeyMarker?: string; VersionIdMarker?: string } = {};
  for (;;) {
    const page = await client.send(new sdk.ListObjectVersionsCommand({ Bucket: bucket, Prefix: prefix, ...after }));
    // The SDK parts markers from versions, so their order within one second is lost, except for the latest.
    yield* [
      ...(page.Versions ?? []).map((listed) => versionOf(bucket, listed, false)),
      ...(page.DeleteMarkers ?? []).map((listed) => versionOf(bucket, listed, true)),
    ].sort((a, b) => Number(b.latest) - Number(a.latest) || b.modified - a.modified);
    if (!page.IsTruncated) return;
    if (page.NextKeyMarker === after.KeyMarker && page.NextVersionIdMarker === after.VersionIdMarker)
      throw new Error('the listing does not advance');
    after = { KeyMarker: page.NextKeyMarker, VersionIdMarker: page.NextVersionIdMarker };
  }
}

async function bodyOf({ sdk, client }: S3Connection, object: ObjectAddress & { etag?: string }): Promise<Readable> {
  const { bucket: Bucket, key: Key, versionId: VersionId } = object;
  // The version `null` can be written over.
  const IfMatch = VersionId === 'null' ? object.etag : undefined;
  const { Body } = await client.send(new sdk.GetObjectCommand({ Bucket, Key, VersionId, IfMatch }));
  if (!(Body instanceof Readable)) throw new Error('the reply has no body');
  return Body;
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

async function putFile({ sdk, client }: S3Connection, { bucket, key }: ObjectAddress, path: string): Promise<void> {
  const [content, stop] = [await contentOf(path), new AbortController()];
  const stream = content.Body instanceof Readable ? content.Body.on('error', (error) => stop.abort(error)) : undefined;
  try {
    await client.send(new sdk.PutObjectCommand({ Bucket: bucket, Key: key, ...content }), { abortSignal: stop.signal });
  } catch (error) {
    // A half-used connection would keep the process alive.
    stop.abort();
    throw error;
  } finally {
    stream?.destroy();
  }
}

async function putIfFree({ sdk, client }: S3Connection, { bucket, key }: ObjectAddress, document: Buffer) {
  const put = { Bucket: bucket, Key: key, Body: document, ContentType: 'application/json', IfNoneMatch: '*' };
  try {
    return { bucket, key, versionId: (await client.send(new sdk.PutObjectCommand(put))).VersionId };
  } catch (error) {
    if (httpStatusOf(error) === PRECONDITION_FAILED) return undefined;
    throw error;
  }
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
    read: (object) => attempt(object, 'read', async (s3) => buffer(await bodyOf(s3, object))),
    download: (object, path) =>
      attempt(object, 'read', async (s3) => pipeline(await bodyOf(s3, object), createWriteStream(path))),
    upload: (object, path) => attempt(object, 'written', (s3) => putFile(s3, object, path)),
    create: (object, document) => attempt(object, 'written', (s3) => putIfFree(s3, object, document)),
  };
}

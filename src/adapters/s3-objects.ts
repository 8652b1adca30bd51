// The requests to S3 that every adapter of a bucket is made of.
import { Readable } from 'node:stream';
import type { GetObjectCommandInput, ListObjectVersionsOutput, PutObjectCommandInput } from '@aws-sdk/client-s3';
import { asObject } from '../base/json.js';
import { httpStatusOf, type S3Connection } from './s3-client.js';

const PRECONDITION_FAILED = 412;

/** Every page of the versions and delete markers below a prefix. S3 lists a key's versions newest first. */
export async function* versionPages(
  { sdk, client }: S3Connection,
  bucket: string,
  prefix: string,
): AsyncIterable<ListObjectVersionsOutput> {
  let after: { KeyMarker?: string; VersionIdMarker?: string } = {};
  for (;;) {
    const page = await client.send(new sdk.ListObjectVersionsCommand({ Bucket: bucket, Prefix: prefix, ...after }));
    if (page.Name === undefined && page.IsTruncated === undefined)
      throw new Error('the reply is no listing. Check the endpoint and any proxy');
    yield page;
    if (!page.IsTruncated) return;
    if (page.NextKeyMarker === after.KeyMarker && page.NextVersionIdMarker === after.VersionIdMarker)
      throw new Error('the listing does not advance');
    after = { KeyMarker: page.NextKeyMarker, VersionIdMarker: page.NextVersionIdMarker };
  }
}

export interface PinnedObject {
  bucket: string;
  key: string;
  versionId?: string;
  etag?: string;
}

/** Reads the version that is named. The ETag pins an object without one, and the version `null`, which can change. */
export async function getObject({ sdk, client }: S3Connection, object: PinnedObject, range?: string) {
  const { bucket, key, versionId, etag } = object;
  const request: GetObjectCommandInput = { Bucket: bucket, Key: key, VersionId: versionId, Range: range };
  if (!range) request.ChecksumMode = 'ENABLED';
  if (!versionId || versionId === 'null') request.IfMatch = etag;
  const { Body, ...reply } = await client.send(new sdk.GetObjectCommand(request));
  if (!(Body instanceof Readable)) throw new Error('the reply has no body');
  return { ...reply, Body };
}

/** The SDK repeats a failed write only if its body is in memory. A stream is closed, whatever happens. */
export async function putObject({ sdk, client }: S3Connection, request: PutObjectCommandInput) {
  const stop = new AbortController();
  const stream = request.Body instanceof Readable ? request.Body : undefined;
  stream?.on('error', (error) => stop.abort(error));
  const put = new sdk.PutObjectCommand(request);
  // MinIO drops a connection after a 412 without saying so, which would fail the request that reused it.
  if (request.IfNoneMatch)
    put.middlewareStack.add(
      (next) => (args) => {
        asObject(asObject(args.request).headers).connection = 'close';
        return next(args);
      },
      { step: 'build' },
    );
  try {
    return await client.send(put, { abortSignal: stop.signal });
  } catch (error) {
    // A refusal can come before the body is sent, and the half-used connection would keep the process alive.
    stop.abort();
    throw error;
  } finally {
    stream?.destroy();
  }
}

/** Undefined if the key was taken. */
export async function putIfFree(s3: S3Connection, request: PutObjectCommandInput) {
  try {
    return await putObject(s3, { ...request, IfNoneMatch: '*' });
  } catch (error) {
    if (httpStatusOf(error) === PRECONDITION_FAILED) return undefined;
    throw error;
  }
}

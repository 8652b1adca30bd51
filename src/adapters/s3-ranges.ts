import { buffer } from 'node:stream/consumers';
import { EvidenceError } from '../base/errors.js';
import type { ByteRanges } from '../base/storage-ports.js';
import { httpStatusOf, parseS3Url, type S3Connector, s3Connector, s3Failure } from './s3-client.js';
import { getObject } from './s3-objects.js';

const RANGE_NOT_SATISFIABLE = 416;

export function objectRanges(
  location: string,
  object: { bucket: string; key: string; versionId?: string },
  connect: S3Connector,
): ByteRanges {
  // Without a version id, the first reply's ETag pins the rest, which needs no right to read versions.
  let etag: string | undefined;

  async function get(range: string) {
    const reply = await getObject(await connect(), { ...object, etag }, `bytes=${range}`);
    etag ??= reply.ETag;
    const [, first, size] = /^bytes (\d+)-\d+\/(\d+)$/.exec(reply.ContentRange ?? '')?.map(Number) ?? [];
    if (reply.ContentLength === 0) return { body: reply.Body, first: 0, size: 0 };
    if (first === undefined || size === undefined) {
      reply.Body.destroy();
      throw new Error('the server does not serve byte ranges');
    }
    return { body: reply.Body, first, size };
  }

  function failure(cause: unknown): EvidenceError {
    if (httpStatusOf(cause) !== 404) return s3Failure(location, 'read', cause);
    return new EvidenceError('BUNDLE_NOT_FOUND', `There is no object ${location}.`, { cause });
  }

  return {
    location,
    async tail(length) {
      try {
        const reply = await get(`-${length}`);
        const bytes = await buffer(reply.body);
        if (bytes.length !== Math.min(length, reply.size)) throw new Error('the reply was cut short');
        return { size: reply.size, bytes };
      } catch (cause) {
        if (httpStatusOf(cause) === RANGE_NOT_SATISFIABLE) return { size: 0, bytes: new Uint8Array() };
        throw failure(cause);
      }
    },
    async *stream(start, end) {
      if (end <= start) return;
      try {
        const reply = await get(`${start}-${end - 1}`);
        let received = 0;
        for await (const chunk of reply.body) {
          received += chunk.length;
          yield chunk;
        }
        // A fault of the network must not be reported as an altered bundle.
        if (reply.first !== start || received !== end - start) throw new Error('the reply was cut short');
      } catch (cause) {
        throw failure(cause);
      }
    },
  };
}

/** The object at `s3://bucket/key[?versionId=…]`. */
export function s3Ranges(url: string, connect: S3Connector = s3Connector()): ByteRanges {
  const object = parseS3Url(url);
  if (object.key === '') throw new EvidenceError('USAGE', `${url} names a bucket. Give the URL of a bundle in it.`);
  return objectRanges(url, object, connect);
}

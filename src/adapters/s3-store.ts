import { createReadStream } from 'node:fs';
import { crc32 } from 'node:zlib';
import { asObject, compareText } from '../model/json.js';
import type { KeyHistory, Store } from '../model/storage-ports.js';
import { httpStatusOf, parseS3Url, type S3Connection, type S3Connector, s3Connector, s3Failure } from './s3-client.js';
import { objectRanges } from './s3-ranges.js';

interface Position {
  KeyMarker?: string;
  VersionIdMarker?: string;
}

const PRECONDITION_FAILED = 412;
const CHUNKS = { highWaterMark: 1 << 20 };

async function listHistories({ sdk, client }: S3Connection, bucket: string, root: string, folder: string) {
  const histories = new Map<string, KeyHistory>();
  const historyOf = (fullKey = '') => {
    const key = fullKey.slice(root.length);
    const history = histories.get(key) ?? { key, objects: [], deleteMarkers: 0 };
    histories.set(key, history);
    return history;
  };
  let next: Position | undefined = {};
  while (next) {
    const after: Position = next;
    const page = await client.send(
      new sdk.ListObjectVersionsCommand({ Bucket: bucket, Prefix: root + folder, ...after }),
    );
    // S3 lists a key's versions newest first.
    for (const { Key, VersionId, IsLatest } of page.Versions ?? []) {
      const history = historyOf(Key);
      history.objects.unshift({ key: history.key, versionId: VersionId ?? null, visible: IsLatest === true });
    }
    for (const { Key } of page.DeleteMarkers ?? []) historyOf(Key).deleteMarkers++;
    next = page.IsTruncated ? { KeyMarker: page.NextKeyMarker, VersionIdMarker: page.NextVersionIdMarker } : undefined;
    if (next && next.KeyMarker === after.KeyMarker && next.VersionIdMarker === after.VersionIdMarker)
      throw new Error('the listing does not advance');
  }
  return [...histories.values()].sort((a, b) => compareText(a.key, b.key));
}

/** With a checksum in advance, S3 refuses a body that was cut or changed on the way. Object Lock also asks for one. */
async function measure(file: string): Promise<{ ContentLength: number; ChecksumCRC32: string }> {
  let [size, crc] = [0, 0];
  for await (const chunk of createReadStream(file, CHUNKS)) [size, crc] = [size + chunk.length, crc32(chunk, crc)];
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32BE(crc);
  return { ContentLength: size, ChecksumCRC32: checksum.toString('base64') };
}

async function putIfFree({ sdk, client }: S3Connection, bucket: string, key: string, file: string) {
  const object = { Bucket: bucket, Key: key, ContentType: 'application/zip', ...(await measure(file)) };
  const stop = new AbortController();
  const body = createReadStream(file, CHUNKS).on('error', (error) => stop.abort(error));
  const put = new sdk.PutObjectCommand({ ...object, Body: body, IfNoneMatch: '*' });
  // MinIO drops a connection after a 412 without saying so, which would fail the listing that reused it.
  put.middlewareStack.add(
    (next) => (args) => {
      asObject(asObject(args.request).headers).connection = 'close';
      return next(args);
    },
    { step: 'build' },
  );
  try {
    // The SDK never repeats a request whose body is a stream. The commit does, after looking at the listing.
    await client.send(put, { abortSignal: stop.signal });
    return 'created';
  } catch (error) {
    // A refusal can come before the body is sent, and the half-used connection would keep the process alive.
    stop.abort();
    if (httpStatusOf(error) === PRECONDITION_FAILED) return 'taken';
    throw error;
  } finally {
    body.destroy();
  }
}

/** An archive at `s3://bucket[/prefix]`. Retention is the bucket's default. */
export function s3Store(url: string, connect: S3Connector = s3Connector()): Store {
  const { bucket, key: prefix } = parseS3Url(url);
  const root = prefix
    .split('/')
    .filter(Boolean)
    .map((part) => `${part}/`)
    .join('');
  const urlOf = (key: string) => `s3://${bucket}/${root}${key}`;
  const location = urlOf('').slice(0, -1);
  return {
    location,
    async list(folder) {
      return listHistories(await connect(), bucket, root, folder).catch((cause: unknown) => {
        throw s3Failure(location, 'listed', cause);
      });
    },
    async create(key, file) {
      return putIfFree(await connect(), bucket, root + key, file).catch((cause: unknown) => {
        throw s3Failure(urlOf(key), 'written', cause);
      });
    },
    ranges({ key, versionId, visible }) {
      const address = visible ? urlOf(key) : `${urlOf(key)}?versionId=${versionId}`;
      return objectRanges(address, { bucket, key: root + key, versionId: versionId ?? undefined }, connect);
    },
  };
}

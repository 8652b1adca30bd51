import { createReadStream } from 'node:fs';
import { crc32 } from 'node:zlib';
import { remembered } from '../base/collections.js';
import { compareText } from '../base/json.js';
import type { KeyHistory, Store } from '../base/storage-ports.js';
import { parseS3Url, type S3Connection, type S3Connector, s3Connector, s3Failure } from './s3-client.js';
import { putIfFree, versionPages } from './s3-objects.js';
import { objectRanges } from './s3-ranges.js';

const CHUNKS = { highWaterMark: 1 << 20 };

async function listHistories(s3: S3Connection, bucket: string, root: string, folder: string): Promise<KeyHistory[]> {
  const histories = new Map<string, KeyHistory>();
  const historyOf = (fullKey = '') => {
    const key = fullKey.slice(root.length);
    return remembered(histories, key, () => ({ key, objects: [], deleteMarkers: 0 }));
  };
  for await (const page of versionPages(s3, bucket, root + folder)) {
    for (const { Key, VersionId, IsLatest } of page.Versions ?? []) {
      const history = historyOf(Key);
      history.objects.unshift({ key: history.key, versionId: VersionId ?? null, visible: IsLatest === true });
    }
    for (const { Key } of page.DeleteMarkers ?? []) historyOf(Key).deleteMarkers++;
  }
  return [...histories.values()].sort((a, b) => compareText(a.key, b.key));
}

/** With a checksum in advance, S3 refuses a body that was cut or changed on the way. Object Lock also asks for one. */
export async function sizeAndChecksum(file: string) {
  let size = 0;
  let crc = 0;
  for await (const chunk of createReadStream(file, CHUNKS)) {
    size += chunk.length;
    crc = crc32(chunk, crc);
  }
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32BE(crc);
  return { ContentLength: size, ChecksumAlgorithm: 'CRC32', ChecksumCRC32: checksum.toString('base64') } as const;
}

async function putZip(s3: S3Connection, bucket: string, key: string, file: string): Promise<'created' | 'taken'> {
  const object = { Bucket: bucket, Key: key, ContentType: 'application/zip', ...(await sizeAndChecksum(file)) };
  // The SDK never sends a stream twice. The commit repeats a failed write itself, after checking the listing.
  const written = await putIfFree(s3, { ...object, Body: createReadStream(file, CHUNKS) });
  return written ? 'created' : 'taken';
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
      return putZip(await connect(), bucket, root + key, file).catch((cause: unknown) => {
        throw s3Failure(urlOf(key), 'written', cause);
      });
    },
    ranges({ key, versionId, visible }) {
      const address = visible ? urlOf(key) : `${urlOf(key)}?versionId=${versionId}`;
      return objectRanges(address, { bucket, key: root + key, versionId: versionId ?? undefined }, connect);
    },
  };
}

import { pipeline, Readable } from 'node:stream';
import { crc32, createInflateRaw } from 'node:zlib';
import type { Entry } from 'yauzl';
import { EvidenceError, messageOf } from '../model/errors.js';
import type { KeptTail } from './kept-tail.js';

const LOCAL_SIGNATURE = 0x04034b50;
const HEADER_BYTES = 30;
const LONGEST_DESCRIPTOR = 24;
const STORED = 0;
const DEFLATED = 8;

const damage = (reason: string, cause?: unknown) => new EvidenceError('BUNDLE_ALTERED', reason, { cause });

export function startsLikeZip(bytes: Buffer): boolean {
  return bytes.length >= 4 && bytes.readUInt32LE(0) === LOCAL_SIGNATURE;
}

/** The length of the local header, once enough of it has arrived. */
function headerLength(head: Buffer, record: Entry): number | undefined {
  if (head.length < HEADER_BYTES) return undefined;
  if (!startsLikeZip(head)) throw damage('Its ZIP header is damaged.');
  const nameEnd = HEADER_BYTES + head.readUInt16LE(26);
  const length = nameEnd + head.readUInt16LE(28);
  if (head.length < length) return undefined;
  // Tools that unpack a stream believe this header, and others the directory. They must find the same file.
  if (
    !head.subarray(HEADER_BYTES, nameEnd).equals(record.fileNameRaw) ||
    head.readUInt16LE(8) !== record.compressionMethod
  )
    throw damage("Its ZIP header disagrees with the ZIP's directory.");
  return length;
}

// yauzl would spend one request on the header and another on the data.
async function* packedBytes(tail: KeptTail, record: Entry, end: number): AsyncIterable<Uint8Array> {
  const start = record.relativeOffsetOfLocalHeader;
  let head: Buffer | undefined = Buffer.alloc(0);
  let left = record.compressedSize;
  for await (let chunk of tail.stream(start, Math.max(start, end))) {
    if (head) {
      head = Buffer.concat([head, chunk]);
      const length = headerLength(head, record);
      if (length === undefined) continue;
      const spare = end - start - length - left;
      if (spare < 0) break;
      if (spare > LONGEST_DESCRIPTOR) throw damage("It is followed by bytes that the ZIP's directory does not list.");
      [chunk, head] = [head.subarray(length), undefined];
    }
    if (left > 0) yield chunk.subarray(0, left);
    left -= Math.min(left, chunk.length);
  }
  if (head || left > 0) throw damage('It overlaps another ZIP entry or is cut short.');
}

async function* inflated(packed: AsyncIterable<Uint8Array>, record: Entry): AsyncIterable<Uint8Array> {
  const inflate = createInflateRaw({ chunkSize: Math.min(Math.max(record.uncompressedSize, 1024), 256 * 1024) });
  try {
    // A failure at either end reaches the reader of the last stream, so the callback has nothing to add.
    yield* pipeline(Readable.from(packed, { highWaterMark: 1 }), inflate, () => {});
  } catch (cause) {
    throw cause instanceof EvidenceError ? cause : damage(`It cannot be unpacked (${messageOf(cause)}).`, cause);
  }
  if (inflate.bytesWritten !== record.compressedSize) throw damage('Its packed data ends before its ZIP entry does.');
}

/** An entry's content, from one request that ends at `end`. It stops as soon as there is more than was declared. */
export async function* entryContent(tail: KeptTail, record: Entry, end: number): AsyncIterable<Uint8Array> {
  if (record.isEncrypted() || ![STORED, DEFLATED].includes(record.compressionMethod))
    throw damage('It is encrypted, or packed by a method other than deflate.');
  const packed = packedBytes(tail, record, end);
  let [size, crc] = [0, 0];
  for await (const chunk of record.compressionMethod === STORED ? packed : inflated(packed, record)) {
    size += chunk.length;
    if (size > record.uncompressedSize)
      throw damage(`It expands beyond the ${record.uncompressedSize} bytes that it declares.`);
    if (chunk.length > 0) crc = crc32(chunk, crc);
    yield chunk;
  }
  if (size < record.uncompressedSize || crc !== record.crc32)
    throw damage('It does not fit its size and CRC in the ZIP.');
}

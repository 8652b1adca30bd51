import { concatenated } from '../base/chunks.js';
import { EvidenceError, messageOf } from '../base/errors.js';
import type { Runtime } from './bag-ports.js';
import type { KeptTail } from './kept-tail.js';
import { numberAt, type ZipRecord } from './zip-records.js';

const LOCAL_SIGNATURE = 0x04034b50;
const HEADER_BYTES = 30;
const LONGEST_DESCRIPTOR = 24;
const ENCRYPTED = 1;
const STORED = 0;
const DEFLATED = 8;

const damage = (reason: string, cause?: unknown) => new EvidenceError('BUNDLE_ALTERED', reason, { cause });

export function startsLikeZip(bytes: Uint8Array): boolean {
  return bytes.length >= 4 && numberAt(bytes, 0, 4) === LOCAL_SIGNATURE;
}

/** Why an entry cannot be unpacked here, though nothing may be wrong with it. */
export function obstacleOf({ flags, method }: ZipRecord): string | undefined {
  if (flags & ENCRYPTED) return 'is encrypted';
  return [STORED, DEFLATED].includes(method) ? undefined : 'is packed by a method other than deflate';
}

/** The length of the local header, once all of it has arrived. */
function headerLength(head: Uint8Array, record: ZipRecord): number | undefined {
  if (head.length < HEADER_BYTES) return undefined;
  if (!startsLikeZip(head)) throw damage('Its ZIP header is damaged.');
  const nameEnd = HEADER_BYTES + numberAt(head, 26, 2);
  const length = nameEnd + numberAt(head, 28, 2);
  if (head.length < length) return undefined;
  // Tools that unpack a stream believe this header, and others the directory. They must find the same file.
  const name = head.subarray(HEADER_BYTES, nameEnd);
  const sameName = name.length === record.name.length && name.every((byte, at) => byte === record.name[at]);
  if (!sameName || numberAt(head, 8, 2) !== record.method)
    throw damage("Its ZIP header disagrees with the ZIP's directory.");
  return length;
}

/** The header comes with the data, so that the two take one request. */
async function* packedBytes(tail: KeptTail, record: ZipRecord, end: number): AsyncIterable<Uint8Array> {
  let head: Uint8Array | undefined = new Uint8Array();
  let left = record.packedSize;
  for await (let chunk of tail.stream(record.offset, Math.max(record.offset, end))) {
    if (head) {
      head = head.length === 0 ? chunk : concatenated([head, chunk]);
      const length = headerLength(head, record);
      if (length === undefined) continue;
      const spare = end - record.offset - length - left;
      if (spare < 0) break;
      if (spare > LONGEST_DESCRIPTOR) throw damage("It is followed by bytes that the ZIP's directory does not list.");
      chunk = head.subarray(length);
      head = undefined;
    }
    if (left > 0) yield chunk.subarray(0, left);
    left -= Math.min(left, chunk.length);
  }
  if (head || left > 0) throw damage('It overlaps another ZIP entry or is cut short.');
}

async function* inflated(packed: AsyncIterable<Uint8Array>, record: ZipRecord, runtime: Runtime) {
  try {
    yield* runtime.inflate(packed, record);
  } catch (cause) {
    throw cause instanceof EvidenceError ? cause : damage(`It cannot be unpacked (${messageOf(cause)}).`, cause);
  }
}

/** An entry's content, from one request that ends at `end`. It stops as soon as there is more than was declared. */
export async function* entryContent(
  tail: KeptTail,
  record: ZipRecord,
  end: number,
  runtime: Runtime,
): AsyncIterable<Uint8Array> {
  const packed = packedBytes(tail, record, end);
  let size = 0;
  let crc = 0;
  for await (const chunk of record.method === STORED ? packed : inflated(packed, record, runtime)) {
    size += chunk.length;
    if (size > record.size) throw damage(`It expands beyond the ${record.size} bytes that it declares.`);
    // For an empty chunk, zlib may answer 0 instead of the CRC so far.
    if (chunk.length > 0) crc = runtime.crc32(chunk, crc);
    yield chunk;
  }
  if (size < record.size || crc !== record.crc) throw damage('It does not fit its size and CRC in the ZIP.');
}

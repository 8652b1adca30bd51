import { EvidenceError } from '../model/errors.js';
import { crc32 } from './crc32.js';
import { bytesIn, readRange, type ZipRecord } from './zip-records.js';

const LOCAL_SIGNATURE = 0x04034b50;
const HEADER_BYTES = 30;
const LONGEST_DESCRIPTOR = 24;
const ENCRYPTED = 1;
const STORED = 0;
const DEFLATED = 8;
// Deflate expands at most a thousand times, and a browser unpacks each piece whole.
const PIECE = 256 * 1024;

const damage = (reason: string, cause?: unknown) => new EvidenceError('BUNDLE_ALTERED', reason, { cause });

export function startsLikeZip(head: DataView): boolean {
  return head.byteLength >= 4 && head.getUint32(0, true) === LOCAL_SIGNATURE;
}

async function dataStart(file: File, record: ZipRecord, end: number): Promise<number> {
  const cutShort = () => damage('It overlaps another ZIP entry or is cut short.');
  if (record.offset + HEADER_BYTES > end) throw cutShort();
  const head = await readRange(file, record.offset, record.offset + HEADER_BYTES + record.name.length);
  if (!startsLikeZip(head)) throw damage('Its ZIP header is damaged.');
  const start = record.offset + HEADER_BYTES + head.getUint16(26, true) + head.getUint16(28, true);
  if (start > end) throw cutShort();
  const sameName =
    head.getUint16(26, true) === record.name.length &&
    bytesIn(head).subarray(HEADER_BYTES).join() === record.name.join();
  if (!sameName || head.getUint16(8, true) !== record.method)
    throw damage("Its ZIP header disagrees with the ZIP's directory.");
  const spare = end - start - record.packedSize;
  if (spare < 0) throw cutShort();
  if (spare > LONGEST_DESCRIPTOR) throw damage("It is followed by bytes that the ZIP's directory does not list.");
  return start;
}

function pieces(file: File, start: number, end: number): ReadableStream<Uint8Array<ArrayBuffer>> {
  let at = start;
  return new ReadableStream({
    async pull(controller) {
      if (at >= end) return controller.close();
      controller.enqueue(new Uint8Array((await readRange(file, at, Math.min(at + PIECE, end))).buffer));
      at += PIECE;
    },
  });
}

/** An entry's content. It refuses what `verify` refuses, and stops as soon as there is more than was declared. */
export async function* entryContent(file: File, record: ZipRecord, end: number): AsyncIterable<Uint8Array> {
  if (record.flags & ENCRYPTED || ![STORED, DEFLATED].includes(record.method))
    throw damage('It is encrypted, or packed by a method other than deflate.');
  const start = await dataStart(file, record, end);
  const packed = pieces(file, start, start + record.packedSize);
  // The standard makes a DecompressionStream fail on bytes hidden behind the packed data.
  const reader = (
    record.method === STORED ? packed : packed.pipeThrough(new DecompressionStream('deflate-raw'))
  ).getReader();
  const next = () =>
    reader.read().catch((cause: unknown) => {
      throw cause instanceof EvidenceError ? cause : damage('It cannot be unpacked.', cause);
    });
  let [size, crc] = [0, 0];
  for (let read = await next(); !read.done; read = await next()) {
    size += read.value.length;
    if (size > record.size) throw damage(`It expands beyond the ${record.size} bytes that it declares.`);
    crc = crc32(read.value, crc);
    yield read.value;
  }
  if (size < record.size || crc !== record.crc) throw damage('It does not fit its size and CRC in the ZIP.');
}

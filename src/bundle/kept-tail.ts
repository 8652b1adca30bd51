import { allBytes } from '../base/chunks.js';
import type { ByteRanges } from '../base/storage-ports.js';

/** Holds the directory, the tag files and the index of a usual bundle, and is more than a ZIP's end record can take. */
const TAIL_BYTES = 128 * 1024;

export interface KeptTail {
  readonly size: number;
  /** Keeps everything from `start` on, fetching what is lacking in one request. */
  keepFrom(start: number): Promise<void>;
  /** Costs no request within the kept part, and one otherwise. */
  stream(start: number, end: number): AsyncIterable<Uint8Array>;
}

export async function keepTail(ranges: ByteRanges): Promise<KeptTail> {
  const { size, bytes } = await ranges.tail(TAIL_BYTES);
  let kept = bytes;
  async function* stream(start: number, end: number): AsyncIterable<Uint8Array> {
    const tail = kept;
    const from = size - tail.length;
    if (start < Math.min(end, from)) yield* ranges.stream(start, Math.min(end, from));
    if (end > from) yield tail.subarray(Math.max(start - from, 0), end - from);
  }
  return {
    size,
    stream,
    async keepFrom(start) {
      if (start < size - kept.length) kept = await allBytes(stream(start, size));
    },
  };
}

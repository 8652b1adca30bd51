import { EvidenceError } from '../base/errors.js';
import type { ByteRanges } from '../base/storage-ports.js';

// Deflate expands at most a thousand times, and a browser unpacks each piece whole.
const PIECE = 256 * 1024;

/** A file that a browser was given. `progress` hears what share of it has been read. */
export function chosenFile(file: File, signal: AbortSignal, progress: (share: number) => void): ByteRanges {
  let read = 0;
  async function bytesOf(start: number, end: number): Promise<Uint8Array> {
    try {
      signal.throwIfAborted();
      const bytes = new Uint8Array(await file.slice(start, end).arrayBuffer());
      read += bytes.length;
      if (!signal.aborted) progress(read / Math.max(file.size, 1));
      return bytes;
    } catch (cause) {
      // This says nothing about the bundle, so it must not pass for damage.
      throw new EvidenceError('STORAGE_UNAVAILABLE', `${file.name} could not be read. Choose it again.`, { cause });
    }
  }
  return {
    location: file.name,
    tail: async (length) => ({ size: file.size, bytes: await bytesOf(Math.max(file.size - length, 0), file.size) }),
    async *stream(start, end) {
      for (let at = start; at < end; at += PIECE) yield await bytesOf(at, Math.min(at + PIECE, end));
    },
  };
}

import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { EvidenceError, messageOf, systemCodeOf } from '../base/errors.js';
import type { ByteRanges } from '../base/storage-ports.js';

/** A file on disk. It is opened for each read, so there is nothing to close. */
export function fileRanges(path: string): ByteRanges {
  const location = resolve(path);
  const failure = (cause: unknown) =>
    ['ENOENT', 'ENOTDIR'].includes(systemCodeOf(cause) ?? '')
      ? new EvidenceError('BUNDLE_NOT_FOUND', `There is no file ${location}.`, { cause })
      : new EvidenceError('STORAGE_UNAVAILABLE', `${location} could not be read (${messageOf(cause)}).`, { cause });

  async function* stream(start: number, end: number): AsyncIterable<Uint8Array> {
    if (end <= start) return;
    try {
      yield* createReadStream(location, { start, end: end - 1, highWaterMark: Math.min(end - start, 1 << 20) });
    } catch (cause) {
      throw failure(cause);
    }
  }

  return {
    location,
    stream,
    async tail(length) {
      const found = await stat(location).catch((cause: unknown) => Promise.reject(failure(cause)));
      if (!found.isFile())
        throw new EvidenceError('BUNDLE_UNREADABLE', `${location} is not a file. Give the ZIP itself.`);
      return { size: found.size, bytes: await buffer(stream(Math.max(found.size - length, 0), found.size)) };
    },
  };
}

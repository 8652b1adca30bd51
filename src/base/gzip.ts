import { gunzipSync } from 'node:zlib';
import { EvidenceError, systemCodeOf } from './errors.js';
import { limitExceeded, limitOf } from './limits.js';
import type { InputFile } from './source-file.js';

/** A file's content, unpacked if it is gzipped, whatever it is called. */
export function withoutGzip({ name, bytes }: InputFile): Buffer {
  if (bytes.toString('hex', 0, 2) !== '1f8b') return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: limitOf('evidenceBytes') });
  } catch (cause) {
    if (systemCodeOf(cause) === 'ERR_BUFFER_TOO_LARGE') throw limitExceeded('evidenceBytes', `${name}, unpacked,`);
    throw new EvidenceError('INPUT_UNREADABLE', `${name} is a damaged or cut-off gzip file. Copy it again.`, { cause });
  }
}

import { createHash, createPublicKey, type KeyObject, verify } from 'node:crypto';
import { pipeline, Readable } from 'node:stream';
import { crc32, createInflateRaw } from 'node:zlib';
import type { Runtime } from './bag-ports.js';

export function isP256(key: KeyObject): boolean {
  return key.asymmetricKeyDetails?.namedCurve === 'prime256v1';
}

/** A key has several encodings. Going through JWK gives the one that fingerprints are taken of. */
export function publicKeyBytes(key: KeyObject): Buffer {
  return createPublicKey({ key: key.export({ format: 'jwk' }), format: 'jwk' }).export({ type: 'spki', format: 'der' });
}

export const nodeRuntime: Runtime = {
  async *inflate(packed, { size, packedSize }) {
    const inflate = createInflateRaw({ chunkSize: Math.min(Math.max(size, 1024), 256 * 1024) });
    // A failure at either end reaches the reader of the last stream, so the callback has nothing to add.
    yield* pipeline(Readable.from(packed, { highWaterMark: 1 }), inflate, () => {});
    if (inflate.bytesWritten !== packedSize) throw new Error('its packed data ends before its ZIP entry does');
  },
  crc32,
  async sha256(chunks) {
    const hash = createHash('sha256');
    for await (const chunk of chunks) hash.update(chunk);
    return hash.digest('hex');
  },
  async verifies(publicKey, signature, message) {
    try {
      const key = createPublicKey({ key: Buffer.from(publicKey), type: 'spki', format: 'der' });
      return isP256(key) && verify('sha256', message, key, signature);
    } catch {
      // A malformed key or signature verifies nothing.
      return false;
    }
  },
};

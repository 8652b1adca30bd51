import { createHash, createPublicKey, type KeyObject, verify } from 'node:crypto';
import type { SealCrypto } from './bag-ports.js';

export function isP256(key: KeyObject): boolean {
  return key.asymmetricKeyDetails?.namedCurve === 'prime256v1';
}

/** A key has several encodings. Going through JWK gives the one that fingerprints are taken of. */
export function publicKeyBytes(key: KeyObject): Buffer {
  return createPublicKey({ key: key.export({ format: 'jwk' }), format: 'jwk' }).export({ type: 'spki', format: 'der' });
}

export const nodeCrypto: SealCrypto = {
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

import { p256 } from '@noble/curves/nist.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { buf as signedCrc32 } from 'crc-32';
import { EvidenceError } from '../base/errors.js';
import type { Runtime } from '../bundle/bag-ports.js';

const P256 = { name: 'ECDSA', namedCurve: 'P-256' };

/** WebCrypto wants the numbers r and s side by side. Like OpenSSL, the library takes only their shortest DER form. */
function plainSignature(der: Uint8Array): Uint8Array<ArrayBuffer> | undefined {
  try {
    return new Uint8Array(p256.Signature.fromBytes(der, 'der').toBytes('compact'));
  } catch {
    return undefined;
  }
}

function importKey(der: Uint8Array): Promise<CryptoKey> {
  return crypto.subtle.importKey('spki', new Uint8Array(der), P256, true, ['verify']);
}

/** A key has several encodings. Going through JWK gives the one that fingerprints are taken of. */
export async function fingerprintOf(der: Uint8Array): Promise<string> {
  const jwk = await crypto.subtle.exportKey('jwk', await importKey(der));
  const key = await crypto.subtle.importKey('jwk', jwk, P256, true, ['verify']);
  return bytesToHex(sha256(new Uint8Array(await crypto.subtle.exportKey('spki', key))));
}

/** Not every browser has `ReadableStream.from`. */
function streamOf(chunks: AsyncIterable<Uint8Array>): ReadableStream<Uint8Array<ArrayBuffer>> {
  const source = chunks[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const next = await source.next();
      if (next.done) controller.close();
      else controller.enqueue(new Uint8Array(next.value));
    },
  });
}

/** What an old browser lacks must not pass for damage. */
function inflater(): DecompressionStream {
  try {
    return new DecompressionStream('deflate-raw');
  } catch (cause) {
    throw new EvidenceError('BUNDLE_UNREADABLE', 'This browser cannot unpack a ZIP. Use a newer one.', { cause });
  }
}

export const browserRuntime: Runtime = {
  async *inflate(packed) {
    // The standard makes a DecompressionStream fail on bytes hidden behind the packed data.
    const reader = streamOf(packed).pipeThrough(inflater()).getReader();
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  },
  crc32: (bytes, earlier) => signedCrc32(bytes, earlier) >>> 0,
  // WebCrypto hashes only what is in memory whole, and a filing can have gigabytes.
  async sha256(chunks) {
    const hash = sha256.create();
    for await (const chunk of chunks) hash.update(chunk);
    return bytesToHex(hash.digest());
  },
  async verifies(publicKey, signature, message) {
    // A malformed key or signature verifies nothing.
    const key = await importKey(publicKey).catch(() => undefined);
    const plain = plainSignature(signature);
    if (!key || !plain) return false;
    return crypto.subtle.verify({ name: 'ECDSA', hash: 'SHA-256' }, key, plain, new Uint8Array(message));
  },
};

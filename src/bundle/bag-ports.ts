import type { Chunks } from '../base/chunks.js';

/** An entry of a ZIP, as the rules of verification see it. */
export interface ZipEntry {
  /** With forward slashes. A folder's ends in one. */
  path: string;
  size: number;
  /** Why unpacking it would not give one plain file of this name, if so. */
  irregular: string | null;
  /** At most `size` bytes. Throws BUNDLE_ALTERED where the ZIP does not hold what it declares. */
  chunks(): Chunks;
}

/** What Node and a browser each supply. */
export interface Runtime {
  /** Raw deflate. Throws if it is malformed or cut short, or if `packed` goes on after its end. */
  inflate(packed: AsyncIterable<Uint8Array>, declared: { size: number; packedSize: number }): AsyncIterable<Uint8Array>;
  /** `earlier` is the result for the bytes before these. */
  crc32(bytes: Uint8Array, earlier: number): number;
  /** In lower-case hexadecimal. */
  sha256(chunks: Chunks): Promise<string>;
  /** False also if the key is not P-256, or if either is malformed. Key and signature are DER. */
  verifies(publicKey: Uint8Array, signature: Uint8Array, message: Uint8Array): Promise<boolean>;
}

/** What the verifier believes, obtained apart from the bundle. */
export interface Trust {
  /** The SHA-256 of each trusted key's SubjectPublicKeyInfo. */
  fingerprints: readonly string[];
  /** Certificates in DER. */
  timestampRoots: readonly Uint8Array[];
}

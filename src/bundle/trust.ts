import { createPublicKey, X509Certificate } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { distinct } from '../base/collections.js';
import { EvidenceError, messageOf } from '../base/errors.js';
import { sha256 } from '../base/hash.js';
import { decodeText } from '../base/text.js';
import type { Trust } from './bag-ports.js';
import { writtenFingerprints } from './fingerprints.js';
import { isP256, publicKeyBytes } from './node-runtime.js';
import { splitPem } from './pem.js';

export interface TrustSources {
  /** Fingerprints, or files that hold any number of PEM public keys and fingerprints. */
  keys?: readonly string[];
  /** Files that hold PEM certificates, or one in DER. */
  timestampRoots?: readonly string[];
}

function fingerprintsIn(bytes: Buffer): string[] {
  const text = decodeText(bytes);
  if (text.includes('PRIVATE KEY-----')) throw new Error('it holds a private key; give the public one');
  const { blocks, rest } = splitPem(text);
  const ofKeys = blocks.map(({ label, der }) => {
    if (label !== 'PUBLIC KEY') throw new Error(`it holds a ${label.toLowerCase()}, not a public key`);
    const key = createPublicKey({ key: Buffer.from(der), type: 'spki', format: 'der' });
    if (!isP256(key)) throw new Error('it holds a key that is not ECDSA P-256');
    return sha256(publicKeyBytes(key));
  });
  const written = writtenFingerprints(rest);
  if (!written) throw new Error('it has a line that is no PEM public key, fingerprint or # comment');
  return [...ofKeys, ...written];
}

function certificatesIn(bytes: Buffer): Uint8Array[] {
  const { blocks } = splitPem(decodeText(bytes));
  const encoded = blocks.length > 0 ? blocks.map(({ der }) => der) : [bytes];
  try {
    return encoded.map((der) => new X509Certificate(der).raw);
  } catch (cause) {
    throw new Error('it holds something other than certificates in PEM or DER', { cause });
  }
}

async function readAll<T>(path: string, what: string, parse: (bytes: Buffer) => T[]): Promise<T[]> {
  try {
    const found = parse(await readFile(path));
    // An empty list would quietly turn "untrusted" into "unconfirmed".
    if (found.length === 0) throw new Error('it holds none');
    return found;
  } catch (cause) {
    throw new EvidenceError('KEY_INVALID', `${path} cannot be read as ${what}: ${messageOf(cause)}.`, { cause });
  }
}

async function trustedBy(key: string): Promise<string[]> {
  const typed = writtenFingerprints(key) ?? [];
  if (typed.length > 0) return typed;
  if (existsSync(key)) return readAll(key, 'trusted public keys', fingerprintsIn);
  const message = `The trusted key "${key}" is neither a file nor a fingerprint of 64 hexadecimal digits.`;
  throw new EvidenceError('KEY_INVALID', message);
}

export async function readTrust({ keys = [], timestampRoots = [] }: TrustSources): Promise<Trust> {
  const fingerprints = await Promise.all(keys.map(trustedBy));
  const roots = await Promise.all(timestampRoots.map((path) => readAll(path, 'root certificates', certificatesIn)));
  return { fingerprints: distinct(fingerprints.flat()), timestampRoots: roots.flat() };
}

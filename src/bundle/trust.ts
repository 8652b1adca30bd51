import { createPublicKey, X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { distinct } from '../model/collections.js';
import { EvidenceError, messageOf } from '../model/errors.js';
import { sha256 } from '../model/hash.js';
import { decodeText } from '../model/text.js';
import type { Trust } from './bag-ports.js';
import { isP256, publicKeyBytes } from './node-runtime.js';
import { splitPem } from './pem.js';

export interface TrustSources {
  /** Fingerprints, or files that hold any number of PEM public keys and fingerprints. */
  keys?: readonly string[];
  /** Files that hold PEM certificates, or one in DER. */
  timestampRoots?: readonly string[];
}

function fingerprintIn(text: string): string | undefined {
  return /^(?:sha256)?([0-9a-f]{64})$/.exec(text.toLowerCase().replace(/[:\s]/g, ''))?.[1];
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
  const lines = rest.split('\n').map((line) => line.replace(/#.*/s, '').trim());
  const written = lines.filter(Boolean).map((line) => {
    const fingerprint = fingerprintIn(line);
    if (!fingerprint) throw new Error('it has a line that is no PEM public key, fingerprint or # comment');
    return fingerprint;
  });
  return [...ofKeys, ...written];
}

function certificatesIn(bytes: Buffer): Uint8Array[] {
  const { blocks } = splitPem(decodeText(bytes));
  return (blocks.length > 0 ? blocks.map(({ der }) => der) : [bytes]).map((der) => new X509Certificate(der).raw);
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

export async function readTrust({ keys = [], timestampRoots = [] }: TrustSources): Promise<Trust> {
  const fingerprints = await Promise.all(
    keys.map(async (key) => fingerprintIn(key) ?? readAll(key, 'trusted public keys', fingerprintsIn)),
  );
  const roots = await Promise.all(timestampRoots.map((path) => readAll(path, 'root certificates', certificatesIn)));
  return { fingerprints: distinct(fingerprints.flat()), timestampRoots: roots.flat() };
}

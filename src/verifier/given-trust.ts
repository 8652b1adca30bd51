import { Certificate } from 'pkijs';
import { EvidenceError } from '../base/errors.js';
import type { Trust } from '../bundle/bag-ports.js';
import { writtenFingerprints } from '../bundle/fingerprints.js';
import { splitPem } from '../bundle/pem.js';
import { fingerprintOf } from './browser-runtime.js';

const MOST_BYTES = 2 ** 20;

const refusal = (source: string, reason: string, cause?: unknown) =>
  new EvidenceError('KEY_INVALID', `${source} ${reason}.`, { cause });

async function read(file: File): Promise<{ bytes: Uint8Array<ArrayBuffer>; text: string }> {
  if (file.size > MOST_BYTES) throw refusal(file.name, 'is too large to be a key or a certificate');
  const bytes = new Uint8Array(await file.arrayBuffer());
  // PowerShell saves text as UTF-16.
  return { bytes, text: new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes) };
}

async function fingerprintsIn(source: string, text: string): Promise<string[]> {
  if (text.includes('PRIVATE KEY-----')) throw refusal(source, 'holds a private key. Give the public one');
  const { blocks, rest } = splitPem(text);
  const written = writtenFingerprints(rest);
  if (!written) throw refusal(source, 'is neither a public key in PEM form nor a fingerprint of 64 hexadecimal digits');
  const ofKeys = blocks.map(({ der }) =>
    fingerprintOf(der).catch((cause: unknown) => {
      throw refusal(source, 'holds something other than an ECDSA P-256 public key', cause);
    }),
  );
  return [...(await Promise.all(ofKeys)), ...written];
}

async function keysIn(file: File): Promise<string[]> {
  const found = await fingerprintsIn(file.name, (await read(file)).text);
  // An empty list would quietly turn "untrusted" into "unconfirmed".
  if (found.length === 0) throw refusal(file.name, 'holds no key');
  return found;
}

async function rootsIn(file: File): Promise<Uint8Array[]> {
  const { bytes, text } = await read(file);
  const { blocks } = splitPem(text);
  const roots = blocks.length > 0 ? blocks.map(({ der }) => der) : [bytes];
  try {
    for (const root of roots) Certificate.fromBER(new Uint8Array(root));
  } catch (cause) {
    throw refusal(file.name, 'is not a certificate', cause);
  }
  return roots;
}

/** What a dropped file is, by its content. Whatever is neither a key nor a certificate is tried as a bundle. */
export async function roleOf(file: File): Promise<'bundle' | 'key' | 'root'> {
  // A file that cannot be read is reported when it is checked.
  const { bytes, text } = await read(file).catch(() => ({ bytes: new Uint8Array(), text: '' }));
  if (text.startsWith('PK\u0003\u0004')) return 'bundle';
  // A certificate in binary form is a sequence with a length of two bytes.
  if (text.includes('BEGIN CERTIFICATE-----') || (bytes[0] === 0x30 && bytes[1] === 0x82)) return 'root';
  return text.includes('KEY-----') || writtenFingerprints(text)?.length ? 'key' : 'bundle';
}

/** What the auditor typed and chose. Throws KEY_INVALID rather than leave any of it out. */
export async function givenTrust(typed: string, keyFiles: File[], rootFiles: File[]): Promise<Trust> {
  const fingerprints = await Promise.all([fingerprintsIn('What you typed', typed), ...keyFiles.map(keysIn)]);
  return { fingerprints: fingerprints.flat(), timestampRoots: (await Promise.all(rootFiles.map(rootsIn))).flat() };
}

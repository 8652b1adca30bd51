import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { allBytes } from '../base/chunks.js';
import { EvidenceError, messageOf } from '../base/errors.js';
import { sha256 } from '../base/hash.js';
import type { Signer, Timestamper } from '../base/storage-ports.js';
import { type AddEntry, writeZip } from '../base/zip-writer.js';
import type { BagInfo } from '../format/bundle-info.js';
import { bagInfoText } from './bag-info.js';
import * as layout from './layout.js';
import { requireWithin } from './limits.js';
import { type Digests, manifestText } from './manifest.js';
import { publicKeyPem } from './pem.js';
import { startsLikeZip } from './zip-content.js';

export interface PayloadFile {
  /** The member's path, under `data/`. */
  path: string;
  /** Where its bytes are on disk. */
  file: string;
}

export interface BagContent {
  /** The name of the ZIP's single top folder. */
  folder: string;
  info: BagInfo;
  payload: readonly PayloadFile[];
  report?: string;
}

export interface Sealers {
  signer: Signer;
  timestamper?: Timestamper;
}

const BUFFERED_ZIP_BYTES = 32 * 2 ** 20;

function assertPaths(payload: readonly PayloadFile[]): void {
  requireWithin('entries', payload.length, 'The bundle');
  const spellings = new Map<string, string>();
  for (const { path } of payload) {
    const parts = path.split('/');
    let fits = path.startsWith('data/') && layout.isMemberPath(path);
    // On a disk that ignores case, every file and folder must still unpack as itself.
    for (let depth = 1; depth <= parts.length; depth++) {
      const name = parts.slice(0, depth).join('/');
      const spelling = depth < parts.length ? `${name}/` : name;
      const earlier = spellings.get(name.toLowerCase());
      if (earlier && (earlier !== spelling || depth === parts.length)) fits = false;
      spellings.set(name.toLowerCase(), spelling);
    }
    if (!fits) throw new EvidenceError('INTERNAL', `${path} is not a portable, distinct member path under data/.`);
  }
}

async function inspect(file: string): Promise<{ size: number; zipped: boolean }> {
  const handle = await open(file);
  try {
    const { buffer } = await handle.read(Buffer.alloc(4), 0, 4, 0);
    return { size: (await handle.stat()).size, zipped: startsLikeZip(buffer) };
  } finally {
    await handle.close();
  }
}

async function addPayload(
  add: AddEntry,
  payload: readonly PayloadFile[],
): Promise<{ digests: Digests; bytes: number }> {
  const digests: Digests = new Map();
  let bytes = 0;
  for (const { path, file } of payload) {
    const { size, zipped } = await inspect(file);
    bytes += size;
    requireWithin('unpackedBytes', bytes, 'The bundle');
    const hash = createHash('sha256');
    async function* hashed(): AsyncIterable<Uint8Array> {
      let read = 0;
      for await (const chunk of createReadStream(file, { highWaterMark: Math.min(size + 1, 1 << 20) })) {
        read += chunk.length;
        if (read > size) break;
        hash.update(chunk);
        yield chunk;
      }
      if (read !== size) throw new Error(`${file} changed while it was read`);
    }
    // From a buffer, a stored entry gets its size in its header, which tools that unpack a stream need.
    await add(
      path,
      zipped && size <= BUFFERED_ZIP_BYTES ? Buffer.from((await allBytes(hashed())).buffer) : hashed(),
      zipped,
    );
    digests.set(path, hash.digest('hex'));
  }
  return { digests, bytes };
}

async function addSeal(add: AddEntry, tagManifest: Buffer, { signer, timestamper }: Sealers): Promise<void> {
  const signature = await signer.sign(tagManifest);
  await add(layout.TAG_MANIFEST, tagManifest, true);
  await add(layout.SIGNATURE, Buffer.from(signature), true);
  await add(layout.SIGNER_KEY, Buffer.from(publicKeyPem(await signer.publicKey())), true);
  if (timestamper) await add(layout.TIMESTAMP, Buffer.from(await timestamper.stamp(signature)), true);
}

/** Writes a sealed bag as a new ZIP file, reading and hashing each payload file once. */
export async function writeBag(file: string, content: BagContent, sealers: Sealers): Promise<Digests> {
  assertPaths(content.payload);
  let digests: Digests = new Map();
  try {
    await writeZip(file, async (addToZip) => {
      const add: AddEntry = (path, bytes, store) => addToZip(`${content.folder}/${path}`, bytes, store);
      const tags: Digests = new Map();
      const addTag = (path: string, text: string) => {
        tags.set(path, sha256(text));
        return add(path, Buffer.from(text));
      };
      // The report can be large, so it goes first and leaves the tail to what every question needs.
      if (content.report !== undefined) await addTag(layout.REPORT, content.report);
      const payload = await addPayload(add, content.payload);
      digests = payload.digests;
      await addTag(layout.DECLARATION, layout.DECLARATION_TEXT);
      await addTag(layout.BAG_INFO, bagInfoText(content.info, { bytes: payload.bytes, files: digests.size }));
      await addTag(layout.MANIFEST, manifestText(digests));
      await addSeal(add, Buffer.from(manifestText(tags)), sealers);
    });
  } catch (cause) {
    if (cause instanceof EvidenceError) throw cause;
    const message = `The bundle could not be written to ${file} (${messageOf(cause)}). Nothing was stored.`;
    throw new EvidenceError('STORAGE_UNAVAILABLE', message, { cause });
  }
  return digests;
}
